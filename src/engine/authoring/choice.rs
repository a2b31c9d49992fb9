//! Chooses the program whose outputs become new answers, and has the other accepted solutions confirm them.

use super::reference::{self, Computed};
use crate::checker::OutputChecker;
use crate::engine::prepared::Purpose;
use crate::engine::test::check_file;
use crate::engine::{Engine, effects};
use crate::files::TestFile;
use crate::model::{Case, CaseId, Fault, Finding, JuryProgram, Problem, Program, Result, text};
use crate::toolchain::Builder;

pub const DISAGREEMENT_HELP: &str = "mend the solution that is wrong, or name the right one with --reference";

pub struct ReferenceChoice<'a> {
    pub reference: JuryProgram,
    /// The solutions that have to agree with each new answer. Being first in `accepted/` does not make one right.
    pub confirmers: Vec<&'a Program>,
}

/// Why a confirmer does not confirm an answer.
pub enum Disagreement {
    /// The checker rejects its output, for this reason.
    Differs(String),
    /// It gave no output, for this reason.
    Failed(String),
}

/// Fails if nothing can compute the problem's answers.
pub fn check_possible(problem: &Problem) -> Result<()> {
    check_has_answers(problem)?;
    if problem.authoring.reference.is_none() && problem.authoring.accepted_solutions().is_empty() {
        return Err(Fault::at(&problem.folder, "this problem has no reference to compute answers with")
            .help("name one with --reference or in problem.toml, or put one in submissions/accepted/"));
    }
    Ok(())
}

/// Fails unless a right program's output is an answer.
pub fn check_has_answers(problem: &Problem) -> Result<()> {
    if let Some(fault) = &problem.unsupported {
        return Err(fault.clone());
    }
    if problem.task.as_unit_tests().is_some() {
        return Err(Fault::at(&problem.folder, "unit tests have no inputs or answers to make")
            .help("`juror verify` checks them against the reference"));
    }
    if !problem.task.has_one_output() {
        let what = "no program's output is the answer of an interactive, multi-pass or communication problem";
        return Err(Fault::at(&problem.folder, what));
    }
    if problem.task.has_patterns_for_answers() {
        return Err(Fault::at(&problem.folder, "its answers are patterns, which no program's output can replace")
            .help(
                "write them by hand, and `juror verify` checks the reference against them; or use `extract` instead",
            ));
    }
    Ok(())
}

/// The problem's reference, or else the first accepted solution whose toolchain is installed.
pub fn choose<'a>(builder: &Builder, problem: &'a Problem) -> Result<ReferenceChoice<'a>> {
    check_possible(problem)?;
    if let Some(reference) = &problem.authoring.reference {
        return Ok(ReferenceChoice { reference: reference.clone(), confirmers: Vec::new() });
    }
    let accepted = problem.authoring.accepted_solutions();
    let mut usable = accepted.iter().copied().filter(|program| builder.toolchain(&program.language).is_ok());
    // Where none can run, building the first one says what is absent.
    let first = usable.next().unwrap_or(accepted[0]);
    Ok(ReferenceChoice { reference: JuryProgram::Program(first.clone()), confirmers: usable.collect() })
}

/// For each of `answers`, a case with its input and what the reference computed, why `confirmer` does not agree.
pub fn objections(
    engine: &Engine,
    problem: &Problem,
    confirmer: &Program,
    answers: &[(CaseId, &TestFile, &Computed)],
    output_checker: &mut OutputChecker,
) -> Result<Vec<Option<Finding>>> {
    let name = text::path(&confirmer.origin);
    let inputs: Vec<_> = answers.iter().map(|&(id, input, _)| (id, input)).collect();
    let program = JuryProgram::Program(confirmer.clone());
    let outputs = reference::compute_answers(engine, problem, &program, &inputs, Purpose::Verify)
        .map_err(|fault| fault.within(format!("cannot confirm the answers with {name}")))?;
    let mut objections = Vec::new();
    for (&(id, input, answer), output) in answers.iter().zip(outputs) {
        let case = &problem.tests.cases[id];
        let on_effects = match &output {
            Ok(output) => effects::first_difference(problem, case, &answer.effects, &output.effects)?,
            Err(_) => None,
        };
        let on_output = disagreement(output_checker, case, input, &answer.answer, output)?;
        let message = match on_output.or(on_effects.map(|(_, how)| Disagreement::Differs(how))) {
            None => None,
            Some(Disagreement::Differs(why)) => {
                Some(format!("{name} disagrees with the first accepted solution: {why}"))
            }
            Some(Disagreement::Failed(why)) => Some(format!("{name} cannot confirm the new answer: {why}")),
        };
        objections.push(message.map(|message| Finding::error(message).file(&case.input).help(DISAGREEMENT_HELP)));
    }
    Ok(objections)
}

/// Holds what a confirmer computed for `input` against the reference's `answer`.
pub fn disagreement(
    output_checker: &mut OutputChecker,
    case: &Case,
    input: &TestFile,
    answer: &TestFile,
    of_confirmer: Result<Computed, Finding>,
) -> Result<Option<Disagreement>> {
    let output = match of_confirmer {
        Ok(computed) => computed.answer,
        Err(failure) => return Ok(Some(Disagreement::Failed(failure.message))),
    };
    let judgement = check_file(output_checker, case, input, answer, &output)?;
    Ok(if judgement.is_accepted { None } else { Some(Disagreement::Differs(judgement.reason())) })
}
