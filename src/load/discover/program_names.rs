//! Asks the names of a class's programs whether some subfolders are problems, or parts of one problem.

use super::is_group_name;
use crate::config::{Config, Settings};
use crate::files::archive;
use crate::load::{class, site::Site};
use crate::model::{Fault, Group, NamedFile, Result, Scoring, text};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The paths of each contestant's programs.
#[derive(Default)]
pub struct ProgramNames(BTreeMap<String, Vec<String>>);

/// How many contestants name their programs in each way.
#[derive(Default)]
struct Tally {
    /// After several subfolders, or after one with no other program beside it.
    after_subfolders: usize,
    /// After one subfolder, beside other programs: either of them may be a helper.
    mixed: usize,
    /// After none.
    otherwise: usize,
    /// The subfolders that some program is named after.
    named: HashSet<String>,
}

impl ProgramNames {
    /// Reads the uploads as work for the one problem `tests`. What cannot be read is reported when the class is loaded.
    pub fn read(uploads: &[PathBuf], tests: &Path, config: &Config, work: &Path) -> Self {
        // A program that is named on the command line says nothing about a class.
        let is_class = |place: &&PathBuf| place.is_dir() || archive::stem(&place.to_string_lossy()).is_some();
        let places: Vec<PathBuf> = uploads.iter().filter(is_class).cloned().collect();
        if places.is_empty() {
            return Self::default();
        }
        let Ok(class) = load_class(&places, tests, config, work) else { return Self::default() };
        let mut names = Self::default();
        for (submission, used) in class.submissions.iter().zip(&class.used) {
            for file in used {
                names.add(&submission.contestant, file, config);
            }
        }
        for file in &class.unused {
            if let Some(contestant) = &file.contestant {
                names.add(contestant, &file.name, config);
            }
        }
        names
    }

    fn add(&mut self, contestant: &str, path: &str, config: &Config) {
        let file = NamedFile { name: path.to_owned(), path: PathBuf::new() };
        if config.languages.by_extension(file.extension()).is_some() {
            let without_extension = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
            self.0.entry(contestant.to_owned()).or_default().push(without_extension.to_owned());
        }
    }

    /// Whether `subfolders` of `folder` are problems. No contestant decides that against the others.
    pub fn mean_problems(&self, folder: &Path, subfolders: &[String]) -> Result<bool> {
        let tally = self.tally(subfolders);
        let is_alone = subfolders.len() == 1;
        let (apart, together) = match is_alone {
            true => (tally.after_subfolders + tally.mixed, tally.otherwise),
            false => (tally.after_subfolders, tally.otherwise),
        };
        let has_group_names = subfolders.iter().any(|name| is_group_name(name));
        let names_only_groups = tally.named.iter().all(|name| is_group_name(name));
        if apart > together && (apart > 1 || together == 0) {
            // Everyone's `sort.py` says little about `sort/` beside `edge/`.
            if is_alone || tally.named.len() > 1 || !has_group_names {
                return Ok(true);
            }
        } else if names_only_groups && apart <= 1 {
            return Ok(false);
        } else if together > 0 && together >= 2 * apart {
            return Ok(false);
        } else if is_alone {
            // The same tests are run either way.
            return Ok(false);
        }
        let what = format!(
            "{} may be problems, or parts of one problem; the names of the programs handed in do not settle it",
            text::list(subfolders, 4)
        );
        Err(Fault::at(folder, what)
            .help("put an empty problem.toml into this folder for one problem, or into each subfolder for several"))
    }

    fn tally(&self, subfolders: &[String]) -> Tally {
        let mut known: HashSet<String> = subfolders.iter().map(|name| text::simplified(name)).collect();
        known.retain(|name| name.contains(char::is_alphabetic));
        let mut tally = Tally::default();
        for (contestant, programs) in &self.0 {
            let (named, has_others) = subfolders_named_by(contestant, programs, &known);
            match named.len() {
                0 => tally.otherwise += 1,
                1 if has_others => tally.mixed += 1,
                _ => tally.after_subfolders += 1,
            }
            tally.named.extend(named);
        }
        tally
    }
}

/// The names in `known` that one contestant's programs bear, and whether some program bears none.
fn subfolders_named_by(contestant: &str, programs: &[String], known: &HashSet<String>) -> (HashSet<String>, bool) {
    let (mut whole_names, mut words, mut has_others) = (HashSet::new(), HashSet::new(), false);
    for program in programs {
        // In `class/sum/ada.py`, the folder that passes for a contestant is the problem's.
        let parts = [contestant].into_iter().chain(program.split('/'));
        let mut parts = parts.map(|part| text::simplified(archive::stem(part).unwrap_or(part)));
        let mut own_words = program.split(|c: char| !c.is_alphanumeric()).map(text::simplified);
        if let Some(name) = parts.find(|part| known.contains(part)) {
            whole_names.insert(name);
        } else if let Some(word) = own_words.find(|word| known.contains(word) && !is_group_name(word)) {
            words.insert(word);
        } else {
            has_others = true;
        }
    }
    // Beside `main.py`, a file such as `test_sort.py` is the student's own test.
    if !has_others {
        whole_names.extend(words);
    }
    (whole_names, has_others)
}

fn load_class(places: &[PathBuf], tests: &Path, config: &Config, work: &Path) -> Result<class::Class> {
    use crate::model::Context;
    let scratch = tempfile::tempdir_in(work).cannot("write to", work)?;
    let settings = Settings::default();
    let name = super::name_of(tests);
    let site = Site { folder: tests, name, config, flags: &settings, work, uploads: &[], listing: None };
    let problem = site.problem(&settings, Vec::new(), Group::new("", Vec::new(), Scoring::Sum))?;
    class::submissions(places, &[problem], &config.languages, scratch.path())
}
