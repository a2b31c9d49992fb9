//! Making inputs, and telling which bounds they reach.

use super::row::{MAX_FIRST_ROW, MAX_SECOND_ROW, MAX_TOKENS_IN_ROW};
use fastrand::Rng;

/// The characters that both rows of an input are drawn from.
struct Alphabet {
    first_brand: u8,
    brands: u8,
    largest_digit: u8,
}

/// An input whose first row is `size` long. Few brands and rows that resemble each other make for close decisions.
pub fn generate(seed: u64, size: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let first_length = size.clamp(1, MAX_FIRST_ROW);
    let second_length =
        if size >= MAX_FIRST_ROW { MAX_SECOND_ROW } else { random.usize(1..=(size + 1).min(MAX_SECOND_ROW)) };
    let brands = [1, 2, 2, 3, 5, 26][random.usize(..6)];
    let first_brand = b'a' + [0, 26 - brands][random.usize(..2)];
    let largest_digit = [b'1', b'3', b'9'][random.usize(..3)];
    let alphabet = Alphabet { first_brand, brands, largest_digit };
    let first = random_row(&mut random, &alphabet, first_length, &[]);
    let second = random_row(&mut random, &alphabet, second_length, &first);
    join_rows(&first, &second)
}

/// A row that may copy many of its cans from the like places of `model`.
fn random_row(random: &mut Rng, alphabet: &Alphabet, length: usize, model: &[u8]) -> Vec<u8> {
    let largest_token_share = (1.5 * MAX_TOKENS_IN_ROW as f64 / length as f64).min(1.0);
    let token_share = [0.0, 0.1, 0.4, 1.0][random.usize(..4)] * largest_token_share;
    let likeness = [0.0, 0.8][random.usize(..2)];
    let mut tokens = 0;
    let mut row = Vec::with_capacity(length);
    for at in 0..length {
        if tokens < MAX_TOKENS_IN_ROW && random.f64() < token_share {
            tokens += 1;
            row.push(random.u8(b'0'..=alphabet.largest_digit));
        } else if let Some(&can) = model.get(at * model.len() / length)
            && can.is_ascii_lowercase()
            && random.f64() < likeness
        {
            row.push(can);
        } else {
            row.push(alphabet.first_brand + random.u8(..alphabet.brands));
        }
    }
    row
}

/// Cuts both rows at once, which keeps what they have in common, and then lowers single digits of a short input.
pub fn shrink(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (first, second) = split_rows(input);
    let mut candidates = Vec::new();
    for parts in [2, 4, usize::MAX] {
        let (first_cut, second_cut) = (length_of_part(first, parts), length_of_part(second, parts));
        candidates.push(join_rows(&first[first_cut..], &second[second_cut..]));
        candidates.push(join_rows(&first[..first.len() - first_cut], &second[..second.len() - second_cut]));
    }
    if input.len() < 40 {
        for at in (0..input.len()).filter(|&at| matches!(input[at], b'1'..=b'9')) {
            let mut lowered = input.to_vec();
            lowered[at] -= 1;
            candidates.push(lowered);
        }
    }
    candidates.into_iter()
}

/// The length of one of so many parts of a row: at least one character, if it has any.
fn length_of_part(row: &[u8], parts: usize) -> usize {
    (row.len() / parts).max(1).min(row.len())
}

fn split_rows(input: &[u8]) -> (&[u8], &[u8]) {
    let mut rows = input.split(|&byte| byte == b'\n');
    (rows.next().unwrap_or_default(), rows.next().unwrap_or_default())
}

fn join_rows(first: &[u8], second: &[u8]) -> Vec<u8> {
    [first, b"\n", second, b"\n"].concat()
}

fn count_tokens(row: &[u8]) -> usize {
    row.iter().filter(|byte| byte.is_ascii_digit()).count()
}

pub fn bounds(input: &[u8]) -> Vec<(&'static str, bool)> {
    let (first, second) = split_rows(input);
    vec![
        ("a first row of 1 character", first.len() == 1),
        ("a first row of 10,000 characters", first.len() == MAX_FIRST_ROW),
        ("a second row of 1 character", second.len() == 1),
        ("a second row of 1,000 characters", second.len() == MAX_SECOND_ROW),
        ("100 digits in the first row", count_tokens(first) == MAX_TOKENS_IN_ROW),
        ("100 digits in the second row", count_tokens(second) == MAX_TOKENS_IN_ROW),
        ("a row without digits", count_tokens(first) == 0 || count_tokens(second) == 0),
        ("a row of digits alone", count_tokens(first) == first.len() || count_tokens(second) == second.len()),
        ("the digit 0", input.contains(&b'0')),
        ("the digit 9", input.contains(&b'9')),
    ]
}
