//! Finds the first place where a value differs from the answer, and puts it into words.

use super::tree::{Content, Value, order};
use crate::compare::number::is_close;
use crate::model::{Tolerance, text};
use std::fmt;

/// The most bytes quoted of a value.
const QUOTE_LENGTH: usize = 80;

/// The innermost parts of two values that differ.
pub struct Difference<'a> {
    /// The subscripts that lead to them, such as `[2]['name']`. Empty for the values themselves.
    pub path: String,
    pub expected: &'a Value<'a>,
    pub found: &'a Value<'a>,
    pub how: How<'a>,
}

pub enum How<'a> {
    /// They are of different kinds, such as a list and a tuple.
    Kind,
    Content,
    /// They have these numbers of items: the expected one, and the one found.
    Length(usize, usize),
    /// They are sequences of the same items.
    Order,
    /// The found one lacks this member or key.
    Lacks(&'a Value<'a>),
    HasExtra(&'a Value<'a>),
}

/// `None` if the values are equal. The tolerance applies to two numbers unless both are integers.
pub fn difference<'a>(
    expected: &'a Value<'a>,
    found: &'a Value<'a>,
    tolerance: Option<&Tolerance>,
) -> Option<Difference<'a>> {
    use Content::*;
    let here = |how| Some(Difference { path: std::string::String::new(), expected, found, how });
    match (&expected.content, &found.content) {
        (a, b) if a.kind() != b.kind() => here(How::Kind),
        (List(a), List(b)) | (Tuple(a), Tuple(b)) if a.len() != b.len() => here(How::Length(a.len(), b.len())),
        (List(a), List(b)) | (Tuple(a), Tuple(b)) => {
            let (at, inner) = first_in_pairs(a.iter().zip(b), tolerance)?;
            let is_reordered = inner.path.is_empty() && has_same_items(a, b);
            if is_reordered { here(How::Order) } else { Some(inner.below(&at.to_string())) }
        }
        (Set(a), Set(b)) => here(unmatched(a.iter().collect(), b.iter().collect(), tolerance)?),
        (Dictionary(a), Dictionary(b)) => {
            if let Some(how) = unmatched(keys(a), keys(b), tolerance) {
                return here(how);
            }
            let (at, inner) = first_in_pairs(a.iter().zip(b).map(|(a, b)| (&a.1, &b.1)), tolerance)?;
            Some(inner.below(&quoted(&a[at].0)))
        }
        _ if order(expected, found).is_eq() => None,
        (a, b) if tolerance.is_some_and(|tolerance| is_within(tolerance, a, b)) => None,
        _ => here(How::Content),
    }
}

fn first_in_pairs<'a>(
    pairs: impl Iterator<Item = (&'a Value<'a>, &'a Value<'a>)>,
    tolerance: Option<&Tolerance>,
) -> Option<(usize, Difference<'a>)> {
    for (at, (expected, found)) in pairs.enumerate() {
        if let Some(inner) = difference(expected, found, tolerance) {
            return Some((at, inner));
        }
    }
    None
}

/// The first member that only one of two sorted sets has.
fn unmatched<'a>(
    expected: Vec<&'a Value<'a>>,
    found: Vec<&'a Value<'a>>,
    tolerance: Option<&Tolerance>,
) -> Option<How<'a>> {
    let pairs = expected.iter().copied().zip(found.iter().copied());
    let at = first_in_pairs(pairs, tolerance).map_or(expected.len().min(found.len()), |(at, _)| at);
    match (expected.get(at), found.get(at)) {
        (Some(expected), Some(found)) if order(found, expected).is_lt() => Some(How::HasExtra(found)),
        (Some(expected), _) => Some(How::Lacks(expected)),
        (None, found) => Some(How::HasExtra(found?)),
    }
}

fn keys<'a>(entries: &'a [(Value<'a>, Value<'a>)]) -> Vec<&'a Value<'a>> {
    entries.iter().map(|(key, _)| key).collect()
}

fn has_same_items(a: &[Value], b: &[Value]) -> bool {
    sorted(a).into_iter().zip(sorted(b)).all(|(a, b)| order(a, b).is_eq())
}

fn sorted<'a>(items: &'a [Value<'a>]) -> Vec<&'a Value<'a>> {
    let mut sorted: Vec<_> = items.iter().collect();
    sorted.sort_by(|a, b| order(a, b));
    sorted
}

fn is_within(tolerance: &Tolerance, expected: &Content, found: &Content) -> bool {
    if matches!((expected, found), (Content::Integer(_), Content::Integer(_))) {
        return false;
    }
    let (Some(expected), Some(found)) = (decimal(expected), decimal(found)) else { return false };
    is_close(&Tolerance { covers_integers: true, ..*tolerance }, expected.as_bytes(), found.as_bytes())
}

fn decimal(number: &Content) -> Option<String> {
    match number {
        Content::Integer(integer) => Some(integer.to_string()),
        Content::Float(float) => Some(format!("{float:e}")),
        _ => None,
    }
}

/// A value as it was written, on one line and cut short.
fn quoted(value: &Value) -> String {
    let lines: Vec<&str> = value.text.lines().take(QUOTE_LENGTH).map(str::trim).collect();
    text::excerpt(lines.join(" ").as_bytes(), QUOTE_LENGTH)
}

impl Difference<'_> {
    fn below(self, subscript: &str) -> Self {
        Self { path: format!("[{subscript}]{}", self.path), ..self }
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}: ", text::excerpt(self.path.as_bytes(), QUOTE_LENGTH))?;
        }
        write!(f, "expected {}, found {}", quoted(self.expected), quoted(self.found))?;
        match self.how {
            How::Kind | How::Content => Ok(()),
            How::Length(expected, found) => {
                write!(f, ", which has {} instead of {expected}", text::count(found, "item"))
            }
            How::Order => write!(f, ", which is in another order"),
            How::Lacks(member) => write!(f, ", which lacks {}", quoted(member)),
            How::HasExtra(member) => write!(f, ", which should not have {}", quoted(member)),
        }
    }
}
