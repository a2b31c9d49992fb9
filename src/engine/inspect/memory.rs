//! Runs a program in C or C++ again, with sanitizers or under Valgrind.

use super::Subject;
use crate::cache::Key;
use crate::engine::executor::CaseExecutor;
use crate::engine::job::{Diagnosis, Job, Results};
use crate::engine::test::Test;
use crate::judge::hints::SubmissionHint;
use crate::judge::memory_reports::{self, Report};
use crate::model::units::GIB;
use crate::model::{CaseId, End, Fault, HintKind, Inspection, Limits, Remark, Result, Verdict};
use crate::toolchain::{BuildPlan, Instrumentation, SANITIZER_STATUS};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// So many failed cases are run to find a cause.
const CASES_EXPLAINED: usize = 3;
/// So many cases are run under Valgrind, which is slow.
const CASES_CHECKED: usize = 20;

#[derive(Clone, Copy, Hash, PartialEq)]
enum Tool {
    Sanitizers,
    Valgrind,
}

/// What a tool made of some cases.
#[derive(Default, Serialize, Deserialize)]
struct Examination {
    /// The errors in the first case that has a memory error, or else in the first that has any.
    errors: Vec<Error>,
    /// Why a case may hold an error all the same.
    doubt: Option<String>,
    warnings: Vec<Remark>,
}

#[derive(Serialize, Deserialize)]
struct Error {
    remark: Remark,
    is_memory_error: bool,
}

/// Whether the program has a crash or a wrong answer that no hint explains.
pub fn may_find_cause(job: &Job, results: &Results) -> bool {
    let is_explained = results.diagnosis.hints.iter().any(|hint| hint.kind.explains_wrong_answer());
    let has = |verdict| results.cases.iter().any(|case| case.verdict == verdict);
    ["c", "cpp"].contains(&job.program.language.as_str())
        && (has(Verdict::RunTimeError)
            || (has(Verdict::WrongAnswer) && !is_explained)
            || (has(Verdict::TimeLimit) && may_lack_return(job, &results.diagnosis)))
}

/// In C++, and not in C, reaching the end of such a function is undefined, and often becomes an endless loop.
fn may_lack_return(job: &Job, diagnosis: &Diagnosis) -> bool {
    job.program.language == "cpp" && diagnosis.warnings.iter().any(|warning| warning.text.contains("[-Wreturn-type]"))
}

/// Where the sanitizers cannot run, the failure stays as it was explained.
pub fn add_cause(subject: &Subject, diagnosis: &mut Diagnosis) {
    if !subject.plan().is_ok_and(|plan| plan.takes_sanitizers()) {
        return;
    }
    let mut cases = cases_with(subject, &[Verdict::RunTimeError]);
    cases.extend(cases_with(subject, &[Verdict::WrongAnswer]));
    if may_lack_return(&subject.job, diagnosis) {
        cases.extend(cases_with(subject, &[Verdict::TimeLimit]).first());
    }
    cases.truncate(CASES_EXPLAINED);
    let Ok(Examination { errors, warnings, .. }) = examine(subject, Tool::Sanitizers, &cases) else { return };
    for warning in warnings {
        let is_known = diagnosis.warnings.iter().any(|known| known.place == warning.place);
        if !is_known && diagnosis.warnings.len() < Inspection::MOST_REMARKS {
            diagnosis.warnings.push(warning);
        }
    }
    // Without a line of the author's, the error may be the jury's, or the sanitizer's own.
    if let Some(error) = errors.iter().find(|error| error.remark.place.is_some()) {
        let kind = if error.is_memory_error { HintKind::MemoryError } else { HintKind::UndefinedBehaviour };
        diagnosis.hints.retain(|hint| !matches!(hint.kind, HintKind::Signal | HintKind::UndefinedBehaviour));
        diagnosis.hints.insert(0, SubmissionHint::for_both(kind, error.remark.to_string()));
    }
}

/// The rubric's `memcheck`. The sanitizers see past the end of any array, and Valgrind sees leaks and unset values.
pub fn check(subject: &Subject) -> Result<Inspection> {
    let plan = subject.plan()?;
    if !plan.is_in_c() || plan.suite.is_some() {
        return Err(Fault::new("memory is checked only in C and C++ programs that juror starts itself"));
    }
    let mut cases = cases_with(subject, &[Verdict::RunTimeError]);
    cases.extend(cases_with(subject, &[Verdict::Accepted, Verdict::WrongAnswer]));
    if cases.is_empty() {
        return Err(Fault::new("the program ends on no case, so its memory cannot be checked"));
    }
    let tools: &[Tool] = if plan.takes_sanitizers() { &[Tool::Sanitizers, Tool::Valgrind] } else { &[Tool::Valgrind] };
    let has_code_of_jury = plan.code_files().count() > plan.authors_code().count() || plan.has_provided_code();
    let mut doubt = None;
    for &tool in tools {
        if tool == Tool::Valgrind {
            cases.truncate(CASES_CHECKED);
        }
        let examination = examine(subject, tool, &cases)
            .unwrap_or_else(|fault| Examination { doubt: Some(fault.what), ..Examination::default() });
        let errors = examination.errors.into_iter().filter(|error| error.is_memory_error);
        let (located, unlocated): (Vec<_>, Vec<_>) =
            errors.map(|error| error.remark).partition(|remark| remark.place.is_some());
        if !located.is_empty() {
            return Ok(Inspection::of(located));
        }
        // A problem's own build command may leave out the line numbers.
        if !unlocated.is_empty() && plan.rules.command.is_some() && !has_code_of_jury {
            return Ok(Inspection::of(unlocated));
        }
        let elsewhere = unlocated.first().map(|remark| format!("outside the contestant's lines, {}", remark.text));
        doubt = doubt.or(elsewhere).or(examination.doubt);
    }
    Ok(doubt.map_or(Inspection::Passed, Inspection::Undecided))
}

