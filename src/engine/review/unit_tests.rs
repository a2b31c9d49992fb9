//! Looks for evidence that a unit test can be passed, since a wrong one fails every program alike.

use super::missed_templates::{is_about_absent_file, rule_out_missed_templates, trace_of};
use super::rules::some_program_gives;
use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::prepared::PreparedProblem;
use crate::engine::run::run_job;
use crate::model::{CaseId, Fault, Finding, Program, Result, SKIPPED_TEST, Severity, TestSuite, Verdict, Work, text};
use crate::record::CaseRecord;
use std::collections::HashSet;

/// With fewer programs, it says little that all of them fail a test.
const FEWEST_FOR_WARNING: usize = 3;

/// Makes results JE where the reference fails too, or where a test file compiles with no program. Warns of a test that
/// nobody passes.
///
/// `results` are those of the problem's jobs. `passed_before` names the cases that earlier results show to be passable.
pub fn review_unit_tests(
    engine: &Engine,
    prepared: &PreparedProblem,
    mut results: Vec<(&Job, &mut Result<Judged>)>,
    class: &[&Program],
    passed_before: &HashSet<&str>,
) -> Option<Finding> {
    let suite = prepared.problem.task.as_unit_tests()?;
    rule_out_missed_templates(suite, &mut results);
    results.retain(|(_, result)| result.is_ok());
    let all_judged: Vec<&Judged> = results.iter().filter_map(|(_, result)| result.as_ref().ok()).collect();
    let mut failed: Vec<CaseId> = CaseId::all(prepared.cases()).collect();
    failed.retain(|&case| !all_judged.iter().all(|judged| passes(judged, case)));
    let mut unpassed = failed.clone();
    unpassed.retain(|&case| !passed_before.contains(prepared.cases()[case].name.as_str()));
    unpassed.retain(|&case| !all_judged.iter().any(|judged| passes(judged, case)));
    if failed.is_empty() || prepared.problem.authoring.reference_passes {
        return None;
    }
    let evidence = match prepared.problem.authoring.accepted_solutions().first() {
        Some(reference) => check_reference(engine, prepared, reference, &failed, &unpassed),
        None => check_that_tests_run(engine, prepared, class, &all_judged, &unpassed).map(|()| None),
    };
    match evidence {
        Err(fault) => {
            for (_, result) in results {
                *result = Err(fault.clone());
            }
            return None;
        }
        Ok(warning) if unpassed.is_empty() || !prepared.problem.authoring.accepted_solutions().is_empty() => {
            return warning;
        }
        Ok(_) => {}
    }
    rule_out_uncompilable_tests(engine, prepared, suite, &unpassed, &mut results);
    let have_run =
        results.iter().filter(|(_, result)| matches!(result, Ok(judged @ Judged::Ran(_)) if judged.fault().is_none()));
    if have_run.count() < FEWEST_FOR_WARNING {
        return None;
    }
    let names = text::list(unpassed.iter().map(|&case| &prepared.cases()[case].name), 5);
    let help =
        "each test runs alone, so it cannot build on another; a reference in solution/ shows that the tests are right";
    Some(Finding::warning(format!("no program passes {names}")).help(help))
}

/// A test that gives itself a score has run to its end.
fn passes(judged: &Judged, case: CaseId) -> bool {
    judged.cases().get(case.0).is_some_and(|record| record.verdict == Verdict::Accepted || record.score.is_some())
}

/// Fails if the reference fails a test that nobody passes, and warns if it fails one that costs some their points.
fn check_reference(
    engine: &Engine,
    prepared: &PreparedProblem,
    reference: &Program,
    failed: &[CaseId],
    unpassed: &[CaseId],
) -> Result<Option<Finding>> {
    let fault = |what: String| {
        Fault::at(&reference.origin, what.trim_end()).help("mend the test or the reference; `juror verify` tries both")
    };
    let judged = match run_job(engine, Stage::TryingReference, Job::new(prepared, reference)) {
        Ok(judged) => judged,
        Err(fault) if unpassed.is_empty() => return Ok(Some(warning_of(fault))),
        Err(fault) => return Err(fault),
    };
    if let Some(what) = first_failure(&judged, unpassed) {
        return Err(fault(what));
    }
    Ok(first_failure(&judged, failed).map(fault).map(warning_of))
}

