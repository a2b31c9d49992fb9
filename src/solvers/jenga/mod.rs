//! Jenga, problem I. 337 of KöMaL (January 2014): in which move does the tower fall, and why?

mod inputs;
mod outcome;
mod tower;

use super::input::{Line, Lines};
use super::tokens::quote;
use super::{InvalidInput, Solution, Solver};
use outcome::{Cause, Outcome};
use tower::{MissingBlock, Stability, Tower};

const MAX_LEVELS: u32 = 1_000_000;
const MAX_MOVES: u32 = 1_000_000;
/// A move after the fall may name any level, as long as contestants can read it into an `int`.
const MAX_NAMED_LEVEL: u32 = i32::MAX as u32;

const NEVER_FALLS: &str = "the tower never falls, and the statement does not say what to print then";

pub struct Jenga;

impl Solver for Jenga {
    fn name(&self) -> &'static str {
        "jenga"
    }

    fn version(&self) -> u32 {
        1
    }

    fn solve(&self, input: &[u8]) -> Result<Solution, InvalidInput> {
        let mut lines = Lines::new(input);
        let header = lines.require("the number of levels")?;
        let [levels] = header.fields("the number of levels alone, with no spaces")?;
        let mut tower = Tower::new(header.integer(levels, "the number of levels", 1..=MAX_LEVELS)? as usize);

        let mut outcome = Outcome::Stands;
        for (step, line) in (1..).zip(lines) {
            let next = Move::read(&line)?;
            if step > MAX_MOVES {
                return Err(line.invalid(format!("this is move {step}; at most {MAX_MOVES} are allowed")));
            }
            if outcome == Outcome::Stands
                && let Some(cause) = next.play(&mut tower).map_err(|missing| line.invalid(missing.to_string()))?
            {
                outcome = Outcome::Falls { step, cause };
            }
        }
        let warning = (outcome == Outcome::Stands).then_some(NEVER_FALLS);
        Ok(Solution { answer: format!("{outcome}\n").into_bytes(), warning })
    }

    fn compare(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        let Some(expected) = Outcome::read(answer) else {
            return Some(format!("the answer {} is neither 0 nor a step and a cause", quote(answer.trim_ascii())));
        };
        let fault = match (expected, Outcome::read(output)) {
            (_, Some(found)) if found == expected => return None,
            (_, None) => "not a step and a cause",
            (Outcome::Falls { step, .. }, Some(Outcome::Falls { step: found, .. })) if step == found => "wrong cause",
            (_, Some(_)) => "wrong step",
        };
        Some(format!("{fault}: expected \"{expected}\", found {}", quote(output.trim_ascii())))
    }

    fn generate(&self, seed: u64, size: usize) -> Vec<u8> {
        inputs::generate(seed, size)
    }

    fn shrink<'a>(&self, input: &'a [u8]) -> Box<dyn Iterator<Item = Vec<u8>> + 'a> {
        Box::new(inputs::shrink(input))
    }

    fn bounds(&self, input: &[u8], answer: &[u8]) -> Vec<(&'static str, bool)> {
        inputs::bounds(input, answer)
    }
}

#[derive(Clone, Copy)]
struct Move {
    level: usize,
    from: u32,
    to: u32,
}

impl Move {
    fn read(line: &Line) -> Result<Self, InvalidInput> {
        let [level, from, to] = line.fields("a level and two positions, separated by single spaces")?;
        Ok(Self {
            level: line.integer(level, "the level", 1..=MAX_NAMED_LEVEL)? as usize,
            from: line.integer(from, "the position to take from", 1..=3)?,
            to: line.integer(to, "the position to put at", 1..=3)?,
        })
    }

    /// The half of the move that brings the tower down, if either does.
    fn play(&self, tower: &mut Tower) -> Result<Option<Cause>, MissingBlock> {
        if tower.take(self.level, self.from)? == Stability::Falls {
            return Ok(Some(Cause::Taking));
        }
        Ok((tower.put(self.to) == Stability::Falls).then_some(Cause::Putting))
    }
}
