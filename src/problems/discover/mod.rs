//! Tells a problem from a folder of problems.

mod program_names;

use super::{cases, contest, document, foreign, packed};
use crate::config::Config;
use crate::files::{self, name_of};
use crate::model::{Case, Context, Fault, Finding, NamedFile, Result, text};
use program_names::ProgramNames;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// An archive may hold itself, so the search for archives in archives is bounded.
const DEEPEST_ARCHIVE: usize = 4;
const MOST_ARCHIVES: usize = 1_000;

/// Entries that only a problem has.
const MARKS: [&str; 8] =
    ["problem.toml", "problem.yaml", "problem.xml", "data", "sample", "samples", "secret", "submissions"];

/// Names that only a folder of problems has.
const COLLECTIONS: [&str; 6] = ["problems", "tasks", "exercises", "assignments", "contest", "problemset"];

/// Names that, with or without a number, mean a part of a test set.
const GROUPS: [&str; 21] = [
    "",
    "group",
    "subtask",
    "batch",
    "set",
    "test",
    "tests",
    "case",
    "public",
    "private",
    "hidden",
    "small",
    "large",
    "examples",
    "cases",
    "testcases",
    "basic",
    "edge",
    "corner",
    "stress",
    "visible",
];

/// Where a problem is.
pub struct Place {
    pub folder: PathBuf,
    /// The archive that the folder was unpacked from, or else the folder.
    pub origin: PathBuf,
}

/// The problems at or below `paths`. Archives are unpacked into `work`.
///
/// `graded` are the places of the submissions to grade, and `uploads` those of all submissions that are known.
pub fn places(
    paths: &[PathBuf],
    graded: &[PathBuf],
    uploads: &[PathBuf],
    config: &Config,
    work: &Path,
) -> Result<Vec<Place>> {
    let mut search = Search {
        config,
        graded,
        uploads,
        work,
        program_names: None,
        folders_with_cases: HashSet::new(),
        origins: HashMap::new(),
    };
    let mut places = Vec::new();
    let mut seen = HashSet::new();
    for path in paths {
        files::reject_dangling_link(path)?;
        let is_folder = path.metadata().cannot("open the problem", path)?.is_dir();
        let root = if is_folder { path.clone() } else { search.unpack(path)? };
        let folders = search.problems_in(&root, 0)?.unwrap_or_else(|| vec![root.clone()]);
        foreign::check_tree(&root, &folders, uploads)?;
        for folder in folders {
            if seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())) {
                let origin = search.origins.get(&folder).unwrap_or(&folder).clone();
                places.push(Place { folder, origin });
            }
        }
    }
    Ok(places)
}

/// A note where the subfolders of a problem could as well be problems of their own.
pub fn merged_problems(folder: &Path, cases: &[Case], config: &Config) -> Option<Finding> {
    if MARKS.iter().any(|mark| folder.join(mark).exists()) || config.settings_of(&name_of(folder)).is_some() {
        return None;
    }
    let mut parts = cases.iter().map(|case| subfolder_of(case, folder, config)).collect::<Option<Vec<_>>>()?;
    let mut seen = HashSet::new();
    parts.retain(|part| !is_group_name(part) && seen.insert(*part));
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
    MARKS[..3].iter().any(|mark| document::is_present(&folder.join(mark)))
}

fn is_group_name(name: &str) -> bool {
    GROUPS.contains(&name.to_lowercase().trim_matches(|c: char| !c.is_alphabetic()))
}

fn is_collection_name(name: &str) -> bool {
    COLLECTIONS.contains(&name.to_lowercase().as_str())
}

/// Whether a folder with these entries is one problem.
fn is_marked(entries: &[NamedFile]) -> bool {
    let mut has_mark = false;
    let mut has_collection = false;
    for entry in entries {
        let name = entry.name.to_lowercase();
        if MARKS[..3].contains(&name.as_str()) {
            return true;
        }
        has_mark |= MARKS.contains(&name.as_str());
        has_collection |= is_collection_name(&name) && entry.path.is_dir();
    }
    has_mark && !has_collection
}

