//! Grades, which are derived from a run's results and never written over them.
//!
//! `results.json` shows the grades, in the fields that it has always had. Its `derivation` holds what else it takes
//! to read the results back.

use super::{Marking, Record, SourceRecord};
use crate::model::{Contestant, Finding, System};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// What the reports show.
#[derive(Serialize)]
pub struct Grades {
    /// A row for each person, with marks and penalties in its scores.
    #[serde(flatten)]
    pub table: Record,
    pub derivation: Derivation,
}

/// The parts of the results that the grades do not show, and what the sheets said about the uploads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Derivation {
    /// The run's own findings, where the reported ones differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_findings: Option<Vec<Finding>>,
    /// The uploads that are shown under their authors' names instead of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub team_uploads: Vec<Contestant>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roster_rows: Vec<MatchedRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gradebook_rows: Vec<MatchedRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradebook_system: Option<System>,
}

/// What a row of a roster or a gradebook says about a person.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub name: String,
    pub ids: Vec<String>,
    /// The number that the course system's downloads know them by.
    pub system_id: Option<String>,
    /// What blind marking calls everyone, such as `Participant`.
    pub pseudonym: Option<String>,
    pub team: Option<String>,
    /// When they handed in, as it is written.
    pub submitted: Option<String>,
    /// Whether the row says that they handed something in.
    pub has_submitted: bool,
}

/// The row of an upload's author, kept for runs that are not given the sheet again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchedRow {
    /// `None` where the row says that they handed in, but no upload was found.
    pub upload_of: Option<String>,
    pub digest: Option<String>,
    pub row: Listing,
}

/// As much of a saved file as the next derivation takes from it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EarlierGrades {
    pub contestants: Vec<Contestant>,
    pub submissions: Vec<EarlierGrade>,
    pub derivation: Derivation,
}

#[derive(Deserialize)]
pub struct EarlierGrade {
    pub contestant: String,
    #[serde(default)]
    pub problem: String,
    #[serde(default)]
    pub marking: Marking,
    #[serde(default)]
    pub sources: Vec<SourceRecord>,
}

impl Record {
    /// The results that a saved table of grades was derived from.
    pub fn from_saved(mut table: Self, derivation: &Derivation) -> Self {
        let ungraded: HashSet<String> = table.ungraded.iter().map(|one| one.name.clone()).collect();
        // For each person who is not an upload's own contestant, the upload that they share, if any.
        let mut added: HashMap<String, Option<String>> = HashMap::new();
        let mut seen = HashSet::new();
        for mut submission in std::mem::take(&mut table.submissions) {
            let marking = std::mem::take(&mut submission.marking);
            if marking.roster_only || marking.upload_of.is_some() {
                added.insert(submission.contestant.clone(), marking.upload_of.clone());
            }
            if let Some(upload) = marking.upload_of {
                submission.contestant = upload;
            }
            if marking.roster_only || ungraded.contains(&submission.contestant) {
                continue;
            }
            submission.score = submission.test_score;
            if seen.insert((submission.contestant.clone(), submission.problem.clone())) {
                table.submissions.push(submission);
            }
        }

        let mut teams: HashMap<&String, &Contestant> =
            derivation.team_uploads.iter().map(|team| (&team.name, team)).collect();
        for contestant in std::mem::take(&mut table.contestants) {
            match added.get(&contestant.name) {
                None => table.contestants.push(contestant),
                Some(Some(upload)) => table.contestants.extend(teams.remove(upload).cloned()),
                Some(None) => {}
            }
        }
        table.contestants.retain(|contestant| !ungraded.contains(&contestant.name));
        if let Some(findings) = &derivation.run_findings {
            table.findings.clone_from(findings);
        }
        table
    }
}
