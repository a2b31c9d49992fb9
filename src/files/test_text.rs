//! The little that is done to a test file before a program gets it.

use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

/// Drops a byte order mark and turns CRLF into LF. A file that is not plainly text stays as it is.
pub fn even_out(bytes: &[u8]) -> Cow<'_, [u8]> {
    let Some(text) = plain_text(bytes) else { return bytes.into() };
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    let mut even = Vec::with_capacity(text.len());
    for &byte in text.iter() {
        // A text that was converted twice has CR CR LF.
        while byte == b'\n' && even.last() == Some(&b'\r') {
            even.pop();
        }
        even.push(byte);
    }
    even.into()
}

/// The text without its byte order mark, or `None` if the bytes are not plainly text.
fn plain_text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    let text: Cow<[u8]> = match Encoding::for_bom(bytes) {
        None => bytes.into(),
        // Three such bytes before valid UTF-8 are no accident, whatever characters follow.
        Some((encoding, mark)) if encoding == UTF_8 && str::from_utf8(bytes).is_ok() => {
            return Some(bytes[mark..].into());
        }
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].into(),
        Some((utf16, mark)) => {
            let text = utf16.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?;
            // Nearly any two bytes are a letter in UTF-16, so letters alone are no evidence.
            if text.is_empty() || !(text.is_ascii() || text.contains('\n')) {
                return None;
            }
            text.into_owned().into_bytes().into()
        }
    };
    let is_legible = str::from_utf8(&text).is_ok() || is_mostly_ascii(&text) || is_lines_of_other_script(&text);
    (is_legible && !has_controls(&text)).then_some(text)
}

/// Whether there are control characters that no text has.
///
/// Text may hold form feeds, the escapes of colours, and the Ctrl-Z with which DOS ends a file.
fn has_controls(text: &[u8]) -> bool {
    text.iter().enumerate().any(|(at, &byte)| match byte {
        b'\t' | b'\n' | b'\x0C' | b'\x1B' => false,
        b'\r' => text.get(at + 1) != Some(&b'\n'),
        b'\x1A' => at + 1 < text.len(),
        _ => byte.is_ascii_control(),
    })
}

/// Whether it may be an older encoding of a language in which most letters are ASCII.
fn is_mostly_ascii(text: &[u8]) -> bool {
    count(text, u8::is_ascii_alphanumeric) >= 2 * count(text, |byte| !byte.is_ascii())
}

/// Whether it is words in an older encoding such as Windows-1251 or GBK, in lines that all end in CRLF.
fn is_lines_of_other_script(text: &[u8]) -> bool {
    let lines = count(text, |&byte| byte == b'\n');
    let has_word = text.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()));
    if !has_word || lines == 0 || lines != count(text, |&byte| byte == b'\r') {
        return false;
    }
    if lines > 1 {
        return true;
    }
    // One CRLF may be chance. Most encodings have no letters from 80 to 9F, and noise is nearly half ASCII.
    let may_be_noise = text.iter().any(|byte| (0x80..0xA0).contains(byte)) || has_lone_other_byte(text);
    let others = count(text, |byte| !byte.is_ascii());
    !may_be_noise || others >= 4 * count(text, u8::is_ascii_graphic).max(1)
}

/// Whether a byte beyond ASCII stands between two ASCII characters.
fn has_lone_other_byte(text: &[u8]) -> bool {
    text.windows(3).any(|run| run[0].is_ascii_graphic() && !run[1].is_ascii() && run[2].is_ascii_graphic())
}

fn count(text: &[u8], is_meant: impl Fn(&u8) -> bool) -> usize {
    text.iter().filter(|byte| is_meant(byte)).count()
}

/// The text without the lines at its end that hold only spaces and tabs.
pub fn without_trailing_blank_lines(text: &[u8]) -> &[u8] {
    let last_word_end = text.trim_ascii_end().len();
    match memchr::memchr(b'\n', &text[last_word_end..]) {
        Some(line_end) => &text[..=last_word_end + line_end],
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_text_gives_the_same_bytes_and_keeps_its_end() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let mut text = String::new();
            for _ in 0..random.usize(1..30) {
                text.push(random.choice(['a', '1', ' ', '\t', '\n', '\n']).unwrap());
            }
            let saved = text.replace('\n', random.choice(["\n", "\r\n"]).unwrap());
            let marked = format!("\u{feff}{saved}");
            let bytes: Vec<u8> = match random.u8(..4) {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            assert_eq!(*even_out(&bytes), *text.as_bytes(), "{bytes:?}");
        }
    }

    #[test]
    fn random_bytes_stay_as_they_are_whatever_they_start_and_end_with() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..2000 {
            let mut bytes = random.choice([&b""[..], b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"]).unwrap().to_vec();
            bytes.extend((0..random.usize(24..64)).map(|_| random.u8(..)));
            bytes.extend(b"\r\n");
            assert_eq!(*even_out(&bytes), *bytes);
        }
    }

    #[test]
    fn an_older_encoding_keeps_its_letters() {
        assert_eq!(*even_out(b"J\xF6v\xF5re\r\n"), *b"J\xF6v\xF5re\n");
    }

    #[test]
    fn only_whole_blank_lines_are_cut() {
        assert_eq!(without_trailing_blank_lines(b"a \n\n \t\n "), b"a \n");
        assert_eq!(without_trailing_blank_lines(b"a "), b"a ");
    }
}
