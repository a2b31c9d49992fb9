//! Finds what the other tools of a shell command complained of. They share standard error with the program.

use crate::model::{Case, ShellCommand, code};
use regex_lite::Regex;
use std::sync::LazyLock;

/// An error message of the shell, of a tool or of a script of the teacher's.
#[derive(Clone)]
pub struct ToolComplaint {
    pub line: String,
    /// Whether it is of a kind that a program's output or files hardly cause.
    pub is_about_command: bool,
}

/// The complaint that says most against the command of `case`.
pub fn tool_complaint(case: &Case, stderr: &str) -> Option<ToolComplaint> {
    let command = case.extras.command.as_ref()?.invocation.shell.as_ref()?;
    let mut complaints = Vec::new();
    let mut script_in_trace = None;
    for line in stderr.lines() {
        if let Some(frame) = line.strip_prefix("  File \"") {
            let mut scripts = case.extras.files.iter().map(|file| file.name.as_str());
            script_in_trace = script_in_trace.or_else(|| scripts.find(|name| is_frame_of(frame, name, command)));
        } else if line.starts_with(' ') {
            continue;
        } else if let Some(script) = script_in_trace.take() {
            complaints.push(ToolComplaint { line: format!("{script}: {line}"), is_about_command: is_slip(line) });
        } else if let Some((speaker, said)) = line.split_once(": ")
            && (speaker == ShellCommand::SHELL_NAME || calls_tool(command, speaker))
        {
            let is_about_command = is_slip(said) || misses_teachers_file(command, speaker, said);
            complaints.push(ToolComplaint { line: line.to_owned(), is_about_command });
        }
    }
    complaints.into_iter().min_by_key(|complaint| !complaint.is_about_command)
}

/// `frame` is a line of a Python trace, from its path on.
fn is_frame_of(frame: &str, script: &str, command: &ShellCommand) -> bool {
    let path = std::path::Path::new(frame.split('"').next().unwrap_or_default());
    path.ends_with(script) && code::has_word(&command.script, script)
}

/// Whether `speaker` stands where the script names a command, and is not the program.
fn calls_tool(command: &ShellCommand, speaker: &str) -> bool {
    let tool = base_name(speaker);
    let mut commands = command.script.split([';', '&', '|', '(', '{', '`', '\n']);
    tool != command.program && commands.any(|one| first_word(one).is_some_and(|word| base_name(word) == tool))
}

fn first_word(command: &str) -> Option<&str> {
    command.split_whitespace().find(|word| !["do", "then", "else", "if", "while", "!"].contains(word))
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether it tells of a bad option, an absent tool or module, or a script that does not parse.
fn is_slip(said: &str) -> bool {
    static SLIP: LazyLock<Regex> = LazyLock::new(|| {
        let errors = "^(ModuleNotFound|Import|Syntax|Indentation|Name)Error";
        let words = "(unrecognized|invalid|unknown|illegal) option|not found$|failed to run command";
        Regex::new(&format!("{errors}|(?i:{words})")).expect("a valid pattern")
    });
    SLIP.is_match(said)
}

/// A file that is missed once the program has ended may be one that it was to make.
fn misses_teachers_file(command: &ShellCommand, speaker: &str, said: &str) -> bool {
    let Some((what, _)) = said.split_once("No such file") else { return false };
    let words = what.split(|c: char| c.is_whitespace() || ":'\"‘’".contains(c));
    let mut names = words.map(base_name).filter(|name| name.contains(char::is_alphabetic) && *name != speaker);
    let is_named = names.clone().any(|name| code::has_word(&command.script, name));
    is_named && !names.any(|name| command.names_after_program(name))
}
