//! The files of a problem that no program gets, or gets only by their exact names. Links change nothing.

use crate::config::{Languages, Settings};
use crate::files;
use crate::model::{Case, Fault, Result, text};
use crate::problems::cases::FolderCases;
use crate::problems::document;
use crate::problems::source::ProblemSource;
use crate::problems::unit_tests::test_files::{REFERENCE_FOLDERS, STARTER_FOLDER};
use std::collections::{HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Secret {
    Answer,
    /// Settings, solutions, tools and submissions.
    Jurys,
}

/// A file's or a folder's device and inode, which links share.
type Identity = (u64, u64);

pub struct Withheld<'a> {
    languages: &'a Languages,
    /// Also those that `regen` has yet to write.
    answer_paths: HashSet<PathBuf>,
    by_identity: HashMap<Identity, Secret>,
    /// Folders such as `solution/` and `starter/`.
    solutions: HashSet<Identity>,
    /// The inputs and `NAME.files/` of the cases that are no samples.
    of_secret_cases: HashSet<Identity>,
}

impl<'a> Withheld<'a> {
    pub fn of(source: &ProblemSource<'a>, settings: &Settings, found: &FolderCases) -> Result<Self> {
        let mut answer_paths: HashSet<PathBuf> = found.cases.iter().map(|case| case.answer.clone()).collect();
        answer_paths.extend(found.extra_answers.iter().map(|extra| extra.ignored.clone()));
        let mut jurys = jurys_paths(source, settings);
        for (ending, path) in found.attachments.all() {
            match ending {
                "rc" | "err" | "other" => _ = answer_paths.insert(path.to_owned()),
                "outfiles" => {
                    answer_paths.insert(path.to_owned());
                    answer_paths.extend(files::walk_data(path)?.into_iter().map(|file| file.path));
                }
                "files" => {}
                _ => jurys.push(path.to_owned()),
            }
        }
        let mut by_identity = HashMap::new();
        by_identity.extend(jurys.iter().filter_map(|path| Some((identity(path)?, Secret::Jurys))));
        by_identity.extend(answer_paths.iter().filter_map(|path| Some((identity(path)?, Secret::Answer))));
        // Submissions may lie around the problem, and that makes no secret of its data.
        let real_folder = source.folder.canonicalize().unwrap_or_default();
        for around in real_folder.ancestors().filter_map(identity) {
            by_identity.remove(&around);
        }
        Ok(Self {
            languages: source.languages(),
            answer_paths,
            by_identity,
            solutions: solution_folders(source.folder, &found.cases),
            of_secret_cases: files_of_secret_cases(found, settings),
        })
    }

    /// What kind of secret `path` leads to or into, if any.
    pub fn secret_at(&self, path: &Path) -> Option<Secret> {
        if self.answer_paths.contains(path) {
            return Some(Secret::Answer);
        }
        let real = path.canonicalize().ok()?;
        real.ancestors().find_map(|place| self.by_identity.get(&identity(place)?).copied())
    }

    /// Whether `path` leads to or into a folder of the teacher's own programs.
    pub fn is_solution(&self, path: &Path) -> bool {
        leads_into(path, &self.solutions)
    }

    /// Whether `case` gets this file only by its exact name, and not by a pattern or with a folder.
    pub fn needs_exact_name(&self, path: &Path, case: &Case) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_source = self.languages.by_extension(&extension).is_some();
        let is_secret = case.public && leads_into(path, &self.of_secret_cases);
        path != case.input && (is_source || is_secret || self.is_solution(path))
    }

    /// Fails if a file that is meant for the working folder is a link to an answer.
    pub fn check_is_no_answer(&self, path: &Path) -> Result<()> {
        if self.secret_at(path) != Some(Secret::Answer) {
            return Ok(());
        }
        let name = text::path(path.file_name().unwrap_or_default().as_ref());
        Err(Fault::at(path, "this is a link to an answer, which programs must not read")
            .help(format!("remove it, or make {name} a copy if it is no secret")))
    }
}

fn jurys_paths(source: &ProblemSource, settings: &Settings) -> Vec<PathBuf> {
    let config = source.context.config;
    let mut paths = vec![source.folder.join(document::PROBLEM_TOML), source.folder.join("submissions")];
    paths.extend(source.context.uploads.iter().chain(&config.path).chain(&config.out).cloned());
    paths.extend(settings.jury_programs());
    paths
}

fn solution_folders(root: &Path, cases: &[Case]) -> HashSet<Identity> {
    let paths = REFERENCE_FOLDERS.iter().chain(&[STARTER_FOLDER, "solutions"]).map(|name| root.join(name));
    let without_cases = paths.filter(|path| !cases.iter().any(|case| case.input.starts_with(path)));
    without_cases.filter_map(|path| identity(&path)).collect()
}

fn files_of_secret_cases(found: &FolderCases, settings: &Settings) -> HashSet<Identity> {
    let mut identities = HashSet::new();
    for case in found.cases.iter().filter(|case| !case.public) {
        identities.extend(found.attachments.get(&case.input, "files").and_then(identity));
        // Any other input is only data.
        if case.has_answer || settings.reference.is_some() {
            identities.extend(identity(&case.input));
        }
    }
    identities
}

fn leads_into(path: &Path, places: &HashSet<Identity>) -> bool {
    let real = path.canonicalize().unwrap_or_default();
    real.ancestors().filter_map(identity).any(|place| places.contains(&place))
}

fn identity(path: &Path) -> Option<Identity> {
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}
