//! The Test Anything Protocol, versions 12 to 14. Lines that are none of its own are passed over, as it demands.

use super::reported::{Report, ReportedTest, Status};
use regex_lite::Regex;
use std::iter::Peekable;
use std::str::Lines;
use std::sync::LazyLock;

/// The indentation, `not`, the number, the description and the directive of a test point.
static POINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^( *)(not )?ok\b *(\d*) *(?:- *)?((?:\\.|\\$|[^\\])*?)(?:\s*#\s*((?i:skip|todo)).*)?$")
        .expect("a valid pattern")
});

/// The keys of a test point's YAML block that say anything to us.
#[derive(Default, serde::Deserialize)]
struct Diagnostics {
    r#type: Option<String>,
    error: Option<String>,
    message: Option<String>,
    stack: Option<String>,
}

pub fn parse(text: &str) -> Report {
    let mut report = Report::default();
    // Each test with its indentation. The point that sums up subtests follows them.
    let mut tests: Vec<(usize, ReportedTest)> = Vec::new();
    let (mut planned, mut outermost_points) = (None, 0);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if line.starts_with("Bail out!") {
            planned = None;
            break;
        }
        if let Some(plan) = line.strip_prefix("1..") {
            planned = plan.split_whitespace().next().and_then(|count| count.parse::<usize>().ok());
        } else if let Some(remark) = comment_in(line) {
            report.remarks.push(remark.to_owned());
        } else if let Some(point) = POINT.captures(line) {
            let indent = point[1].len();
            outermost_points += usize::from(indent == 0);
            let (test, is_suite) = read_point(&point, outermost_points, &mut lines);
            add_point(&mut tests, indent, test, is_suite);
        }
    }
    report.is_complete = planned == Some(outermost_points);
    report.tests = tests.into_iter().map(|(_, test)| test).collect();
    report
}

/// The tests of a suite stand for themselves. Any other point takes the place of its subtests.
fn add_point(tests: &mut Vec<(usize, ReportedTest)>, indent: usize, mut test: ReportedTest, is_suite: bool) {
    let first_inner = tests.iter().rposition(|(other, _)| *other <= indent).map_or(0, |at| at + 1);
    if is_suite {
        for (inner_indent, inner) in &mut tests[first_inner..] {
            *inner_indent = indent;
            inner.suites.insert(0, test.name.clone());
        }
        return;
    }
    let failed = tests.drain(first_inner..).find(|(_, inner)| inner.status == Status::Failed);
    if let Some((_, inner)) = failed {
        test.message = format!("{}: {}", inner.name, inner.message);
        test.trace = inner.trace;
    }
    tests.push((indent, test));
}

/// The test, and whether it only holds others.
fn read_point(point: &regex_lite::Captures, number: usize, lines: &mut Peekable<Lines>) -> (ReportedTest, bool) {
    let status = match (point.get(2), point.get(5)) {
        (_, Some(_)) => Status::Skipped,
        (Some(_), None) => Status::Failed,
        (None, None) => Status::Passed,
    };
    let description = point[4].trim().replace(r"\#", "#").replace(r"\\", r"\");
    let name = if description.is_empty() { number.to_string() } else { description };
    let diagnostics = read_diagnostics(lines);
    let mut message = diagnostics.error.or(diagnostics.message).unwrap_or_default();
    if status == Status::Failed && message.is_empty() {
        message = read_comments(lines);
    }
    let trace = diagnostics.stack.unwrap_or_default();
    let is_suite = diagnostics.r#type.as_deref() == Some("suite");
    (ReportedTest { suites: Vec::new(), name, status, message: message.trim().to_owned(), trace }, is_suite)
}

/// Takes the YAML block that follows, if one does. It only explains, so one that does not parse says nothing.
fn read_diagnostics(lines: &mut Peekable<Lines>) -> Diagnostics {
    let Some(opening) = lines.next_if(|line| line.trim() == "---") else { return Diagnostics::default() };
    let indent = &opening[..opening.len() - opening.trim_start().len()];
    let mut yaml = String::new();
    while let Some(line) = lines.next_if(|line| line.starts_with(indent) || line.trim().is_empty()) {
        let inner = line.strip_prefix(indent).unwrap_or_default();
        if inner.trim_end() == "..." {
            break;
        }
        yaml += inner;
        yaml.push('\n');
    }
    serde_saphyr::from_str(&yaml).unwrap_or_default()
}

fn read_comments(lines: &mut Peekable<Lines>) -> String {
    let mut comments = Vec::new();
    while let Some(line) = lines.next_if(|line| comment_in(line).is_some()) {
        comments.extend(comment_in(line));
    }
    comments.join("\n")
}

fn comment_in(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?;
    let comment = comment.strip_prefix(' ').unwrap_or(comment);
    if comment.starts_with("Subtest") { None } else { Some(comment) }
}
