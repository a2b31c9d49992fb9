//! junit.xml. For `grade` a submission is a suite of its cases; for `verify` a problem is a suite of its checks.

use crate::model::{Finding, Severity, Verdict, text};
use crate::record::{Command, Record, SubmissionRecord};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::{io, time::Duration};

pub fn write(record: &Record, strict: bool, file: impl io::Write) -> io::Result<()> {
    let suites: Vec<TestSuite> = match record.command {
        Command::Grade => record.submissions.iter().map(submission_suite).collect(),
        Command::Verify => record.problems.iter().map(|problem| problem_suite(record, &problem.name, strict)).collect(),
    };
    let mut report = Report::new("juror");
    for mut suite in suites {
        suite.add_property(("sandbox", record.sandbox.to_string().as_str()));
        report.add_test_suite(suite);
    }
    report.serialize(file).map_err(io::Error::other)
}

fn submission_suite(submission: &SubmissionRecord) -> TestSuite {
    let name = text::name(&format!("{}/{}", submission.contestant, submission.problem));
    let mut suite = TestSuite::new(&name);
    let mut add = |case: &str, verdict, message: &Option<String>, wall_us: Option<u64>| {
        let mut test = TestCase::new(case, status(verdict, message.as_deref()));
        test.set_classname(&name);
        test.time = wall_us.map(Duration::from_micros);
        suite.add_test_case(test);
    };
    if submission.verdict.is_failure() && submission.failures().next().is_none() {
        add("submission", submission.verdict, &submission.message, None);
    } else {
        submission.cases.iter().for_each(|case| add(&case.name, case.verdict, &case.message, case.wall_us));
    }
    suite
}

fn problem_suite(record: &Record, problem: &str, strict: bool) -> TestSuite {
    let mut suite = TestSuite::new(problem);
    let mut add = |name: &str, status| {
        let mut test = TestCase::new(text::visible(name), status);
        test.set_classname(problem);
        suite.add_test_case(test);
    };
    let mut findings: Vec<&Finding> =
        record.findings.iter().filter(|found| found.problem.as_deref() == Some(problem)).collect();
    let least = if strict { Severity::Warning } else { Severity::Error };
    let failure =
        |finding: &Finding| failed(NonSuccessKind::Failure, "finding", &crate::model::Fault::from(finding).to_string());
    findings.retain(|finding| finding.severity >= least);
    for solution in record.submissions.iter().filter(|solution| solution.problem == problem) {
        let is_about =
            |finding: &mut &Finding| finding.file.as_ref().is_some_and(|file| file.ends_with(&solution.contestant));
        match findings.extract_if(.., is_about).next() {
            Some(finding) => add(&solution.contestant, failure(finding)),
            None if solution.verdict == Verdict::JudgeError => {
                add(&solution.contestant, status(solution.verdict, solution.message.as_deref()))
            }
            None => add(&solution.contestant, TestCaseStatus::success()),
        }
    }
    if findings.is_empty() {
        add("test set", TestCaseStatus::success());
    }
    findings.iter().for_each(|finding| add(finding.file.as_deref().unwrap_or("test set"), failure(finding)));
    suite
}

fn status(verdict: Verdict, message: Option<&str>) -> TestCaseStatus {
    let message = message.unwrap_or(verdict.in_words());
    match verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::JudgeError => failed(NonSuccessKind::Error, verdict.code(), message),
        _ => failed(NonSuccessKind::Failure, verdict.code(), message),
    }
}

fn failed(kind: NonSuccessKind, code: &str, message: &str) -> TestCaseStatus {
    let message = text::printable(message.as_bytes());
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(code).set_message(message.lines().next().unwrap_or_default());
    if message.contains('\n') {
        status.set_description(message);
    }
    status
}
