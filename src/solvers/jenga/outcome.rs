//! How a game ends, and the many ways in which a program may spell that in Hungarian.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::solvers::input::plain_integer;
use crate::solvers::tokens;

/// Longer than any spelling of any word, so that a huge output is never copied.
const MAX_WORD_BYTES: usize = 32;
const WORDS_IN_CAUSE: usize = 3;

/// The only letters beyond ASCII that the causes have.
const ACCENTED: [char; 6] = ['á', 'é', 'í', 'Á', 'É', 'Í'];
/// Windows-1250 has these letters at the same bytes.
const ISO_8859_2: [u8; 6] = [0xE1, 0xE9, 0xED, 0xC1, 0xC9, 0xCD];
const CP852: [u8; 6] = [0xA0, 0x82, 0xA1, 0xB5, 0x90, 0xD6];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Stands,
    Falls { step: u32, cause: Cause },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Taking,
    Putting,
}

impl Outcome {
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
        let decoded = match str::from_utf8(&phrase) {
            Ok(utf8) => utf8.nfc().collect(),
            Err(_) if after_bom.is_some() => return None,
            Err(_) => decode(&phrase, ISO_8859_2).or_else(|| decode(&phrase, CP852))?,
        };
        let cause = [Cause::Taking, Cause::Putting].into_iter().find(|cause| cause.is_spelled(&decoded))?;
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

    /// An accent may be missing, but not added or changed.
    fn is_spelled(self, text: &str) -> bool {
        let (proper, text) = (self.phrase(), text.to_lowercase());
        let stands_for = |(found, letter): (char, char)| found == letter || letter.nfd().next() == Some(found);
        text.chars().count() == proper.chars().count() && text.chars().zip(proper.chars()).all(stands_for)
    }
}

/// `code_page` holds the bytes of [`ACCENTED`]. Any other byte beyond ASCII cannot be part of a cause.
fn decode(bytes: &[u8], code_page: [u8; 6]) -> Option<String> {
    let accented = |byte| code_page.iter().position(|&code| code == byte).map(|index| ACCENTED[index]);
    bytes.iter().map(|&byte| if byte.is_ascii() { Some(char::from(byte)) } else { accented(byte) }).collect()
}
