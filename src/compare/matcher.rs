//! Skips what two files have in common, and asks at each differing byte whether the rule forgives it.

use std::io::{self, Read};

use super::bytes::{common_prefix, is_blank, is_space, is_token, respaced_prefixes, run_around};
use super::message::{Difference, describe};
use super::number;
use super::scanner::Scanner;
use crate::model::{Comparison, Mismatch, Spacing, Tolerance};

/// Finds the first difference that `rule` does not allow, in constant memory.
///
/// The offsets of a mismatch are those of the first differing byte, which may lie deep within a long token.
pub fn compare(rule: &Comparison, answer: impl Read, output: impl Read) -> io::Result<Option<Mismatch>> {
    let (mut answer, mut output) = (Scanner::new(answer), Scanner::new(output));
    match first_difference(rule, &mut answer, &mut output)? {
        Some(difference) => describe(rule, difference, &mut answer, &mut output).map(Some),
        None => Ok(None),
    }
}

fn first_difference(
    rule: &Comparison,
    answer: &mut Scanner<impl Read>,
    output: &mut Scanner<impl Read>,
) -> io::Result<Option<Difference>> {
    loop {
        skip_plain_agreement(rule.spacing, answer, output);

        let (expected, found) = (answer.peek()?, output.peek()?);
        match (expected, found) {
            (None, None) => return Ok(None),
            (Some(expected), Some(found))
                if expected == found || (rule.ignore_case && expected.eq_ignore_ascii_case(&found)) =>
            {
                answer.advance(1);
                output.advance(1);
                continue;
            }
            _ => {}
        }

        let tokens_differ = match (expected.is_some_and(is_token), found.is_some_and(is_token)) {
            (true, true) => true,
            (false, false) => false,
            // Either one token is a prefix of the other, or one run of whitespace is.
            _ => answer.follows_token_byte() && output.follows_token_byte(),
        };
        let difference = if tokens_differ {
            skip_close_numbers(rule.tolerance.as_ref(), answer, output)?
        } else {
            match rule.spacing {
                Spacing::Tokens => skip_to_next_tokens(answer, output)?,
                Spacing::Lines => skip_within_lines(answer, output)?,
                Spacing::Exact => Some(exact_difference(expected, found)),
            }
        };
        if difference.is_some() {
            return Ok(difference);
        }
    }
}

/// The difference that two unequal bytes make where whitespace counts, and they are not within tokens.
fn exact_difference(expected: Option<u8>, found: Option<u8>) -> Difference {
    match (expected, found) {
        (None, Some(byte)) | (Some(byte), None) if is_token(byte) => Difference::Missing,
        _ => Difference::Whitespace,
    }
}

/// A shortcut through the buffered bytes. It may stop early, but never passes a difference that counts.
#[inline]
fn skip_plain_agreement(spacing: Spacing, answer: &mut Scanner<impl Read>, output: &mut Scanner<impl Read>) {
    let (in_answer, in_output) = match spacing {
        Spacing::Tokens => respaced_prefixes(answer.buffered(), output.buffered(), is_space),
        Spacing::Lines => respaced_prefixes(answer.buffered(), output.buffered(), is_blank),
        Spacing::Exact => (0, 0),
    };
    let equal = common_prefix(&answer.buffered()[in_answer..], &output.buffered()[in_output..]);
    answer.advance(in_answer + equal);
    output.advance(in_output + equal);
}

/// Moves past two differing tokens, if they are numbers within the tolerance.
fn skip_close_numbers(
    tolerance: Option<&Tolerance>,
    answer: &mut Scanner<impl Read>,
    output: &mut Scanner<impl Read>,
) -> io::Result<Option<Difference>> {
    let Some(tolerance) = tolerance else { return Ok(Some(Difference::Tokens)) };
    if !number::is_close(tolerance, token_at_cursor(answer)?, token_at_cursor(output)?) {
        return Ok(Some(Difference::Tokens));
    }
    answer.skip(is_token)?;
    output.skip(is_token)?;
    Ok(None)
}

fn token_at_cursor(file: &mut Scanner<impl Read>) -> io::Result<&[u8]> {
    let (bytes, at) = file.surroundings()?;
    Ok(&bytes[run_around(bytes, at, is_token)])
}

/// Moves past all whitespace, after which both files have to go on, or both end.
#[inline]
fn skip_to_next_tokens(
    answer: &mut Scanner<impl Read>,
    output: &mut Scanner<impl Read>,
) -> io::Result<Option<Difference>> {
    let one_has_ended = answer.skip(is_space)?.is_some() != output.skip(is_space)?.is_some();
    Ok(one_has_ended.then_some(Difference::Missing))
}

/// Moves past blanks, after which both lines have to go on, or both end.
#[inline]
fn skip_within_lines(
    answer: &mut Scanner<impl Read>,
    output: &mut Scanner<impl Read>,
) -> io::Result<Option<Difference>> {
    match (answer.skip(is_blank)?, output.skip(is_blank)?) {
        (Some(expected), Some(found)) => {
            let one_line_has_ended = (expected == b'\n') != (found == b'\n');
            Ok(one_line_has_ended.then_some(Difference::Missing))
        }
        // Once a file has ended, the other may have only blank lines left.
        _ => skip_to_next_tokens(answer, output),
    }
}