/// The jury's solutions, and a contest's copy of testdata_tools, which comes with example problems.
fn is_auxiliary(folder: &NamedFile) -> bool {
    folder.name == "submissions" || (folder.name == "testdata_tools" && folder.path.join("gen.sh").is_file())
}

fn leads_back(link: &Path, folder: &Path) -> bool {
    if !link.is_symlink() {
        return false;
    }
    match (folder.canonicalize(), link.canonicalize()) {
        (Ok(here), Ok(there)) => here.starts_with(there),
        _ => false,
    }
}

/// The subfolders and archives of one folder that may be problems.
#[derive(Default)]
struct Candidates {
    names: Vec<String>,
    /// The problems, if these are not parts of one.
    problems: Vec<PathBuf>,
    /// How many of the subfolders are known to be problems, or folders of them.
    recognised: usize,
    /// Whether the tests alone show that there are several problems.
    is_certain: bool,
}

struct Search<'a> {
    config: &'a Config,
    graded: &'a [PathBuf],
    uploads: &'a [PathBuf],
    work: &'a Path,
    /// Read when they are first needed.
    program_names: Option<ProgramNames>,
    /// Saves listing the same files again at each level of a deep folder.
    folders_with_cases: HashSet<PathBuf>,
    /// The archive of each unpacked folder.
    origins: HashMap<PathBuf, PathBuf>,
}

