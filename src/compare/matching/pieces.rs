//! Cuts tokens into numbers, words and symbols, so that `Sum=42.` holds 42 while `142` and `42.5` do not.

use crate::compare::bytes::is_space;
use unicode_normalization::char::is_combining_mark;

const MINUS_SIGN: &[u8] = "\u{2212}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Word,
    /// A run of one other character.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a [u8],
    /// Its offset in the whole text.
    pub at: usize,
    pub kind: Kind,
    pub starts_token: bool,
}

/// The pieces of a text, in order.
#[derive(Clone)]
pub struct Pieces<'a> {
    text: &'a [u8],
    at: usize,
    /// Whether `1,5` is one number.
    joins_at_comma: bool,
}

impl<'a> Pieces<'a> {
    /// Keeps `42,5` and `42,000` whole, since neither is 42.
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, joins_at_comma: true }
    }

    /// Takes `1,2` for a list.
    pub fn parted_at_commas(text: &'a [u8]) -> Self {
        Self { text, at: 0, joins_at_comma: false }
    }

    fn is_digit(&self, at: usize) -> bool {
        self.text.get(at).is_some_and(u8::is_ascii_digit)
    }

    fn digits_end(&self, start: usize) -> usize {
        start + self.text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    /// Where the first digit is, if a number starts at `start`.
    fn first_digit(&self, start: usize) -> Option<usize> {
        let before = self.text[..start].last().copied().unwrap_or(b' ');
        let (sign, unsigned) = match &self.text[start..] {
            // The dash in `10-20` is no sign.
            [b'-', rest @ ..] if !before.is_ascii_digit() => (1, rest),
            rest => rest.strip_prefix(MINUS_SIGN).map_or((0, rest), |rest| (MINUS_SIGN.len(), rest)),
        };
        // The points in `No.5` and `wait...5` are no decimal points.
        let may_start_with_point = sign > 0 || !(before.is_ascii_alphanumeric() || before == b'.');
        match unsigned {
            [b'0'..=b'9', ..] => Some(start + sign),
            [b'.', b'0'..=b'9', ..] if may_start_with_point => Some(start + sign + 1),
            _ => None,
        }
    }

    fn number_end(&self, first_digit: usize) -> usize {
        let mut end = self.digits_end(first_digit);
        while self.is_digit(end + 1) && (self.text[end] == b'.' || (self.text[end] == b',' && self.joins_at_comma)) {
            end = self.digits_end(end + 1);
        }
        match self.text[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] => self.digits_end(end + 1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => self.digits_end(end + 2),
            _ => end,
        }
    }

    /// Hyphens and apostrophes between letters are part of a word, since `non-prime` is not `prime`.
    fn word_end(&self, start: usize) -> usize {
        let mut end = start;
        loop {
            let joiner = usize::from(matches!(self.text.get(end), Some(b'-' | b'\'')));
            match first_character(&self.text[end + joiner..]) {
                Some(Character { length, is_letter: true }) => end += joiner + length,
                _ => return end,
            }
        }
    }

    fn symbol_end(&self, start: usize, length: usize) -> usize {
        let symbol = &self.text[start..start + length];
        let mut end = start + length;
        while self.text[end..].starts_with(symbol) && self.first_digit(end).is_none() {
            end += length;
        }
        end
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let start = self.at + self.text[self.at..].iter().position(|&byte| !is_space(byte))?;
        let character = first_character(&self.text[start..])?;
        let (kind, end) = match self.first_digit(start) {
            Some(digit) => (Kind::Number, self.number_end(digit)),
            None if character.is_letter => (Kind::Word, self.word_end(start)),
            None => (Kind::Symbol, self.symbol_end(start, character.length)),
        };
        let starts_token = start == 0 || start > self.at;
        self.at = end;
        Some(Piece { text: &self.text[start..end], at: start, kind, starts_token })
    }
}

/// How many words a text has for `max_extra_words`. Each number is one, and so is a symbol that starts a token.
pub fn count_words(text: &[u8]) -> usize {
    Pieces::new(text).filter(|piece| piece.kind != Kind::Symbol || piece.starts_token).count()
}

struct Character {
    length: usize,
    is_letter: bool,
}

/// A byte that is not UTF-8 is most likely a letter in another encoding.
fn first_character(text: &[u8]) -> Option<Character> {
    let first = *text.first()?;
    if first.is_ascii() {
        return Some(Character { length: 1, is_letter: first.is_ascii_alphabetic() || first == b'_' });
    }
    let chunk = text[..text.len().min(4)].utf8_chunks().next()?;
    Some(match chunk.valid().chars().next() {
        Some(c) => Character { length: c.len_utf8(), is_letter: c.is_alphabetic() || is_combining_mark(c) },
        None => Character { length: 1, is_letter: true },
    })
}
