//! Refuses a folder whose settings are in a format that is not read, or whose declared tests are absent.
//!
//! Its tests would load as a bare folder, and give grades that look like any others.

mod bapctools;
mod content;
mod formats;
mod testdata_tools;
mod yaml;

pub use formats::is_hydro_description;

use super::{cases, document};
use crate::files;
use crate::model::{Fault, Finding, Result, text};
use content::Content;
use formats::{FORMATS, Format};
use std::path::{Path, PathBuf};

/// A settings file that was recognised.
struct Refusal {
    format: &'static Format,
    file: PathBuf,
    ignored: String,
}

impl Refusal {
    fn message(&self) -> String {
        format!("this is in the {} format, and juror would ignore {}", self.format.name, self.ignored)
    }

    fn fault(&self) -> Fault {
        const SETTINGS: &str = "put a problem.toml that states the limits, groups and checker into each problem's folder, and name that folder";
        let help = match self.format.cure {
            Some(cure) => format!("{cure}; to grade the tests as they are, {SETTINGS}"),
            None => SETTINGS.to_owned(),
        };
        Fault::at(&self.file, self.message()).help(help)
    }
}

/// Checks all of `root` but the folders that say themselves how they are graded, and those in `uploads`.
///
/// `problems` are the folders of the problems in `root`. Looking only into these would miss a task that has no tests.
pub fn check_tree(root: &Path, problems: &[PathBuf], uploads: &[PathBuf]) -> Result<()> {
    if describes_itself(root) {
        return Ok(());
    }
    let skipped = cases::uploads_below(root, uploads);
    let is_entered = |name: &str| {
        cases::may_hold_cases(root, name, &skipped)
            && !name.ends_with("/submissions")
            && !describes_itself(&root.join(name))
    };
    let mut files = files::walk(root, true, is_entered)?;
    // A task's outermost file says the most about it.
    files.sort_by_cached_key(|file| file.name.matches('/').count());
    for file in files {
        let Some(refusal) = recognise(&file.path)? else { continue };
        let task = file.path.parent().unwrap_or(root);
        let mut inner = problems.iter().filter(|problem| problem.starts_with(task)).peekable();
        if inner.peek().is_none() || !inner.all(|problem| has_own_settings(problem)) {
            return Err(refusal.fault());
        }
    }
    Ok(())
}

/// Checks whether `folder` itself is a task of another system, whatever lies further down.
pub fn check_task(folder: &Path) -> Result<()> {
    if describes_itself(folder) {
        return Ok(());
    }
    match recognise_task(folder, |_| true)? {
        Some(refusal) => Err(refusal.fault()),
        None => Ok(()),
    }
}

/// Checks an ICPC package for tests that other tools were to generate. With a problem.toml, that is only a note.
pub fn check_package(folder: &Path) -> Result<Option<Finding>> {
    match recognise_task(folder, |format| format.extends_packages)? {
        None => Ok(None),
        Some(refusal) if has_own_settings(folder) => {
            let message = format!("as there is a problem.toml, juror ignores {}", refusal.ignored);
            Ok(Some(Finding::note(message).file(&refusal.file)))
        }
        Some(refusal) => Err(refusal.fault()),
    }
}

/// Checks whether `problem`, a folder or an archive, holds only the tests of a task whose settings lie further up.
pub fn check_surroundings(problem: &Path) -> Result<()> {
    for (task, subfolder) in enclosing_folders(problem) {
        let holds_tests = |format: &Format| {
            let is_direct = files::same_place(&task.join(&subfolder), problem);
            format.test_folders.iter().any(|name| *name == subfolder || (*name == "*" && is_direct))
        };
        if let Some(refusal) = recognise_task(&task, holds_tests)? {
            return Err(refusal.fault());
        }
        if let Some(format) = package_with_settings(&task, &subfolder)? {
            let what = format!("these tests are part of {format} package, whose limits and checker would be ignored");
            let help = format!("name the package, {}, or put a problem.toml beside the tests", text::path(&task));
            return Err(Fault::at(problem, what).help(help));
        }
    }
    Ok(())
}

