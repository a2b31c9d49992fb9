//! Results go to stdout; progress, warnings and errors go to stderr. A closed pipe is no reason to stop.

use crate::model::Finding;
use crate::report::terminal;
use crate::runner::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};

pub fn say(text: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn remark(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn remark_on_interruption() {
    remark("interrupted; earlier reports are as they were");
}

pub fn warn(finding: &Finding) {
    remark(terminal::finding(finding, true));
}

/// Drawn only on a terminal, and gone when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg} [{wide_bar}] {pos}/{len}, {elapsed}").expect("a valid template");
        Self(ProgressBar::new(0).with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.0.set_position(0);
        self.0.set_length(steps as u64);
        self.0.set_message(stage);
    }

    fn advance(&self, steps: usize) {
        self.0.inc(steps as u64);
    }
}
