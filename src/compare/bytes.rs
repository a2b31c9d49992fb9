//! Tokens and whitespace in byte slices.

use std::ops::Range;

/// Whether it is whitespace. Unlike `u8::is_ascii_whitespace`, this includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

/// Whether it is whitespace within a line.
pub fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

/// Whether it is part of a token.
pub fn is_token(byte: u8) -> bool {
    !is_space(byte)
}

pub fn tokens(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

/// The bytes of one kind that touch `at` on either side.
pub fn run_around(bytes: &[u8], at: usize, kind: impl Fn(u8) -> bool) -> Range<usize> {
    let before = bytes[..at].iter().rev().take_while(|&&byte| kind(byte)).count();
    let after = bytes[at..].iter().take_while(|&&byte| kind(byte)).count();
    at - before..at + after
}

/// How many tokens begin after the first byte.
pub fn count_token_starts(bytes: &[u8]) -> u64 {
    // Sums that fit in a byte let the compiler use its widest vectors.
    const BLOCK: usize = 128;
    let next = bytes.get(1..).unwrap_or_default();
    let starts = |(block, next): (&[u8], &[u8])| -> u8 {
        block.iter().zip(next).fold(0, |sum, (&byte, &next)| sum + u8::from(is_space(byte) & is_token(next)))
    };
    bytes.chunks(BLOCK).zip(next.chunks(BLOCK)).map(starts).map(u64::from).sum()
}

/// How far into each slice it is quick to see that they differ only in `ignored` whitespace,
/// which must include every blank.
///
/// Files that differ in spacing do so every few bytes, so this loop sets the pace for them.
pub fn respaced_prefixes(left: &[u8], right: &[u8], ignored: impl Fn(u8) -> bool) -> (usize, usize) {
    let (mut left_rest, mut right_rest) = (left, right);
    while let Some(equal) = nearby_difference(left_rest, right_rest) {
        (left_rest, right_rest) = (&left_rest[equal..], &right_rest[equal..]);
        if is_token(left_rest[0]) || is_token(right_rest[0]) {
            break;
        }
        for rest in [&mut left_rest, &mut right_rest] {
            while let [byte, tail @ ..] = rest
                && ignored(*byte)
            {
                *rest = tail;
            }
        }
    }
    (left.len() - left_rest.len(), right.len() - right_rest.len())
}

/// How many bytes both slices start with.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    nearby_difference(left, right).unwrap_or_else(|| long_common_prefix(left, right))
}

/// The first differing byte, if it is so near that a call to memcmp would cost more than it saves.
#[inline]
fn nearby_difference(left: &[u8], right: &[u8]) -> Option<usize> {
    let differing_bits = u64::from_le_bytes(*left.first_chunk()?) ^ u64::from_le_bytes(*right.first_chunk()?);
    (differing_bits != 0).then(|| differing_bits.trailing_zeros() as usize / 8)
}

fn long_common_prefix(left: &[u8], right: &[u8]) -> usize {
    let mut length = equal_blocks::<512>(left, right);
    length += equal_blocks::<8>(&left[length..], &right[length..]);
    length + equal_blocks::<1>(&left[length..], &right[length..])
}

/// The length of the whole blocks of `SIZE` bytes that both slices start with.
fn equal_blocks<const SIZE: usize>(left: &[u8], right: &[u8]) -> usize {
    let (left, right) = (left.as_chunks::<SIZE>().0, right.as_chunks::<SIZE>().0);
    SIZE * left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
