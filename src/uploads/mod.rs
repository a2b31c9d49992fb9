//! Works out who handed in what, and for which problem.

mod assign;
mod canvas;
mod content;
mod digest;
mod download;
mod gradescope;
mod item;
mod layout;
mod lms;
mod naming;
mod open;
mod pile;
mod places;
mod sorter;

use crate::config::Languages;
use crate::model::{Contestant, Fault, Finding, Problem, Result, Submission, Work, text};
use item::{Item, Unused};
use naming::Naming;
use pile::Pile;
use sorter::Sorter;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Class {
    pub contestants: Vec<Contestant>,
    /// One for every contestant and problem.
    pub submissions: Vec<Submission>,
    /// For each submission, its program's files by their paths in the upload.
    pub used: Vec<Vec<String>>,
    pub unused: Vec<Unused>,
    pub findings: Vec<Finding>,
}

/// Archives are unpacked in `work`.
pub fn load(places: &[PathBuf], problems: &[Problem], languages: &Languages, work: &Path) -> Result<Class> {
    let sorter = Sorter { problems, languages, work };
    let mut all = Pile::default();
    let distinct_names = places::distinct_names(places, &sorter);
    let names: Vec<String> = places.iter().map(|place| crate::files::name_of(place)).collect();
    let naming = Naming::of(names.iter().map(String::as_str));
    for place in places {
        let pile = layout::sort(place, distinct_names.get(place.as_path()).map(String::as_str), &naming, &sorter)?;
        let prefix = if places.len() > 1 { prefix_of(place) } else { String::new() };
        let placed = |item: Item| Item { full_name: format!("{prefix}{}", item.full_name), ..item };
        for (contestant, items) in pile.uploads.into_values() {
            all.enter(contestant).extend(open::open(items, work).into_iter().map(placed));
        }
        all.unused.extend(pile.unused);
        all.findings.extend(pile.findings);
    }
    let uploads = all.take_uploads();
    let mut class = Class { unused: all.unused, findings: all.findings, ..Class::default() };
    for (mut contestant, items) in uploads {
        let (whole, parts) = digest::of_upload(&contestant, &items, &sorter);
        (contestant.upload, contestant.upload_parts) = (Some(whole), parts);
        let assigned = assign::assign(&mut contestant, &items, &sorter);
        let submission = |(problem, work)| Submission { contestant: contestant.name.clone(), problem, work };
        class.submissions.extend(assigned.works.into_iter().enumerate().map(submission));
        class.used.extend(assigned.used);
        class.unused.extend(assigned.unused);
        class.findings.extend(assigned.findings);
        class.contestants.push(contestant);
    }
    if class.submissions.iter().all(|submission| matches!(submission.work, Work::Missing)) {
        let places = text::list(places.iter().map(|path| text::path(path)), 3);
        return Err(Fault::new(format!("no submissions were found in {places}"))
            .help("name one program, or a folder or archive with an entry for each contestant"));
    }
    Ok(class)
}

/// The path of a place as the start of a file's name, which may be neither absolute nor hidden.
fn prefix_of(place: &Path) -> String {
    let parts = place.iter().map(|part| part.to_string_lossy());
    parts
        .filter(|part| !["/", ".."].contains(&&**part) && !item::is_junk(part))
        .map(|part| format!("{part}/"))
        .collect()
}
