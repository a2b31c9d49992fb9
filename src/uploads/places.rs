//! Tells apart the programs on a command line that would share a name, such as `sol.c sol.py` or `*/main.c`.

use super::sorter::{Sorter, stem_of};
use crate::files::archive;
use crate::model::NamedFile;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A name for each place that needs one other than its own.
pub fn distinct_names<'a>(places: &'a [PathBuf], sorter: &Sorter) -> HashMap<&'a Path, String> {
    let mut rivals: HashMap<(String, Option<usize>), BTreeSet<&Path>> = HashMap::new();
    for place in places {
        let name = crate::files::name_of(place);
        let file = NamedFile { name: place.to_string_lossy().into_owned(), path: place.clone() };
        // A header or a description goes with the program of its name, and rivals only a file named just like it.
        let is_program = !place.is_dir() && (archive::stem(&name).is_some() || sorter.is_program(&file));
        let key = if is_program { stem_of(&name) } else { &name };
        rivals.entry((key.to_owned(), sorter.problem_of(&file))).or_default().insert(place);
    }
    let mut names = HashMap::new();
    for group in rivals.into_values().filter(|group| group.len() > 1) {
        let by_folder: Vec<String> = group.iter().map(|place| folder_name(place, sorter)).collect();
        let by_file: Vec<String> = group.iter().map(|place| crate::files::name_of(place)).collect();
        let by_path = group.iter().map(|place| place.to_string_lossy().into_owned()).collect();
        let chosen = [by_folder, by_file].into_iter().find(|names| are_distinct(names)).unwrap_or(by_path);
        names.extend(group.into_iter().zip(chosen));
    }
    names
}

/// The nearest folder above `place` that does not just say which problem it is for.
fn folder_name(place: &Path, sorter: &Sorter) -> String {
    let mut name = String::new();
    for folder in place.ancestors().skip(1) {
        name = crate::files::name_of(&Path::new(".").join(folder));
        if sorter.problem_named(&name).is_none() {
            break;
        }
    }
    name
}

fn are_distinct(names: &[String]) -> bool {
    names.iter().collect::<HashSet<_>>().len() == names.len()
}
