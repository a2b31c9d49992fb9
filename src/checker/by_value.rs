//! Compares a reported value with the answer.

use super::judgement::{CheckRequest, Judgement};
use crate::compare::value::{self, Reading, Value};
use crate::files::buffer;
use crate::judge::hints;
use crate::model::{CallLanguage, Case, Fault, Finding, JuryProgram, Problem, Result, ValueRule};
use std::fs::File;

/// No value that equals the answer takes more than so many bytes for each of the answer's, and this many more.
/// A longer one is not read, which bounds the memory that a program can make us use.
const MOST_BYTES_PER_BYTE: usize = 32;
const MOST_EXTRA_BYTES: usize = 64 << 10;

/// `language` is that of the program which gave the output.
pub fn check(rule: ValueRule, language: CallLanguage, request: &CheckRequest, output: &File) -> Result<Judgement> {
    let reading = Reading { language, ignores_case: rule.ignore_case };
    let answer = buffer::bytes(request.answer)?;
    let expected = parse_answer(request.case, &answer, reading).map_err(|finding| Fault::from(&finding))?;
    if buffer::size(output)? > (MOST_BYTES_PER_BYTE * answer.len() + MOST_EXTRA_BYTES) as u64 {
        return Ok(Judgement::new(false, Some("the value is far larger than the answer".to_owned())));
    }
    let output = buffer::bytes(output)?;
    let output = String::from_utf8_lossy(&output);
    let found = match value::parse(&output, reading) {
        Ok(found) => found,
        Err(error) => return Ok(Judgement::new(false, Some(format!("this is not a value: {}", error.message)))),
    };
    Ok(match value::difference(&expected, &found, rule.tolerance.as_ref()) {
        None => Judgement::new(true, None),
        Some(difference) => Judgement {
            hints: Vec::from_iter(hints::calls::for_difference(&difference)),
            ..Judgement::new(false, Some(difference.to_string()))
        },
    })
}

/// The language by whose rules the jury's own values are compared with each other.
pub fn language_of_answers(problem: &Problem) -> CallLanguage {
    let mut programs = problem.authoring.accepted_solutions();
    if let Some(JuryProgram::Program(reference)) = &problem.authoring.reference {
        programs = vec![reference];
    }
    let extensions = programs.iter().filter_map(|program| Some(program.entry.rsplit_once('.')?.1));
    let mut languages = extensions.filter_map(CallLanguage::of_extension);
    languages.find(|&language| language == CallLanguage::JavaScript).unwrap_or(CallLanguage::Python)
}

/// Fails unless the answer is a value.
pub fn check_answer(case: &Case, answer: &[u8]) -> Result<(), Finding> {
    parse_answer(case, answer, Reading { language: CallLanguage::Python, ignores_case: false }).map(drop)
}

fn parse_answer<'a>(case: &Case, answer: &'a [u8], reading: Reading) -> Result<Value<'a>, Finding> {
    let Ok(text) = str::from_utf8(answer) else {
        return Err(Finding::error("this answer is not in UTF-8").file(&case.answer).help("save it as UTF-8"));
    };
    value::parse(text, reading).map_err(|error| {
        Finding::error(format!("this answer is not a value: at column {}, {}", error.column, error.message))
            .file(&case.answer)
            .line(error.line)
            .help("write it as a literal, such as 42, \"text\" in quotes or [1, 2], or run `juror regen`")
    })
}
