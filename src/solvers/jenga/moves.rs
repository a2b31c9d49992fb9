//! A move, and the limits of a game.

use super::outcome::Cause;
use super::tower::{MissingBlock, Stability, Tower};
use crate::solvers::input::Line;
use crate::solvers::solver::InvalidInput;

pub const MAX_LEVELS: u32 = 1_000_000;
pub const MAX_MOVES: u32 = 1_000_000;
/// A move after the fall may name any level, as long as contestants can read it into an `int`.
const MAX_NAMED_LEVEL: u32 = i32::MAX as u32;

/// Takes the block at position `from` of `level`, and puts it on top at position `to`.
#[derive(Clone, Copy)]
pub struct Move {
    pub level: usize,
    pub from: u32,
    pub to: u32,
}

impl Move {
    pub fn read(line: &Line) -> Result<Self, InvalidInput> {
        let [level, from, to] = line.fields("a level and two positions, separated by single spaces")?;
        Ok(Self {
            level: line.integer(level, "the level", 1..=MAX_NAMED_LEVEL)? as usize,
            from: line.integer(from, "the position to take from", 1..=3)?,
            to: line.integer(to, "the position to put at", 1..=3)?,
        })
    }

    /// Plays the move, and returns the half of it that brings the tower down, if either does.
    pub fn play(&self, tower: &mut Tower) -> Result<Option<Cause>, MissingBlock> {
        if tower.take(self.level, self.from)? == Stability::Falls {
            return Ok(Some(Cause::Taking));
        }
        if tower.put(self.to) == Stability::Falls {
            return Ok(Some(Cause::Putting));
        }
        Ok(None)
    }
}
