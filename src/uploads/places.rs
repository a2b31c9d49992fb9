//! Tells apart the programs on a command line that would share a name, such as `sol.c sol.py` or `*/main.c`.

use super::matcher::{ProblemMatcher, stem_of};
use crate::files::{self, archive, junk::is_junk_in_upload};
use crate::model::NamedFile;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A name for each place that needs one other than its own.
pub fn distinct_names<'a>(places: &'a [PathBuf], matcher: &ProblemMatcher) -> HashMap<&'a Path, String> {
    let mut by_name_and_problem: HashMap<(String, Option<usize>), BTreeSet<&Path>> = HashMap::new();
    for place in places {
        let name = files::name_of(place);
        let file = NamedFile { name: place.to_string_lossy().into_owned(), path: place.clone() };
        // A header or a description goes with the program of its name, and clashes only with a file named just like it.
        let is_program = !place.is_dir() && (archive::stem(&name).is_some() || matcher.is_program(&file));
        let key = if is_program { stem_of(&name) } else { &name };
        by_name_and_problem.entry((key.to_owned(), matcher.problem_of(&file))).or_default().insert(place);
    }
    let mut names = HashMap::new();
    for namesakes in by_name_and_problem.into_values().filter(|places| places.len() > 1) {
        let chosen = shortest_distinct_names(&namesakes, matcher);
        names.extend(namesakes.into_iter().zip(chosen));
    }
    names
}

/// The path of a place as the start of a file's name, which may be neither absolute nor hidden.
pub fn prefix_of(place: &Path) -> String {
    let mut prefix = String::new();
    for part in place {
        let part = part.to_string_lossy();
        if part != "/" && part != ".." && !is_junk_in_upload(&part) {
            prefix.push_str(&part);
            prefix.push('/');
        }
    }
    prefix
}

/// Names the places after their folders, or else by their file names, or else by their paths.
fn shortest_distinct_names(places: &BTreeSet<&Path>, matcher: &ProblemMatcher) -> Vec<String> {
    let by_folder: Vec<String> = places.iter().map(|place| folder_name(place, matcher)).collect();
    if are_distinct(&by_folder) {
        return by_folder;
    }
    let by_file: Vec<String> = places.iter().map(|place| files::name_of(place)).collect();
    if are_distinct(&by_file) {
        return by_file;
    }
    places.iter().map(|place| place.to_string_lossy().into_owned()).collect()
}

/// The nearest folder above `place` that does not just say which problem it is for.
fn folder_name(place: &Path, matcher: &ProblemMatcher) -> String {
    let mut name = String::new();
    for folder in place.ancestors().skip(1) {
        name = files::name_of(&Path::new(".").join(folder));
        if !matcher.is_problem_name(&name) {
            break;
        }
    }
    name
}

fn are_distinct(names: &[String]) -> bool {
    names.iter().collect::<HashSet<_>>().len() == names.len()
}
