//! A failure that is not a contestant's: ours, the machine's, the settings' or the test set's.

use super::text;
use std::{fmt, io, path::Path};

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Before grading starts a fault ends the command; afterwards it becomes the verdict JE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub what: String,
    pub help: Option<String>,
}

/// The faults that some code has to tell from others. Nothing may go by a fault's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A problem's folder holds no cases.
    NoCases,
    /// A problem's unit tests cannot be listed.
    BrokenTests,
    /// A sheet changed between reading and writing it.
    SavedMeanwhile,
    Other,
}

impl Fault {
    /// What is wrong, of a fault that was kept as text.
    pub fn without_help(text: &str) -> &str {
        text.rsplit_once("\nhelp: ").map_or(text, |(what, _)| what)
    }

    pub fn new(what: impl Into<String>) -> Self {
        Self { kind: FaultKind::Other, what: what.into(), help: None }
    }

    pub fn bug() -> Self {
        Self::new("juror has a bug").help("please report the message above")
    }

    pub fn of_kind(self, kind: FaultKind) -> Self {
        Self { kind, ..self }
    }

    pub fn at(path: &Path, what: impl fmt::Display) -> Self {
        Self::new(format!("{}: {what}", text::path(path)))
    }

    /// Says what to do about it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { what: format!("{place}: {}", self.what), ..self }
    }

    pub fn io(what: impl fmt::Display, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let reason = error.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default();
        let fault = Self::new(format!("{what}: {reason}"));
        match error.kind() {
            NotFound => fault.help("check the path"),
            PermissionDenied | ReadOnlyFilesystem => fault.help("check its permissions"),
            StorageFull | QuotaExceeded => fault.help("free some space and run the command again"),
            _ => fault,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.what)?;
        if let Some(help) = &self.help {
            write!(f, "\nhelp: {help}")?;
        }
        Ok(())
    }
}

/// Turns a panic into a fault, so that a bug of ours costs one result and holds up nothing else.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let caught = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    caught.unwrap_or_else(|_| Err(Fault::bug()))
}

/// Adds the place and the action to an I/O error.
pub trait Context<T> {
    fn cannot(self, action: &str, path: &Path) -> Result<T>;
    fn unable_to(self, action: &str) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| Fault::io(format_args!("cannot {action} {}", text::path(path)), &error.into()))
    }

    fn unable_to(self, action: &str) -> Result<T> {
        self.map_err(|error| Fault::io(format_args!("cannot {action}"), &error.into()))
    }
}
