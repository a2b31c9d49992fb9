//! Makes inputs, with a built-in solver or the problem's generator program.

use super::{Runner, reference::Maker, suite::Files};
use crate::checker::Validators;
use crate::files::{TestFile, buffer};
use crate::model::{End, Fault, Finding, GeneratedCase, Problem, Result, text};
use crate::toolchain::{Builder, Call, Launcher};
use std::time::{Duration, SystemTime};

/// A generator on one thread.
pub struct InputMaker<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    maker: &'a Maker,
    launcher: Option<Launcher<'a>>,
}

impl<'a> InputMaker<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, maker: &'a Maker) -> Self {
        Self { builder, problem, maker, launcher: None }
    }

    /// A program gets the seed and the size as its arguments, and prints the input.
    pub fn make(&mut self, seed: u64, size: usize) -> Result<Vec<u8>> {
        let executable = match self.maker {
            Maker::Builtin(solver) => return Ok(solver.generate(seed, size)),
            Maker::Program(executable) => executable,
        };
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        let outcome = launcher.run(Call {
            arguments: vec![seed.to_string(), size.to_string()],
            ..Call::new(self.problem.limits.tools)
        })?;
        if outcome.facts.end != End::Exited(0) {
            let said = launcher.error_text(&outcome.stderr, 400)?;
            let what = format!("with seed {seed} and size {size} the generator {}\n{said}", outcome.facts.end);
            return Err(Fault::new(what.trim_end()).help("mend the generator"));
        }
        buffer::head(&outcome.stdout, usize::MAX)
    }
}

impl Runner<'_> {
    /// Makes the generated inputs that are not on disk, for this run only, and holds them to the validators.
    pub(super) fn generate_absent(&self, problem: &Problem, files: &mut [Files]) -> Option<Finding> {
        let is_absent = |recipe: &GeneratedCase| problem.tests.cases[recipe.case].input.symlink_metadata().is_err();
        let absent: Vec<GeneratedCase> = problem.authoring.generated_cases.iter().copied().filter(is_absent).collect();
        if absent.is_empty() {
            return None;
        }
        let validators = Validators::build(self.builder, problem);
        let made = validators.check_built().and_then(|()| self.generate(problem, &absent));
        let made = made.unwrap_or_else(|fault| vec![Err(fault); absent.len()]);
        for (recipe, input) in absent.iter().zip(made) {
            files[recipe.case].0 = input.and_then(|input| {
                match self.validate(&validators, &[(&problem.tests.cases[recipe.case], &input)]).pop().flatten() {
                    Some(objection) => Err(Fault::from(&objection)),
                    None => Ok(input),
                }
            });
        }
        let names = text::list(absent.iter().map(|recipe| &problem.tests.cases[recipe.case].name), 5);
        let note = Finding::note(format!("inputs were generated for this run: {names}"));
        Some(note.help("`juror regen` stores them"))
    }

    /// The input of each recipe. Each is made twice and never cached, to catch a generator that varies.
    pub(super) fn generate(&self, problem: &Problem, recipes: &[GeneratedCase]) -> Result<Vec<Result<TestFile>>> {
        let Some(generator) = problem.authoring.generator.as_ref().filter(|_| !recipes.is_empty()) else {
            return Ok(Vec::new());
        };
        let maker = Maker::generator(self.builder, problem, generator)?;
        self.progress.begin("generating inputs", 2 * recipes.len());
        let make = |maker: &mut InputMaker, &GeneratedCase { case, seed, size }: &GeneratedCase| {
            self.progress.advance(1);
            let input =
                maker.make(seed, size).map_err(|fault| fault.within(text::path(&problem.tests.cases[case].input)))?;
            TestFile::save_output(&input, problem.tests.clean_text, self.builder.work())
        };
        let make_all = || self.on_slots(recipes, || InputMaker::new(self.builder, problem, &maker), make);
        let first = make_all();
        if matches!(maker, Maker::Program(_)) {
            // `srand(time(0))` shows only once the clock's second has turned.
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            std::thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
        }
        let steady =
            |((first, again), recipe): ((Result<TestFile>, Result<TestFile>), &GeneratedCase)| match (first?, again?) {
                (first, again) if first.digest == again.digest => Ok(first),
                _ => {
                    let what = format!(
                        "the generator is not deterministic: seed {} and size {} gave two inputs",
                        recipe.seed, recipe.size
                    );
                    Err(Fault::at(&problem.tests.cases[recipe.case].input, what)
                        .help("take all randomness from the seed, its first argument"))
                }
            };
        Ok(first.into_iter().zip(make_all()).zip(recipes).map(steady).collect())
    }
}
