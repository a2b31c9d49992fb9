//! Finds out whether a program fails only because a test has no final newline, so that the teacher can be told.

use super::Runner;
use super::station::Station;
use super::suite::Test;
use crate::files::TestFile;
use crate::model::{Finding, Limits, Result, Verdict, text};

const ADVICE: &str =
    "programs get the tests as they are stored; if those should end in a newline, add it and grade again";

impl Test {
    pub fn lacks_final_newline(&self) -> bool {
        self.input.digest_with_newline.is_some() || self.answer.digest_with_newline.is_some()
    }
}

impl Runner<'_> {
    /// Whether the program passes a case that it failed, once the input or the answer ends in a newline.
    pub(super) fn passes_with_final_newline(
        &self,
        station: &mut Station,
        index: usize,
        limits: Limits,
    ) -> Result<bool> {
        let suite = station.suite;
        let (case, test) = (&suite.problem.tests.cases[index], suite.test(index)?);
        let input = self.with_newline(&test.input)?;
        let mut answers = Vec::new();
        if input.digest != test.input.digest {
            answers.push(test.answer.clone());
        }
        if suite.problem.task.checker().minds_final_newline(case) && test.answer.digest_with_newline.is_some() {
            answers.push(self.with_newline(&test.answer)?);
        }
        let mut passes = false;
        for answer in &answers {
            let changed = Test::new(case, input.clone(), answer.clone())?;
            passes = passes || self.judge_case(station, case, &changed, limits).record.verdict == Verdict::Accepted;
        }
        for copy in answers.iter().chain([&input]) {
            if copy.path != test.input.path && copy.path != test.answer.path {
                let _ = std::fs::remove_file(&copy.path);
            }
        }
        Ok(passes)
    }

    fn with_newline(&self, file: &TestFile) -> Result<TestFile> {
        if file.digest_with_newline.is_none() {
            return Ok(file.clone());
        }
        TestFile::save(&[&file.bytes()?[..], b"\n"].concat(), self.builder.work())
    }
}

/// The hint for the teacher about these cases.
pub fn hint(cases: &[String]) -> String {
    let noun = if cases.len() == 1 { "case" } else { "cases" };
    format!("{noun} {} would pass if the test files ended in a newline", text::list(cases, 5))
}

/// The warning about all of a problem's submissions that would gain from a final newline.
pub fn warning(problem: &str, gainers: &[&str]) -> Option<Finding> {
    if gainers.is_empty() {
        return None;
    }
    let names = text::list(gainers, 10);
    let message = format!("some tests have no final newline, and with one {names} would pass more of them");
    Some(Finding::warning(message).problem(problem).help(ADVICE))
}
