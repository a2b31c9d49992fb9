//! A problem's means to make, validate and answer new inputs.

use super::generators::Generators;
use crate::cache::Cache;
use crate::checker::Validators;
use crate::engine::authoring::choice::{self, DISAGREEMENT_HELP, Disagreement};
use crate::engine::authoring::reference::{self, ReferenceRunner};
use crate::engine::authoring::{BuiltJuryProgram, abridged};
use crate::engine::{self, Engine, PreparedProblem, Purpose, calibrate};
use crate::files::TestFile;
use crate::model::{Case, Fault, JuryProgram, Problem, Program, Result, text};

pub struct Tester<'a> {
    pub(super) engine: &'a Engine,
    pub(super) prepared: PreparedProblem<'a>,
    pub(super) reference: BuiltJuryProgram,
    confirmers: Vec<&'a Program>,
    pub(super) generators: Generators,
    pub(super) validators: Validators<'a>,
}

impl<'a> Tester<'a> {
    pub fn new(engine: &'a Engine, problem: &'a Problem) -> Result<Self> {
        let builder = &engine.builder;
        refuse_command_tests(problem)?;
        let choice = choice::choose(builder, problem)?;
        // Its word will be final on new inputs, so it has to agree with every stored answer.
        let mut with_reference = problem.clone();
        with_reference.authoring.reference = Some(choice.reference.clone());
        engine::prepare(engine, &with_reference, Purpose::Verify).check_usable()?;
        let reference = reference::build(builder, problem, &choice.reference)?;

        let mut prepared = engine::prepare(engine, problem, Purpose::Grade);
        calibrate::derive_time_limit(engine, &mut prepared);
        prepared.check_usable()?;
        check_no_answer_is_abridged(engine, &prepared, &choice.reference)?;
        let validators = Validators::build(builder, problem);
        validators.check_built()?;
        let generators = Generators::build(builder, problem)?;
        Ok(Self { engine, prepared, reference, confirmers: choice.confirmers, generators, validators })
    }

    /// Fails unless the other accepted solutions agree with the reference's answer to a new input.
    pub(super) fn confirm(&self, case: &Case, input: &[u8], answer: &[u8]) -> Result<()> {
        let (builder, problem) = (&self.engine.builder, self.prepared.problem);
        let mut output_checker = self.prepared.output_checker(builder);
        for confirmer in &self.confirmers {
            let (input_file, answer) =
                (TestFile::save(input, builder.work())?, TestFile::save(answer, builder.work())?);
            let built =
                BuiltJuryProgram::Program(Box::new(builder.build_solution(confirmer, "accepted solution", problem)?));
            let mut runner = ReferenceRunner::new(builder, problem, &built, Purpose::Verify);
            let computed = runner.answer(case, &input_file, &Cache::default());
            if let Some(Disagreement::Differs(why) | Disagreement::Failed(why)) =
                choice::disagreement(&mut output_checker, case, &input_file, &answer, computed)?
            {
                let input = text::visible(text::excerpt(input, 60));
                let what = format!("it disagrees with the first accepted solution on \"{input}\": {why}");
                return Err(Fault::at(&confirmer.origin, what).help(DISAGREEMENT_HELP));
            }
        }
        Ok(())
    }
}

pub(super) fn refuse_command_tests(problem: &Problem) -> Result<()> {
    if let Some(case) = problem.tests.cases.iter().find(|case| case.extras.command.is_some()) {
        let what = "this case is a command test, and a new input would have no command, exit code or files";
        return Err(Fault::at(&case.input, what).help("write further cases by hand; `juror regen` gives their answers"));
    }
    Ok(())
}

/// The reference's outputs become the answers of new inputs, so they must ask for no more than the stored ones do.
fn check_no_answer_is_abridged(engine: &Engine, prepared: &PreparedProblem, reference: &JuryProgram) -> Result<()> {
    let problem = prepared.problem;
    if problem.task.matching().is_none() {
        return Ok(());
    }
    let inputs: Vec<_> = prepared.usable_tests().map(|(id, test)| (id, &test.input)).collect();
    let outputs = reference::compute_answers(engine, problem, reference, &inputs, Purpose::Verify)?;
    for ((id, test), output) in prepared.usable_tests().zip(outputs) {
        let output = output.map_err(|failure| Fault::from(&failure))?;
        abridged::check_not_abridged(problem, &prepared.cases()[id], &test.answer, &output.answer)?;
    }
    Ok(())
}
