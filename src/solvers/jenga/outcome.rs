//! How a game ends, and the many ways in which a program may spell that in Hungarian.

use std::fmt;

use encoding_rs::ISO_8859_2;
use oem_cp::code_table::ENCODING_TABLE_CP852;
use unicode_normalization::UnicodeNormalization;

use crate::solvers::input::plain_integer;
use crate::solvers::tokens;

/// Longer than any spelling of any word, so that a huge output is never copied.
const MAX_WORD_BYTES: usize = 32;
const WORDS_IN_CAUSE: usize = 3;

/// Turns text into the bytes of one encoding.
type Encoder = fn(&str) -> Vec<u8>;

/// How a game ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Stands,
    Falls { step: u32, cause: Cause },
}

/// The half of a move that brings the tower down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Taking,
    Putting,
}

impl Outcome {
    /// Reads an answer or an output.
    ///
    /// Forgives line breaks, a dot after the number, letter case, missing accents and the usual Hungarian encodings.
    pub fn read(text: &[u8]) -> Option<Self> {
        let after_bom = text.strip_prefix("\u{FEFF}".as_bytes());
        let mut tokens = tokens::split(after_bom.unwrap_or(text));
        let number = tokens.next()?;
        let step = plain_integer(number.strip_suffix(b".").unwrap_or(number))?;
        let words: Vec<_> = tokens.take(WORDS_IN_CAUSE + 1).collect();
        if step == 0 {
            return words.is_empty().then_some(Self::Stands);
        }
        if words.iter().any(|word| word.len() > MAX_WORD_BYTES) {
            return None;
        }
        let phrase = words.join(&b' ');
        let may_be_legacy = after_bom.is_none();
        let cause =
            [Cause::Taking, Cause::Putting].into_iter().find(|cause| cause.is_spelled(&phrase, may_be_legacy))?;
        Some(Self::Falls { step, cause })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stands => f.write_str("0"),
            Self::Falls { step, cause } => write!(f, "{step} {}", cause.phrase()),
        }
    }
}

impl Cause {
    fn phrase(self) -> &'static str {
        match self {
            Self::Taking => "az eltávolítás miatt",
            Self::Putting => "az elhelyezés miatt",
        }
    }

    /// Whether `found` is the phrase in UTF-8, or in one of the legacy encodings if it `may_be_legacy`.
    fn is_spelled(self, found: &[u8], may_be_legacy: bool) -> bool {
        let composed: String = String::from_utf8_lossy(found).nfc().collect();
        if self.is_encoded_as(composed.as_bytes(), utf_8) {
            return true;
        }
        may_be_legacy && (self.is_encoded_as(found, iso_8859_2) || self.is_encoded_as(found, cp852))
    }

    /// Whether `found` is the encoded phrase, in any letter case. An accent may be missing, but not added or changed.
    fn is_encoded_as(self, found: &[u8], encode: Encoder) -> bool {
        let mut rest = found;
        for letter in self.phrase().chars() {
            match spellings(letter).iter().find_map(|spelling| rest.strip_prefix(&*encode(spelling))) {
                Some(after) => rest = after,
                None => return false,
            }
        }
        rest.is_empty()
    }
}

/// A letter with and without its accent, in both cases.
fn spellings(letter: char) -> [String; 4] {
    let plain = letter.nfd().next().unwrap_or(letter);
    [letter.to_string(), plain.to_string(), letter.to_uppercase().to_string(), plain.to_uppercase().to_string()]
}

fn utf_8(text: &str) -> Vec<u8> {
    text.as_bytes().to_vec()
}

/// Encodes as ISO 8859-2. Windows-1250 has the causes' letters at the same bytes.
fn iso_8859_2(text: &str) -> Vec<u8> {
    ISO_8859_2.encode(text).0.into_owned()
}

fn cp852(text: &str) -> Vec<u8> {
    oem_cp::encode_string_lossy(text, &ENCODING_TABLE_CP852)
}
