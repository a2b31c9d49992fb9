//! Feedback as a web page: a single file that needs no network and no script.

use super::content::Feedback;
use crate::model::Verdict;
use crate::report::html::{Asset, STYLE};
use crate::report::side_by_side;
use askama::Template;

#[derive(Template)]
#[template(path = "feedback.html", config = "src/report/html/askama.toml")]
struct Page<'a> {
    style: &'a Asset,
    feedback: &'a Feedback<'a>,
}

pub fn render(feedback: &Feedback) -> String {
    Page { style: &STYLE, feedback }.to_string()
}
