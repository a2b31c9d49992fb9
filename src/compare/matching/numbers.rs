//! `compare = "numbers"`: both texts have the same numbers in the same order, whatever stands between them.

use super::decimal_marks::with_decimal_mark;
use super::pieces::{Kind, Piece, Pieces};
use super::rejection::{Cause, Rejection};
use crate::compare::number::is_close;
use crate::model::{Fault, Matching, Result, Tolerance};

const SAME_VALUE: Tolerance = Tolerance { absolute: Some(0.0), relative: None, covers_integers: true };

pub fn check_answer(answer: &[u8]) -> Result<()> {
    if numbers(answer).next().is_none() {
        return Err(Fault::new("the answer has no number, so `compare = \"numbers\"` has nothing to compare")
            .help("write the numbers that have to be printed, or choose another `compare`"));
    }
    Ok(())
}

pub fn check(matching: &Matching, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    check_answer(answer)?;
    Ok(if matching.decimal_comma {
        compare(matching, &with_decimal_mark(answer, b'.'), &with_decimal_mark(output, b'.'))
    } else {
        compare(matching, answer, output)
    })
}

/// Digits right after a letter may be part of a name, as in `Enter num1:`, or follow a prompt, as in `Sum is42`.
/// An output is right if either reading makes it so.
fn compare(matching: &Matching, answer: &[u8], output: &[u8]) -> Option<Rejection> {
    first_difference(matching, answer, output, numbers(output))?;
    first_difference(matching, answer, output, numbers(output).filter(|number| !ends_name(output, number)))
}

fn ends_name(text: &[u8], number: &Piece) -> bool {
    let follows_letter = text[..number.at].last().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
    follows_letter && number.text.iter().all(u8::is_ascii_digit)
}

fn first_difference<'a>(
    matching: &Matching,
    answer: &[u8],
    output: &[u8],
    mut in_output: impl Iterator<Item = Piece<'a>>,
) -> Option<Rejection> {
    let mut in_answer = numbers(answer);
    let mut ordinal = 1;
    loop {
        match (in_answer.next(), in_output.next()) {
            (None, None) => return None,
            (Some(expected), Some(found)) if agree(matching, expected.text, found.text) => ordinal += 1,
            (expected, found) => {
                return Some(Rejection::new(Cause::Number(ordinal), side(answer, expected), side(output, found)));
            }
        }
    }
}

fn side<'a>(text: &[u8], number: Option<Piece<'a>>) -> (usize, Option<&'a [u8]>) {
    number.map_or((text.trim_ascii_end().len(), None), |number| (number.at, Some(number.text)))
}

fn agree(matching: &Matching, expected: &[u8], found: &[u8]) -> bool {
    expected == found
        || matching.tolerance.is_some_and(|tolerance| is_close(&tolerance, expected, found))
        || is_close(&SAME_VALUE, expected, found)
}

fn numbers(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    Pieces::parted_at_commas(text).filter(|piece| piece.kind == Kind::Number)
}
