//! The progress bar. It is drawn only on a terminal, and is gone when dropped.

use crate::engine::{Event, Observer};
use indicatif::{ProgressFinish, ProgressStyle};

pub struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg} [{wide_bar}] {pos}/{len}, {elapsed}").expect("a valid template");
        Self(
            indicatif::ProgressBar::new(0)
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl Observer for ProgressBar {
    fn observe(&mut self, event: &Event) {
        match *event {
            Event::StageStarted { stage, steps } => {
                self.0.set_position(0);
                self.0.set_length(steps as u64);
                self.0.set_message(stage.to_string());
            }
            Event::StepsDone(steps) => self.0.inc(steps as u64),
            Event::CaseJudged { .. } => self.0.inc(1),
            Event::ProblemFinished(_) | Event::SubmissionFinished(_) | Event::Found(_) => {}
        }
    }
}
