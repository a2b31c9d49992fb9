//! Splitting text at whitespace, comparing the pieces, and quoting them in messages.

use crate::model::text::visible;

const QUOTED_BYTES: usize = 40;

/// The tokens of a text. Whitespace is the space and the bytes 0x09 to 0x0D, as in every other comparison.
pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}

/// Describes the first token that differs, if any does.
pub fn first_difference(answer: &[u8], output: &[u8]) -> Option<String> {
    let mut output = split(output);
    for expected in split(answer) {
        let Some(found) = output.next() else {
            return Some(format!("expected {}, but the output ends", quote(expected)));
        };
        if found != expected {
            return Some(format!("expected {}, found {}", quote(expected), quote(found)));
        }
    }
    let extra = output.next()?;
    Some(format!("expected the output to end, found {}", quote(extra)))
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
