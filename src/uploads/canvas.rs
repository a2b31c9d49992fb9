//! Gives the files of a Canvas download the names that they were handed in under.

use super::lms::{self, Label};
use super::{item::Item, matcher::ProblemMatcher};
use crate::model::System;
use crate::programs;
use regex_lite::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// Only so much of a file is searched for the names of others.
const SEARCHED: u64 = 1 << 18;

static QUOTED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["']([^"'\n]{1,100}-\d\d?\.\w+)["']"#).expect("a valid pattern"));

/// Takes the counters that Canvas added off the names of files.
///
/// A download holds only the current attempt, so no file in it replaces another.
pub fn restore_names(labelled: &mut [(Label, Item)], matcher: &ProblemMatcher) {
    let mut uploads: HashMap<_, Vec<&mut (Label, Item)>> = HashMap::new();
    for entry in labelled.iter_mut().filter(|(label, _)| label.is_from(System::Canvas)) {
        // The name counts too: in `ada_2024_10_sum.c`, what looks like an id is everyone's.
        let (Label { contestant, .. }, _) = &*entry;
        let owner = (contestant.name.clone(), contestant.ids.clone());
        uploads.entry(owner).or_default().push(entry);
    }
    for mut files in uploads.into_values() {
        restore_in_upload(&mut files, matcher);
    }
}

fn restore_in_upload(files: &mut [&mut (Label, Item)], matcher: &ProblemMatcher) {
    let restored: Vec<String> = files.iter().map(|(label, _)| restored_name(&label.file, matcher)).collect();
    if files.iter().zip(&restored).all(|((label, _), name)| label.file == *name) {
        return;
    }
    let mut name_counts: HashMap<&str, usize> = HashMap::new();
    for name in &restored {
        *name_counts.entry(name).or_default() += 1;
    }
    let quoted: HashSet<String> = files.iter().flat_map(|(_, item)| quoted_names(item)).collect();
    for ((label, _), name) in files.iter_mut().zip(&restored) {
        // `task-1.py` beside `task-2.py`, or a `data-1.txt` that the program opens, was named so by its owner.
        if name_counts[name.as_str()] == 1 && !quoted.contains(&label.file) {
            label.file.clone_from(name);
        }
    }
}

fn restored_name(file: &str, matcher: &ProblemMatcher) -> String {
    match lms::without_canvas_counter(file) {
        // In `task-1.c` the number may be the problem's.
        Some(plain) if matcher.problem_in(&plain) == matcher.problem_in(file) => plain,
        _ => file.to_owned(),
    }
}

/// The names with a counter that a file holds in quotes.
fn quoted_names(item: &Item) -> Vec<String> {
    let Some(file) = item.file() else { return Vec::new() };
    let start = programs::start_of(&file.path, SEARCHED).unwrap_or_default();
    let Ok(source) = str::from_utf8(&start) else { return Vec::new() };
    QUOTED_NAME.captures_iter(source).map(|found| found[1].to_owned()).collect()
}
