//! An input as its values, and the text between them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Numbers and words on lines.
    Plain,
    /// A call such as `search(42, [1, 5])`, in which names are no values.
    Call,
}

impl Notation {
    /// What inputs of one shape have in common: for a call, the function's name.
    pub(super) fn form_of(self, input: &str) -> &str {
        match self {
            Self::Plain => "",
            Self::Call => input.split('(').next().unwrap_or_default().trim(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces {
    pub notation: Notation,
    /// Numbers, words, and the rows of a grid.
    pub values: Vec<String>,
    /// What stands before each value, and at last what follows them all.
    pub gaps: Vec<String>,
}

impl Pieces {
    pub fn of(input: &str, notation: Notation) -> Self {
        let mut pieces = Self { notation, values: Vec::new(), gaps: Vec::new() };
        let (mut at, mut gap_start) = (0, 0);
        let mut open_quote = None;
        while let Some(next) = input[at..].chars().next() {
            let (previous, rest) = (input[..at].chars().next_back(), &input[at..]);
            let length = match notation {
                Notation::Plain => grid_row(previous, rest).or(number(previous, rest)).or(word(rest)),
                Notation::Call if open_quote.is_some() => number(previous, rest).or(word(rest)),
                Notation::Call if previous.is_some_and(|c| c.is_alphanumeric() || c == '_') => None,
                Notation::Call => number(previous, rest),
            };
            if let Some(length) = length {
                pieces.gaps.push(input[gap_start..at].to_owned());
                pieces.values.push(rest[..length].to_owned());
                at += length;
                gap_start = at;
                continue;
            }
            at += next.len_utf8();
            match next {
                // The letter of an escape is no word.
                '\\' if notation == Notation::Call => at += input[at..].chars().next().map_or(0, char::len_utf8),
                '"' | '\'' if open_quote.is_none() => open_quote = Some(next),
                _ if open_quote == Some(next) => open_quote = None,
                _ => {}
            }
        }
        pieces.gaps.push(input[gap_start..].to_owned());
        pieces
    }

    /// The places of the values of each line that has any.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let count = self.values.len();
        let starts: Vec<usize> = (0..count).filter(|&at| at == 0 || self.gaps[at].contains('\n')).collect();
        let ends = starts.iter().skip(1).chain([&count]);
        starts.iter().zip(ends).map(|(&start, &end)| start..end).collect()
    }

    pub fn text(&self) -> String {
        let mut text = self.gaps[0].clone();
        for (value, gap) in self.values.iter().zip(&self.gaps[1..]) {
            text.extend([value.as_str(), gap]);
        }
        text
    }
}

/// `None` for a word, even one such as `inf`.
pub fn as_number(value: &str) -> Option<f64> {
    if value.ends_with(|c: char| c.is_ascii_digit()) { value.parse().ok() } else { None }
}

pub fn decimals(number: &str) -> usize {
    number.split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// The length of the number that `rest` starts with. After a value, `-` is no sign.
fn number(previous: Option<char>, rest: &str) -> Option<usize> {
    let digits_from = |start: usize| rest[start..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(rest.starts_with('-') && !previous.is_some_and(|c| c.is_alphanumeric() || c == ')'));
    let whole = sign + digits_from(sign);
    if whole == sign {
        return None;
    }
    let fraction = if rest[whole..].starts_with('.') { digits_from(whole + 1) } else { 0 };
    Some(if fraction > 0 { whole + 1 + fraction } else { whole })
}

fn word(rest: &str) -> Option<usize> {
    let length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
    (length > 0).then_some(length)
}

/// The length of a token such as `#..S#` that `rest` starts with.
fn grid_row(previous: Option<char>, rest: &str) -> Option<usize> {
    const CELLS: [char; 4] = ['#', '.', '*', '@'];
    if previous.is_some_and(|c| !c.is_whitespace()) {
        return None;
    }
    let token = rest.split(char::is_whitespace).next()?;
    let is_row = token.matches(CELLS).count() >= 2 && token.chars().all(|c| c.is_alphabetic() || CELLS.contains(&c));
    is_row.then_some(token.len())
}
