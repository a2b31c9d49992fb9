//! Untrusted bytes as text that is safe in a terminal, in XML and in JSON.

use std::{fmt::Write, path::Path};

/// Keeps line feeds and tabs, and escapes every other control, invisible character or invalid byte.
pub fn printable(bytes: &[u8]) -> String {
    escape(bytes, |c| c == '\n' || c == '\t')
}

/// As [`printable`], on one line: tabs and line feeds show as `\t` and `\n`.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |_| false)
}

/// What a person wrote. As [`printable`], but it keeps the spaces and joiners that scripts are written with.
pub fn prose(written: &str) -> String {
    escape(written.as_bytes(), |c| c == '\n' || c == '\t' || is_typographic(c))
}

/// A person's name: as [`prose`], on one line.
pub fn name(written: &str) -> String {
    escape(written.as_bytes(), is_typographic)
}

fn is_typographic(c: char) -> bool {
    let is_space = c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}');
    is_space || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}

/// A temporary folder of this name holds unpacked archives, each under the archive's own name.
pub const UNPACKED: &str = "juror-unpacked";

/// An unpacked file is shown from its archive on, since the temporary folder is gone when the message is read.
pub fn path(path: &Path) -> String {
    let unpacked = path.ancestors().find(|folder| folder.ends_with(UNPACKED));
    let shown = unpacked.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
    visible(shown.as_os_str().as_encoded_bytes())
}

/// A name without letter case, accents, spaces and punctuation, so that its spellings compare equal.
pub fn simplified(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `a, b and 3 more`.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    list_with(items, most, |item| visible(item))
}

/// As [`list`], for people.
pub fn names<T: AsRef<str>>(people: impl IntoIterator<Item = T>, most: usize) -> String {
    list_with(people, most, name)
}

fn list_with<T: AsRef<str>>(items: impl IntoIterator<Item = T>, most: usize, show: fn(&str) -> String) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| show(item.as_ref())).collect();
    let last = match items.count() {
        0 if shown.len() < 2 => return shown.concat(),
        0 => shown.pop().unwrap_or_default(),
        rest => format!("{rest} more"),
    };
    format!("{} and {last}", shown.join(", "))
}

/// The first `limit` bytes as [`printable`] text, with an ellipsis if there were more.
pub fn excerpt(bytes: &[u8], limit: usize) -> String {
    if bytes.len() <= limit {
        return printable(bytes);
    }
    // The bytes that go on a character in UTF-8 start with the bits 10.
    let end = (limit.saturating_sub(3)..=limit).rev().find(|&at| bytes[at] & 0xC0 != 0x80);
    printable(&bytes[..end.unwrap_or(limit)]) + "…"
}

/// An [`excerpt`] of the [`visible`] text.
pub fn shortened(written: &str, limit: usize) -> String {
    excerpt(visible(written).as_bytes(), limit)
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn escape(bytes: &[u8], keep: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if keep(c) || !is_invisible(c) {
                text.push(c);
            } else if matches!(c, '\t' | '\n' | '\r') || !c.is_ascii() {
                text.extend(c.escape_default());
            } else {
                let _ = write!(text, "\\x{:02X}", c as u32);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_invalid_bytes_are_spelled_out() {
        assert_eq!(visible(b"a\x1b[0m\0\xff\r\n"), r"a\x1B[0m\x00\xFF\r\n");
        assert_eq!(visible("\u{feff}Kővári\u{a0}"), r"\u{feff}Kővári\u{a0}");
        assert_eq!(printable(b"a\tb\n"), "a\tb\n");
    }

    #[test]
    fn an_excerpt_ends_between_characters() {
        assert_eq!(excerpt("aőő".as_bytes(), 4), "aő…");
        assert_eq!(excerpt(b"abcd", 4), "abcd");
    }
}
