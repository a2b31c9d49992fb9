//! Tests that are commands: what they run, and what they expect beside standard output.

use super::code;
use std::fmt;
use std::path::PathBuf;

const INSPECTING_TOOLS: [&str; 12] =
    ["valgrind", "gdb", "lldb", "strace", "ltrace", "perf", "nm", "objdump", "readelf", "ldd", "strings", "size"];

/// A script for Bash that calls a built program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShellCommand {
    pub script: String,
    /// The program's file name in the working folder.
    pub program: String,
}

impl ShellCommand {
    /// What the shell calls itself in its messages.
    pub const SHELL_NAME: &str = "command";

    /// The tool that looks into the program's file or traces its process, if the script has one do so.
    pub fn inspecting_tool(&self) -> Option<&'static str> {
        let call = format!("./{}", self.program);
        self.script.split([';', '|', '&', '\n', '(', '`']).find_map(|command| {
            let words: Vec<&str> = command.split_whitespace().map(|word| word.trim_matches(['"', '\'', ')'])).collect();
            let before = &words[..words.iter().position(|word| *word == call)?];
            INSPECTING_TOOLS.into_iter().find(|tool| before.iter().any(|word| word.rsplit('/').next() == Some(tool)))
        })
    }

    /// Whether the script has `name` after the pipeline that first calls the program, which may have made that file.
    pub fn names_after_program(&self, name: &str) -> bool {
        let Some((_, rest)) = self.script.split_once(&format!("./{}", self.program)) else { return false };
        let end = [";", "\n", "&&", "||"].iter().filter_map(|separator| rest.find(separator)).min();
        end.is_some_and(|end| code::has_word(&rest[end..], name))
    }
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
    /// What the program is called in the command, such as `./sum`.
    pub program_path: String,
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
