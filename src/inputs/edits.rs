//! Changes to an input that know nothing of its format. Most give an illegal one, which its shape sorts out.

use super::pieces::{Pieces, as_number, decimals};
use fastrand::Rng;
use std::ops::Range;

/// So many numbers at an input's start, and before a run of values, may be its count.
const COUNTS_TRIED: usize = 3;
/// An item of a list has at most so many values.
const LARGEST_ITEM: usize = 4;
/// A number of more digits is changed digit by digit.
const MOST_EXACT_DIGITS: usize = 15;

/// What the tests' words are made of, and what stands between their values.
#[derive(Default)]
pub struct Vocabulary {
    pub letters: Vec<char>,
    pub keywords: Vec<String>,
    pub gaps: Vec<String>,
}

/// The input after one edit, unless the one that was drawn does not apply.
pub fn random(input: &Pieces, vocabulary: &Vocabulary, random: &mut Rng) -> Option<Pieces> {
    let count = input.values.len();
    let (at, other) = (random.choice(0..count)?, random.choice(0..count)?);
    let run = at..count.min(at + random.usize(1..=LARGEST_ITEM));
    let mut edited = input.clone();
    match random.u8(..12) {
        0 => {
            let shorter = without(input, run.clone(), random.bool());
            return random.choice(with_count_changed(&shorter, at, -(run.len() as i64)));
        }
        1 => return random.choice(with_count_changed(&with_repeat(input, run.clone()), at, run.len() as i64)),
        2 => edited.values.swap(at, other),
        3 => edited.values[at].clone_from(&input.values[other]),
        4 => edited.gaps[at].clone_from(random.choice(&vocabulary.gaps)?),
        5 | 6 => edited = renamed(input, at, vocabulary, random)?,
        7 | 8 => edited.values[at] = respelled(&input.values[at], vocabulary, random)?,
        _ if as_number(&input.values[at]).is_some() => edited.values[at] = other_number(&input.values[at], random)?,
        _ => edited.values[at].clone_from(random.choice(&vocabulary.keywords)?),
    }
    Some(edited)
}

/// Inputs with fewer values, the boldest cuts first, and then with shorter ones.
pub fn smaller(input: Pieces) -> impl Iterator<Item = Pieces> {
    let count = input.values.len();
    let halvings =
        std::iter::successors(Some(count / 2), |size| Some(size / 2)).take_while(|&size| size > LARGEST_ITEM);
    let sizes = halvings.chain((1..=LARGEST_ITEM).rev());
    let runs = sizes.flat_map(move |size| (size..=count).rev().map(move |end| end - size..end));
    let whole = input.clone();
    let with_fewer = runs.flat_map(move |run| {
        let shorter = [false, true].map(|keeps_gap_before| without(&whole, run.clone(), keeps_gap_before));
        shorter.into_iter().flat_map(move |shorter| with_count_changed(&shorter, run.start, -(run.len() as i64)))
    });
    with_fewer.chain((0..count).flat_map(move |at| with_shorter_value(&input, at)))
}

/// A run goes with the gaps before its values, or with those after them.
fn without(input: &Pieces, run: Range<usize>, keeps_gap_before: bool) -> Pieces {
    let shift = usize::from(keeps_gap_before);
    let mut edited = input.clone();
    edited.gaps.drain(run.start + shift..run.end + shift);
    edited.values.drain(run);
    edited
}

fn with_repeat(input: &Pieces, run: Range<usize>) -> Pieces {
    let mut edited = input.clone();
    edited.gaps.splice(run.end..run.end, input.gaps[run.clone()].iter().cloned());
    edited.values.splice(run.end..run.end, input.values[run].iter().cloned());
    edited
}

