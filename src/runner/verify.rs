//! Checks test sets, and gathers everything that is wrong with them.

use super::job::Job;
use super::suite::{Purpose, Suite};
use super::{Runner, calibrate, doubts, grade};
use crate::checker::Validators;
use crate::files::TestFile;
use crate::judge::expectation;
use crate::model::units::Time;
use crate::model::{Finding, GeneratedCase, JurySolution, Problem, Result, Severity, Verdict, Work};
use crate::record::{Command, Record, SubmissionRecord};
use crate::sandbox::interrupt;
use std::collections::HashMap;

impl Runner<'_> {
    /// One problem at a time, so that a whole contest's builds are never on disk at once.
    pub fn verify(&self, problems: &[Problem]) -> Result<Record> {
        let mut record = self.record(Command::Verify);
        for problem in problems {
            let mut suite = self.prepare(problem, Purpose::Verify);
            let mut findings = self.check_inputs(&suite);
            let solutions = self.judge_jury(&mut suite);
            interrupt::check()?;
            findings.splice(..0, suite.findings.iter().chain(&problem.authoring.verify_findings).cloned());
            findings.extend(doubts::duplicates(&suite));
            for (solution, record) in problem.authoring.jury.iter().zip(&solutions) {
                findings.extend(
                    self.unexpected(&suite, solution, record).into_iter().map(|found| found.file(&solution.path)),
                );
            }
            findings.extend(self.margins(&suite, &solutions));
            findings.extend(self.strength(&suite, &solutions).unwrap_or_else(|fault| vec![fault.into()]));
            let has_accepted = problem.authoring.jury.iter().any(|solution| solution.expectation.must_pass());
            if problem.authoring.reference.is_none() && !has_accepted && problem.unsupported.is_none() {
                let warning =
                    Finding::warning("nothing confirms the answers: there is no reference and no accepted solution");
                findings.push(warning.help("add one to submissions/accepted/, or name one with --reference"));
            }
            interrupt::check()?;
            record.problems.push(suite.record());
            record.submissions.extend(solutions);
            record.findings.extend(findings.into_iter().map(|finding| finding.problem(&problem.name)));
        }
        record.findings.extend(self.builder.take_warnings());
        Ok(record)
    }

    fn check_inputs(&self, suite: &Suite) -> Vec<Finding> {
        let validators = Validators::build(self.builder, suite.problem);
        let cases = suite.problem.tests.cases.iter().zip(&suite.tests);
        let inputs: Vec<_> = cases.filter_map(|(case, test)| Some((case, &test.as_ref().ok()?.input))).collect();
        let mut findings = validators.findings.clone();
        findings.extend(self.validate(&validators, &inputs).into_iter().flatten());
        findings.extend(self.self_tests(suite, &validators));
        let generated = self
            .generate(suite.problem, &suite.problem.authoring.generated_cases)
            .map_err(|fault| findings.push(fault.into()))
            .unwrap_or_default();
        let drift = |(recipe, made): (&GeneratedCase, Result<TestFile>)| match (made, &suite.tests[recipe.case]) {
            (Err(fault), _) => Some(fault.into()),
            (Ok(made), Ok(test)) if !made.differs_at_most_in_final_newline(&test.input) => {
                let finding = Finding::error("this is not what the generator makes").help("run `juror regen`");
                Some(finding.file(&suite.problem.tests.cases[recipe.case].input))
            }
            _ => None,
        };
        findings.extend(suite.problem.authoring.generated_cases.iter().zip(generated).filter_map(drift));
        findings
    }

    fn judge_jury(&self, suite: &mut Suite) -> Vec<SubmissionRecord> {
        let mut known: HashMap<_, _> = self.calibrate(suite).into_iter().map(|(at, judged)| (at, Ok(judged))).collect();
        let jury = || suite.problem.authoring.jury.iter().enumerate();
        let (mut places, mut jobs) = (Vec::new(), Vec::new());
        for (at, solution) in jury().filter(|(at, _)| !known.contains_key(at)) {
            if let Work::Program(program) = &solution.work {
                places.push(at);
                jobs.push(Job::new(suite, program, suite.limits));
            }
        }
        known.extend(places.into_iter().zip(self.run_jobs("running", &jobs)));
        let record = |(at, solution): (usize, &JurySolution)| SubmissionRecord {
            expected: expectation::summary(&solution.expectation),
            ..self.submission_record(&solution.name, suite.problem, &solution.work, known.remove(&at))
        };
        jury().map(record).collect()
    }

    fn unexpected(&self, suite: &Suite, solution: &JurySolution, record: &SubmissionRecord) -> Vec<Finding> {
        if record.verdict == Verdict::JudgeError {
            return unjudged(suite, solution, record).into_iter().collect();
        }
        let breaches =
            |record: &SubmissionRecord| expectation::breaches(&solution.expectation, record.overall_verdict(), record);
        let found = breaches(record);
        let has_timed_out = record.failures().any(|case| case.verdict == Verdict::TimeLimit);
        let is_error = |finding: &Finding| finding.severity == Severity::Error;
        let leniency = suite.problem.limits.time_rule.leniency.filter(|_| has_timed_out && found.iter().any(is_error));
        let (Some(factor), Work::Program(program)) = (leniency, &solution.work) else { return found };
        let limits = suite.limits.stretched(factor);
        let judged = self.run_jobs("running with more time", &[Job::new(suite, program, limits)]).pop();
        let again = self.submission_record(&solution.name, suite.problem, &solution.work, judged);
        if again.verdict == Verdict::JudgeError || breaches(&again).iter().any(is_error) {
            return found;
        }
        let message = format!(
            "it gets its verdict with {}, but not at the time limit of {}",
            Time(limits.cpu),
            Time(suite.limits.cpu)
        );
        vec![Finding::warning(message)]
    }

    /// The fast solution that comes closest to the limit, and the slow ones that come too close.
    fn margins(&self, suite: &Suite, records: &[SubmissionRecord]) -> Vec<Finding> {
        let rule = suite.problem.limits.time_rule;
        let (mut findings, mut closest) = (Vec::new(), None);
        for (solution, record) in suite.problem.authoring.jury.iter().zip(records) {
            let Some(language) = record.language.as_ref().and_then(|name| self.builder.language(name).ok()) else {
                continue;
            };
            let (limit, timing) = (suite.limits.cpu.mul_f64(language.time_factor), &solution.expectation.timing);
            let warning = |(time, case), side: &str, help: String| {
                let message =
                    format!("it takes {} on {case}, too close {side} the time limit of {}", Time(time), Time(limit));
                Finding::warning(message).file(&solution.path).help(help)
            };
            for run in timing.fast_on.iter().filter_map(|cases| calibrate::slowest(&record.cases, cases, false)) {
                let share = run.0.div_duration_f64(limit) * rule.above_fast;
                if share > closest.as_ref().map_or(1.0, |(share, _)| *share) && !rule.derive {
                    let help =
                        format!("leave a margin: raise the limit to {} or more", Time(run.0.mul_f64(rule.above_fast)));
                    closest = Some((share, warning(run, "to", help)));
                }
            }
            let slow = timing.slow_on.iter().filter_map(|cases| calibrate::slowest(&record.cases, cases, true));
            let near =
                slow.filter(|run| rule.below_slow.is_some_and(|factor| limit < run.0 && run.0 < limit.mul_f64(factor)));
            findings.extend(near.map(|run| warning(run, "above", "add a harder case, or lower the limit".to_owned())));
        }
        findings.extend(closest.map(|(_, finding)| finding));
        findings
    }
}

/// An absent toolchain is the machine's lack. A failure while judging is the package's fault.
fn unjudged(suite: &Suite, solution: &JurySolution, record: &SubmissionRecord) -> Option<Finding> {
    let reason = record.message.as_deref().unwrap_or_default();
    if suite.tests.iter().any(|test| test.as_ref().is_err_and(|fault| fault.to_string() == reason)) {
        // The broken cases are reported already. Only a failure on the others says something about the solution.
        let verdict = grade::first_failure(&record.cases);
        let failure =
            record.failures().find(|case| case.verdict == verdict).filter(|_| solution.expectation.must_pass())?;
        return Some(Finding::error(format!("expected AC, got {verdict} on {}", failure.name)));
    }
    let has_run = record.cases.iter().any(|case| case.verdict != Verdict::Skipped);
    Some(if has_run {
        Finding::error(format!("could not be judged: {reason}"))
    } else {
        Finding::warning(format!("not checked: {reason}"))
    })
}