impl Search<'_> {
    /// `None` when nothing shows that `folder` is anything but one problem. It lies in `archives` nested archives.
    fn problems_in(&mut self, folder: &Path, archives: usize) -> Result<Option<Vec<PathBuf>>> {
        let entries = files::entries(folder)?;
        let name = name_of(folder);
        if is_marked(&entries) || self.config.settings_of(&name).is_some() {
            return Ok(Some(vec![folder.to_owned()]));
        }
        let mut candidates = self.subfolders(folder, &entries, archives)?;
        let packed = self.archives_among(&entries);
        if candidates.names.is_empty() && packed.is_empty() {
            return Ok(None);
        }
        candidates.is_certain = candidates.recognised > 0 || is_collection_name(&name);
        // Cases of its own make a folder one problem, whatever lies below. Finding them is costly, so it is put off.
        let may_have_own_cases = candidates.recognised < entries.len();
        if (candidates.is_certain || !packed.is_empty()) && may_have_own_cases && self.has_own_cases(folder)? {
            return Ok(None);
        }
        // Beside folders that may be groups of one problem, an archive could as well be a backup.
        candidates.is_certain |= candidates.names.is_empty();
        for archive in packed {
            self.add_archive(&archive.path, archives, &mut candidates)?;
        }
        if candidates.problems.is_empty() {
            return Ok(None);
        }
        if !candidates.is_certain {
            let are_problems = self.programs_mean_problems(folder, &candidates.names);
            if are_problems == Ok(false) || self.has_own_cases(folder)? {
                return Ok(None);
            }
            if are_problems.is_err() {
                // No answer to the question would help with a format that is not read.
                foreign::check_tree(folder, &[], self.uploads)?;
            }
            are_problems?;
        }
        contest::check_complete(folder)?;
        Ok(Some(candidates.problems))
    }

    fn subfolders(&mut self, folder: &Path, entries: &[NamedFile], archives: usize) -> Result<Candidates> {
        let uploads = cases::uploads_below(folder, self.uploads);
        let mut candidates = Candidates::default();
        for child in entries.iter().filter(|entry| entry.path.is_dir()) {
            let is_upload = uploads.iter().any(|place| place == Path::new(&child.name)) && !is_declared(&child.path);
            if is_upload || is_auxiliary(child) || leads_back(&child.path, folder) || !self.may_hold_problems(child)? {
                continue;
            }
            let below = self.problems_in(&child.path, archives)?;
            candidates.recognised += usize::from(below.is_some());
            candidates.names.push(child.name.clone());
            candidates.problems.extend(below.unwrap_or_else(|| vec![child.path.clone()]));
        }
        Ok(candidates)
    }

    fn may_hold_problems(&mut self, folder: &NamedFile) -> Result<bool> {
        if is_declared(&folder.path) || self.has_cases(&folder.path)? {
            return Ok(true);
        }
        Ok(is_collection_name(&folder.name) && !self.archives_among(&files::entries(&folder.path)?).is_empty())
    }

    fn add_archive(&mut self, archive: &Path, archives: usize, candidates: &mut Candidates) -> Result<()> {
        if archives >= DEEPEST_ARCHIVE || self.origins.len() >= MOST_ARCHIVES {
            let what =
                format!("there are over {MOST_ARCHIVES} archives, or they are nested over {DEEPEST_ARCHIVE} deep");
            return Err(Fault::at(archive, what).help("unpack the problems, and name their folder"));
        }
        let unpacked = match self.unpack(archive) {
            Ok(unpacked) => unpacked,
            Err(_) if !candidates.is_certain => return Ok(()),
            Err(fault) => return Err(fault),
        };
        let below = self.problems_in(&unpacked, archives + 1)?;
        foreign::check_tree(&unpacked, below.as_deref().unwrap_or_default(), &[])?;
        let has_problems = below.iter().flatten().any(|folder| is_declared(folder));
        if has_problems || self.has_cases(&unpacked)? {
            candidates.is_certain |= has_problems;
            candidates.names.push(name_of(&unpacked));
            candidates.problems.extend(below.unwrap_or_else(|| vec![unpacked]));
        }
        Ok(())
    }

    /// Not the submissions, nor an archive that lies unpacked beside itself.
    fn archives_among<'e>(&self, entries: &'e [NamedFile]) -> Vec<&'e NamedFile> {
        let mut archives = Vec::new();
        for entry in entries {
            let Some(name) = packed::problem_name(&entry.name) else { continue };
            let is_upload = self.uploads.iter().any(|place| files::same_place(place, &entry.path));
            if !is_upload && !entry.path.is_dir() && !entry.path.with_file_name(name).is_dir() {
                archives.push(entry);
            }
        }
        archives
    }

    fn unpack(&mut self, file: &Path) -> Result<PathBuf> {
        let file_name = name_of(file);
        let name = packed::problem_name(&file_name).ok_or_else(|| {
            Fault::at(file, "a problem is a folder, and this is a file")
                .help("name the folder of the tests, or a .zip, .kpp or .tar.gz of it")
        })?;
        let has_meaning = |top: &str| {
            let top = top.to_lowercase();
            MARKS.contains(&&*top) || COLLECTIONS.contains(&&*top) || cases::is_input_folder(&top)
        };
        let folder = packed::unpack(file, name, self.work, self.config.archive_encoding, has_meaning)?;
        self.origins.insert(folder.clone(), file.to_owned());
        Ok(folder)
    }

    fn has_cases(&mut self, folder: &Path) -> Result<bool> {
        if self.folders_with_cases.contains(folder) {
            return Ok(true);
        }
        let cases = self.cases_in(folder)?;
        for case in &cases {
            self.remember_folders_of(case, folder);
        }
        Ok(!cases.is_empty())
    }

    /// Remembers the folders below `root` that hold both files of `case`.
    fn remember_folders_of(&mut self, case: &Case, root: &Path) {
        for holder in case.input.ancestors().skip(1).take_while(|holder| *holder != root) {
            // The search of the folder above would not enter this one.
            if holder.ends_with("submissions") {
                return;
            }
            if case.answer.starts_with(holder) && !self.folders_with_cases.insert(holder.to_owned()) {
                return;
            }
        }
    }

    fn has_own_cases(&self, folder: &Path) -> Result<bool> {
        Ok(self.cases_in(folder)?.iter().any(|case| subfolder_of(case, folder, self.config).is_none()))
    }

    fn cases_in(&self, folder: &Path) -> Result<Vec<Case>> {
        Ok(cases::find(folder, self.config.defaults.case_files.as_ref(), self.uploads)?.cases)
    }

    fn programs_mean_problems(&mut self, folder: &Path, subfolders: &[String]) -> Result<bool> {
        if let [only] = subfolders
            && is_group_name(only)
        {
            return Ok(false);
        }
        let read = || ProgramNames::read(self.graded, folder, self.config, self.work);
        self.program_names.get_or_insert_with(read).mean_problems(folder, subfolders)
    }
}