pub fn has_own_settings(folder: &Path) -> bool {
    document::is_present(&folder.join("problem.toml"))
}

fn describes_itself(folder: &Path) -> bool {
    has_own_settings(folder) || super::Format::of(folder) != super::Format::Plain
}

/// The nearest folders around `path`, each with the name of its entry that leads there.
fn enclosing_folders(path: &Path) -> Vec<(PathBuf, String)> {
    /// Reaches the task from a group such as `data/secret/group1`.
    const LEVELS: usize = 3;
    let Ok(real) = path.canonicalize() else { return Vec::new() };
    let mut folders = Vec::new();
    for (level, inner) in real.ancestors().take(LEVELS).enumerate() {
        let (Some(outer), Some(name)) = (inner.parent(), inner.file_name()) else { break };
        // Messages keep the path as it was typed, where that leads to the same folder.
        let typed = path.ancestors().nth(level + 1).filter(|typed| files::same_place(typed, outer));
        folders.push((typed.unwrap_or(outer).to_owned(), name.to_string_lossy().into_owned()));
    }
    folders
}

/// The kind of package that `task` is, if `subfolder` holds its tests and it says how they are judged.
fn package_with_settings(task: &Path, subfolder: &str) -> Result<Option<&'static str>> {
    const ICPC_KEYS: [&str; 4] = ["limits", "type", "validation", "validator_flags"];
    const ICPC_ENTRIES: [&str; 4] = [".timelimit", "domjudge-problem.ini", "output_validator", "include"];
    match super::Format::of(task) {
        super::Format::Polygon if subfolder == "tests" => {
            Ok(Content::read(&task.join("problem.xml"))?.text.contains("<judging").then_some("a Polygon"))
        }
        super::Format::Icpc if subfolder == "data" => {
            let has_settings = ICPC_ENTRIES.iter().any(|name| task.join(name).exists())
                || Content::read(&task.join("problem.yaml"))?.has_any(&ICPC_KEYS);
            Ok(has_settings.then_some("an ICPC"))
        }
        _ => Ok(None),
    }
}

/// Looks for the settings files of the chosen formats, at their places in the task's folder `task`.
fn recognise_task(task: &Path, is_chosen: impl Fn(&Format) -> bool) -> Result<Option<Refusal>> {
    for format in FORMATS.iter().filter(|format| is_chosen(format)) {
        for pattern in format.files {
            for file in candidates(task, pattern) {
                if let Some(refusal) = recognise_as(format, pattern, &file)? {
                    return Ok(Some(refusal));
                }
            }
        }
    }
    Ok(None)
}

/// The paths in `task` that may match `pattern`. A folder around a problem need not be ours to list.
fn candidates(task: &Path, pattern: &str) -> Vec<PathBuf> {
    let Some((folder, _)) = pattern.split_once('*') else { return vec![task.join(pattern)] };
    files::entries(&task.join(folder)).unwrap_or_default().into_iter().map(|entry| entry.path).collect()
}

fn recognise(file: &Path) -> Result<Option<Refusal>> {
    for format in FORMATS {
        for pattern in format.files {
            if let Some(refusal) = recognise_as(format, pattern, file)? {
                return Ok(Some(refusal));
            }
        }
    }
    Ok(None)
}

fn recognise_as(format: &'static Format, pattern: &str, file: &Path) -> Result<Option<Refusal>> {
    if !is_named(file, pattern) || !file.is_file() {
        return Ok(None);
    }
    let ignored = (format.ignored)(&Content::read(file)?)?;
    Ok(ignored.map(|ignored| Refusal { format, file: file.to_owned(), ignored }))
}

/// Whether `file` ends in `pattern`, in any letter case.
fn is_named(file: &Path, pattern: &str) -> bool {
    let mut parts = file.iter().rev();
    for wanted in pattern.rsplit('/') {
        let Some(part) = parts.next() else { return false };
        let is_match = match wanted.strip_prefix("*.") {
            Some(extension) => Path::new(part).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)),
            None => part.eq_ignore_ascii_case(wanted),
        };
        if !is_match {
            return false;
        }
    }
    true
}
