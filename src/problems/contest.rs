//! A contest's list of problems, which gives them labels and time limits.

use super::packed;
use super::yaml::Yaml;
use crate::config::Settings;
use crate::contests::ListedProblem;
use crate::files;
use crate::model::units::{Size, Time};
use crate::model::{Fault, Result, text};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const LIST_FILES: [&str; 3] = ["problems.yaml", "problems.json", "problemset.yaml"];

/// What a contest says about one of its problems.
#[derive(Clone, Deserialize)]
pub struct Listing {
    #[serde(alias = "short-name")]
    id: String,
    #[serde(alias = "letter")]
    pub label: Option<String>,
    pub time_limit: Option<Time>,
    /// Only the log of a contest that is rejudged gives this and the next.
    #[serde(skip)]
    memory_limit: Option<Size>,
    #[serde(skip)]
    output_limit: Option<Size>,
}

/// The older form of the list, in problemset.yaml.
#[derive(Default, Deserialize)]
struct ProblemSet {
    problems: Vec<Listing>,
}

/// The problems of one contest, and the file that lists them.
struct List {
    file: PathBuf,
    listings: Vec<Listing>,
}

/// Finds what the contests of problems say about them.
#[derive(Default)]
pub struct Contests {
    /// The lists that have been read, by the folder of their problems.
    lists: HashMap<PathBuf, Option<List>>,
    stated: Option<Listing>,
}

impl Contests {
    /// For one problem whose listing is known, wherever it lies.
    pub fn stating(listing: Listing) -> Self {
        Self { stated: Some(listing), ..Self::default() }
    }

    /// The listing of the problem `name`, whose folder or archive is `place`.
    pub fn listing(&mut self, place: &Path, name: &str) -> Result<Option<Listing>> {
        if let Some(stated) = &self.stated {
            return Ok(Some(stated.clone()));
        }
        let folder = files::outer_folder(place);
        if !self.lists.contains_key(&folder) {
            self.lists.insert(folder.clone(), List::for_problems_in(&folder)?);
        }
        Ok(self.lists.get(&folder).and_then(Option::as_ref).and_then(|list| list.find(name)))
    }
}

/// The file that lists the problems of the contest around a problem's folder.
pub fn list_file(problem: &Path) -> Result<Option<PathBuf>> {
    Ok(List::for_problems_in(&files::outer_folder(problem))?.map(|list| list.file))
}

/// Fails if `contest` lists a problem that it does not hold, since every total would silently lack it.
pub fn check_complete(contest: &Path) -> Result<()> {
    let Some(list) = List::read(contest)? else { return Ok(()) };
    let mut present = HashSet::new();
    for folder in [contest.to_owned(), contest.join("problems")].iter().filter(|folder| folder.is_dir()) {
        for entry in files::entries(folder)? {
            present.insert(packed::problem_name(&entry.name).unwrap_or(&entry.name).to_lowercase());
        }
    }
    let mut absent = Vec::new();
    for listing in &list.listings {
        let mut names = [Some(&listing.id), listing.label.as_ref()].into_iter().flatten();
        if !names.any(|name| present.contains(&name.to_lowercase())) {
            absent.push(&listing.id);
        }
    }
    if absent.is_empty() {
        return Ok(());
    }
    let what = format!("this ICPC contest lists problems that are not here: {}", text::list(absent, 8));
    Err(Fault::at(&list.file, what).help("add their packages, remove them from the list, or name each of the others"))
}

impl List {
    /// Reads the list that lies beside the problems in `folder`, or beside their folder `problems/`.
    fn for_problems_in(folder: &Path) -> Result<Option<Self>> {
        if let Some(list) = Self::read(folder)? {
            return Ok(Some(list));
        }
        let outer = folder.join("..");
        if files::same_place(&outer.join("problems"), &folder.join(".")) { Self::read(&outer) } else { Ok(None) }
    }

    fn read(folder: &Path) -> Result<Option<Self>> {
        for name in LIST_FILES {
            let file = folder.join(name);
            files::reject_dangling_link(&file)?;
            if !file.is_file() {
                continue;
            }
            let yaml = Yaml::read(&file)?;
            let listings = match yaml.parse::<Value>() {
                Ok(value) if is_list_of_problems(&value) => yaml.parse()?,
                Ok(value) if value.get("problems").is_some_and(is_list_of_problems) => {
                    yaml.parse::<ProblemSet>()?.problems
                }
                Err(fault) if yaml.text.contains("label") && yaml.text.contains("id") => return Err(fault),
                _ => continue,
            };
            return Ok(Some(Self { file, listings }));
        }
        Ok(None)
    }

    /// The listing for a folder, which is named after its problem's id or else after its label.
    fn find(&self, name: &str) -> Option<Listing> {
        let by_id = self.listings.iter().find(|listing| listing.id.eq_ignore_ascii_case(name));
        let mut found = by_id.or_else(|| self.listings.iter().find(|listing| listing.has_label(name)))?.clone();
        // A label must not take a name away from the problem that has it as its id.
        if self.listings.iter().any(|other| found.has_label(&other.id)) {
            found.label = None;
        }
        Some(found)
    }
}

impl From<&ListedProblem> for Listing {
    fn from(listed: &ListedProblem) -> Self {
        let ListedProblem { id, label, time_limit, memory_limit, output_limit, .. } = listed.clone();
        Self { id, label, time_limit, memory_limit, output_limit }
    }
}

impl Listing {
    pub fn settings(&self) -> Settings {
        let Self { time_limit, memory_limit, output_limit, .. } = *self;
        Settings { time_limit, memory_limit, output_limit, ..Settings::default() }
    }

    fn has_label(&self, name: &str) -> bool {
        self.label.as_ref().is_some_and(|label| label.eq_ignore_ascii_case(name))
    }

    /// The names by which submissions may call the problem.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.label.iter().chain([&self.id])
    }
}

/// Tells a contest's list from another file of the same name.
fn is_list_of_problems(value: &Value) -> bool {
    let Some(entries) = value.as_array() else { return false };
    entries.iter().any(|entry| {
        let has_id = entry.get("id").or(entry.get("short-name")).is_some();
        has_id && ["label", "letter", "time_limit"].iter().any(|key| entry.get(key).is_some())
    })
}
