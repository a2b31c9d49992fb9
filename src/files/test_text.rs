//! The little that is done to a test file before a program gets it.

use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

/// Drops a byte order mark and turns CRLF into LF. A file that is not plainly text stays as it is.
pub fn even_out(bytes: &[u8]) -> Cow<'_, [u8]> {
    let Some(text) = plain_text(bytes) else { return bytes.into() };
    if memchr::memchr(b'\r', &text).is_none() {
        return text;
    }
    text.iter().copied().filter(|&byte| byte != b'\r').collect()
}

/// The text without its byte order mark, in which every CR is part of a CRLF.
fn plain_text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    let text: Cow<[u8]> = match Encoding::for_bom(bytes) {
        None => bytes.into(),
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
    (!has_controls(&text) && is_legible(&text)).then_some(text)
}

fn has_controls(text: &[u8]) -> bool {
    text.iter().enumerate().any(|(at, &byte)| match byte {
        b'\t' | b'\n' => false,
        b'\r' => text.get(at + 1) != Some(&b'\n'),
        _ => byte.is_ascii_control(),
    })
}

/// UTF-8, or an older encoding of a language in which most letters are ASCII.
fn is_legible(text: &[u8]) -> bool {
    if str::from_utf8(text).is_ok() {
        return true;
    }
    let letters = text.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let others = text.iter().filter(|byte| !byte.is_ascii()).count();
    letters >= 2 * others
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
