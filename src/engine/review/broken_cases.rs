//! Looks for evidence that a command test or a call can be passed, since a broken one fails every program alike.

use super::rules::some_program_gives;
use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::prepared::PreparedProblem;
use crate::engine::run::run_job;
use crate::engine::tool_complaints::ToolComplaint;
use crate::model::{Case, CaseId, Fault, Io, Program, Result, Verdict};
use crate::record::CaseRecord;
use std::collections::HashSet;

/// With fewer programs, a tool may complain of each one's own output or files.
const FEWEST_ALIKE: usize = 3;

/// Makes the failure of a case that nobody passes JE, if the reference fails it too or its tools do not work.
///
/// `results` are those of the problem's jobs, and `programs` are the whole class's. `passed_before` names the cases that
/// earlier results show to be passable.
pub fn rule_out_broken_cases(
    engine: &Engine,
    prepared: &PreparedProblem,
    results: &mut [(&Job, &mut Result<Judged>)],
    programs: &[&Program],
    passed_before: &HashSet<&str>,
) {
    let class: Vec<&Judged> = results.iter().filter_map(|(_, result)| result.as_ref().ok()).collect();
    let mut unpassed: Vec<(CaseId, &Case)> = CaseId::with_each(prepared.cases()).collect();
    unpassed.retain(|&(id, case)| {
        (case.extras.command.is_some() || *prepared.problem.task.io() == Io::Call)
            && !passed_before.contains(case.name.as_str())
            && !class.iter().any(|judged| passes(judged, id))
            && class.iter().any(|judged| failure_on(judged, id).is_some())
    });
    if unpassed.is_empty() {
        return;
    }
    let reference = try_reference(engine, prepared);
    let mut faults = Vec::new();
    for (id, case) in unpassed {
        let fault = match &reference {
            Some(reference) if passes(reference, id) => None,
            Some(reference) => fault_of_reference(reference, id, case).or_else(|| fault_of_tools(&class, id, case)),
            None => fault_of_tools(&class, id, case),
        };
        if let Some(fault) = fault
            && !some_program_gives(engine, prepared, programs, |judged| passes(judged, id))
        {
            faults.push((id, fault));
        }
    }
    for (id, fault) in faults {
        for (_, result) in &mut *results {
            if result.as_ref().is_ok_and(|judged| failure_on(judged, id).is_some()) {
                **result = Err(fault.clone());
            }
        }
    }
}

fn passes(judged: &Judged, case: CaseId) -> bool {
    judged.cases().get(case.0).is_some_and(|record| record.verdict == Verdict::Accepted)
}

/// A broken limit does not count: it is the program's, and a reference may be slow.
fn failure_on(judged: &Judged, case: CaseId) -> Option<&CaseRecord> {
    judged.cases().get(case.0).filter(|record| matches!(record.verdict, Verdict::WrongAnswer | Verdict::RunTimeError))
}

fn try_reference(engine: &Engine, prepared: &PreparedProblem) -> Option<Judged> {
    let reference = *prepared.problem.authoring.right_programs().first()?;
    run_job(engine, Stage::TryingReference, Job::new(prepared, reference)).ok()
}

fn fault_of_reference(reference: &Judged, id: CaseId, case: &Case) -> Option<Fault> {
    let record = failure_on(reference, id)?;
    let message = record.message.as_deref().unwrap_or_default();
    let stderr = record.detail.as_ref().map_or("", |detail| &detail.stderr);
    let what = format!("not even the reference passes this case: {message}\n{stderr}");
    Some(Fault::at(&case.input, what.trim_end()).help("mend the case or the reference; `juror verify` tries both"))
}

fn fault_of_tools(class: &[&Judged], id: CaseId, case: &Case) -> Option<Fault> {
    let complaints: Vec<&ToolComplaint> = class.iter().filter_map(|judged| complaint_on(judged, id)).collect();
    let first = complaints.first()?;
    let is_common = complaints.len() >= FEWEST_ALIKE && complaints.iter().all(|other| other.line == first.line);
    let complaint = complaints.iter().find(|complaint| complaint.is_about_command).or(is_common.then_some(first))?;
    let what = format!("no program passes this case, and a tool of its command fails\n{}", complaint.line);
    let help = "mend the case's .run file, or what it calls; if they are right, show it with a `reference` that passes";
    Some(Fault::at(&case.input, what).help(help))
}

fn complaint_on(judged: &Judged, case: CaseId) -> Option<&ToolComplaint> {
    let Judged::Ran(results) = judged else { return None };
    results.diagnosis.tool_complaints.get(&case)
}
