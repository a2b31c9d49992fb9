//! A problem while the loaders fill it in.

use crate::model::*;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Draft {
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
    pub reference: Option<JuryProgram>,
    pub generator: Option<JuryProgram>,
    pub generated_cases: Vec<GeneratedCase>,
    pub jury: Vec<JurySolution>,
    /// What loading noticed about the jury's solutions and tools, which only `verify` shows.
    pub verify_findings: Vec<Finding>,
    /// What loading noticed about the tests.
    pub findings: Vec<Finding>,
}

impl Draft {
    pub fn names(&self) -> Vec<&str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str).collect()
    }
}

impl From<Draft> for Problem {
    fn from(draft: Draft) -> Self {
        let pass = match draft.interactor {
            Some(interactor) => Task::Interactive(InteractiveTask { interactor, checker: draft.checker }),
            None => Task::Batch(BatchTask { io: draft.io, checker: draft.checker }),
        };
        let task = match draft.passes {
            1 => pass,
            most_passes => Task::MultiPass(MultiPassTask { pass: Box::new(pass), most_passes }),
        };
        Self {
            name: draft.name,
            aliases: draft.aliases,
            folder: draft.folder,
            tests: TestSet { cases: draft.cases, clean_text: draft.clean_text, reveals_secrets: draft.reveals_secrets },
            scoring: ScoringRules {
                root: draft.root,
                max_score: draft.max_score,
                rubric: draft.rubric,
                timeouts: draft.timeouts,
                grader: draft.grader,
            },
            task,
            limits: ProblemLimits {
                run: draft.limits,
                compile: draft.compile_limits,
                tools: draft.tool_limits,
                processes: draft.processes,
                counts_stderr: draft.limits_stderr,
                time_rule: draft.time_rule,
            },
            admission: draft.admission,
            authoring: Authoring {
                reference: draft.reference,
                generator: draft.generator,
                generated_cases: draft.generated_cases,
                validators: draft.validators,
                self_tests: draft.self_tests,
                jury: draft.jury,
                unpaired: draft.unpaired,
                strictness: draft.strictness,
                verify_findings: draft.verify_findings,
            },
            unsupported: draft.unsupported,
            findings: draft.findings,
        }
    }
}
