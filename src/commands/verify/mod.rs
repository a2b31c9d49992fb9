//! Checks test sets, and gathers everything that is wrong with them.

mod inputs;
mod jury;
mod margins;
mod self_tests;
mod strength;
mod trivial_outputs;

use crate::checker::Validators;
use crate::engine::{self, Engine, Event, Purpose};
use crate::model::{Finding, Problem, Result};
use crate::record::{Command, Record};

/// It takes one problem at a time, so that a whole contest's builds are never on disk at once.
pub fn verify(engine: &Engine, problems: &[Problem]) -> Result<Record> {
    for problem in problems {
        verify_problem(engine, problem)?;
    }
    engine.events.found(engine.builder.take_warnings());
    Ok(engine.events.take_record(Command::Verify, engine.builder.sandbox.tier()))
}

fn verify_problem(engine: &Engine, problem: &Problem) -> Result<()> {
    let authoring = &problem.authoring;
    let mut prepared = engine::prepare(engine, problem, Purpose::Verify);
    let validators = Validators::build(&engine.builder, problem);
    let mut about_inputs = inputs::invalid(engine, &prepared, &validators);
    about_inputs.extend(self_tests::run(engine, &prepared, &validators));
    about_inputs.extend(inputs::not_as_generated(engine, &prepared));
    let solutions = jury::judge(engine, &mut prepared);
    engine.check_cancelled()?;

    let mut findings = [prepared.findings.clone(), authoring.verify_findings.clone(), about_inputs].concat();
    findings.extend(inputs::duplicates(&prepared));
    for solution in &solutions {
        findings.extend(jury::unexpected(engine, &prepared, solution));
    }
    let records: Vec<_> = solutions.into_iter().map(|solution| solution.record).collect();
    findings.extend(margins::too_narrow(engine, &prepared, &records));
    findings.extend(strength::of(engine, &prepared, &records).unwrap_or_else(|fault| vec![fault.into()]));
    let has_accepted = authoring.jury.iter().any(|solution| solution.expectation.must_pass());
    if authoring.reference.is_none() && !has_accepted && problem.unsupported.is_none() {
        let what = if problem.task.as_unit_tests().is_some() { "tests" } else { "answers" };
        let warning =
            Finding::warning(format!("nothing confirms the {what}: there is no reference and no accepted solution"));
        findings.push(warning.help("add one to submissions/accepted/, or name one with --reference"));
    }
    engine.check_cancelled()?;

    engine.events.emit(Event::ProblemFinished(Box::new(prepared.record())));
    for record in records {
        engine.events.emit(Event::SubmissionFinished(Box::new(record)));
    }
    engine.events.found(findings.into_iter().map(|finding| finding.problem(&problem.name)));
    Ok(())
}
