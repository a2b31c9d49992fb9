//! Makes inputs, with a built-in solver or the problem's generator program.

use super::{Runner, reference::Maker};
use crate::files::{Stored, buffer, encoding};
use crate::model::{End, Fault, Problem, Recipe, Result, text};
use crate::toolchain::{Call, Launcher, Workshop};

/// A generator on one thread.
pub struct InputMaker<'a> {
    workshop: &'a Workshop,
    problem: &'a Problem,
    maker: &'a Maker,
    launcher: Option<Launcher<'a>>,
}

impl<'a> InputMaker<'a> {
    pub fn new(workshop: &'a Workshop, problem: &'a Problem, maker: &'a Maker) -> Self {
        Self { workshop, problem, maker, launcher: None }
    }

    /// A program gets the seed and the size as its arguments, and prints the input.
    pub fn make(&mut self, seed: u64, size: usize) -> Result<Vec<u8>> {
        let executable = match self.maker {
            Maker::Builtin(solver) => return Ok(solver.generate(seed, size)),
            Maker::Program(executable) => executable,
        };
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.workshop, executable, true));
        let outcome = launcher
            .run(Call { arguments: vec![seed.to_string(), size.to_string()], ..Call::new(self.problem.tool_limits) })?;
        if outcome.facts.end != End::Exited(0) {
            let said = launcher.error_text(&outcome.stderr, 400)?;
            let what = format!("with seed {seed} and size {size} the generator {}\n{said}", outcome.facts.end);
            return Err(Fault::new(what.trim_end()).help("mend the generator"));
        }
        buffer::head(&outcome.stdout, usize::MAX)
    }
}

impl Runner<'_> {
    /// The input of each of the problem's recipes. Each is made twice and never cached, to catch a generator that varies.
    pub(super) fn generate(&self, problem: &Problem) -> Result<Vec<Result<Stored>>> {
        let Some(generator) = problem.generator.as_ref().filter(|_| !problem.recipes.is_empty()) else {
            return Ok(Vec::new());
        };
        let maker = Maker::build(self.workshop, problem, generator, "generator")?;
        self.progress.begin("generating inputs", problem.recipes.len());
        let make = |maker: &mut InputMaker, &Recipe { case, seed, size }: &Recipe| {
            self.progress.advance(1);
            let place = text::path(&problem.cases[case].input);
            let input = maker.make(seed, size).map_err(|fault| fault.within(&place))?;
            if maker.make(seed, size)? != input {
                let what =
                    format!("{place}: the generator is not deterministic: seed {seed} and size {size} gave two inputs");
                return Err(Fault::new(what).help("take all randomness from the seed, its first argument"));
            }
            Stored::save(
                &if problem.clean_text { encoding::clean(&input) } else { input.as_slice().into() },
                self.workshop.work(),
            )
        };
        Ok(self.on_slots(&problem.recipes, || InputMaker::new(self.workshop, problem, &maker), make))
    }
}
