//! Making games, shrinking them, and telling which bounds they reach.

use super::outcome::{Cause, Outcome};
use super::tower::Tower;
use super::{MAX_LEVELS, MAX_MOVES, Move};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;

/// A game that ends in a fall after about `size` moves, on a tower of up to as many levels. Half of the long games get 25 times as many.
pub fn generate(seed: u64, size: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let size = size.clamp(1, MAX_MOVES as usize);
    let levels =
        if size > 100 && random.bool() { 25 * size } else { random.usize(1..=size + 2) }.min(MAX_LEVELS as usize);
    let (mut tower, mut moves) = (Tower::new(levels), Vec::new());
    let wanted = [Cause::Taking, Cause::Putting][random.usize(..2)];
    // Most of what can go wrong happens near the top.
    let reach = [2, 4, usize::MAX][random.usize(..3)];
    let mut misses = 0;
    loop {
        let lowest = if misses > 20 { 0 } else { tower.height().saturating_sub(reach) };
        let next =
            Move { level: random.usize(lowest..tower.height()) + 1, from: random.u32(1..=3), to: random.u32(1..=3) };
        let is_time = moves.len() + 1 >= size;
        let is_welcome = |fall: Option<Cause>| match fall {
            None => !is_time || (misses > 60 && moves.len() + 1 < MAX_MOVES as usize),
            Some(cause) => is_time && (cause == wanted || misses > 30),
        };
        match tower.foresee(next.level, |tower| next.play(tower)).ok().filter(|&fall| is_welcome(fall)) {
            None => misses += 1,
            Some(fall) => {
                let _ = next.play(&mut tower);
                moves.push(next);
                misses = 0;
                if fall.is_some() {
                    break;
                }
            }
        }
    }
    if random.u8(..4) == 0 && moves.len() < MAX_MOVES as usize {
        moves.push(Move { level: random.usize(1..=levels), from: random.u32(1..=3), to: random.u32(1..=3) });
    }
    written(levels, &moves)
}

/// Removing a move or a level renumbers the levels above it, which cuts that know nothing of Jenga cannot do.
pub fn shrink(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (levels, moves) = read(input).unwrap_or_default();
    let touched: BTreeSet<usize> = moves.iter().map(|one| one.level).collect();
    let first_touched = touched.first().map_or(levels, |&level| level.min(levels));
    let without_levels = |from: usize, count: usize| {
        let lowered = |one: &Move| Move {
            level: if one.level > from { one.level.saturating_sub(count).max(1) } else { one.level },
            ..*one
        };
        written(levels.saturating_sub(count), &moves.iter().map(lowered).collect::<Vec<_>>())
    };
    let mut candidates = vec![without_levels(0, first_touched.saturating_sub(1))];
    if moves.len() <= 50 {
        let marks: Vec<usize> =
            [0].into_iter().chain(touched.iter().copied().filter(|&level| level < levels)).chain([levels]).collect();
        for pair in marks.windows(2) {
            let gap = (pair[1] - pair[0]).saturating_sub(1);
            candidates.extend([gap, gap & !1, 1].map(|count| without_levels(pair[0], count)));
        }
        for (start, length) in (0..moves.len()).flat_map(|start| (1..=3).map(move |length| (start, length))) {
            let rest = [&moves[..start], moves.get(start + length..).unwrap_or_default()].concat();
            let lowered = rest
                .iter()
                .enumerate()
                .map(|(at, one)| Move { level: one.level - usize::from(at >= start && one.level > levels), ..*one });
            candidates.extend([written(levels, &lowered.collect::<Vec<_>>()), written(levels + 1, &rest)]);
        }
    }
    candidates.into_iter()
}

pub fn bounds(input: &[u8], answer: &[u8]) -> Vec<(&'static str, bool)> {
    let (levels, moves) = read(input).unwrap_or_default();
    let fall = Outcome::read(answer).and_then(|outcome| {
        if let Outcome::Falls { step, cause } = outcome { Some((step as usize, cause)) } else { None }
    });
    vec![
        ("a tower of 1 level", levels == 1),
        ("a tower of 1,000,000 levels", levels == MAX_LEVELS as usize),
        ("1,000,000 moves", moves.len() == MAX_MOVES as usize),
        ("a fall by taking", fall.is_some_and(|(_, cause)| cause == Cause::Taking)),
        ("a fall by putting", fall.is_some_and(|(_, cause)| cause == Cause::Putting)),
        ("moves after the fall", fall.is_some_and(|(step, _)| step < moves.len())),
    ]
}

fn read(input: &[u8]) -> Option<(usize, Vec<Move>)> {
    let numbers: Vec<u32> = str::from_utf8(input)
        .ok()?
        .split_ascii_whitespace()
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let (levels, moves) = numbers.split_first()?;
    Some((
        *levels as usize,
        moves.chunks_exact(3).map(|one| Move { level: one[0] as usize, from: one[1], to: one[2] }).collect(),
    ))
}

fn written(levels: usize, moves: &[Move]) -> Vec<u8> {
    let mut text = format!("{levels}\n");
    for Move { level, from, to } in moves {
        let _ = writeln!(text, "{level} {from} {to}");
    }
    text.into_bytes()
}
