//! Turns bytes into text, as editors and spreadsheets really save it.

use crate::model::units::{MIB, Size};
use crate::model::{Context, Fault, Result, text};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::{borrow::Cow, fs::File, io::Read, path::Path};
use unicode_normalization::UnicodeNormalization;

/// Settings and sheets are read whole, so a wrong path must not bring in gigabytes.
const LARGEST_DOCUMENT: u64 = 64 * MIB;

/// The text in the encoding that its byte order mark names, or else in the likeliest one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// A file's name as text. macOS stores accents apart from their letters; composing them makes one name of both.
pub fn decode_name(path: &Path) -> String {
    decode(path.as_os_str().as_encoded_bytes()).nfc().collect()
}

/// Reads a file of settings, in whatever encoding it has.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let file = File::open(path).cannot("read", path)?;
    file.take(LARGEST_DOCUMENT + 1).read_to_end(&mut bytes).cannot("read", path)?;
    if bytes.len() as u64 > LARGEST_DOCUMENT {
        return Err(Fault::at(path, format!("it is larger than {}", Size(LARGEST_DOCUMENT))).help("check the path"));
    }
    let text = decode(&bytes).into_owned();
    check_document(path, &text)?;
    Ok(text)
}

/// Fails if decoded settings or a sheet have zero bytes near their start. Those that pad the end do no harm.
pub fn check_document(path: &Path, text: &str) -> Result<()> {
    let mut start = text.trim_end_matches(['\0', '\x1A']).chars().take(64);
    if start.any(|character| character == '\0') { Err(zero_bytes(path)) } else { Ok(()) }
}

/// Fails for a source that [`starts_with_wide_character`], which a compiler would reject as if it were wrong.
pub fn check_source(name: &str, bytes: &[u8]) -> Result<()> {
    if starts_with_wide_character(bytes) { Err(zero_bytes(Path::new(name))) } else { Ok(()) }
}

/// Whether the first two bytes are a character and a zero, which no text that [`decode`] reads begins with.
pub fn starts_with_wide_character(bytes: &[u8]) -> bool {
    matches!(bytes, [0, b'\t'..=b'~', ..] | [b'\t'..=b'~', 0, ..])
}

fn zero_bytes(path: &Path) -> Fault {
    Fault::at(path, "it holds zero bytes, as UTF-16 without a byte order mark does").help("save it as UTF-8")
}

/// The bytes without the byte order mark of UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

/// A source file without a BOM, UTF-16, CRLF or CR line ends, and with a final newline.
///
/// A legacy encoding keeps its bytes, and binary data stays as it is.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text: Cow<[u8]> = match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => decode(bytes).into_owned().into_bytes().into(),
        _ => without_bom(bytes).into(),
    };
    if memchr::memchr(0, &text).is_some() {
        return bytes.into();
    }
    if memchr::memchr(b'\r', &text).is_some() {
        text = with_line_feeds(&text).into();
    }
    if text.last().is_some_and(|&last| last != b'\n') {
        text.to_mut().push(b'\n');
    }
    text
}

/// So many bytes beyond an excerpt's limit show that the file goes on.
pub const EXCERPT_MARGIN: usize = 8;

/// At most `limit` bytes of a source's start, as the reports quote it. `None` for binary data.
pub fn source_excerpt(content: &[u8], limit: usize) -> Option<String> {
    let start = clean(&content[..content.len().min(limit + EXCERPT_MARGIN)]);
    if limit == 0 || start.contains(&0) { None } else { Some(text::excerpt(decode(&start).as_bytes(), limit)) }
}

/// Ends every line with LF alone. A lone CR ends a line only in a file that has no LF at all.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    if memchr::memchr(b'\n', text).is_none() {
        return text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    }
    let mut clean = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let mut body = line.strip_suffix(b"\n").unwrap_or(line);
        while let Some(shorter) = body.strip_suffix(b"\r") {
            body = shorter;
        }
        clean.extend_from_slice(body);
        clean.push(b'\n');
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_text_cleans_to_the_same_bytes_or_is_refused() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let word = |random: &mut fastrand::Rng| (0..random.usize(1..9)).map(|_| random.alphanumeric()).collect();
            let lines: Vec<String> = (0..random.usize(1..5)).map(|_| word(&mut random)).collect();
            let end = random.choice(["\n", "\r\n", "\r"]).unwrap();
            let saved =
                ["", "\u{feff}"][random.usize(..2)].to_owned() + &lines.join(end) + ["", end][random.usize(..2)];
            let bytes: Vec<u8> = match random.u8(..3) {
                0 => saved.clone().into_bytes(),
                1 => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            let is_readable = saved.starts_with('\u{feff}') || bytes == saved.as_bytes();
            assert_eq!(check_source("a.c", &bytes).is_ok(), is_readable, "{saved:?}");
            if is_readable {
                assert_eq!(*clean(&bytes), *(lines.join("\n") + "\n").as_bytes(), "{saved:?}");
            }
        }
    }

    #[test]
    fn binary_data_and_empty_files_are_left_alone() {
        assert_eq!(*clean(b"\x01\0\r\n\x02"), *b"\x01\0\r\n\x02");
        assert_eq!(*clean(b""), *b"");
    }
}
