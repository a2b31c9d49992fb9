//! Reads one value. The notation is the union of Python's literals, JSON and JavaScript's literals.
//!
//! No one grammar has all three, and what a program reports is hostile, so this is a parser of its own.

use super::string;
use super::tree::{Content, Reading, Value};
use crate::compare::number::parse_number;
use crate::model::{CallLanguage, text};
use num_bigint::BigInt;

/// The drivers report no value with more levels.
const DEEPEST_VALUE: usize = 500;

/// Why a text is no value. Lines and columns count from 1.
#[derive(Debug, PartialEq)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

type Parsed<T> = Result<T, SyntaxError>;

pub fn parse(text: &str, reading: Reading) -> Parsed<Value<'_>> {
    let mut parser = Parser { text, at: 0, depth: 0, reading };
    let first = parser.value()?;
    // Python needs no parentheses around a tuple.
    let value = if parser.take(",") {
        let mut items = vec![first];
        items.extend(parser.items("", Parser::value)?);
        Value { text: text.trim(), content: parser.tuple(items) }
    } else {
        first
    };
    parser.expect("")?;
    Ok(value)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    reading: Reading,
}

impl<'a> Parser<'a> {
    fn value(&mut self) -> Parsed<Value<'a>> {
        self.skip_blanks();
        if self.depth > DEEPEST_VALUE {
            return Err(self.error(format!("this is nested over {DEEPEST_VALUE} deep")));
        }
        let start = self.at;
        self.depth += 1;
        let content = match self.rest().chars().next() {
            Some('[') => self.list(),
            Some('(') => self.in_parentheses(),
            Some('{') => self.in_braces(),
            Some('\'' | '"' | '`') => self.string(""),
            Some('0'..='9' | '.' | '-' | '+') => self.number(),
            _ => self.named(),
        }?;
        self.depth -= 1;
        Ok(Value { text: self.text[start..self.at].trim_end(), content })
    }

    fn list(&mut self) -> Parsed<Content<'a>> {
        self.expect("[")?;
        self.items("]", Self::value).map(Content::List)
    }

    fn in_parentheses(&mut self) -> Parsed<Content<'a>> {
        self.expect("(")?;
        if self.take(")") {
            return Ok(self.tuple(Vec::new()));
        }
        let first = self.value()?;
        if self.take(")") {
            return Ok(first.content);
        }
        let items = self.items_after(first, ")", Self::value)?;
        Ok(self.tuple(items))
    }

    fn in_braces(&mut self) -> Parsed<Content<'a>> {
        self.expect("{")?;
        if self.take("}") {
            return Ok(Content::Dictionary(Vec::new()));
        }
        let first = self.key()?;
        if !self.take(":") {
            return self.items_after(first, "}", Self::value).map(Content::set);
        }
        let first = (first, self.value()?);
        let entries = self.items_after(first, "}", Self::entry)?;
        Ok(self.dictionary(entries))
    }

    fn entry(&mut self) -> Parsed<(Value<'a>, Value<'a>)> {
        let key = self.key()?;
        self.expect(":")?;
        Ok((key, self.value()?))
    }

    /// A value, or a word before a colon, which JavaScript takes for a string.
    fn key(&mut self) -> Parsed<Value<'a>> {
        self.skip_blanks();
        let start = self.at;
        let word = self.word();
        let is_name = word.starts_with(|c: char| !c.is_ascii_digit()) && self.constant(word).is_none();
        if is_name && self.rest().trim_start().starts_with(':') {
            return Ok(Value { text: word, content: self.string_of(word.encode_utf16().collect()) });
        }
        self.at = start;
        self.value()
    }

    /// `[key, value]`, as a Map's constructor takes it. Its brackets are no level of the value.
    fn pair(&mut self) -> Parsed<(Value<'a>, Value<'a>)> {
        let end = if self.take("(") { ")" } else { self.expect("[").map(|()| "]")? };
        let key = self.value()?;
        self.expect(",")?;
        let value = self.value()?;
        self.expect(end)?;
        Ok((key, value))
    }

    /// Items with commas between them, up to and with `end`.
    fn items<T>(&mut self, end: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.take(end) {
            return Ok(Vec::new());
        }
        let first = item(self)?;
        self.items_after(first, end, item)
    }

    fn items_after<T>(&mut self, first: T, end: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![first];
        while self.take(",") {
            if self.take(end) {
                return Ok(items);
            }
            items.push(item(self)?);
        }
        self.expect(end)?;
        Ok(items)
    }

    fn string(&mut self, prefix: &str) -> Parsed<Content<'a>> {
        let (units, length) = string::read(self.rest(), prefix.contains('r')).map_err(|why| self.error(why))?;
        self.at += length;
        Ok(if prefix.contains('b') { Content::Bytes(units) } else { self.string_of(units) })
    }

    fn number(&mut self) -> Parsed<Content<'a>> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "._+-".contains(c);
        let word = self.rest().split(|c| !is_part(c)).next().unwrap_or_default();
        if word == "-float" {
            self.at += word.len();
            return self.float_call().map(|float| Content::Float(-float));
        }
        let number = number_of(word).ok_or_else(|| self.error(format!("{} is not a number", shown(word))))?;
        self.at += word.len();
        Ok(number)
    }

    /// A constant, a string with a prefix, or a call of a constructor.
    fn named(&mut self) -> Parsed<Content<'a>> {
        let start = self.at;
        let mut word = self.word();
        if word == "new" {
            self.skip_blanks();
            word = self.word();
        }
        match word {
            "b" | "r" | "u" | "br" | "rb" if self.rest().starts_with(['\'', '"']) => self.string(word),
            "float" => self.float_call().map(Content::Float),
            "set" | "frozenset" | "Set" => self.set_call(),
            "dict" | "OrderedDict" | "Counter" | "Map" => self.dictionary_call(),
            _ => self.constant(word).ok_or_else(|| {
                self.at = start;
                self.unexpected("a value")
            }),
        }
    }

    fn constant(&self, word: &str) -> Option<Content<'a>> {
        Some(match word {
            "undefined" if self.reading.language == CallLanguage::JavaScript => Content::Undefined,
            "None" | "null" | "undefined" => Content::Null,
            "True" | "true" => self.boolean(true),
            "False" | "false" => self.boolean(false),
            _ => Content::Float(special_float(word)?),
        })
    }

    fn boolean(&self, value: bool) -> Content<'a> {
        match self.reading.language {
            CallLanguage::Python => Content::Integer(u8::from(value).into()),
            CallLanguage::JavaScript => Content::Boolean(value),
        }
    }

    /// The rest of `float("inf")`.
    fn float_call(&mut self) -> Parsed<f64> {
        self.expect("(")?;
        let argument = self.value()?;
        let float = argument.text.trim_matches(['\'', '"']).parse().map_err(|_| self.error("this is not a float"))?;
        self.expect(")")?;
        Ok(float)
    }

    /// The rest of `set()`, `frozenset({1})` or `new Set([1])`.
    fn set_call(&mut self) -> Parsed<Content<'a>> {
        self.expect("(")?;
        if self.take(")") {
            return Ok(Content::Set(Vec::new()));
        }
        let end = if self.take("{") { "}" } else { self.expect("[").map(|()| "]")? };
        let members = self.items(end, Self::value)?;
        self.expect(")")?;
        Ok(Content::set(members))
    }

    /// The rest of `Counter({"a": 1})` or `new Map([["a", 1]])`.
    fn dictionary_call(&mut self) -> Parsed<Content<'a>> {
        self.expect("(")?;
        let entries = if self.take("{") {
            self.items("}", Self::entry)?
        } else if self.take("[") {
            self.items("]", Self::pair)?
        } else {
            Vec::new()
        };
        self.expect(")")?;
        Ok(self.dictionary(entries))
    }

    fn tuple(&self, items: Vec<Value<'a>>) -> Content<'a> {
        match self.reading.language {
            CallLanguage::Python => Content::Tuple(items),
            CallLanguage::JavaScript => Content::List(items),
        }
    }

    fn dictionary(&self, mut entries: Vec<(Value<'a>, Value<'a>)>) -> Content<'a> {
        if self.reading.language == CallLanguage::JavaScript {
            for (key, _) in &mut entries {
                let name = match &key.content {
                    Content::Integer(integer) => integer.to_string(),
                    Content::Float(float) if float.is_finite() => float.to_string(),
                    Content::Boolean(boolean) => boolean.to_string(),
                    Content::Float(_) | Content::Undefined => key.text.to_owned(),
                    Content::Null => "null".to_owned(),
                    _ => continue,
                };
                key.content = self.string_of(name.encode_utf16().collect());
            }
        }
        Content::dictionary(entries)
    }

    fn string_of(&self, mut units: Vec<u16>) -> Content<'a> {
        if self.reading.ignores_case {
            for unit in &mut units {
                *unit = u8::try_from(*unit).map_or(*unit, |byte| byte.to_ascii_lowercase().into());
            }
        }
        Content::String(units)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn word(&mut self) -> &'a str {
        let word = self.rest().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').next().unwrap_or_default();
        self.at += word.len();
        word
    }

    /// Passes `sign` if it comes next. The empty one is the end of the text.
    fn take(&mut self, sign: &str) -> bool {
        self.skip_blanks();
        let is_next = if sign.is_empty() { self.rest().is_empty() } else { self.rest().starts_with(sign) };
        if is_next {
            self.at += sign.len();
        }
        is_next
    }

    fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.take(sign) {
            return Ok(());
        }
        Err(self.unexpected(&if sign.is_empty() { "the end".to_owned() } else { format!("`{sign}`") }))
    }

    fn unexpected(&self, expected: &str) -> SyntaxError {
        let found = self.rest().split_whitespace().next().map_or("the end".to_owned(), shown);
        self.error(format!("expected {expected}, found {found}"))
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        // The end of a file is no line of its own.
        let before = if self.rest().is_empty() { self.text.trim_end() } else { &self.text[..self.at] };
        let line = before.rsplit('\n').next().unwrap_or_default();
        SyntaxError {
            line: before.matches('\n').count() + 1,
            column: line.chars().count() + 1,
            message: message.into(),
        }
    }
}

fn number_of(word: &str) -> Option<Content<'static>> {
    let word = word.replace('_', "");
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(&word);
    let is_negative = word.starts_with('-');
    if let Some(integer) = integer_of(unsigned.strip_suffix('n').unwrap_or(unsigned)) {
        return Some(Content::Integer(if is_negative { -integer } else { integer }));
    }
    let special = special_float(unsigned).map(|float| if is_negative { -float } else { float });
    special.or_else(|| parse_number(word.as_bytes())).map(Content::Float)
}

fn integer_of(word: &str) -> Option<BigInt> {
    let (radix, digits) = match word.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (10, word),
    };
    if digits.chars().all(|c| c.is_digit(radix)) { BigInt::parse_bytes(digits.as_bytes(), radix) } else { None }
}

fn special_float(word: &str) -> Option<f64> {
    match word {
        "inf" | "Infinity" => Some(f64::INFINITY),
        "nan" | "NaN" => Some(f64::NAN),
        _ => None,
    }
}

fn shown(word: &str) -> String {
    format!("`{}`", text::excerpt(word.as_bytes(), 30))
}
