//! The record of a run that graded only some contestants, completed from an earlier one.

use super::{Batch, CaseRecord, Record, SubmissionRecord};
use crate::model::{Contestant, Fault, Finding, Result, Verdict, text};
use std::collections::HashSet;

impl Record {
    /// Leaves the rows that stay when `regraded` are graded again. Those that only a roster made are made anew.
    pub fn without(mut self, regraded: &[String]) -> Option<Self> {
        self.submissions.retain(|one| !one.marking.roster_only && !regraded.contains(&one.contestant));
        Some(self).filter(|rest| !rest.submissions.is_empty())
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
        let names = |record: &Self| record.submissions.iter().map(|one| one.contestant.clone()).collect::<HashSet<_>>();
        if let Some(mut kept) = kept {
            self.take_in_conditions(&kept);
            self.warn_of_machines();
            let with_results = names(&kept);
            // The time of an upload belongs with the results that it got.
            for earlier in kept.contestants.into_iter().filter(|one| with_results.contains(&one.name)) {
                match self.contestants.iter_mut().find(|one| one.name == earlier.name) {
                    Some(current) => *current = earlier,
                    None => self.contestants.push(earlier),
                }
            }
            let unlisted: Vec<_> =
                kept.ungraded.into_iter().filter(|one| self.contestant(&one.name).is_none()).collect();
            self.contestants.extend(unlisted);
            self.submissions.append(&mut kept.submissions);
            self.sort_submissions();
        }
        let with_results = names(self);
        self.ungraded = self.contestants.extract_if(.., |one| !with_results.contains(&one.name)).collect();
        if !self.ungraded.is_empty() {
            let names = text::list(self.ungraded.iter().map(|one| &one.name), 5);
            self.add_finding(Finding::warning(format!("not graded yet: {names}")).help(GRADE_THE_REST));
        }
    }

    /// Gives the ungraded JE, since a class list would take them for people who handed in nothing.
    pub fn list_ungraded(&mut self) {
        for Contestant { name, .. } in &self.ungraded {
            self.submissions.extend(self.problems.iter().map(|problem| SubmissionRecord {
                message: Some(Fault::new("not graded yet").help(GRADE_THE_REST).to_string()),
                cases: problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect(),
                ..SubmissionRecord::new(name, &problem.name, Verdict::JudgeError, None, problem.max_score)
            }));
        }
        self.contestants.append(&mut self.ungraded);
    }
}

const GRADE_THE_REST: &str = "run `juror grade` without --only";
