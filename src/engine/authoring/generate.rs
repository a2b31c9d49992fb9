//! Makes inputs, with a built-in solver or the problem's generator program.

use super::{BuiltJuryProgram, validate};
use crate::checker::Validators;
use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::stored_case::StoredCase;
use crate::files::{TestFile, buffer};
use crate::model::{CaseId, End, Fault, Finding, GeneratedCase, JuryProgram, Problem, Result, text};
use crate::solvers;
use crate::toolchain::{Builder, Call, Launcher};
use std::time::{Duration, SystemTime};

pub fn build(builder: &Builder, problem: &Problem, generator: &JuryProgram) -> Result<BuiltJuryProgram> {
    Ok(match generator {
        JuryProgram::Builtin(name) => BuiltJuryProgram::Builtin(solvers::named(name)),
        JuryProgram::Program(program) => {
            BuiltJuryProgram::Program(builder.build_tool(program, "generator", problem.limits.compile)?)
        }
    })
}

/// Makes the generated inputs that are not on disk, for this run only, and holds them to the validators.
pub fn fill_in_absent(engine: &Engine, problem: &Problem, stored: &mut [StoredCase]) -> Option<Finding> {
    let cases = &problem.tests.cases;
    let mut absent = problem.authoring.generated_cases.clone();
    absent.retain(|generated| cases[generated.case].input.symlink_metadata().is_err());
    if absent.is_empty() {
        return None;
    }
    let validators = Validators::build(&engine.builder, problem);
    let inputs = validators.check_built().and_then(|()| inputs(engine, problem, &absent));
    let inputs = inputs.unwrap_or_else(|fault| vec![Err(fault); absent.len()]);
    for (generated, input) in absent.iter().zip(inputs) {
        stored[generated.case].input = input.and_then(|input| validated(engine, &validators, generated.case, input));
    }
    let names = text::list(absent.iter().map(|generated| &cases[generated.case].name), 5);
    Some(Finding::note(format!("inputs were generated for this run: {names}")).help("`juror regen` stores them"))
}

fn validated(engine: &Engine, validators: &Validators, case: CaseId, input: TestFile) -> Result<TestFile> {
    match validate::objections(engine, validators, &[(case, &input)]).pop().flatten() {
        Some(objection) => Err(Fault::from(&objection)),
        None => Ok(input),
    }
}

/// The input of each of `cases`. Each is made twice and never cached, to catch a generator that varies.
pub fn inputs(engine: &Engine, problem: &Problem, cases: &[GeneratedCase]) -> Result<Vec<Result<TestFile>>> {
    let (Some(generator), false) = (&problem.authoring.generator, cases.is_empty()) else { return Ok(Vec::new()) };
    let built = build(&engine.builder, problem, generator)?;
    engine.events.start_stage(Stage::GeneratingInputs, 2 * cases.len());
    let first = make_all(engine, problem, &built, cases);
    if matches!(built, BuiltJuryProgram::Program(_)) {
        // `srand(time(0))` shows only once the clock's second has turned.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        std::thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
    }
    let second = make_all(engine, problem, &built, cases);
    let pairs = first.into_iter().zip(second).zip(cases);
    Ok(pairs.map(|((first, second), generated)| same_both_times(problem, generated, first?, &second?)).collect())
}

fn make_all(
    engine: &Engine,
    problem: &Problem,
    generator: &BuiltJuryProgram,
    cases: &[GeneratedCase],
) -> Vec<Result<TestFile>> {
    engine.scheduler.map_with(
        cases,
        || GeneratorRunner::new(&engine.builder, problem, generator),
        |runner, _, generated| {
            engine.events.step_done();
            let path = &problem.tests.cases[generated.case].input;
            let input = runner.make(generated.seed, generated.size).map_err(|fault| fault.within(text::path(path)))?;
            TestFile::save_output(&input, problem.tests.clean_text, engine.builder.work())
        },
    )
}

fn same_both_times(
    problem: &Problem,
    generated: &GeneratedCase,
    first: TestFile,
    second: &TestFile,
) -> Result<TestFile> {
    if first.digest == second.digest {
        return Ok(first);
    }
    let GeneratedCase { case, seed, size } = *generated;
    let what = format!("the generator is not deterministic: seed {seed} and size {size} gave two inputs");
    Err(Fault::at(&problem.tests.cases[case].input, what).help("take all randomness from the seed, its first argument"))
}

/// A generator in one slot.
pub struct GeneratorRunner<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    generator: &'a BuiltJuryProgram,
    launcher: Option<Launcher<'a>>,
}

impl<'a> GeneratorRunner<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, generator: &'a BuiltJuryProgram) -> Self {
        Self { builder, problem, generator, launcher: None }
    }

    /// Makes one input. A program gets the seed and the size as its arguments, and prints it.
    pub fn make(&mut self, seed: u64, size: usize) -> Result<Vec<u8>> {
        let executable = match self.generator {
            BuiltJuryProgram::Builtin(solver) => return Ok(solver.generate(seed, size)),
            BuiltJuryProgram::Program(executable) => executable,
        };
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        let arguments = vec![seed.to_string(), size.to_string()];
        let outcome = launcher.run(Call { arguments, ..Call::new(self.problem.limits.tools) })?;
        if outcome.facts.end != End::Exited(0) {
            let said = launcher.error_text(&outcome.stderr, 400)?;
            let what = format!("with seed {seed} and size {size} the generator {}\n{said}", outcome.facts.end);
            return Err(Fault::new(what.trim_end()).help("mend the generator"));
        }
        buffer::bytes(&outcome.stdout)
    }
}
