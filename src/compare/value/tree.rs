//! A value, and the order that puts sets and dictionaries into one form.

use crate::model::CallLanguage;
use num_bigint::BigInt;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub struct Value<'a> {
    /// How it was written, for messages.
    pub text: &'a str,
    pub content: Content<'a>,
}

#[derive(Clone, Debug)]
pub enum Content<'a> {
    Null,
    Undefined,
    Boolean(bool),
    Integer(BigInt),
    Float(f64),
    /// UTF-16, since strings of both languages can hold half a surrogate pair.
    String(Vec<u16>),
    Bytes(Vec<u16>),
    List(Vec<Value<'a>>),
    Tuple(Vec<Value<'a>>),
    /// Sorted.
    Set(Vec<Value<'a>>),
    /// Sorted by key.
    Dictionary(Vec<(Value<'a>, Value<'a>)>),
}

/// Which distinctions are dropped while a value is read.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Python has no `undefined`, and its booleans are integers. JavaScript has no tuples, and its keys are strings.
    pub language: CallLanguage,
    pub ignores_case: bool,
}

impl Value<'_> {
    /// What it is to a person, for whom Python's booleans are no numbers.
    pub fn kind_in_words(&self) -> &'static str {
        let is_boolean = ["true", "false"].iter().any(|word| self.text.eq_ignore_ascii_case(word));
        if is_boolean { "a boolean" } else { self.content.kind() }
    }
}

impl<'a> Content<'a> {
    /// What it is, with its article.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "no value",
            Self::Undefined => "undefined",
            Self::Boolean(_) => "a boolean",
            Self::Integer(_) | Self::Float(_) => "a number",
            Self::String(_) => "a string",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "a list",
            Self::Tuple(_) => "a tuple",
            Self::Set(_) => "a set",
            Self::Dictionary(_) => "a dictionary",
        }
    }

    pub(super) fn set(mut members: Vec<Value<'a>>) -> Self {
        members.sort_by(order);
        members.dedup_by(|a, b| is_same_key(a, b));
        Self::Set(members)
    }

    /// Of entries with one key, the last counts.
    pub(super) fn dictionary(mut entries: Vec<(Value<'a>, Value<'a>)>) -> Self {
        entries.reverse();
        entries.sort_by(|a, b| order(&a.0, &b.0));
        entries.dedup_by(|a, b| is_same_key(&a.0, &b.0));
        Self::Dictionary(entries)
    }
}

/// JavaScript tells arrays and objects apart by their identity, so a set can hold two that look alike.
fn is_same_key(a: &Value, b: &Value) -> bool {
    !matches!(a.content, Content::List(_) | Content::Dictionary(_)) && order(a, b).is_eq()
}

/// A total order, in which exactly the same values are equal. NaN equals itself.
pub(super) fn order(a: &Value, b: &Value) -> Ordering {
    use Content::*;
    match (&a.content, &b.content) {
        (Boolean(a), Boolean(b)) => a.cmp(b),
        (Integer(a), Integer(b)) => a.cmp(b),
        (Float(a), Float(b)) => a.partial_cmp(b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan())),
        (Integer(a), Float(b)) => order_with_float(a, *b),
        (Float(a), Integer(b)) => order_with_float(b, *a).reverse(),
        (String(a), String(b)) | (Bytes(a), Bytes(b)) => a.cmp(b),
        (List(a), List(b)) | (Tuple(a), Tuple(b)) | (Set(a), Set(b)) => order_of_items(a, b, order),
        (Dictionary(a), Dictionary(b)) => {
            order_of_items(a, b, |a, b| order(&a.0, &b.0).then_with(|| order(&a.1, &b.1)))
        }
        (a, b) => a.kind().cmp(b.kind()),
    }
}

fn order_of_items<T>(a: &[T], b: &[T], order: impl Fn(&T, &T) -> Ordering) -> Ordering {
    let first_unequal = a.iter().zip(b).map(|(a, b)| order(a, b)).find(|ordering| ordering.is_ne());
    first_unequal.unwrap_or(a.len().cmp(&b.len()))
}

/// Exact, however large the integer is.
fn order_with_float(integer: &BigInt, float: f64) -> Ordering {
    let Ok(floor) = format!("{:.0}", float.floor()).parse::<BigInt>() else {
        return if float == f64::NEG_INFINITY { Ordering::Greater } else { Ordering::Less };
    };
    integer.cmp(&floor).then(if float.fract() == 0.0 { Ordering::Equal } else { Ordering::Less })
}
