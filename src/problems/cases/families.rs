//! The ways in which people name an input and its answer.

use crate::config::CaseFiles;
use crate::model::{Fault, Result};
use regex_lite::Regex;
use std::sync::LazyLock;

const LONGEST_PATTERN: usize = 255;
const INPUT_FOLDERS: [&str; 3] = ["input", "in", "inputs"];
/// The first three answer to [`INPUT_FOLDERS`], in order.
const ANSWER_FOLDERS: [&str; 7] = ["output", "out", "outputs", "expected", "answers", "answer", "ans"];

#[derive(Clone)]
pub struct Family {
    /// Matches the end of an input's path.
    input: Regex,
    /// What replaces that end in the answer's path, the best first.
    answers: Vec<String>,
    /// Whether such a name is surely an input, even where no file of the family has an answer.
    pub is_unmistakable: bool,
    /// Whether it comes from the settings, and so may claim sources and documents too.
    pub is_custom: bool,
}

/// One place where an answer may lie.
pub struct Place {
    /// The same for all inputs of a family whose answers are named alike.
    pub habit: (usize, Option<usize>),
    pub name: String,
}

static BUILT_IN: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let family = |input: &str, answers: &str, is_unmistakable| Family {
        input: Regex::new(&format!("(?i){input}$")).expect("a valid pattern"),
        answers: answers.split(' ').map(String::from).collect(),
        is_unmistakable,
        is_custom: false,
    };
    let whole_name = "$1/output$2 $1/expected$2 $1/expected_output$2 $1/answer$2 $1/out$2 $1/ans$2";
    vec![
        family(r"\.in", ".ans .out .sol .expected .ok .a", true),
        family(r"\.in\.(txt|[^/.]*\d[^/]*)", ".out.$1 .ans.$1 .sol.$1 .expected.$1", true),
        family(r"\.in(\d[^/.]*)", ".ou$1 .out$1 .ans$1", true),
        family(r"(^|/)input([._-]?\d[^/]*)", "${1}output$2 ${1}expected$2 ${1}answer$2", true),
        family(r"(^|/)in([._-]?\d[^/]*)", "${1}out$2 ${1}ans$2", true),
        family(r"(^|/)be([._-]?\d[^/]*)", "${1}ki$2", true),
        family(r"([^/])/in(?:put)?(\.txt|)", whole_name, true),
        family(r"^in(?:put)?(\.txt|)", &whole_name.replace("$1/", "").replace("$2", "$1"), false),
        family(r"((?:^|/)in(?:puts?)?/(?:.*/)?[^/]+)", "$1", true),
        family(r"\.dat", ".ans .out .sol", false),
        family(r"(^|/)(\d+)", "$1$2.a $1$2.ans", false),
    ]
});

static ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    let names = [
        r"\.(ans|out|sol|expected)(\.txt|\.[^/.]*\d[^/]*)?",
        r"\.out?\d[^/.]*",
        r"(^|/)(out|output|ki|ans|answer|expected)[._-]?\d[^/]*",
        r"/(output|expected)\.txt",
        r"(^|/)out(puts?)?/[^/]+",
        r"(^|/)\d+\.a",
    ];
    Regex::new(&format!("(?i)({})$", names.join("|"))).expect("a valid pattern")
});

/// The setting comes first, so that it can claim files from the built-in families.
pub fn all(setting: Option<&CaseFiles>) -> Result<Vec<Family>> {
    let custom = setting.map(Family::of_setting).transpose()?;
    Ok(custom.into_iter().chain(BUILT_IN.iter().cloned()).collect())
}

pub fn is_named_like_an_answer(name: &str) -> bool {
    ANSWER.is_match(name) && name.rsplit('/').next() != Some("a.out")
}

pub fn is_input_folder(name: &str) -> bool {
    INPUT_FOLDERS.contains(&&*name.to_lowercase())
}

impl Family {
    fn of_setting(setting: &CaseFiles) -> Result<Self> {
        let too_long = Fault::new(format!("a pattern of `case_files` is longer than {LONGEST_PATTERN} bytes"));
        let too_long = too_long.help("shorten it");
        if setting.input.len().max(setting.answer.len()) > LONGEST_PATTERN {
            return Err(too_long);
        }
        let input = setting.input.split('*').map(regex_lite::escape).collect::<Vec<_>>().join("([^/]*)");
        let pieces = setting.answer.split('*').enumerate();
        let answer = pieces.map(|(at, piece)| format!("${{{}}}{}", at + 1, piece.replace('$', "$$"))).collect();
        let input = Regex::new(&format!("(?i)(^|/){input}$")).map_err(|_| too_long)?;
        Ok(Self { input, answers: vec![answer], is_unmistakable: true, is_custom: true })
    }

    /// Where the answer of `name` may be, the best first. Empty if it is no input of this family.
    pub fn places(&self, name: &str) -> Vec<Place> {
        if !self.input.is_match(name) {
            return Vec::new();
        }
        let beside: Vec<_> = self.answers.iter().map(|answer| self.input.replace(name, answer.as_str())).collect();
        let mut places = Vec::new();
        for (ending, answer) in beside.iter().enumerate() {
            let parts: Vec<&str> = answer.split('/').collect();
            if let Some(at) = parts[..parts.len() - 1].iter().rposition(|part| is_input_folder(part)) {
                let twin = INPUT_FOLDERS.iter().position(|folder| parts[at].eq_ignore_ascii_case(folder));
                let others = (0..ANSWER_FOLDERS.len()).filter(|&folder| Some(folder) != twin);
                for folder in twin.into_iter().chain(others) {
                    let name = [&parts[..at], &[ANSWER_FOLDERS[folder]], &parts[at + 1..]].concat().join("/");
                    places.push(Place { habit: (ending, Some(folder)), name });
                }
            }
            if answer != name {
                places.push(Place { habit: (ending, None), name: answer.to_string() });
            }
        }
        places
    }
}
