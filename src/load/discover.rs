//! Tells a problem from a folder of problems.

use super::{cases, packed};
use crate::config::Config;
use crate::files;
use crate::model::{Case, Context, Fault, Finding, NamedFile, Result, text};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Entries that only a problem has.
const MARKS: [&str; 8] =
    ["problem.toml", "problem.yaml", "problem.xml", "data", "sample", "samples", "secret", "submissions"];

/// Names that only a folder of problems has.
const COLLECTIONS: [&str; 6] = ["problems", "tasks", "exercises", "assignments", "contest", "problemset"];

/// Names that, with or without a number, mean a part of a test set.
const GROUPS: [&str; 14] = [
    "", "group", "subtask", "batch", "set", "test", "tests", "case", "public", "private", "hidden", "small", "large",
    "examples",
];

/// Archives are unpacked into `work`.
pub fn problem_folders(paths: &[PathBuf], hints: &[PathBuf], config: &Config, work: &Path) -> Result<Vec<PathBuf>> {
    let search = Search { config, hints, work, handed_in: Default::default() };
    let mut folders = Vec::new();
    for path in paths {
        let is_folder = path.metadata().cannot("open the problem", path)?.is_dir();
        let folder = if is_folder { path.clone() } else { search.unpack(path)? };
        folders.extend(search.problems_in(&folder)?.unwrap_or_else(|| vec![folder]));
    }
    let mut seen = HashSet::new();
    folders.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));
    Ok(folders)
}

pub fn name_of(folder: &Path) -> String {
    let named = folder.file_name().map_or_else(|| folder.canonicalize().unwrap_or_default(), PathBuf::from);
    text::path(Path::new(named.file_name().unwrap_or("problem".as_ref())))
}

/// A note where the subfolders of a problem could as well be problems of their own.
pub fn merged_problems(folder: &Path, cases: &[Case], config: &Config) -> Option<Finding> {
    if MARKS.iter().any(|mark| folder.join(mark).exists()) || config.settings_of(&name_of(folder)).is_some() {
        return None;
    }
    let mut parts = cases.iter().map(|case| subfolder_of(case, folder, config)).collect::<Option<Vec<_>>>()?;
    let is_group = |name: &str| GROUPS.contains(&name.to_lowercase().trim_matches(|c: char| !c.is_alphabetic()));
    let mut seen = HashSet::new();
    parts.retain(|part| !is_group(part) && seen.insert(*part));
    let message = format!("{} are taken for parts of one problem, not for problems", text::list(&parts, 4));
    let help = "to grade them apart, name each as a problem or put an empty problem.toml in each; one in this folder ends this note";
    (parts.len() > 1).then(|| Finding::note(message).file(folder).help(help))
}

/// The subfolder that holds `case` and could be a problem. `input/` and `case1/` are only ways to name files.
fn subfolder_of<'a>(case: &'a Case, folder: &Path, config: &Config) -> Option<&'a str> {
    let (first, rest) = case.name.split_once('/')?;
    let is_declared = is_declared(&folder.join(first)) || config.settings_of(first).is_some();
    let is_answered_outside =
        case.has_answer && !case.answer.starts_with(case.input.ancestors().nth(case.name.matches('/').count())?);
    let is_one_case = ["input", "in"].contains(&&*rest.to_lowercase());
    (is_declared || !(cases::is_input_folder(first) || is_answered_outside || is_one_case)).then_some(first)
}

fn is_declared(folder: &Path) -> bool {
    MARKS[..3].iter().any(|mark| folder.join(mark).exists())
}

struct Search<'a> {
    config: &'a Config,
    hints: &'a [PathBuf],
    work: &'a Path,
    handed_in: std::cell::OnceCell<HashSet<String>>,
}

