//! Decides whether an output is right, by comparing or by asking the problem's programs.

mod ask;
mod direct;
mod interact;
pub mod phrases;
mod protocol;
mod tools;
mod validate;

pub use direct::by_rule;
pub use interact::Transcript;
pub use tools::Tools;
pub use validate::{Validators, ValidatorsAtWork};

use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::model::{Case, Checker, Credit, Diff, Fault, Mismatch, Problem, Result, Tool};
use crate::sandbox::Placed;
use crate::toolchain::{Builder, Launcher};
use std::fs::File;

pub struct CheckRequest<'a> {
    pub case: &'a Case,
    pub input: &'a File,
    pub answer: &'a File,
    /// What the checker left in its feedback folder in the pass before.
    pub notes: &'a [(String, File)],
}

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

    pub fn reason(&self) -> String {
        self.message.clone().unwrap_or_else(|| "the checker rejected the output".to_owned())
    }
}

/// A problem's tools, ready to run on one thread.
pub struct OutputChecker<'a> {
    problem: &'a Problem,
    checkers: Vec<(&'a Tool, Launcher<'a>)>,
    interactor: Option<(&'a Tool, Launcher<'a>)>,
}

impl<'a> OutputChecker<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, tools: &'a Tools) -> Self {
        let launcher = |executable| Launcher::new(builder, executable, true);
        let checkers = problem.task.checker().tools().iter().zip(tools.checkers.iter().map(launcher)).collect();
        Self {
            problem,
            checkers,
            interactor: problem.task.interactor().into_iter().zip(tools.interactor.iter().map(launcher)).next(),
        }
    }

    /// Of several checkers, all have to accept.
    pub fn check(&mut self, question: &CheckRequest, output: &File) -> Result<Judgement> {
        let limits = self.problem.limits.tools;
        match self.problem.task.checker() {
            Checker::Compare { rule, decimal_comma } => direct::by_rule(*rule, *decimal_comma, question.answer, output),
            Checker::IcpcDefault => {
                let rule = crate::compare::parse_flags(&question.case.extras.checker_flags).map_err(Fault::new)?;
                direct::by_rule(rule, false, question.answer, output)
            }
            Checker::Builtin(name) => direct::by_solver(name, question.answer, output),
            Checker::Programs(_) => {
                let mut last = Err(Fault::new("the problem's checker is not available"));
                for (tool, launcher) in &mut self.checkers {
                    let judgement = ask::ask(tool, launcher, question, output, limits)?;
                    if !judgement.is_accepted {
                        return Ok(judgement);
                    }
                    last = Ok(Judgement {
                        credit: judgement.credit.or(last.ok().and_then(|last: Judgement| last.credit)),
                        ..judgement
                    });
                }
                last
            }
        }
    }
}

fn broken(tool: &Tool, role: &str, question: &CheckRequest, why: &str) -> Fault {
    Fault::at(&tool.program.origin, format!("on case {} the {role} {why}", question.case.name))
        .help(format!("mend the {role}"))
}

/// The files that a case brings along.
pub fn case_files(case: &Case) -> Result<Vec<Placed>> {
    case.extras
        .files
        .iter()
        .map(|file| Ok(Placed { name: file.name.clone(), content: buffer::open(&file.path)? }))
        .collect()
}
