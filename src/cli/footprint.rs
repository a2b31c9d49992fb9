//! The files and folders that a problem depends on.

use super::current_folder::{CONTEST_DEPTH, CONTEST_FILES};
use super::secrets;
use super::workspace::Workspace;
use crate::config::{self, Config};
use crate::model::{NamedFile, Problem, Work};
use crate::problems;
use crate::toolchain::mounted_paths;
use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use walkdir::WalkDir;

/// The most links that are followed from one path, as in Linux.
const MOST_LINKS: usize = 40;

/// All paths are absolute, with no link before their last part.
pub struct Footprint {
    /// The problem's folder. `None` for one that was unpacked, whose archive is not known.
    pub folder: Option<PathBuf>,
    /// The files and folders elsewhere that it uses, and the links that lead to them.
    pub used: BTreeSet<PathBuf>,
    /// Those of `used` that it names by a path of their own, and does not just reach through a link in its folder.
    pub named: BTreeSet<PathBuf>,
    /// Where settings for it are, or would be.
    pub settings: BTreeSet<PathBuf>,
}

impl Footprint {
    pub fn of(problem: &Problem, workspace: &Workspace) -> Self {
        let folder = real(&problem.folder);
        let config = workspace.config_in_force();
        let mut named = with_links(&paths_that_leave(problem, config));
        let mut used = with_links(&links_in(&problem.folder));
        for paths in [&mut named, &mut used] {
            // What lies in the work folder was made from other files.
            paths.retain(|path| !path.starts_with(&folder) && !path.starts_with(workspace.work()));
        }
        used.extend(named.iter().cloned());

        let mut settings = Vec::from_iter(config.path.clone());
        settings.extend(problems::cms_task_file(&problem.folder));
        for above in folder.ancestors().skip(1).take(CONTEST_DEPTH) {
            settings.extend(CONTEST_FILES.iter().chain([&config::FILE_NAME]).map(|name| above.join(name)));
        }
        let folder = if folder.starts_with(workspace.work()) { None } else { Some(folder) };
        Self { folder, used, named, settings: with_links(&settings) }
    }

    /// Whether it can matter that `changed`, a file or a whole folder, was added, edited or removed.
    pub fn is_touched_by(&self, changed: &Path) -> bool {
        let Some(folder) = &self.folder else { return true };
        let mut paths = self.used.iter().chain(&self.settings).chain([folder]);
        if paths.any(|path| changed.starts_with(path) || path.starts_with(changed)) {
            return true;
        }
        // A header that is gone is no longer among the files of the program beside it.
        let mut neighbours = self.used.iter().filter(|path| path.parent() == changed.parent());
        neighbours.next().is_some() && changed.symlink_metadata().is_err()
    }
}

/// The paths of its files that do not go down from its folder, as they are written.
fn paths_that_leave(problem: &Problem, config: &Config) -> Vec<PathBuf> {
    let goes_down = |path: &Path| {
        path.strip_prefix(&problem.folder)
            .is_ok_and(|inner| inner.is_relative() && inner.iter().all(|part| part != ".."))
    };
    let others = other_files(problem).into_iter().map(|file| &file.path);
    let all = secrets::test_files(problem).chain(secrets::files_of_tools(problem)).chain(others);
    let mut paths: Vec<PathBuf> = all.filter(|path| !goes_down(path)).cloned().collect();
    for language in config.languages.iter() {
        // The others are parts of toolchains.
        let mounts = language.own_mounts.iter().flat_map(|mount| mounted_paths(mount)).map(|mount| real(&mount));
        paths.extend(mounts.filter(|mount| is_beside(mount, config.path.as_deref())));
    }
    paths
}

/// The folder itself, which may be one, and the links in it.
fn links_in(folder: &Path) -> Vec<PathBuf> {
    let mut links = vec![folder.to_owned()];
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        match entry {
            Ok(entry) if entry.path_is_symlink() => links.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => links.extend(error.path().map(Path::to_owned)),
        }
    }
    links
}

/// The files of the jury's that are no secret.
fn other_files(problem: &Problem) -> Vec<&NamedFile> {
    let programs = problem.validators_and_grader().chain(problem.solution_programs());
    let mut files: Vec<&NamedFile> = programs.flat_map(|program| &program.files).collect();
    for solution in &problem.authoring.jury {
        if let Work::Outputs(outputs) = &solution.work {
            files.extend(outputs.values());
        }
    }
    files.extend(problem.admission.includes.values().flat_map(|include| &include.files));
    files.extend(problem.admission.calls.iter().flat_map(|calls| &calls.preludes));
    files
}

fn is_beside(path: &Path, config_file: Option<&Path>) -> bool {
    config_file.is_some_and(|file| real(file).parent().is_some_and(|folder| path.starts_with(folder)))
}

/// Where `paths` lead, and every link on the way.
pub fn with_links(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    for path in paths {
        let end = follow(path, MOST_LINKS, &mut found);
        found.insert(end);
    }
    found
}

/// Where `path` leads, even if nothing is there.
pub fn real(path: &Path) -> PathBuf {
    follow(path, MOST_LINKS, &mut BTreeSet::new())
}

fn follow(path: &Path, links_left: usize, links: &mut BTreeSet<PathBuf>) -> PathBuf {
    let mut reached = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        if part == path::Component::ParentDir {
            reached.pop();
            continue;
        }
        reached.push(part);
        if links_left > 0
            && let Ok(target) = fs::read_link(&reached)
        {
            let is_new = links.insert(reached.clone());
            // A link that was seen before may be one of a circle.
            reached = match reached.canonicalize() {
                Ok(end) if !is_new => end,
                Err(_) if !is_new => reached,
                _ => follow(&reached.with_file_name("").join(target), links_left - 1, links),
            };
        }
    }
    reached
}
