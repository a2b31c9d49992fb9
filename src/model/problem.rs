//! The one shape that every kind of problem folder loads into.

use super::{
    Admission, Comparison, Extras, Fault, Finding, Group, JurySolution, Limits, Points, Program, RubricItem, SelfTest,
    Severity, Spacing, TimeRule, Tool,
};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// Other file or folder names that mean this problem.
    pub aliases: Vec<String>,
    pub folder: PathBuf,
    /// In test order.
    pub cases: Vec<Case>,
    /// Answers without an input.
    pub unpaired: Vec<PathBuf>,
    pub root: Group,
    /// Of the tests alone.
    pub max_score: Points,
    pub rubric: Vec<RubricItem>,
    /// Whether feedback shows secret cases as it does public ones.
    pub reveals_secrets: bool,
    pub limits: Limits,
    pub compile_limits: Limits,
    /// For the jury's own tools, such as the reference.
    pub tool_limits: Limits,
    pub io: Io,
    /// Whether submissions may start processes.
    pub processes: bool,
    /// Whether standard error counts against the output limit.
    pub limits_stderr: bool,
    pub timeouts: Timeouts,
    /// Whether a byte order mark and CRLF are evened out in test files that are plainly text.
    pub clean_text: bool,
    pub checker: Checker,
    pub interactor: Option<Tool>,
    /// The most runs that the checker may ask for on one case.
    pub passes: usize,
    pub grader: Option<Program>,
    pub validators: Vec<Tool>,
    pub self_tests: Vec<SelfTest>,
    pub admission: Admission,
    pub time_rule: TimeRule,
    /// How bad a lapse is that published packages commonly have, such as a repeated input.
    pub strictness: Severity,
    /// A feature that would affect verdicts and that we lack. Nothing is judged then.
    pub unsupported: Option<Fault>,
    pub reference: Option<Reference>,
    pub generator: Option<Reference>,
    pub recipes: Vec<Recipe>,
    pub jury: Vec<JurySolution>,
    /// What loading noticed about the jury's solutions and tools, which only `verify` shows.
    pub remarks: Vec<Finding>,
    /// What loading noticed about the tests.
    pub findings: Vec<Finding>,
}

impl Problem {
    /// Whether a program turns an input into an output all by itself, so that a reference can write answers.
    pub fn has_fixed_outputs(&self) -> bool {
        self.interactor.is_none() && self.passes == 1
    }

    /// Whether an answer file is what a program should print.
    pub fn compares_with_answers(&self) -> bool {
        self.has_fixed_outputs() && self.checker.tools().is_empty()
    }

    /// Whether an output can be wrong for its final newline alone.
    pub fn minds_final_newline(&self, case: &Case) -> bool {
        match &self.checker {
            Checker::Compare { rule, .. } => rule.spacing == Spacing::Exact,
            Checker::IcpcDefault => case.extras.checker_flags.iter().any(|flag| flag == "space_change_sensitive"),
            Checker::Programs(_) | Checker::Builtin(_) => false,
        }
    }

    pub fn names(&self) -> Vec<&str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    /// Where the answer is, or where `regen` puts it.
    pub answer: PathBuf,
    pub has_answer: bool,
    /// Whether contestants may see it.
    pub public: bool,
    pub worth: Points,
    pub extras: Extras,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Io {
    Stdio,
    /// The names of the input and the output file are the first two arguments.
    Args,
    /// Fixed names in the working folder. `None` is the standard stream.
    Files {
        input: Option<String>,
        output: Option<String>,
    },
}

/// When to stop running a submission that keeps timing out.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// Zero means never.
    pub most: usize,
    /// Whether to skip cases that could still earn points.
    pub skip_scored_cases: bool,
}

#[derive(Clone, Debug)]
pub enum Checker {
    Compare {
        rule: Comparison,
        decimal_comma: bool,
    },
    /// The ICPC default output validator, with each case's flags.
    IcpcDefault,
    /// All of them have to accept.
    Programs(Vec<Tool>),
    /// The comparison of the built-in solver of this name.
    Builtin(SolverName),
}

/// How the generator makes one case's input.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub case: usize,
    pub seed: u64,
    pub size: usize,
}

/// What computes answers, or makes inputs.
#[derive(Clone, Debug)]
pub enum Reference {
    Builtin(SolverName),
    Program(Program),
}

/// The name of a built-in solver that exists.
pub type SolverName = &'static str;

impl Checker {
    pub fn tools(&self) -> &[Tool] {
        if let Self::Programs(tools) = self { tools } else { &[] }
    }
}
