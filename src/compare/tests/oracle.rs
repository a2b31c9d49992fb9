//! Random files, judged both by the streaming comparison and by a naive one.

use std::io::{self, Cursor, ErrorKind, Read};

use fastrand::Rng;

use super::*;
use crate::compare::diff;
use crate::model::Position;

const SPACES: [&[u8]; 8] = [b" ", b" ", b"\n", b"\n", b"\r\n", b"\t", b" \n\n", b"\x0b\x0c"];
const WORDS: [&[u8]; 12] =
    [b"1", b"1.0", b"1.25", b"1.5", b"12", b"2", b"a", b"A", b"ab", b"\0", b"\xff\x80", "ő\u{200b}".as_bytes()];
/// Like the numbers above, exact in binary, so that the oracle can use doubles.
const TOLERANCE: f64 = 0.25;

#[test]
fn small_files_agree_with_the_oracle() {
    for seed in 0..5000 {
        check(seed, 8, 1);
        check(seed, 40, 1);
    }
}

#[test]
fn files_of_several_buffers_agree_with_the_oracle() {
    for seed in 0..12 {
        check(seed, 100_000, 1);
    }
}

#[test]
fn runs_longer_than_a_buffer_agree_with_the_oracle() {
    for seed in 0..40 {
        check(seed, 6, 140_000);
    }
}

fn check(seed: u64, most_pieces: usize, longest_repeat: usize) {
    let rng = &mut Rng::with_seed(seed);
    let tolerance = Tolerance { absolute: Some(TOLERANCE), relative: None, covers_integers: rng.bool() };
    let spacing = [Spacing::Tokens, Spacing::Lines, Spacing::Exact][rng.usize(..3)];
    let rule = Comparison { spacing, ignore_case: rng.bool(), tolerance: rng.bool().then_some(tolerance) };
    let (answer, output) = similar_files(rng, most_pieces, longest_repeat);

    let mismatch = compare(&rule, Choppy(&answer, rng.fork()), Choppy(&output, rng.fork())).unwrap();
    assert_eq!(mismatch, compare(&rule, &answer[..], &output[..]).unwrap(), "seed {seed}");
    let (expected, found) = (items(spacing, &answer), items(spacing, &output));
    let agreeing = expected.iter().zip(&found).take_while(|(left, right)| agree(&rule, left.1, right.1)).count();
    assert_eq!(mismatch.is_none(), agreeing == expected.len().max(found.len()), "seed {seed}");
    let Some(mismatch) = mismatch else { return };

    for (file, items, position) in [(&answer, &expected, mismatch.answer), (&output, &found, mismatch.output)] {
        let offset = position.offset as usize;
        let before = &file[..offset];
        assert_eq!(position.line, 1 + before.iter().filter(|&&byte| byte == b'\n').count() as u64, "seed {seed}");
        match items.get(agreeing) {
            // Blank lines are items, but the mismatch is placed at the token that shows they are not the last.
            Some((_, b"\n")) if spacing == Spacing::Lines => {}
            Some(&(start, item)) => {
                assert!((start..=start + item.len()).contains(&offset), "seed {seed}");
                if item.first().is_some_and(|byte| !is_space(byte)) {
                    assert_token_number(&file[..=start], position);
                }
            }
            None => assert!(file[offset..].iter().all(is_space), "seed {seed}"),
        }
    }
    check_diff(&mismatch, &answer, &output);
}

fn assert_token_number(up_to_token: &[u8], position: Position) {
    let line = up_to_token.rsplit(|&byte| byte == b'\n').next().unwrap();
    assert_eq!(position.token, line.split(is_space).filter(|token| !token.is_empty()).count() as u64);
}

fn check_diff(mismatch: &Mismatch, answer: &[u8], output: &[u8]) {
    let lines = diff(mismatch, Cursor::new(answer), Cursor::new(output)).unwrap().lines;
    assert!(lines.len() <= 10 && lines.iter().any(|line| line.mark.is_some()), "{mismatch:?} {lines:?}");
    for line in lines {
        assert!(line.text.chars().count() <= 70 && !line.text.contains(char::is_control), "{line:?}");
        assert!(line.mark.is_none_or(|(start, end)| start < end && line.text.get(start..end).is_some()), "{line:?}");
    }
    // A file may have changed since it was compared.
    diff(mismatch, Cursor::new(&answer[..answer.len() / 2]), Cursor::new(answer)).unwrap();
}

/// Words and spaces in turn, and a copy with a few of them replaced or dropped.
fn similar_files(rng: &mut Rng, most_pieces: usize, longest_repeat: usize) -> (Vec<u8>, Vec<u8>) {
    let (first, one_line) = (rng.usize(..2), rng.bool());
    let piece = |rng: &mut Rng, index: usize| {
        let choices = if index % 2 == first { &WORDS[..] } else { &SPACES[..if one_line { 2 } else { SPACES.len() }] };
        choices[rng.usize(..choices.len())].repeat(if rng.u8(..3) == 0 { longest_repeat } else { 1 })
    };
    let (mut answer, mut output) = (Vec::new(), Vec::new());
    for index in 0..rng.usize(most_pieces / 9 * 8..=most_pieces) {
        let original = piece(rng, index);
        answer.extend(&original);
        match rng.usize(..2 * most_pieces) {
            0 => {}
            1 | 2 => output.extend(piece(rng, index)),
            3 => output.extend([original, piece(rng, index)].concat()),
            _ => output.extend(original),
        }
    }
    if rng.bool() { (answer, output) } else { (output, answer) }
}

fn is_space(byte: &u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(byte)
}

/// The parts of a file that must agree, each with its offset.
fn items(spacing: Spacing, file: &[u8]) -> Vec<(usize, &[u8])> {
    let mut items = Vec::new();
    if spacing == Spacing::Exact && !file.first().is_some_and(is_space) {
        items.push((0, &file[..0]));
    }
    let mut start = 0;
    for run in file.chunk_by(|left, right| is_space(left) == is_space(right)) {
        if !is_space(&run[0]) || spacing == Spacing::Exact {
            items.push((start, run));
        } else if spacing == Spacing::Lines && start + run.len() < file.len() {
            items.extend((start..start + run.len()).filter(|&at| file[at] == b'\n').map(|at| (at, &file[at..=at])));
        }
        start += run.len();
    }
    items
}

fn agree(rule: &Comparison, answer: &[u8], output: &[u8]) -> bool {
    let number = |token: &[u8]| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|_| token.len() <= 4096);
    let covered = rule.tolerance.is_some_and(|tolerance| tolerance.covers_integers || answer.contains(&b'.'));
    match (number(answer), number(output)) {
        (Some(expected), Some(found)) if covered => (expected - found).abs() <= TOLERANCE,
        _ => answer == output || (rule.ignore_case && answer.eq_ignore_ascii_case(output)),
    }
}

/// Reads in pieces of odd sizes, and is interrupted now and then.
struct Choppy<'a>(&'a [u8], Rng);

impl Read for Choppy<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = match self.1.u8(..8) {
            0 => return Err(ErrorKind::Interrupted.into()),
            1 => self.1.usize(1..5000),
            _ => self.1.usize(1..4),
        };
        (&mut self.0).take(most as u64).read(buffer)
    }
}
