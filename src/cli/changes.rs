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
    let places = new.submissions.iter().chain(&old.submissions).map(place).filter(|place| seen.insert(*place));
    let row = |place: (&str, &str)| {
        let (was, is) = (before.get(&place), after.get(&place));
        let shown = |result: Option<&String>| result.map_or("none", String::as_str).to_owned();
        let is_in_both = old_set.contains(&place.0) && new_set.contains(&place.0);
        (is_in_both && was != is).then(|| vec![text::name(place.0), text::visible(place.1), shown(was), shown(is)])
    };
    let rows: Vec<_> = places.filter_map(row).collect();
    let mut parts = Vec::new();
    if !rows.is_empty() {
        let header = ["contestant", "problem", "before", "now"].map(String::from).into();
        parts.push(terminal::table(header, rows.into_iter()));
    }
    for (word, these, others) in [("new", &new_names, &old_set), ("gone", &old_names, &new_set)] {
        let names = text::names(these.iter().filter(|name| !others.contains(name)), usize::MAX);
        parts.extend((!names.is_empty()).then(|| format!("{word}: {names}")));
    }
    match parts.is_empty() {
        true => format!("no verdict or score changed since {}", text::path(old_path)),
        false => format!("changed since {}:\n{}", text::path(old_path), parts.join("\n")),
    }
}

fn names(record: &Record) -> Vec<&str> {
    record.rows().iter().map(|row| row.contestant).collect()
}

fn place(submission: &SubmissionRecord) -> (&str, &str) {
    (&submission.contestant, &submission.problem)
}

fn results(record: &Record) -> HashMap<(&str, &str), String> {
    let result = |one: &SubmissionRecord| {
        let score = one.score.map_or("-".to_owned(), |score| score.to_string());
        format!("{} {score}{}", one.verdict, if one.marking.pending.is_empty() { "" } else { " (pending)" })
    };
    record.submissions.iter().map(|one| (place(one), result(one))).collect()
}
