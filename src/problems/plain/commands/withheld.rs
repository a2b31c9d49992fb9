//! The files of a problem that no program gets, under whatever name it asks for them.

use crate::config::Settings;
use crate::files;
use crate::model::{Fault, Result, text};
use crate::problems::cases::FolderCases;
use crate::problems::document;
use crate::problems::source::ProblemSource;
use std::collections::{HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Secret {
    Answer,
    /// Settings, solutions, tools and submissions.
    Jurys,
}

pub struct Withheld {
    /// Also those that `regen` has yet to write.
    answer_paths: HashSet<PathBuf>,
    /// Files and folders by their device and inode, which links share.
    by_identity: HashMap<(u64, u64), Secret>,
}

impl Withheld {
    pub fn of(source: &ProblemSource, settings: &Settings, found: &FolderCases) -> Result<Self> {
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
        Ok(Self { answer_paths, by_identity })
    }

    /// What kind of secret `path` leads to or into, if any.
    pub fn secret_at(&self, path: &Path) -> Option<Secret> {
        if self.answer_paths.contains(path) {
            return Some(Secret::Answer);
        }
        let real = path.canonicalize().ok()?;
        real.ancestors().find_map(|place| self.by_identity.get(&identity(place)?).copied())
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

fn identity(path: &Path) -> Option<(u64, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}
