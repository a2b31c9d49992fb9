//! The record of a run that graded only some contestants, completed from an earlier one.

use super::{Batch, CaseRecord, ProblemRecord, Record, SubmissionRecord};
use crate::model::{Fault, Finding, Result, Verdict, text};
use std::collections::{HashMap, HashSet};

impl Record {
    /// Leaves the rows that stay when `regraded` are graded again.
    pub fn without(mut self, regraded: &[String]) -> Option<Self> {
        let regraded: HashSet<&String> = regraded.iter().collect();
        self.submissions.retain(|one| !regraded.contains(&one.contestant));
        if self.submissions.is_empty() { None } else { Some(self) }
    }

    /// Rows may share a table only if the same tests and settings made them.
    pub fn check_fits(&self, batch: &Batch) -> Result<()> {
        let unknown = Batch::default();
        let changed = self.batch.as_ref().unwrap_or(&unknown).changed_problems(batch);
        if changed.is_empty() {
            return Ok(());
        }
        let changed = text::list(changed, 3);
        Err(Fault::new(format!("the tests or settings of {changed} changed since the other contestants were graded"))
            .help("grade everyone, by leaving out --only, or name another folder with --out"))
    }

    /// `self` lists the whole class, and has results for some. Who has none in `kept` either becomes `ungraded`.
    pub fn complete_from(&mut self, kept: Option<Self>) {
        if let Some(mut kept) = kept {
            self.take_in_conditions(&kept);
            self.warn_of_machines();
            self.take_in_contestants(&kept);
            self.submissions.append(&mut kept.submissions);
            self.sort_submissions();
        }
        let with_results = self.names_with_results();
        self.ungraded = self.contestants.extract_if(.., |one| !with_results.contains(&one.name)).collect();
        if !self.ungraded.is_empty() {
            let names = text::names(self.ungraded.iter().map(|one| &one.name), 5);
            self.add_finding(Finding::warning(format!("not graded yet: {names}")).help(GRADE_THE_REST));
        }
    }

    /// The time and the digest of an upload belong with the results that it got.
    fn take_in_contestants(&mut self, kept: &Self) {
        let with_results = kept.names_with_results();
        let places: HashMap<String, usize> =
            self.contestants.iter().enumerate().map(|(at, one)| (one.name.clone(), at)).collect();
        for earlier in kept.contestants.iter().filter(|one| with_results.contains(&one.name)) {
            match places.get(&earlier.name) {
                Some(&at) => self.contestants[at] = earlier.clone(),
                None => self.contestants.push(earlier.clone()),
            }
        }
        self.contestants.extend(kept.ungraded.iter().filter(|one| !places.contains_key(&one.name)).cloned());
    }

    fn names_with_results(&self) -> HashSet<String> {
        self.submissions.iter().map(|one| one.contestant.clone()).collect()
    }
}

impl SubmissionRecord {
    /// A JE for someone whom `--only` passed over, since a class list would take them to have handed in nothing.
    pub fn ungraded(contestant: &str, problem: &ProblemRecord) -> Self {
        Self {
            message: Some(Fault::new("not graded yet").help(GRADE_THE_REST).to_string()),
            cases: problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect(),
            ..Self::new(contestant, &problem.name, Verdict::JudgeError, None, problem.max_score)
        }
    }
}

const GRADE_THE_REST: &str = "run `juror grade` without --only";
