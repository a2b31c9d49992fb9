//! Making inputs, and telling which bounds they reach.

use super::{MAX_FIRST_ROW, MAX_SECOND_ROW, MAX_TOKENS_IN_ROW};
use fastrand::Rng;

/// `size` is the length of the first row. Few brands and rows that resemble each other make for close decisions.
pub fn generate(seed: u64, size: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let first_length = size.clamp(1, MAX_FIRST_ROW);
    let second_length =
        if size >= MAX_FIRST_ROW { MAX_SECOND_ROW } else { random.usize(1..=(size + 1).min(MAX_SECOND_ROW)) };
    let brands = [1, 2, 2, 3, 5, 26][random.usize(..6)];
    let first_brand = b'a' + [0, 26 - brands][random.usize(..2)];
    let largest_digit = [b'1', b'3', b'9'][random.usize(..3)];
    let row = |random: &mut Rng, length: usize, model: &[u8]| {
        let token_share =
            [0.0, 0.1, 0.4, 1.0][random.usize(..4)] * (1.5 * MAX_TOKENS_IN_ROW as f64 / length as f64).min(1.0);
        let (likeness, mut tokens) = ([0.0, 0.8][random.usize(..2)], 0);
        let character = |at: usize| match model.get(at * model.len() / length).filter(|can| can.is_ascii_lowercase()) {
            _ if tokens < MAX_TOKENS_IN_ROW && random.f64() < token_share => {
                tokens += 1;
                random.u8(b'0'..=largest_digit)
            }
            Some(&can) if random.f64() < likeness => can,
            _ => first_brand + random.u8(..brands),
        };
        (0..length).map(character).collect::<Vec<u8>>()
    };
    let first = row(&mut random, first_length, &[]);
    let second = row(&mut random, second_length, &first);
    [first, vec![b'\n'], second, vec![b'\n']].concat()
}

/// Cuts both rows at once, which keeps what they have in common, and then makes single characters plainer.
pub fn shrink(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rows = input.split(|&byte| byte == b'\n');
    let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let joined = |first: &[u8], second: &[u8]| [first, b"\n", second, b"\n"].concat();
    let cuts = [2, 4, usize::MAX].into_iter().flat_map(move |parts| {
        let [a, b] = [first, second].map(|row| (row.len() / parts).max(1).min(row.len()));
        [joined(&first[a..], &second[b..]), joined(&first[..first.len() - a], &second[..second.len() - b])]
    });
    let plainer = (0..input.len()).filter(|&at| input.len() < 40 && matches!(input[at], b'1'..=b'9')).map(|at| {
        let mut lowered = input.to_vec();
        lowered[at] -= 1;
        lowered
    });
    cuts.chain(plainer)
}

pub fn bounds(input: &[u8]) -> Vec<(&'static str, bool)> {
    let mut rows = input.split(|&byte| byte == b'\n');
    let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let tokens = |row: &[u8]| row.iter().filter(|byte| byte.is_ascii_digit()).count();
    vec![
        ("a first row of 1 character", first.len() == 1),
        ("a first row of 10,000 characters", first.len() == MAX_FIRST_ROW),
        ("a second row of 1 character", second.len() == 1),
        ("a second row of 1,000 characters", second.len() == MAX_SECOND_ROW),
        ("100 digits in the first row", tokens(first) == MAX_TOKENS_IN_ROW),
        ("100 digits in the second row", tokens(second) == MAX_TOKENS_IN_ROW),
        ("a row without digits", tokens(first) == 0 || tokens(second) == 0),
        ("a row of digits alone", tokens(first) == first.len() || tokens(second) == second.len()),
        ("the digit 0", input.contains(&b'0')),
        ("the digit 9", input.contains(&b'9')),
    ]
}
