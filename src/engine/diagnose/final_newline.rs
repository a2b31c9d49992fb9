//! Finds out whether a program fails only because a test has no final newline, so that the teacher can be told.

use crate::cache::Key;
use crate::engine::built_job::{BuiltJob, Worker};
use crate::engine::scheduler::Slot;
use crate::engine::test::Test;
use crate::files::TestFile;
use crate::judge::hints::SubmissionHint;
use crate::model::{CaseId, Finding, HintKind, Result, Task, Verdict, text};
use crate::record::CaseRecord;
use std::path::Path;

/// After so many cases that fail with a final newline too, no more are tried.
const MOST_FAILED_TRIES: usize = 3;

/// The names of the failed cases that the program would pass if their files ended in a newline.
pub fn cases_that_need_one(worker: &mut Worker, slot: &Slot, records: &[CaseRecord]) -> Vec<String> {
    let BuiltJob { job, journal, .. } = worker.built;
    let mut names = Vec::new();
    if matches!(job.prepared.problem.task, Task::Communication(_) | Task::Call(_) | Task::UnitTests(_)) {
        return names;
    }
    let mut failed_tries = 0;
    for (case, test) in job.prepared.usable_tests() {
        let verdict = records[case].verdict;
        let lacks_newline = test.input.digest_with_newline.is_some() || test.answer.digest_with_newline.is_some();
        if !lacks_newline || !verdict.is_failure() || verdict == Verdict::JudgeError {
            continue;
        }
        let key = Key::of(("final newline", test.key));
        if journal.get_or_compute(key, || passes_with_one(worker, slot, case, test)) == Ok(true) {
            names.push(records[case].name.clone());
            continue;
        }
        failed_tries += 1;
        // After a time-out, another try would cost the whole time limit again.
        if verdict == Verdict::TimeLimit || failed_tries == MOST_FAILED_TRIES {
            break;
        }
    }
    names
}

/// Whether the program passes a case that it failed, once the input or the answer ends in a newline.
fn passes_with_one(worker: &mut Worker, slot: &Slot, case: CaseId, test: &Test) -> Result<bool> {
    let BuiltJob { engine, job, .. } = worker.built;
    let case = &job.prepared.cases()[case];
    let executor = worker.executor()?;
    let input = with_newline(&test.input, engine.builder.work())?;
    let mut answers = Vec::new();
    if input.digest != test.input.digest {
        answers.push(test.answer.clone());
    }
    let checker = job.prepared.problem.task.checker();
    // A checker program may compare exactly too.
    let may_mind_newline = checker.minds_final_newline(case) || !checker.tools().is_empty();
    if may_mind_newline && test.answer.digest_with_newline.is_some() {
        answers.push(with_newline(&test.answer, engine.builder.work())?);
    }
    for answer in answers {
        let changed = Test::new(case, input.clone(), answer)?;
        if executor.judge(slot, case, &changed, job.limits).is_ok_and(|outcome| outcome.verdict == Verdict::Accepted) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn with_newline(file: &TestFile, work: &Path) -> Result<TestFile> {
    if file.digest_with_newline.is_none() {
        return Ok(file.clone());
    }
    let mut bytes = file.bytes()?;
    bytes.push(b'\n');
    TestFile::save(&bytes, work)
}

/// The hint for the teacher about these cases.
pub fn hint(cases: &[String]) -> SubmissionHint {
    let noun = if cases.len() == 1 { "case" } else { "cases" };
    let for_teacher = format!("{noun} {} would pass if the test files ended in a newline", text::list(cases, 5));
    SubmissionHint { kind: HintKind::NoFinalNewline, for_teacher, for_contestant: None }
}

/// The warning about the contestants who would gain from a final newline.
pub fn warning(contestants: &[&str]) -> Finding {
    let names = text::list(contestants, 10);
    Finding::warning(format!("some tests have no final newline, and with one {names} would pass more of them"))
        .help("programs get the tests as they are stored; if those should end in a newline, add it and grade again")
}
