//! Jenga, problem I. 337 of KöMaL (January 2014): in which move does the tower fall, and why?

mod inputs;
mod moves;
mod outcome;
mod tower;

use super::input::Lines;
use super::solver::{InvalidInput, Solution, Solver};
use super::tokens::quote;
use moves::{MAX_LEVELS, MAX_MOVES, Move};
use outcome::Outcome;
use tower::Tower;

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
        let mistake = match (expected, Outcome::read(output)) {
            (_, Some(found)) if found == expected => return None,
            (_, None) => "not a step and a cause",
            (Outcome::Falls { step, .. }, Some(Outcome::Falls { step: found, .. })) if step == found => "wrong cause",
            (_, Some(_)) => "wrong step",
        };
        Some(format!("{mistake}: expected \"{expected}\", found {}", quote(output.trim_ascii())))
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
