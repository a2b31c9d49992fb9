//! The progress bar. It is drawn only on a terminal, and is gone when dropped.

use crate::engine::{Event, Observer};
use indicatif::{ProgressFinish, ProgressStyle};

pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    /// Whether it counts problems, and not the steps of a stage.
    counts_problems: bool,
}

impl ProgressBar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg} [{wide_bar}] {pos}/{len}, {elapsed}").expect("a valid template");
        let bar = indicatif::ProgressBar::new(0).with_style(style.progress_chars("=> "));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), counts_problems: false }
    }

    fn start(&self, message: String, steps: usize) {
        self.bar.set_position(0);
        self.bar.set_length(steps as u64);
        self.bar.set_message(message);
    }
}

impl Observer for ProgressBar {
    fn observe(&mut self, event: &Event) {
        match *event {
            Event::ProblemsOverlap(problems) => {
                self.counts_problems = true;
                self.start("verifying problems".to_owned(), problems);
            }
            Event::OverlappingProblemDone => self.bar.inc(1),
            _ if self.counts_problems => self.bar.tick(),
            Event::StageStarted { stage, steps } => self.start(stage.to_string(), steps),
            Event::StepsDone(steps) => self.bar.inc(steps as u64),
            Event::CaseJudged { .. } => self.bar.inc(1),
            Event::ProblemFinished(_) | Event::SubmissionFinished(_) | Event::Found(_) => {}
        }
    }
}
