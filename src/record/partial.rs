//! The record of a run that graded only some contestants, completed from an earlier one.

use super::batch::Batch;
use super::case::CaseRecord;
use super::run::{ProblemRecord, Record};
use super::submission::SubmissionRecord;
use crate::model::{Fault, Finding, Result, Verdict, text};
use std::collections::{HashMap, HashSet};

const UNGRADED_HELP: &str = "run `juror grade` without --only";

impl Record {
    /// The results that stay when `regraded` are graded again, if any do.
    pub fn without(mut self, regraded: &[String]) -> Option<Self> {
        let regraded: HashSet<&String> = regraded.iter().collect();
        self.submissions.retain(|one| !regraded.contains(&one.contestant));
        if self.submissions.is_empty() { None } else { Some(self) }
    }

    /// Refuses a batch with other tests or settings, whose rows could not share a table with these.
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

    /// Adds the `kept` results to a record that lists the whole class but has results only for some.
    /// Whoever has results in neither becomes `ungraded`.
    pub fn complete_from(&mut self, kept: Option<Self>) {
        if let Some(mut kept) = kept {
            self.merge_conditions(&kept);
            self.warn_of_machines();
            self.merge_contestants(&kept);
            self.submissions.append(&mut kept.submissions);
            self.sort_submissions();
        }
        let with_results = self.names_with_results();
        self.ungraded = self.contestants.extract_if(.., |one| !with_results.contains(&one.name)).collect();
        if !self.ungraded.is_empty() {
            let names = text::names(self.ungraded.iter().map(|one| &one.name), 5);
            self.add_finding(Finding::warning(format!("not graded yet: {names}")).help(UNGRADED_HELP));
        }
    }

    /// Takes the contestants of the kept results, since an upload's time and digest belong with the results it got.
    fn merge_contestants(&mut self, kept: &Self) {
        let with_results = kept.names_with_results();
        let index_by_name: HashMap<String, usize> =
            self.contestants.iter().enumerate().map(|(at, one)| (one.name.clone(), at)).collect();
        for earlier in kept.contestants.iter().filter(|one| with_results.contains(&one.name)) {
            match index_by_name.get(&earlier.name) {
                Some(&at) => self.contestants[at] = earlier.clone(),
                None => self.contestants.push(earlier.clone()),
            }
        }
        self.contestants.extend(kept.ungraded.iter().filter(|one| !index_by_name.contains_key(&one.name)).cloned());
    }

    fn names_with_results(&self) -> HashSet<String> {
        self.submissions.iter().map(|one| one.contestant.clone()).collect()
    }
}

impl SubmissionRecord {
    /// A JE for someone whom `--only` passed over, since a class list would take them to have handed in nothing.
    pub fn ungraded(contestant: &str, problem: &ProblemRecord) -> Self {
        Self {
            message: Some(Fault::new("not graded yet").help(UNGRADED_HELP).to_string()),
            cases: problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect(),
            ..Self::new(contestant, &problem.name, Verdict::JudgeError, None, problem.max_score)
        }
    }
}
