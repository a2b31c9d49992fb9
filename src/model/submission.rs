//! What one contestant handed in for one problem, in one attempt or several.

use super::{ContestEntry, Work};
use serde::{Deserialize, Serialize};

/// One contestant's work on one problem.
#[derive(Clone, Debug)]
pub struct Submission {
    pub contestant: String,
    /// An index into the problems being graded.
    pub problem: usize,
    /// That of the latest attempt.
    pub work: Work,
    pub attempts: Attempts,
}

impl Submission {
    /// A submission for each attempt that is graded, from the first to the latest.
    pub fn each_attempt(&self) -> Vec<Self> {
        let Attempts::Graded { latest, earlier } = &self.attempts else { return vec![self.clone()] };
        let all = earlier.iter().map(|(label, work)| (label, work)).chain([(latest, &self.work)]);
        all.map(|(label, work)| self.alone(label, work)).collect()
    }

    fn alone(&self, label: &AttemptLabel, work: &Work) -> Self {
        let attempts = Attempts::Graded { latest: label.clone(), earlier: Vec::new() };
        Self { contestant: self.contestant.clone(), problem: self.problem, work: work.clone(), attempts }
    }
}

/// Which attempt counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum AttemptRule {
    Last,
    Best,
}

/// What an attempt is called, and when it came.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct AttemptLabel {
    /// Its place among the attempts at its problem, from 1.
    pub number: usize,
    /// Its folder, its time in a download, or its id in a contest. Empty for an upload that has neither.
    pub name: String,
    /// As in `2026-03-01T20:50:44`, or only the day.
    pub time: Option<String>,
    /// Whether nothing was handed in after it, so that a sheet's time for the upload is its own.
    pub is_final: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Box<ContestEntry>>,
}

impl AttemptLabel {
    /// Whether it came before the start of its contest or after the end.
    pub fn is_outside(&self) -> bool {
        self.contest.as_ref().is_some_and(|entry| entry.is_outside)
    }

    /// As in `attempt 2 (2026-03-01)`. A name that only repeats the number is left out.
    pub fn in_words(&self) -> String {
        let digits = self.name.trim_start_matches(|c: char| !c.is_ascii_digit());
        if self.name.is_empty() || digits.parse() == Ok(self.number) {
            return format!("attempt {}", self.number);
        }
        format!("attempt {} ({})", self.number, self.name)
    }
}

/// What a submission has beside its latest work.
#[derive(Clone, Debug, Default)]
pub enum Attempts {
    /// The upload has one attempt.
    #[default]
    Single,
    /// The download has several, and the problem grades only the last.
    OthersIgnored,
    /// Each is graded. `earlier` starts with the first.
    Graded { latest: AttemptLabel, earlier: Vec<(AttemptLabel, Work)> },
}

impl Attempts {
    /// The labels of those that are graded, from the first to the latest.
    pub fn labels(&self) -> Vec<&AttemptLabel> {
        let Self::Graded { latest, earlier } = self else { return Vec::new() };
        earlier.iter().map(|(label, _)| label).chain([latest]).collect()
    }
}
