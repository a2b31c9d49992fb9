//! Making games, shrinking them, and telling which bounds they reach.

use super::moves::{MAX_LEVELS, MAX_MOVES, Move};
use super::outcome::{Cause, Outcome};
use super::tower::Tower;
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;

/// Games with more moves are only shrunk by their untouched lowest levels.
const MOST_MOVES_TO_SHRINK: usize = 50;

/// A game that ends in a fall after about `size` moves, on a tower of up to as many levels.
///
/// Half of the long games get 25 times as many levels.
pub fn generate(seed: u64, size: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let size = size.clamp(1, MAX_MOVES as usize);
    let levels = if size > 100 && random.bool() { 25 * size } else { random.usize(1..=size + 2) };
    let levels = levels.min(MAX_LEVELS as usize);
    let mut moves = moves_until_fall(&mut random, levels, size);
    // Some games go on after the fall.
    if random.u8(..4) == 0 && moves.len() < MAX_MOVES as usize {
        moves.push(Move { level: random.usize(1..=levels), from: random.u32(1..=3), to: random.u32(1..=3) });
    }
    written(levels, &moves)
}

/// Draws moves, and keeps those that let the tower fall after `size` of them. It asks for less as draws keep missing.
fn moves_until_fall(random: &mut Rng, levels: usize, size: usize) -> Vec<Move> {
    let mut tower = Tower::new(levels);
    let mut moves = Vec::new();
    let wanted = [Cause::Taking, Cause::Putting][random.usize(..2)];
    // Most of what can go wrong happens near the top.
    let reach = [2, 4, usize::MAX][random.usize(..3)];
    let mut misses = 0;
    loop {
        let lowest = if misses > 20 { 0 } else { tower.height().saturating_sub(reach) };
        let next =
            Move { level: random.usize(lowest..tower.height()) + 1, from: random.u32(1..=3), to: random.u32(1..=3) };
        let should_fall = moves.len() + 1 >= size;
        let is_kept = match tower.foresee(next.level, |tower| next.play(tower)) {
            Err(_) => false,
            Ok(None) => !should_fall || (misses > 60 && moves.len() + 1 < MAX_MOVES as usize),
            Ok(Some(cause)) => should_fall && (cause == wanted || misses > 30),
        };
        if !is_kept {
            misses += 1;
            continue;
        }
        misses = 0;
        moves.push(next);
        if let Ok(Some(_)) = next.play(&mut tower) {
            return moves;
        }
    }
}

/// Games with fewer levels or moves. Removing either renumbers the levels above, which cuts of lines cannot do.
pub fn shrink(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (levels, moves) = read(input).unwrap_or_default();
    let touched: BTreeSet<usize> = moves.iter().map(|one| one.level).collect();
    let first_touched = touched.first().map_or(levels, |&level| level.min(levels));
    let mut candidates = vec![without_levels(levels, &moves, 0, first_touched.saturating_sub(1))];
    if moves.len() > MOST_MOVES_TO_SHRINK {
        return candidates.into_iter();
    }
    let mut below = 0;
    for above in touched.into_iter().filter(|&level| level < levels).chain([levels]) {
        let untouched = (above - below).saturating_sub(1);
        for count in [untouched, untouched - untouched % 2, 1] {
            candidates.push(without_levels(levels, &moves, below, count));
        }
        below = above;
    }
    for start in 0..moves.len() {
        for length in 1..=3 {
            candidates.extend(without_moves(levels, &moves, start, length));
        }
    }
    candidates.into_iter()
}

/// The game without the `count` levels just above the level `below`.
fn without_levels(levels: usize, moves: &[Move], below: usize, count: usize) -> Vec<u8> {
    let mut moves = moves.to_vec();
    for one in moves.iter_mut().filter(|one| one.level > below) {
        one.level = one.level.saturating_sub(count).max(1);
    }
    written(levels.saturating_sub(count), &moves)
}

/// The game without some moves, which may have built a level: with the later moves lowered, and on a taller tower.
fn without_moves(levels: usize, moves: &[Move], start: usize, length: usize) -> [Vec<u8>; 2] {
    let rest = [&moves[..start], moves.get(start + length..).unwrap_or_default()].concat();
    let mut lowered = rest.clone();
    for one in lowered[start..].iter_mut().filter(|one| one.level > levels) {
        one.level -= 1;
    }
    [written(levels, &lowered), written(levels + 1, &rest)]
}

pub fn bounds(input: &[u8], answer: &[u8]) -> Vec<(&'static str, bool)> {
    let (levels, moves) = read(input).unwrap_or_default();
    let fall = match Outcome::read(answer) {
        Some(Outcome::Falls { step, cause }) => Some((step as usize, cause)),
        _ => None,
    };
    vec![
        ("a tower of 1 level", levels == 1),
        ("a tower of 1,000,000 levels", levels == MAX_LEVELS as usize),
        ("1,000,000 moves", moves.len() == MAX_MOVES as usize),
        ("a fall by taking", fall.is_some_and(|(_, cause)| cause == Cause::Taking)),
        ("a fall by putting", fall.is_some_and(|(_, cause)| cause == Cause::Putting)),
        ("moves after the fall", fall.is_some_and(|(step, _)| step < moves.len())),
    ]
}

/// The number of levels and the moves, without checking that they are valid.
fn read(input: &[u8]) -> Option<(usize, Vec<Move>)> {
    let mut numbers: Vec<u32> = Vec::new();
    for word in str::from_utf8(input).ok()?.split_ascii_whitespace() {
        numbers.push(word.parse().ok()?);
    }
    let (&levels, rest) = numbers.split_first()?;
    let moves = rest.chunks_exact(3).map(|one| Move { level: one[0] as usize, from: one[1], to: one[2] });
    Some((levels as usize, moves.collect()))
}

fn written(levels: usize, moves: &[Move]) -> Vec<u8> {
    let mut text = format!("{levels}\n");
    for Move { level, from, to } in moves {
        writeln!(text, "{level} {from} {to}").expect("a string takes any text");
    }
    text.into_bytes()
}
