//! Checks test sets, and gathers everything that is wrong with them.

use super::suite::{Purpose, Suite};
use super::{Runner, grade};
use crate::model::units::Time;
use crate::model::{Finding, JurySolution, Problem, Result, Submission, Verdict, text};
use crate::record::{Command, Record, SubmissionRecord};
use std::{collections::HashMap, time::Duration};

/// The time limit should be at least this many times what an accepted solution needs.
const MARGIN: f64 = 2.0;

impl Runner<'_> {
    pub fn verify(&self, problems: &[Problem]) -> Result<Record> {
        let suites: Vec<_> = problems.iter().map(|problem| self.prepare(problem, Purpose::Verify)).collect();
        let jury =
            || problems.iter().enumerate().flat_map(|(at, problem)| problem.jury.iter().map(move |one| (at, one)));
        let as_submission = |(problem, one): (usize, &JurySolution)| Submission {
            contestant: one.name.clone(),
            problem,
            work: one.work.clone(),
        };
        let mut records = self.judge_all(&suites, &jury().map(as_submission).collect::<Vec<_>>())?;
        for (record, (_, solution)) in records.iter_mut().zip(jury()) {
            record.expected = solution.expectation.verdicts.clone();
        }
        let mut findings = Vec::new();
        for suite in &suites {
            let problem = suite.problem;
            let results: Vec<_> =
                problem.jury.iter().zip(records.iter().filter(|record| record.problem == problem.name)).collect();
            let mut found: Vec<_> = suite.findings.iter().chain(&problem.remarks).cloned().collect();
            found.extend(duplicates(suite));
            found.extend(results.iter().filter_map(|(solution, record)| unexpected(suite, solution, record)));
            found.extend(self.margin(problem, &results));
            if problem.reference.is_none() && !problem.jury.iter().any(|solution| solution.expectation.must_pass()) {
                let warning =
                    Finding::warning("nothing confirms the answers: there is no reference and no accepted solution");
                found.push(warning.help("add one to submissions/accepted/, or name one with --reference"));
            }
            findings.extend(found.into_iter().map(|finding| finding.problem(&problem.name)));
        }
        Ok(self.record(Command::Verify, &suites, records, findings))
    }

    fn margin(&self, problem: &Problem, results: &[(&JurySolution, &SubmissionRecord)]) -> Option<Finding> {
        let accepted = results
            .iter()
            .filter(|(solution, record)| solution.expectation.must_pass() && record.verdict == Verdict::Accepted);
        let shares = accepted.filter_map(|(solution, record)| {
            let limit = problem.limits.cpu.mul_f64(self.workshop.language(record.language.as_ref()?).ok()?.time_factor);
            let case = record.slowest()?;
            let time = Duration::from_micros(case.cpu_us?);
            Some((time.div_duration_f64(limit), solution, case, time, limit))
        });
        let (share, solution, case, time, limit) = shares.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let message =
            format!("it takes {} on {}, too close to the time limit of {}", Time(time), case.name, Time(limit));
        let help = format!("leave a margin: raise the limit to {} or more", Time(time.mul_f64(MARGIN)));
        (share * MARGIN > 1.0).then(|| Finding::warning(message).file(&solution.path).help(help))
    }
}

fn duplicates(suite: &Suite) -> Vec<Finding> {
    let mut first_with = HashMap::new();
    let mut findings = Vec::new();
    for (case, test) in suite.problem.cases.iter().zip(&suite.tests) {
        let Ok(test) = test else { continue };
        let (twin, twin_answer) = *first_with.entry(test.input.digest).or_insert((case, test.answer.digest));
        if twin.name == case.name {
            continue;
        }
        let message = format!("this input is the same as that of case {}", twin.name);
        let finding = if twin_answer != test.answer.digest {
            Finding::error(message + ", but its answer differs")
        } else if twin.public && !case.public {
            // Repeating a sample among the scored cases is common, and can be meant.
            Finding::warning(message)
        } else {
            Finding::error(message)
        };
        findings.push(finding.file(&case.input).help("remove or change one of them"));
    }
    findings
}

fn unexpected(suite: &Suite, solution: &JurySolution, record: &SubmissionRecord) -> Option<Finding> {
    let mut verdict = record.verdict;
    if verdict == Verdict::JudgeError {
        let is_explained =
            suite.tests.iter().any(|test| test.as_ref().is_err_and(|fault| Some(fault.to_string()) == record.message));
        if !is_explained {
            let reason = record.message.as_deref().unwrap_or_default();
            return Some(Finding::warning(format!("not checked: {reason}")).file(&solution.path));
        }
        // The broken cases are reported already. Only a failure on the others says something about the solution.
        verdict = Some(grade::first_failure(&record.cases)).filter(|_| solution.expectation.must_pass())?;
    }
    if solution.expectation.verdicts.contains(&verdict) {
        return None;
    }
    let expected = solution.expectation.verdicts[0];
    let failure = record.failures().find(|case| case.verdict == verdict);
    let finding = match (verdict, failure) {
        (Verdict::Accepted, _) => Finding::error(format!("expected {expected}, but it passes every case"))
            .help("add a case that it fails, or move it to submissions/accepted/"),
        (_, Some(case)) => {
            let reason = case.message.as_deref().unwrap_or_default();
            Finding::error(format!("expected {expected}, got {verdict} on {}: {reason}", case.name))
        }
        (_, None) => {
            let log = text::excerpt(record.message.as_deref().unwrap_or_default().as_bytes(), 600);
            Finding::error(format!("expected {expected}, got {verdict}\n{log}"))
        }
    };
    Some(finding.file(&solution.path))
}
