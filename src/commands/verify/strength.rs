//! How much a test set can tell: which cases catch what, and which bounds no case reaches.

use super::trivial_outputs;
use crate::engine::{Engine, PreparedProblem};
use crate::judge::subtasks;
use crate::model::{Finding, FindingCode, JuryProgram, Problem, Result, Verdict, text};
use crate::record::{ExpectedScore, SubmissionRecord};
use crate::solvers::{self, Solver};

/// The report's grid has the rest.
const MOST_CASES_NAMED: usize = 12;

pub fn of(engine: &Engine, prepared: &PreparedProblem, solutions: &[SubmissionRecord]) -> Result<Vec<Finding>> {
    let mut findings = catching_cases(solutions);
    if prepared.check_usable().is_err() {
        return Ok(findings);
    }
    findings.extend(groups_that_reject_nothing(prepared.problem, solutions));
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
        let failures: Vec<&String> = solution.failures().map(|case| &case.name).collect();
        if solution.verdict == Verdict::JudgeError || failures.is_empty() || !is_meant_to_fail(solution) {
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
        let note = Finding::note(format!("the cases that reject each solution{table}"));
        findings.insert(0, Finding { code: Some(FindingCode::RejectingCases), ..note });
    }
    findings
}

fn is_meant_to_fail(solution: &SubmissionRecord) -> bool {
    if let Some(ExpectedScore::Between(least, _)) = solution.expected_score {
        return least < solution.max_score;
    }
    solution.expected != [Verdict::Accepted] || solution.group_verdict.is_some()
}

/// A note on the scored groups in which no wrong solution fails a case. Without such solutions it would say nothing.
fn groups_that_reject_nothing(problem: &Problem, solutions: &[SubmissionRecord]) -> Option<Finding> {
    let has_run =
        |solution: &&SubmissionRecord| !matches!(solution.verdict, Verdict::JudgeError | Verdict::CompileError);
    let wrong: Vec<_> = solutions.iter().filter(has_run).filter(|solution| is_meant_to_fail(solution)).collect();
    if wrong.is_empty() {
        return None;
    }
    let mut names = Vec::new();
    for group in subtasks::scored(problem) {
        let mut verdicts = Vec::new();
        for case in group.cases() {
            verdicts.extend(wrong.iter().filter_map(|solution| solution.cases.get(case.0)).map(|case| case.verdict));
        }
        if verdicts.iter().any(|verdict| verdict.is_failure()) {
            continue;
        }
        let remark = if verdicts.contains(&Verdict::Skipped) { " (not all were run)" } else { "" };
        names.push(format!("{}{remark}", group.name));
    }
    let groups = match names.len() {
        0 => return None,
        1 => "group",
        _ => "groups",
    };
    let note = Finding::note(format!("no case of {groups} {} rejects a wrong solution", text::list(names, 30)));
    Some(note.help("add a solution that should fail there, or a case that one fails"))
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
