//! Asks git what differs from a revision.

use crate::cli::footprint::{self, Footprint};
use crate::model::{Fault, Result, text};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A work tree, as it differs from a revision.
pub struct Difference {
    root: PathBuf,
    /// The files that differ, whether committed, staged, unstaged or untracked. A submodule is listed as its folder.
    changed: Vec<PathBuf>,
    tracked: Vec<PathBuf>,
}

impl Difference {
    /// For the repository that holds `place`. What lies in `own_folders` is juror's output, and does not count.
    pub fn since(revision: &str, place: &Path, own_folders: &[PathBuf]) -> Result<Self> {
        let place = footprint::real(place);
        let folder = if place.is_dir() { &place } else { place.parent().unwrap_or(&place) };
        let root = git(folder, &["rev-parse", "--show-toplevel"])
            .map_err(|fault| with_help(fault, "run it in a git checkout, or leave --changed out"))?;
        let root = footprint::real(as_path(root.strip_suffix(b"\n").unwrap_or(&root)));
        let commit = commit_of(revision, &root)?;
        let diff = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none"];
        let mut changed = listed(&root, &[&diff[..], &[&commit, "--"]].concat())?;
        changed.extend(listed(&root, &[&diff[..], &["--cached", &commit, "--"]].concat())?);
        changed.extend(listed(&root, &["ls-files", "-z", "--others", "--exclude-standard"])?);
        changed.retain(|path| !own_folders.iter().any(|own| path.starts_with(own)));
        Ok(Self { changed, tracked: listed(&root, &["ls-files", "-z"])?, root })
    }

    /// True too where git cannot tell.
    pub fn may_touch(&self, footprint: &Footprint) -> bool {
        let Some(folder) = &footprint.folder else { return true };
        let is_known = self.knows(folder) && footprint.used.iter().all(|path| self.knows(path));
        let has_settings_elsewhere = footprint.settings.iter().any(|file| file.exists() && !self.knows(file));
        !is_known || has_settings_elsewhere || self.changed.iter().any(|path| footprint.is_touched_by(path))
    }

    /// Whether git follows `path`, something in it, or the submodule that it is in.
    fn knows(&self, path: &Path) -> bool {
        path.starts_with(&self.root) && self.tracked.iter().any(|file| file.starts_with(path) || path.starts_with(file))
    }
}

/// The commit's id. Only here does git get what the user wrote, and not as an option.
fn commit_of(revision: &str, root: &Path) -> Result<String> {
    let unknown = Fault::new(format!("--changed: git knows no revision `{}`", text::visible(revision)))
        .help("name one commit, such as HEAD or origin/main; a shallow clone has to fetch it first");
    let mut name = revision.to_owned();
    // In `:/text`, a suffix would be a part of the text.
    for suffix in ["", "^{commit}"] {
        let Ok(id) = git(root, &["rev-parse", "--verify", "--end-of-options", &format!("{name}{suffix}")]) else {
            return Err(unknown);
        };
        name = String::from_utf8_lossy(id.trim_ascii()).into_owned();
    }
    if name.chars().all(|digit| digit.is_ascii_hexdigit()) { Ok(name) } else { Err(unknown) }
}

fn listed(root: &Path, arguments: &[&str]) -> Result<Vec<PathBuf>> {
    let output = git(root, arguments)?;
    Ok(output.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(|name| root.join(as_path(name))).collect())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("--no-optional-locks").args(arguments).current_dir(folder).stdin(Stdio::null());
    // A hook has these set, and with them git would take any folder for the top of the work tree.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    let output = command
        .output()
        .map_err(|error| Fault::io("--changed: cannot run git", &error).help("install git, or leave --changed out"))?;
    if !output.status.success() {
        let said = text::excerpt(output.stderr.trim_ascii(), 600);
        return Err(Fault::new(format!("--changed: git failed in {}: {said}", text::path(folder))));
    }
    Ok(output.stdout)
}

fn with_help(fault: Fault, help: &str) -> Fault {
    if fault.help.is_some() { fault } else { fault.help(help) }
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}
