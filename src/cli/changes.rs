//! `report --since`: whose verdicts and scores differ between two records.

use crate::model::text;
use crate::record::{Record, SubmissionRecord};
use crate::report::terminal;
use std::collections::{HashMap, HashSet};
use std::path::Path;

pub fn list(old: &Record, new: &Record, old_path: &Path) -> String {
    let (old_names, new_names) = (names(old), names(new));
    let (old_set, new_set): (HashSet<_>, HashSet<_>) = (old_names.iter().collect(), new_names.iter().collect());
    let (before, after) = (results(old), results(new));
    let mut seen = HashSet::new();
    let mut rows = Vec::new();
    for key @ (contestant, problem) in new.submissions.iter().chain(&old.submissions).map(key_of) {
        let [was, is] = [&before, &after].map(|results| results.get(&key).map_or("none", String::as_str));
        if seen.insert(key) && was != is && old_set.contains(&contestant) && new_set.contains(&contestant) {
            rows.push(vec![text::name(contestant), text::visible(problem), was.to_owned(), is.to_owned()]);
        }
    }
    let mut parts = Vec::new();
    if !rows.is_empty() {
        let header = ["contestant", "problem", "before", "now"].map(String::from);
        parts.push(terminal::within_terminal(&header, &rows).join("\n\n"));
    }
    for (word, these, others) in [("new", &new_names, &old_set), ("gone", &old_names, &new_set)] {
        let names = text::names(these.iter().filter(|name| !others.contains(name)), usize::MAX);
        if !names.is_empty() {
            parts.push(terminal::sentences(&format!("{word}: {names}")));
        }
    }
    if parts.is_empty() {
        terminal::sentences(&format!("no verdict or score changed since {}", text::path(old_path)))
    } else {
        format!("changed since {}:\n{}", text::path(old_path), parts.join("\n"))
    }
}

fn names(record: &Record) -> Vec<&str> {
    record.rows().iter().map(|row| row.contestant).collect()
}

fn key_of(submission: &SubmissionRecord) -> (&str, &str) {
    (&submission.contestant, &submission.problem)
}

/// Each submission's verdict and score in words, by contestant and problem.
fn results(record: &Record) -> HashMap<(&str, &str), String> {
    let mut results = HashMap::new();
    for submission in &record.submissions {
        let score = submission.score.map_or("-".to_owned(), |score| score.to_string());
        let pending = if submission.marking.pending.is_empty() { "" } else { " (pending)" };
        results.insert(key_of(submission), format!("{} {score}{pending}", submission.verdict));
    }
    results
}
