//! How much a test set can tell: which cases catch what, and which bounds no case reaches.

use super::trivial_outputs;
use crate::engine::{Engine, PreparedProblem};
use crate::model::{Finding, JuryProgram, Result, Verdict, text};
use crate::record::SubmissionRecord;
use crate::solvers::{self, Solver};

/// The report's grid has the rest.
const MOST_CASES_NAMED: usize = 12;

pub fn of(engine: &Engine, prepared: &PreparedProblem, solutions: &[SubmissionRecord]) -> Result<Vec<Finding>> {
    let mut findings = catching_cases(solutions);
    if prepared.check_usable().is_err() {
        return Ok(findings);
    }
    if let Some(JuryProgram::Builtin(name)) = prepared.problem.authoring.reference {
        findings.extend(unreached_bounds(solvers::named(name), prepared)?);
    }
    if prepared.problem.task.has_one_output() {
        findings.extend(trivial_outputs::try_all(engine, prepared)?);
    }
    Ok(findings)
}

/// Notes on the cases that reject each solution which is meant to fail.
fn catching_cases(solutions: &[SubmissionRecord]) -> Vec<Finding> {
    let mut table = String::new();
    let mut findings = Vec::new();
    for solution in solutions {
        let is_meant_to_fail = solution.expected != [Verdict::Accepted] || solution.group_verdict.is_some();
        let failures: Vec<&String> = solution.failures().map(|case| &case.name).collect();
        if solution.verdict == Verdict::JudgeError || failures.is_empty() || !is_meant_to_fail {
            continue;
        }
        let name = text::visible(&solution.contestant);
        table += &format!("\n{name}: {}", text::list(&failures, MOST_CASES_NAMED));
        if solution.cases.iter().any(|case| case.verdict == Verdict::Skipped) {
            table += " (not all were run)";
        } else if let [only] = failures[..] {
            findings.push(Finding::note(format!("only one case, {only}, catches {name}")));
        }
    }
    if !table.is_empty() {
        findings.insert(0, Finding::note(format!("the cases that reject each solution{table}")));
    }
    findings
}

fn unreached_bounds(solver: &dyn Solver, prepared: &PreparedProblem) -> Result<Option<Finding>> {
    let mut unreached: Option<Vec<&str>> = None;
    for (_, test) in prepared.usable_tests() {
        let bounds = solver.bounds(&test.input.bytes()?, &test.answer.bytes()?);
        let names = unreached.get_or_insert_with(|| bounds.iter().map(|(name, _)| *name).collect());
        names.retain(|name| !bounds.contains(&(name, true)));
    }
    match unreached {
        Some(names) if !names.is_empty() => Ok(Some(Finding::note(format!("no case has {}", names.join("; nor "))))),
        _ => Ok(None),
    }
}
