//! Splitting text at whitespace, comparing the pieces, and quoting them in messages.

use crate::model::text::visible;

const QUOTED_BYTES: usize = 40;

/// Whitespace is the space and the bytes 0x09 to 0x0D, as in every other comparison.
pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}

pub fn first_difference(answer: &[u8], output: &[u8]) -> Option<String> {
    let (mut answer, mut output) = (split(answer), split(output));
    loop {
        return Some(match (answer.next(), output.next()) {
            (None, None) => return None,
            (Some(expected), Some(found)) if expected == found => continue,
            (Some(expected), Some(found)) => format!("expected {}, found {}", quote(expected), quote(found)),
            (Some(expected), None) => format!("expected {}, but the output ends", quote(expected)),
            (None, Some(found)) => format!("expected the output to end, found {}", quote(found)),
        });
    }
}

/// Untrusted bytes in quotation marks, safe to print and cut short.
pub fn quote(bytes: &[u8]) -> String {
    if bytes.len() <= QUOTED_BYTES {
        return format!("\"{}\"", visible(bytes));
    }
    // Half a UTF-8 character would look like a fault in the file.
    let starts_character = |&at: &usize| bytes[at] & 0xC0 != 0x80;
    let end = (QUOTED_BYTES - 3..=QUOTED_BYTES).rfind(starts_character).unwrap_or(QUOTED_BYTES);
    format!("\"{}…\"", visible(&bytes[..end]))
}
