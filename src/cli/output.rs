//! Results go to stdout; progress, warnings and errors go to stderr. A closed pipe is no reason to stop.

use crate::model::Finding;
use crate::report::terminal;
use console::Term;
use std::io::{self, Write};

/// Prints a part of the result as it is: a table, a diff, or what a program is to read.
pub fn print(text: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{text}");
}

/// Prints a sentence of the result, wrapped to fit the terminal.
pub fn say(text: impl std::fmt::Display) {
    print(terminal::sentences(&text.to_string()));
}

/// Prints a line about the run.
pub fn remark(text: impl std::fmt::Display) {
    let _ = writeln!(
        io::stderr(),
        "{}",
        terminal::wrapped("", &text.to_string(), terminal::HANGING_INDENT, &Term::stderr())
    );
}

pub fn remark_on_interruption() {
    remark("interrupted; earlier reports are as they were");
}

pub fn warn(finding: &Finding) {
    let _ = writeln!(io::stderr(), "{}", terminal::finding(finding, true));
}

pub fn warn_all<'a>(findings: impl IntoIterator<Item = &'a Finding>) {
    for finding in findings {
        warn(finding);
    }
}