impl Search<'_> {
    /// `None` when nothing shows whether `folder` is one problem or several.
    fn problems_in(&self, folder: &Path) -> Result<Option<Vec<PathBuf>>> {
        let entries = files::entries(folder)?;
        let has = |names: &[&str]| entries.iter().any(|entry| names.contains(&&*entry.name.to_lowercase()));
        let name = name_of(folder);
        if has(&MARKS[..3]) || self.config.settings_of(&name).is_some() {
            return Ok(Some(vec![folder.to_owned()]));
        }
        let children: Vec<&NamedFile> = entries.iter().filter(|entry| entry.path.is_dir()).collect();
        let has_collection = children.iter().any(|child| COLLECTIONS.contains(&&*child.name.to_lowercase()));
        if has(&MARKS) && !has_collection {
            return Ok(Some(vec![folder.to_owned()]));
        }
        let is_collection = COLLECTIONS.contains(&&*name.to_lowercase());
        let (mut found, mut is_certain) = (Vec::new(), false);
        for child in children.into_iter().filter(|child| child.name != "submissions") {
            if child.path.is_symlink()
                && folder
                    .canonicalize()
                    .ok()
                    .zip(child.path.canonicalize().ok())
                    .is_some_and(|(here, there)| here.starts_with(there))
            {
                continue;
            }
            let has_cases = !self.cases_in(&child.path)?.is_empty();
            let has_archives = COLLECTIONS.contains(&&*child.name.to_lowercase())
                && !self.archives_among(&files::entries(&child.path)?).is_empty();
            if !has_cases && !has_archives && !is_declared(&child.path) {
                continue;
            }
            let below = self.problems_in(&child.path)?;
            is_certain |= below.is_some() || is_collection || self.was_handed_in(&child.name);
            found.extend(below.unwrap_or_else(|| vec![child.path.clone()]));
        }
        // Cases of its own make a folder one problem, whatever lies below.
        let has_own_cases = || {
            Ok::<_, Fault>(self.cases_in(folder)?.iter().any(|case| subfolder_of(case, folder, self.config).is_none()))
        };
        let archives = self.archives_among(&entries);
        if (!is_certain && archives.is_empty()) || has_own_cases()? {
            return Ok(None);
        }
        // Beside folders that may be groups of one problem, an archive could as well be a backup.
        is_certain |= is_collection || found.is_empty();
        for archive in archives {
            let unpacked = match self.unpack(&archive.path) {
                Err(_) if !is_certain => continue,
                unpacked => unpacked?,
            };
            let below = self.problems_in(&unpacked)?;
            let has_problems = below.iter().flatten().any(|folder| is_declared(folder));
            if has_problems || !self.cases_in(&unpacked)?.is_empty() {
                is_certain |= has_problems || self.was_handed_in(&name_of(&unpacked));
                found.extend(below.unwrap_or_else(|| vec![unpacked]));
            }
        }
        Ok((is_certain && !found.is_empty()).then_some(found))
    }

    /// Not the submissions, nor an archive that lies unpacked beside itself.
    fn archives_among<'e>(&self, entries: &'e [NamedFile]) -> Vec<&'e NamedFile> {
        let is_hint = |path: &Path| self.hints.iter().any(|hint| hint.canonicalize().ok() == path.canonicalize().ok());
        let is_packed = |entry: &&NamedFile| {
            let is_unpacked = |name: &str| entry.path.with_file_name(name).is_dir();
            packed::problem_name(&entry.name).is_some_and(|name| !is_unpacked(name))
                && !entry.path.is_dir()
                && !is_hint(&entry.path)
        };
        entries.iter().filter(is_packed).collect()
    }

    fn unpack(&self, file: &Path) -> Result<PathBuf> {
        let file_name = name_of(file);
        let name = packed::problem_name(&file_name).ok_or_else(|| {
            Fault::at(file, "a problem is a folder, and this is a file")
                .help("name the folder of the tests, or a .zip, .kpp or .tar.gz of it")
        })?;
        let has_meaning = |top: &str| {
            let top = top.to_lowercase();
            MARKS.contains(&&*top) || COLLECTIONS.contains(&&*top) || cases::is_input_folder(&top)
        };
        packed::unpack(file, name, self.work, has_meaning)
    }

    fn cases_in(&self, folder: &Path) -> Result<Vec<Case>> {
        Ok(cases::find(folder, self.config.defaults.case_files.as_ref())?.cases)
    }

    fn was_handed_in(&self, name: &str) -> bool {
        let names = self.handed_in.get_or_init(|| {
            let files = self.hints.iter().flat_map(|place| files::walk(place, false, |_| true).unwrap_or_default());
            let parts = |file: NamedFile| file.name.split(['/', '.']).map(str::to_lowercase).collect::<Vec<_>>();
            files.flat_map(parts).collect()
        });
        name.contains(char::is_alphabetic) && names.contains(&name.to_lowercase())
    }
}
