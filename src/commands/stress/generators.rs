//! Where new inputs come from: the problem's `generator`, or else the entries of its list of tests, with other seeds.

use crate::engine::authoring::BuiltJuryProgram;
use crate::engine::authoring::generator::{self, GeneratorRunner};
use crate::files::buffer;
use crate::model::{Fault, GeneratorCall, INPUT, JuryProgram, Problem, Result};
use crate::toolchain::Builder;

pub struct Generators {
    built: Vec<(JuryProgram, BuiltJuryProgram)>,
    /// Each with its generator's place in `built`. Empty if that has the problem's `generator`.
    entries: Vec<(usize, GeneratorCall)>,
}

/// The generators in one slot.
pub struct InputMaker<'a> {
    generators: &'a Generators,
    runners: Vec<GeneratorRunner<'a>>,
    made: usize,
}

pub fn has_generator(problem: &Problem) -> bool {
    let mut calls = problem.tests.generations().filter_map(|generation| generation.call.as_ref());
    problem.authoring.generator.is_some() || calls.any(GeneratorCall::takes_seed)
}

pub fn no_generator() -> Fault {
    Fault::new("the problem has no generator").help("set `generator` in problem.toml, or list a test with a {seed}")
}

impl Generators {
    pub fn build(builder: &Builder, problem: &Problem) -> Result<Self> {
        let mut generators = Self { built: Vec::new(), entries: Vec::new() };
        if let Some(own) = &problem.authoring.generator {
            generators.place_of(builder, problem, own)?;
            return Ok(generators);
        }
        for call in problem.tests.generations().filter_map(|generation| generation.call.as_ref()) {
            let is_known = |(_, known): &(usize, GeneratorCall)| {
                known.arguments == call.arguments && known.generator == call.generator
            };
            if call.takes_seed() && !generators.entries.iter().any(is_known) {
                let place = generators.place_of(builder, problem, &call.generator)?;
                generators.entries.push((place, call.clone()));
            }
        }
        Ok(generators)
    }

    /// Builds a generator, unless it is there already.
    fn place_of(&mut self, builder: &Builder, problem: &Problem, program: &JuryProgram) -> Result<usize> {
        if let Some(place) = self.built.iter().position(|(known, _)| known == program) {
            return Ok(place);
        }
        self.built.push((program.clone(), generator::build(builder, problem, program)?));
        Ok(self.built.len() - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    /// `None` if there are none.
    pub fn in_slot<'a>(&'a self, builder: &'a Builder, problem: &'a Problem) -> Option<InputMaker<'a>> {
        let runners = self.built.iter().map(|(_, built)| GeneratorRunner::new(builder, problem, built)).collect();
        if self.is_empty() { None } else { Some(InputMaker { generators: self, runners, made: 0 }) }
    }
}

impl InputMaker<'_> {
    /// An input, and where it came from. Entries have sizes of their own, and take turns.
    pub fn make(&mut self, seed: u64, size: usize) -> Result<(Vec<u8>, String)> {
        let Generators { built, entries } = self.generators;
        let (place, call) = if entries.is_empty() {
            (0, GeneratorCall::with_size(format!("size {size}"), built[0].0.clone(), seed, size))
        } else {
            entries[self.made % entries.len()].clone()
        };
        self.made += 1;
        let written = self.runners[place].run(&call, seed)?;
        let (_, input) = written.files.iter().find(|(ending, _)| ending == INPUT).ok_or_else(Fault::bug)?;
        let origin = if entries.is_empty() {
            format!("the generator's seed {seed}, size {size}")
        } else {
            call.in_words(written.seed)
        };
        Ok((buffer::bytes(input)?, origin))
    }
}