/// The input as it is, and with each likely count changed to fit `added` values at `place`.
fn with_count_changed(input: &Pieces, place: usize, added: i64) -> Vec<Pieces> {
    let row_starts = (0..place).rev().filter(|&at| input.gaps[at].contains('\n')).take(COUNTS_TRIED);
    let mut inputs = vec![input.clone()];
    for at in (0..place.min(COUNTS_TRIED)).chain(row_starts) {
        let Ok(count) = input.values[at].parse::<i32>() else { continue };
        for item_size in (1..=LARGEST_ITEM as i64).filter(|size| added % size == 0) {
            inputs.push(with_value(input, at, (i64::from(count) + added / item_size).to_string()));
        }
    }
    inputs
}

fn with_value(input: &Pieces, at: usize, value: String) -> Pieces {
    let mut edited = input.clone();
    edited.values[at] = value;
    edited
}

/// Changes many values alike, so that their order and their repeats stay, and with those what makes a program fail.
fn renamed(input: &Pieces, at: usize, vocabulary: &Vocabulary, random: &mut Rng) -> Option<Pieces> {
    let mut edited = input.clone();
    let value = &input.values[at];
    if as_number(value).is_some() && random.bool() {
        let (first, step) = (random.usize(..=COUNTS_TRIED.min(at)), f64::from(random.i8(-3..=3)));
        for value in edited.values.iter_mut().skip(first) {
            if let Some(number) = exact_number(value) {
                *value = format!("{:.*}", decimals(value), number + step);
            }
        }
        return Some(edited);
    }
    let old = random.choice(value.chars().filter(|c| c.is_alphanumeric()).collect::<Vec<_>>())?;
    let new = character_for(value, vocabulary, random)?;
    for value in &mut edited.values {
        *value = value
            .chars()
            .map(|c| {
                if c == old {
                    new
                } else if c == new {
                    old
                } else {
                    c
                }
            })
            .collect();
    }
    Some(edited)
}

/// A value with one character changed, added or left out.
fn respelled(value: &str, vocabulary: &Vocabulary, random: &mut Rng) -> Option<String> {
    let mut characters: Vec<char> = value.chars().collect();
    let (at, new) = (random.usize(..characters.len()), character_for(value, vocabulary, random)?);
    match random.u8(..3) {
        0 => characters[at] = new,
        1 => characters.insert(at + random.usize(..=1), new),
        _ => drop(characters.remove(at)),
    }
    Some(characters.into_iter().collect())
}

fn character_for(value: &str, vocabulary: &Vocabulary, random: &mut Rng) -> Option<char> {
    if as_number(value).is_some() { Some(random.digit(10)) } else { random.choice(&vocabulary.letters).copied() }
}

fn other_number(value: &str, random: &mut Rng) -> Option<String> {
    let number = exact_number(value)?;
    let other = match random.u8(..8) {
        0 => -number,
        1..=3 => number + f64::from(random.i8(-3..=3)),
        4 => number * f64::from(random.u8(2..=4)),
        _ => number * random.f64() * 2.0,
    };
    Some(format!("{other:.*}", decimals(value)))
}

fn exact_number(value: &str) -> Option<f64> {
    if value.len() <= MOST_EXACT_DIGITS { as_number(value) } else { None }
}

fn with_shorter_value(input: &Pieces, at: usize) -> Vec<Pieces> {
    let value = &input.values[at];
    let mut inputs = Vec::new();
    if let Some(number) = exact_number(value) {
        let others = [0.0, 1.0, number / 2.0, number, number - number.signum()];
        inputs.extend(others.map(|other| with_value(input, at, format!("{:.0}", other.trunc()))));
    }
    let length = value.chars().count();
    let mut parts = vec![0..length / 2, length / 2..length, 1..length - 1, 1..length, 0..length - 1];
    parts.retain(|part| !part.is_empty());
    for part in parts {
        let cut = |value: &String| value.chars().take(part.end).skip(part.start).collect::<String>();
        // Values of one length may have to stay so.
        let mut all_cut = input.clone();
        for other in all_cut.values.iter_mut().filter(|other| other.len() == value.len()) {
            *other = cut(other);
        }
        inputs.extend([all_cut, with_value(input, at, cut(value))]);
    }
    inputs
}
