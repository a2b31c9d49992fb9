//! What a checker is asked, and what it answers.

use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::model::{Case, Credit, Diff, Effect, Fault, Mismatch, Result, Tool};
use crate::sandbox::PlacedFile;
use std::fs::File;

/// What an output is checked against.
pub struct CheckRequest<'a> {
    pub case: &'a Case,
    pub input: &'a File,
    pub answer: &'a File,
    /// What the checker left in its feedback folder in the pass before.
    pub notes: &'a [(String, File)],
}

/// The decision about one output.
pub struct Judgement {
    pub is_accepted: bool,
    pub credit: Option<Credit>,
    pub message: Option<String>,
    pub mismatch: Option<Mismatch>,
    pub diff: Option<Diff>,
    pub hints: Vec<Hint>,
    /// The input of another pass.
    pub next_input: Option<File>,
    /// The other files that a tool left.
    pub files: Vec<(String, File)>,
}

impl CheckRequest<'_> {
    /// The fault that a tool gave no verdict on this case. `how` goes on from "the checker".
    pub(super) fn tool_failed(&self, tool: &Tool, role: &str, how: &str) -> Fault {
        Fault::at(&tool.program.origin, format!("on case {} the {role} {how}", self.case.name))
            .help(format!("mend the {role}"))
    }
}

impl Judgement {
    pub fn new(is_accepted: bool, message: Option<String>) -> Self {
        Self {
            is_accepted,
            message,
            credit: None,
            mismatch: None,
            diff: None,
            hints: Vec::new(),
            next_input: None,
            files: Vec::new(),
        }
    }

    /// Whether the output is accepted, or gets some points all the same.
    pub fn is_favourable(&self) -> bool {
        self.is_accepted || self.credit.is_some()
    }

    /// Why the output was rejected.
    pub fn reason(&self) -> String {
        self.message.clone().unwrap_or_else(|| "the checker rejected the output".to_owned())
    }
}

/// Whether a program that only prints, and ends well, fails the case.
pub fn needs_effects(case: &Case) -> bool {
    case.expected().iter().any(|expected| match expected.effect {
        Effect::ExitCode(code) => code != 0,
        Effect::Stderr => expected.path.metadata().is_ok_and(|file| file.len() > 0),
        Effect::File(_) => true,
    })
}

/// The files that a case puts into the working folder.
pub fn case_files(case: &Case) -> Result<Vec<PlacedFile>> {
    let mut files = Vec::new();
    for file in &case.extras.files {
        files.push(PlacedFile { name: file.name.clone(), content: buffer::open(&file.path)? });
    }
    Ok(files)
}
