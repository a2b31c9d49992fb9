//! Where each assignment's results are, and what it is called.

use crate::files::{folder_of, outer_folder};
use crate::model::{Context, Fault, Result, text};
use std::path::{self, Component, Path, PathBuf};

/// What juror calls a class's results.
const RESULTS_FILES: [&str; 2] = ["results.json", "results-grade.json"];
/// Names of output folders that say nothing of the assignment.
const PLAIN_FOLDERS: [&str; 5] = ["reports", "report", "results", "out", "output"];

/// One assignment's results.
pub struct Source {
    pub name: String,
    /// The file.
    pub results: PathBuf,
    /// The folder of its reports, unless the file was renamed.
    pub reports: Option<PathBuf>,
    /// The assignment's own folder, where that holds the reports'.
    pub home: Option<PathBuf>,
}

/// The results at each of `places`, which are reports folders or files.
pub fn locate(places: &[PathBuf]) -> Result<Vec<Source>> {
    let (mut sources, mut paths, mut real_places) = (Vec::new(), Vec::new(), Vec::new());
    for place in places {
        let results = if place.is_dir() { place.join(RESULTS_FILES[0]) } else { place.clone() };
        check_exists(place, &results)?;
        let is_in_reports = RESULTS_FILES.iter().any(|name| results.ends_with(name));
        let reports = is_in_reports.then(|| folder_of(&results).to_owned());
        let real = reports.as_ref().unwrap_or(&results).canonicalize().cannot("read", place)?;
        if let Some(earlier) = real_places.iter().position(|known| *known == real) {
            let what = format!("this assignment was named already, as {}", text::path(&places[earlier]));
            return Err(Fault::at(place, what).help("name it once; --weights can make it count for more"));
        }
        let mut parts = parts_of(&reports.clone().unwrap_or_else(|| results.with_extension("")))?;
        let has_home =
            is_in_reports && parts.len() > 1 && parts.last().is_some_and(|last| PLAIN_FOLDERS.contains(&last.as_str()));
        if has_home {
            parts.pop();
        }
        let home = reports.as_deref().filter(|_| has_home).map(outer_folder);
        sources.push(Source { name: String::new(), results, reports, home });
        paths.push(parts);
        real_places.push(real);
    }
    let names = names(paths);
    for (index, source) in sources.iter_mut().enumerate() {
        if names[..index].contains(&names[index]) {
            let what = format!("another assignment is called {} too", names[index]);
            return Err(Fault::at(&places[index], what).help("give each assignment a folder of its own"));
        }
        source.name.clone_from(&names[index]);
    }
    Ok(sources)
}

fn check_exists(place: &Path, results: &Path) -> Result<()> {
    if !place.is_dir() || results.exists() {
        return results.metadata().map(drop).cannot("read", place);
    }
    let inner = place.join(PLAIN_FOLDERS[0]);
    let help = if inner.join(RESULTS_FILES[0]).exists() {
        format!("name {}", text::path(&inner))
    } else {
        "name the folder that `juror grade` wrote its reports to".to_owned()
    };
    Err(Fault::at(place, "it holds no results.json").help(help))
}

/// The names in a path from the root on. A link keeps its own name.
fn parts_of(place: &Path) -> Result<Vec<String>> {
    let mut parts = Vec::new();
    for component in path::absolute(place).cannot("read", place)?.components() {
        match component {
            Component::Normal(part) => parts.push(text::path(Path::new(part))),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    Ok(parts)
}

/// For each path, the shortest end that no other has. An end that all have in common is left out.
fn names(mut paths: Vec<Vec<String>>) -> Vec<String> {
    while paths.len() > 1 && paths.iter().all(|parts| parts.len() > 1 && parts.last() == paths[0].last()) {
        for parts in &mut paths {
            parts.pop();
        }
    }
    let mut names = Vec::new();
    for parts in &paths {
        let is_unique = |start: &usize| paths.iter().filter(|other| other.ends_with(&parts[*start..])).count() == 1;
        let start = (0..parts.len()).rev().find(is_unique).unwrap_or(0);
        names.push(parts[start..].join("/"));
    }
    names
}
