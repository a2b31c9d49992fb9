//! What `decimal_comma` does to a text. Its length stays, so offsets hold for the original.

use crate::model::Matching;
use std::borrow::Cow;

/// The text with a point for every comma, if the two count as equal.
pub fn commas_as_points<'a>(matching: &Matching, text: &'a [u8]) -> Cow<'a, [u8]> {
    if !matching.decimal_comma || !text.contains(&b',') {
        return Cow::Borrowed(text);
    }
    text.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect()
}

/// The text with `mark` for each point or comma between two digits. A pattern is written for one of the two.
pub fn with_decimal_mark(text: &[u8], mark: u8) -> Vec<u8> {
    let mut respelled = text.to_vec();
    for (at, three) in text.windows(3).enumerate() {
        if matches!(three, [b'0'..=b'9', b'.' | b',', b'0'..=b'9']) {
            respelled[at + 1] = mark;
        }
    }
    respelled
}