fn warning_of(fault: Fault) -> Finding {
    Finding { severity: Severity::Warning, ..Finding::from(fault) }
}

fn first_failure(of_reference: &Judged, cases: &[CaseId]) -> Option<String> {
    let results = match of_reference {
        Judged::DoesNotCompile(log) => {
            return cases.first().map(|_| format!("the tests do not compile even with the reference\n{log}"));
        }
        Judged::Ran(results) => results,
    };
    let mut failed = cases.iter().filter(|&&case| !passes(of_reference, case)).map(|&case| &results.cases[case]);
    let record = failed.find(|record| record.verdict != Verdict::Skipped)?;
    let message = record.message.as_deref().unwrap_or_default();
    Some(format!("not even the reference passes the test {}: {message}\n{}", record.name, trace_of(record)))
}

/// Fails if a test skips itself, or misses a file, alike for several programs and outside their code.
fn check_that_tests_run(
    engine: &Engine,
    prepared: &PreparedProblem,
    class: &[&Program],
    all_judged: &[&Judged],
    unpassed: &[CaseId],
) -> Result<()> {
    for &case in unpassed {
        let records = all_judged.iter().filter_map(|judged| judged.cases().get(case.0));
        let reached: Vec<&CaseRecord> = records.filter(|record| trace_of(record).is_empty()).collect();
        let Some(message) = reached.first().and_then(|record| record.message.as_deref()) else { continue };
        let is_shared = reached.len() > 1 && reached.iter().all(|record| record.message.as_deref() == Some(message));
        if is_shared
            && (message.starts_with(SKIPPED_TEST) || is_about_absent_file(message))
            && !some_program_gives(engine, prepared, class, |judged| passes(judged, case))
        {
            let case = &prepared.cases()[case];
            return Err(Fault::at(&case.input, format!("{} runs for nobody: {message}", case.name))
                .help("mend or remove the test; if it is right, a reference in solution/ shows so"));
        }
    }
    Ok(())
}

/// A test file that fails to compile may lack a method of the student's, or be wrong itself.
fn rule_out_uncompilable_tests(
    engine: &Engine,
    prepared: &PreparedProblem,
    suite: &TestSuite,
    unpassed: &[CaseId],
    results: &mut [(&Job, &mut Result<Judged>)],
) {
    let mut doubted: Vec<_> = suite.files.iter().filter(|file| suite.test_files.contains(&file.name)).collect();
    let passed = CaseId::with_each(prepared.cases()).filter(|(id, _)| !unpassed.contains(id));
    doubted.retain(|file| passed.clone().all(|(_, case)| case.input != file.path));
    let teachers = prepared.problem.authoring.jury.iter().filter_map(|solution| match &solution.work {
        Work::Program(program) => Some(Job::new(prepared, program)),
        Work::Outputs(_) | Work::Missing | Work::Unclear(_) => None,
    });
    let limits = prepared.problem.limits.compile;
    let mut left_out = Vec::new();
    for job in results.iter().map(|(job, _)| **job).chain(teachers) {
        if doubted.is_empty() {
            return;
        }
        let compiled =
            engine.scheduler.in_one_slot(|_| engine.builder.uncompiled_tests(&job.plan(&engine.builder)?, limits));
        if let Ok(uncompiled) = &compiled {
            doubted.retain(|file| uncompiled.as_ref().is_some_and(|uncompiled| uncompiled.files.contains(&file.name)));
        }
        left_out.push(compiled);
    }
    let Some(file) = doubted.first() else { return };
    for ((_, result), compiled) in results.iter_mut().zip(left_out) {
        match compiled {
            Ok(Some(uncompiled)) if !uncompiled.has_own_errors => {
                **result = Err(Fault::at(&file.path, format!("it compiles with no program\n{}", uncompiled.log)).help(
                    "mend it, and put jars in lib/ and your own classes in provided/; if it is right, put a program that \
                     it compiles with in starter/ or solution/",
                ));
            }
            Ok(_) => {}
            Err(fault) => **result = Err(fault),
        }
    }
}
