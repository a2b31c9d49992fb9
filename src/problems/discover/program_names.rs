//! Asks the names of a class's programs whether some subfolders are problems, or parts of one problem.

use super::signs::is_group_name;
use crate::config::Config;
use crate::files::{self, archive};
use crate::model::{Admission, Context, Fault, NamedFile, Result, text};
use crate::uploads::{self, ProblemNames};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The programs of each contestant.
#[derive(Default)]
pub struct ProgramNames(BTreeMap<String, Vec<ProgramName>>);

struct ProgramName {
    /// Its path in the upload, without the extension.
    path: String,
    /// A file without an extension may be an executable, or anything else.
    is_source: bool,
}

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
        // Programs that are named one by one on the command line are no class.
        if !uploads.iter().any(|place| place.is_dir() || archive::stem(&place.to_string_lossy()).is_some()) {
            return Self::default();
        }
        let Ok(class) = load_class(uploads, tests, config, work) else { return Self::default() };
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
        let is_source = config.languages.by_extension(file.extension()).is_some();
        let path = match file.extension() {
            "" => path,
            _ if is_source => path.rsplit_once('.').map_or(path, |(stem, _)| stem),
            _ => return,
        };
        self.0.entry(contestant.to_owned()).or_default().push(ProgramName { path: path.to_owned(), is_source });
    }

    /// Whether `subfolders` of `folder` are problems. No contestant decides that against the others.
    pub fn mean_problems(&self, folder: &Path, subfolders: &[String]) -> Result<bool> {
        let tally = self.tally(subfolders);
        if subfolders.len() == 1 {
            // The same tests are run either way; only the problem's name differs.
            return Ok(tally.after_subfolders + tally.mixed > tally.otherwise);
        }
        let (apart, together) = (tally.after_subfolders, tally.otherwise);
        if apart > together {
            // Everyone's `sort.py` says little about `sort/` beside `edge/`.
            let may_be_chance = tally.named.len() == 1 && subfolders.iter().any(|name| is_group_name(name));
            if !may_be_chance {
                return Ok(true);
            }
        }
        let is_outvoted = together > 0 && together >= 2 * apart;
        let is_stray_name = apart <= 1 && tally.named.iter().all(|name| is_group_name(name));
        if is_outvoted || is_stray_name {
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
                0 if has_others => tally.otherwise += 1,
                0 => {}
                1 if has_others => tally.mixed += 1,
                _ => tally.after_subfolders += 1,
            }
            tally.named.extend(named);
        }
        tally
    }
}

/// The names in `known` that one contestant's programs bear, and whether some program bears none.
fn subfolders_named_by(contestant: &str, programs: &[ProgramName], known: &HashSet<String>) -> (HashSet<String>, bool) {
    let (mut whole_names, mut words, mut has_others) = (HashSet::new(), HashSet::new(), false);
    for program in programs {
        // In `class/sum/ada.py`, the folder that passes for a contestant is the problem's.
        let parts = [contestant].into_iter().chain(program.path.split('/'));
        let mut parts = parts.map(|part| text::simplified(archive::stem(part).unwrap_or(part)));
        let mut own_words = program.path.split(|c: char| !c.is_alphanumeric()).map(text::simplified);
        if let Some(name) = parts.find(|part| known.contains(part)) {
            whole_names.insert(name);
        } else if !program.is_source {
            continue;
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

fn load_class(places: &[PathBuf], tests: &Path, config: &Config, work: &Path) -> Result<uploads::Class> {
    let scratch = tempfile::tempdir_in(work).cannot("write to", work)?;
    let problem = ProblemNames {
        name: files::name_of(tests),
        aliases: Vec::new(),
        folder: tests.to_owned(),
        called: Vec::new(),
        admission: Admission::default(),
        has_attempts: config.defaults.attempts.is_some(),
    };
    uploads::load(places, &[problem], config, scratch.path())
}
