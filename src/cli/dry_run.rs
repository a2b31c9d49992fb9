//! `grade --dry-run`: who handed in what, with nothing run.

use super::{Exit, output};
use crate::load::Class;
use crate::model::Problem;

pub fn show(problems: &[Problem], class: &Class) -> Exit {
    for submission in &class.submissions {
        output::say(format!("{}: {}", submission.contestant, problems[submission.problem].name));
    }
    Exit::Done
}
