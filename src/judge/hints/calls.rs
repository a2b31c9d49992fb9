//! Why a call of a program's function failed.

use super::Hint;
use crate::compare::value::{self, Content, Difference, How, Reading, Value};
use crate::model::{CallLanguage, HintKind, text};

/// From this likeness on, a name is taken for a misspelling of another.
const ALIKE: f64 = 0.8;

pub fn for_difference(difference: &Difference) -> Option<Hint> {
    let (expected, found) = (&difference.expected.content, &difference.found.content);
    let is_whole = difference.path.is_empty();
    let hint = match (&difference.how, found) {
        (How::Kind, Content::Null | Content::Undefined) if is_whole => {
            "the function returned nothing; see that each way through it ends in `return`".to_owned()
        }
        (How::Kind, _) => {
            let verb = if is_whole { "returned" } else { "returned a value that holds" };
            let [found, expected] = [difference.found, difference.expected].map(Value::kind_in_words);
            format!("the function {verb} {found} where {expected} is expected")
        }
        (How::Order, _) => "the function returned the right items in the wrong order".to_owned(),
        (How::Content, _) if is_rounding_error(expected, found) => {
            return Some(Hint::new(HintKind::Rounding, "a number differs only by a rounding error"));
        }
        _ => return None,
    };
    Some(Hint::new(HintKind::WrongResult, hint))
}

fn is_rounding_error(expected: &Content, found: &Content) -> bool {
    let (Content::Float(expected), Content::Float(found)) = (expected, found) else { return false };
    (expected - found).abs() < 1e-9 * expected.abs()
}

/// The hint that a function which returned nothing has printed the answer. `printed` is the end of standard output.
pub fn for_printed_result(language: CallLanguage, returned: &str, printed: &str, answer: &str) -> Option<Hint> {
    let reading = Reading { language, ignores_case: false };
    if !matches!(value::parse(returned, reading).ok()?.content, Content::Null | Content::Undefined) {
        return None;
    }
    let (expected, printed) = (value::parse(answer, reading).ok()?, printed.trim_end());
    let is_answer = match &expected.content {
        Content::String(units) => !printed.is_empty() && printed.ends_with(String::from_utf16_lossy(units).trim_end()),
        _ => {
            let last_line = value::parse(printed.lines().last()?, reading).ok()?;
            value::difference(&expected, &last_line, None).is_none()
        }
    };
    is_answer.then(|| Hint::new(HintKind::WrongResult, "the function prints its result; it has to return it"))
}

/// `called` are the names that the problem's inputs call, and `defined` those in the program's source.
///
/// A program can report any name, even one that spells out a secret input. So only names from those lists are told.
pub fn for_absent_name(name: &str, called: &[String], defined: &[String]) -> Hint {
    if !called.iter().any(|known| known == name) {
        return Hint::new(HintKind::AbsentFunction, "the program does not define a name that the input uses")
            .quoting(text::visible(name));
    }
    if defined.iter().any(|own| own == name) {
        return Hint::new(
            HintKind::AbsentFunction,
            format!(
                "`{name}` is in the source, but not defined once the file is loaded; put it at the top level, and not \
             inside a class, a function or the main block"
            ),
        );
    }
    let uncalled = defined.iter().filter(|own| !called.contains(own)).map(String::as_str);
    match most_alike(name, uncalled) {
        Some(own) => Hint::new(
            HintKind::AbsentFunction,
            format!("the tests call `{name}`, but the program defines `{own}`; rename it"),
        ),
        None => {
            Hint::new(HintKind::AbsentFunction, format!("the tests call `{name}`, which the program does not define"))
        }
    }
}

fn most_alike<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = text::simplified(name);
    let likeness = |other: &str| strsim::jaro_winkler(&name, &text::simplified(other));
    let alike = others.filter(|other| likeness(other) >= ALIKE || text::simplified(other).contains(&name));
    alike.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

pub fn for_load_error() -> Hint {
    Hint::new(
        HintKind::TopLevelCode,
        "code at the top level of the file failed while it was loaded, before the function was called",
    )
}

pub fn for_endless_loading() -> Hint {
    Hint::new(
        HintKind::TopLevelCode,
        "the function was never called, since the code at the top level of the file did not end",
    )
}

pub fn for_reading_input(stderr: &str) -> Option<Hint> {
    let has_read = stderr.lines().last().is_some_and(|line| line.starts_with("EOFError"));
    has_read
        .then(|| Hint::new(HintKind::EndOfInput, "the function reads input, but all that it gets is in its arguments"))
}
