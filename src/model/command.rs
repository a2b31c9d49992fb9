//! Tests that are commands: what they run, and what they expect beside standard output.

use std::fmt;
use std::path::PathBuf;

/// A script for Bash that calls a built program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShellCommand {
    pub script: String,
    /// The program's file name in the working folder.
    pub program: String,
}

/// What makes a case more than an input and an answer. Its arguments and files are among its other extras.
#[derive(Clone, Debug)]
pub struct CommandTest {
    /// The command as people are shown it, if the case has one.
    pub text: Option<String>,
    pub invocation: Invocation,
    /// Without an input, the case's `input` is the file of its command.
    pub has_input: bool,
    pub expected: Vec<Expected>,
}

/// How the program is run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Invocation {
    /// Without one, the program is started directly.
    pub shell: Option<ShellCommand>,
    /// The paths by which the command names the case's input. If there are none, that is standard input.
    pub input_names: Vec<String>,
    /// The folders that the working folder starts with, though they may be empty.
    pub folders: Vec<String>,
}

/// One result that is checked beside standard output, and the file that has its answer.
#[derive(Clone, Debug)]
pub struct Expected {
    pub effect: Effect,
    pub path: PathBuf,
}

/// Something other than standard output that a run leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The exit code, with the one that is stored.
    ExitCode(i32),
    Stderr,
    /// The file of this name in the working folder.
    File(String),
}

impl CommandTest {
    /// The exit code that the case states, if it does.
    pub fn exit_code(&self) -> Option<i32> {
        self.expected.iter().find_map(|expected| match expected.effect {
            Effect::ExitCode(code) => Some(code),
            Effect::Stderr | Effect::File(_) => None,
        })
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ExitCode(_) => f.write_str("the exit code"),
            Self::Stderr => f.write_str("stderr"),
            Self::File(name) => write!(f, "the file {}", super::text::visible(name)),
        }
    }
}
