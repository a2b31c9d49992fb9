//! Refuses folders that would load as plain ones, though settings in them or around them say how to judge their tests.
//!
//! They would give grades that look like any others.

use super::foreign::{self, ForeignFormat};
use super::{cases, document, registry};
use crate::files;
use crate::model::{Fault, Result, text};
use std::path::{Path, PathBuf};

/// Checks all of `root` but the folders that say themselves how they are graded, and those in `uploads`.
///
/// `problems` are the folders of the problems in `root`. Looking only into these would miss a task that has no tests.
pub fn check_tree(root: &Path, problems: &[PathBuf], uploads: &[PathBuf]) -> Result<()> {
    if registry::describes_itself(root) {
        return Ok(());
    }
    let skipped = cases::uploads_below(root, uploads);
    let mut files = files::walk(root, true, |name| {
        cases::may_hold_cases(root, name, &skipped)
            && !name.ends_with("/submissions")
            && !registry::describes_itself(&root.join(name))
    })?;
    // A task's outermost file says the most about it.
    files.sort_by_cached_key(|file| file.name.matches('/').count());
    for file in files {
        let Some(settings) = foreign::recognise(&file.path)? else { continue };
        let task = file.path.parent().unwrap_or(root);
        let inner: Vec<_> = problems.iter().filter(|problem| problem.starts_with(task)).collect();
        if inner.is_empty() || !inner.iter().all(|problem| document::has_problem_toml(problem)) {
            return Err(settings.fault());
        }
    }
    Ok(())
}

/// Checks whether `folder` itself is a task of another system, whatever lies further down.
pub fn check_task(folder: &Path) -> Result<()> {
    if registry::describes_itself(folder) {
        return Ok(());
    }
    match foreign::recognise_task(folder, |_| true)? {
        Some(settings) => Err(settings.fault()),
        None => Ok(()),
    }
}

/// Checks whether `problem`, a folder or an archive, holds only the tests of a task whose settings lie further up.
pub fn check_surroundings(problem: &Path) -> Result<()> {
    for (task, subfolder) in enclosing_folders(problem) {
        let is_direct = files::same_place(&task.join(&subfolder), problem);
        if let Some(settings) = foreign::recognise_task(&task, |format| keeps_tests_in(format, &subfolder, is_direct))?
        {
            return Err(settings.fault());
        }
        if let Some(format) = registry::format_of(&task).claims_tests_in(&task, &subfolder)? {
            let what = format!("these tests are part of {format} package, whose limits and checker would be ignored");
            let help = format!("name the package, {}, or put a problem.toml beside the tests", text::path(&task));
            return Err(Fault::at(problem, what).help(help));
        }
    }
    Ok(())
}

/// Whether a task's `subfolder` holds tests. A format that allows any name claims it only if it is the problem itself.
fn keeps_tests_in(format: &ForeignFormat, subfolder: &str, is_the_problem: bool) -> bool {
    format.test_folders.iter().any(|name| *name == subfolder || (*name == "*" && is_the_problem))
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
