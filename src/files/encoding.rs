//! Text as editors and spreadsheets really save it.

use crate::model::{Context, Fault, Result, units};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::{borrow::Cow, fs::File, io::Read, path::Path};

/// Settings and sheets are read whole, so a wrong path must not bring in gigabytes.
const LARGEST_DOCUMENT: u64 = 64 * units::MIB;

/// Reads a file of settings or a sheet, in whatever encoding it has.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(LARGEST_DOCUMENT + 1).read_to_end(&mut bytes)).cannot("read", path)?;
    if bytes.len() as u64 > LARGEST_DOCUMENT {
        return Err(
            Fault::at(path, format!("it is larger than {}", units::Size(LARGEST_DOCUMENT))).help("check the path")
        );
    }
    Ok(decode(&bytes).into_owned())
}

/// UTF-8 or UTF-16 where the bytes say so, and otherwise the likeliest legacy encoding.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(encoding) = utf16(bytes) {
        return encoding.decode(bytes).0;
    }
    let bytes = without_bom(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny).decode_without_bom_handling(bytes).0
}

/// Without the byte order mark of UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

/// A source file without a BOM, UTF-16, CRLF or CR line ends, and with a final newline. Binary data stays as it is.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text: Cow<[u8]> = match utf16(bytes) {
        Some(encoding) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => without_bom(bytes).into(),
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

/// A lone CR ends a line only in a file that has no LF at all.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    if memchr::memchr(b'\n', text).is_none() {
        return text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
    }
    let mut clean = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let body = line.strip_suffix(b"\n").unwrap_or(line);
        clean.extend_from_slice(&body[..body.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1)]);
        clean.push(b'\n');
    }
    clean
}

/// Knows UTF-16 by its BOM, or by ASCII text that alternates with zeros.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let alternates = |letter: usize| {
        let pairs = bytes.chunks_exact(2).take(512);
        pairs.clone().filter(|pair| is_text(pair[letter]) && pair[1 - letter] == 0).count() * 4 > pairs.len() * 3
    };
    match bytes {
        _ if !bytes.len().is_multiple_of(2) => None,
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if alternates(0) => Some(UTF_16LE),
        _ if alternates(1) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_text_cleans_to_the_same_bytes() {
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
            assert_eq!(*clean(&bytes), *(lines.join("\n") + "\n").as_bytes(), "{saved:?}");
        }
    }

    #[test]
    fn binary_data_and_empty_files_are_left_alone() {
        assert_eq!(*clean(b"\x01\0\r\n\x02"), *b"\x01\0\r\n\x02");
        assert_eq!(*clean(b""), *b"");
    }
}
