//! The tower and its physics, in constant time a move.
//!
//! The rule is about torques on every level, but it comes down to this: the tower falls exactly when a level
//! below the top is empty or has only a side block left.
//!
//! To see why, measure across a level from its centre: blocks lie at -1, 0 and 1, with edges half a unit to each side.
//! Of the levels above it, the first, third and so on lie crosswise: they weigh at least one block each and are
//! centred. The second, fourth and so on each have a moment of at most one block at distance 1, and weigh at least one
//! block too. So the centre of mass of the load is never more than 1/2 from the centre.
//!
//! - A level with its middle block, or with both side blocks, reaches at least 1/2 each way. It holds, at worst in a
//!   tie, whatever happens above it.
//! - A lone side block begins at 1/2, so it holds only in a tie. For the highest such block under a load, that takes a
//!   lone middle block on it and a lone side block on that, as the top. Play never gets there. A putting leaves a lone
//!   side block on top only if the level below has a block at that position, so is no lone middle. From there it takes
//!   two takings, one to strip that level and one to strip the level under it, and a putting comes between them.

/// A level is a set of these bits.
const LEFT: u8 = 0b001;
const MIDDLE: u8 = 0b010;
const RIGHT: u8 = 0b100;
const EMPTY: u8 = 0;

/// The blocks of each level, from the bottom.
///
/// Levels and positions count from 1. A tower that has fallen must not be played on.
pub struct Tower {
    levels: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stability {
    Stands,
    Falls,
}

/// Why a block cannot be taken.
#[derive(Debug, thiserror::Error)]
pub enum MissingBlock {
    #[error("there is no level {level}; the tower has levels 1 to {height} at this move")]
    Level { level: usize, height: usize },
    #[error("level {level} has no block at position {position}; only a block that is there can be taken")]
    Position { level: usize, position: u32 },
}

impl Tower {
    pub fn new(height: usize) -> Self {
        Self { levels: vec![LEFT | MIDDLE | RIGHT; height] }
    }

    pub fn height(&self) -> usize {
        self.levels.len()
    }

    /// Tries a move that takes from `level`, and undoes it. A move changes only that level and the top two.
    pub fn foresee<T>(&mut self, level: usize, play: impl FnOnce(&mut Self) -> T) -> T {
        let below_top = self.levels.len().saturating_sub(2);
        let (touched, top) = (self.levels[level - 1], self.levels[below_top..].to_vec());
        let outcome = play(self);
        self.levels.splice(below_top.., top);
        self.levels[level - 1] = touched;
        outcome
    }

    /// Takes a block out, and says whether the tower survives that.
    pub fn take(&mut self, level: usize, position: u32) -> Result<Stability, MissingBlock> {
        let height = self.levels.len();
        let blocks = self.levels.get_mut(level - 1).ok_or(MissingBlock::Level { level, height })?;
        if *blocks & block_at(position) == EMPTY {
            return Err(MissingBlock::Position { level, position });
        }
        *blocks &= !block_at(position);
        if level < height {
            return Ok(under_load(*blocks));
        }
        self.levels.pop_if(|top| *top == EMPTY);
        Ok(Stability::Stands)
    }

    /// Puts a block on the top level, or starts a new level if its position there is taken.
    pub fn put(&mut self, position: u32) -> Stability {
        let block = block_at(position);
        let top = self.levels.last_mut().expect("a tower keeps at least two blocks while one is in the hand");
        if *top & block == EMPTY {
            *top |= block;
            return Stability::Stands;
        }
        let stability = under_load(*top);
        self.levels.push(block);
        stability
    }
}

fn block_at(position: u32) -> u8 {
    LEFT << (position - 1)
}

/// Whether a level with these blocks carries others.
fn under_load(blocks: u8) -> Stability {
    if matches!(blocks, EMPTY | LEFT | RIGHT) { Stability::Falls } else { Stability::Stands }
}
