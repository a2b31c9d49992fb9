//! Something about the tests or the uploads that the person running juror should know.

use super::{Contestant, Fault};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Finding {
    pub severity: Severity,
    pub problem: Option<String>,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    pub help: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Box<About>>,
    #[serde(skip)]
    pub code: Option<FindingCode>,
}

/// The findings that some code has to tell from others. Nothing may go by a finding's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingCode {
    /// An input validator checks nothing, since it cannot run here.
    ValidatorNotRun,
    /// A folder beside the problem would be one too, if it had tests.
    FolderWithoutTests,
    /// The cases that reject each wrong solution. Its further lines are lists, and no quotes.
    RejectingCases,
}

/// Whom or what a finding concerns, where grades or reports depend on that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum About {
    IdenticalSources(Vec<String>),
    /// People whose uploads the download lists but does not hold.
    AbsentUploads(Vec<Contestant>),
    /// The problems, solutions or cases that a partial `verify` did not check.
    LeftOut(Vec<String>),
    /// What a routine note says without one problem's particulars. The report gives that once for all of them.
    Topic(String),
}

impl Finding {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            problem: None,
            file: None,
            line: None,
            message: message.into(),
            help: None,
            about: None,
            code: None,
        }
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn identical_sources(contestants: Vec<String>) -> Self {
        let message = format!("identical sources: {}", super::text::names(&contestants, usize::MAX));
        Self::note(message).about(About::IdenticalSources(contestants))
    }

    pub fn left_out(message: impl Into<String>, names: Vec<String>) -> Self {
        Self::note(message).about(About::LeftOut(names))
    }

    /// Whether it shows that the run was partial.
    pub fn is_about_left_out(&self) -> bool {
        matches!(self.about.as_deref(), Some(About::LeftOut(_)))
    }

    pub fn validator_not_run(reason: &str) -> Self {
        Self {
            code: Some(FindingCode::ValidatorNotRun),
            ..Self::warning(format!("an input validator was not run: {reason}"))
        }
    }

    pub fn file(self, path: &Path) -> Self {
        Self { file: Some(super::text::path(path)), ..self }
    }

    pub fn line(self, line: usize) -> Self {
        Self { line: line.try_into().ok(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn about(self, about: About) -> Self {
        Self { about: Some(Box::new(about)), ..self }
    }

    pub fn topic(self, topic: &str) -> Self {
        self.about(About::Topic(topic.to_owned()))
    }

    pub fn problem(self, name: &str) -> Self {
        Self { problem: Some(name.to_owned()), ..self }
    }

    /// The message, led by the most exact place that is known.
    pub fn located(&self) -> String {
        match (self.file.as_ref().or(self.problem.as_ref()), self.line) {
            (Some(place), Some(line)) => format!("{place}: line {line}: {}", self.message),
            (Some(place), None) if self.message.starts_with(&format!("{place}: ")) => self.message.clone(),
            (Some(place), None) => format!("{place}: {}", self.message),
            (None, _) => self.message.clone(),
        }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self { help: fault.help, ..Self::error(fault.what) }
    }
}

impl From<&Finding> for Fault {
    fn from(finding: &Finding) -> Self {
        Self { help: finding.help.clone(), ..Self::new(finding.located()) }
    }
}