/// The cases that got one of these verdicts, from the smallest.
fn cases_with<'a>(subject: &Subject<'a, '_>, verdicts: &[Verdict]) -> Vec<(CaseId, &'a Test)> {
    let tests = subject.job.prepared.usable_tests();
    let mut cases: Vec<_> =
        tests.filter(|(case, _)| verdicts.contains(&subject.results.cases[*case].verdict)).collect();
    cases.sort_by_key(|(_, test)| test.input.size);
    cases
}

/// Only an examination that left no doubt is kept in the cache.
fn examine(subject: &Subject, tool: Tool, cases: &[(CaseId, &Test)]) -> Result<Examination> {
    let (builder, Job { prepared, setup, .. }) = (&subject.engine.builder, subject.job);
    let (problem, mut plan) = (prepared.problem, subject.plan()?);
    let valgrind = if tool == Tool::Valgrind { Some(builder.valgrind(&plan.language)?.key()) } else { None };
    let tests: Vec<Key> = cases.iter().map(|(_, test)| test.key).collect();
    let conditions = (subject.job.limits, setup.own_files, problem.task.io(), problem.limits.processes);
    let key = Key::of((
        tool,
        valgrind,
        builder.key(&plan, problem.limits.compile)?,
        prepared.tools.key(problem),
        conditions,
        tests,
    ));
    if let Some((known, _)) = builder.cache.get(key) {
        return Ok(known);
    }
    let executable = match tool {
        Tool::Sanitizers => builder.instrumented(&mut plan, Instrumentation::Sanitizers, problem.limits.compile)?,
        Tool::Valgrind => builder.under_valgrind(&mut plan, problem.limits.compile)?,
    };
    let mut executor = CaseExecutor::new(builder, prepared, &executable, setup.own_files);
    let mut examination =
        Examination { warnings: plan.warnings_in(&executable.compiler_log), ..Examination::default() };
    for &(case, test) in cases {
        subject.slot.give_way();
        let (end, stderr) = executor.observe(&prepared.cases()[case], test, tool.limits(subject, case))?;
        if memory_reports::has_valgrind_lost_stack(&stderr) {
            return Err(Fault::new("Valgrind lost track of the program's stack"));
        }
        let errors = errors_in(&stderr, &plan);
        let has_memory_error = errors.iter().any(|error| error.is_memory_error);
        if has_memory_error || examination.errors.is_empty() {
            examination.errors = errors;
        }
        if has_memory_error {
            break;
        }
        if let Some(doubt) = tool.doubt(end, &stderr) {
            return Ok(Examination { doubt: Some(doubt), ..examination });
        }
    }
    builder.cache.put(key, &examination, []);
    Ok(examination)
}

fn errors_in(stderr: &str, plan: &BuildPlan) -> Vec<Error> {
    let mut errors: Vec<Error> = Vec::new();
    for Report { cause, is_memory_error, lines } in memory_reports::read(stderr) {
        let place = lines.iter().find_map(|line| plan.place_in(line)).map(|(place, _)| place);
        let remark = Remark { place, text: cause.to_owned() };
        if errors.iter().all(|known| known.remark != remark) {
            errors.push(Error { remark, is_memory_error });
        }
    }
    errors
}

impl Tool {
    /// The run is not timed, but it has to end: it gets many times what the case took.
    fn limits(self, subject: &Subject, case: CaseId) -> Limits {
        let result = &subject.results.cases[case];
        let took = Duration::from_micros(result.cpu_us.unwrap_or_default());
        let cpu = match self {
            // It is run only for an error that ends it early.
            Self::Sanitizers if result.verdict == Verdict::TimeLimit => Duration::from_secs(2),
            Self::Sanitizers => Duration::from_secs(2) + took * 50,
            Self::Valgrind => Duration::from_secs(20) + took * 300,
        };
        let limits = subject.job.limits;
        Limits::new(cpu.min(Duration::from_secs(60)), limits.memory + GIB, limits.output)
    }

    /// Why a run without a known error may not have been clean.
    fn doubt(self, end: End, stderr: &str) -> Option<String> {
        match self {
            _ if matches!(end, End::Stopped(_) | End::Cancelled) || end.is_kill_from_outside() => {
                Some(format!("while its memory was checked, the program {end}"))
            }
            Self::Valgrind if !memory_reports::has_valgrind_summary(stderr) => {
                Some("Valgrind crashed, or the test sent its report elsewhere".to_owned())
            }
            Self::Valgrind if memory_reports::has_valgrind_errors(stderr) => {
                Some("Valgrind reports an error of an unusual kind".to_owned())
            }
            Self::Sanitizers
                if stderr.contains("AddressSanitizer")
                    && !stderr.contains("AddressSanitizer: ABRT")
                    && !stderr.contains("AddressSanitizer: FPE") =>
            {
                Some("the sanitizer crashed, or reports an error of an unusual kind".to_owned())
            }
            Self::Sanitizers if end == End::Exited(SANITIZER_STATUS) && !stderr.contains("AddressSanitizer") => {
                Some("the sanitizer ended the program, and its report went elsewhere".to_owned())
            }
            _ => None,
        }
    }
}
