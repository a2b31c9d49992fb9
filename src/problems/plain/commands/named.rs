//! Finds the files of a problem that a command names.

use super::withheld::{Secret, Withheld};
use super::words::{Word, WordKind};
use crate::files;
use crate::model::{Case, Fault, NamedFile, Result, text};
use crate::problems::cases::RESULTS_FOLDER;
use globset::{GlobBuilder, GlobMatcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What is the same for all commands of a problem.
pub struct Surroundings<'a> {
    pub root: &'a Path,
    pub program: &'a str,
    /// What patterns are matched against.
    pub files: &'a [NamedFile],
    pub withheld: &'a Withheld,
    /// Whether commands are written to run in the problem's folder, so that `2.out` does not mean `tests/2.out`.
    pub runs_in_root: bool,
}

/// What a command names, by the paths that it uses.
#[derive(Default)]
pub struct Named {
    pub files: BTreeMap<String, PathBuf>,
    pub folders: BTreeSet<String>,
    /// The paths that end in `.in` and lead to no file.
    pub absent_inputs: Vec<String>,
}

/// A folder that a command's paths may start in.
struct Base {
    folder: PathBuf,
    /// Its path in the working folder, which is empty or ends in a slash.
    prefix: String,
}

struct Search<'a> {
    around: &'a Surroundings<'a>,
    case: &'a Case,
    bases: Vec<Base>,
    named: Named,
}

/// Looks for `words` in the case's folder, and in those around it up to the problem's. What the case has among its
/// files already is not looked for.
pub fn find(around: &Surroundings, case: &Case, words: &[Word]) -> Result<Named> {
    let folders = case.input.ancestors().skip(1).take_while(|folder| folder.starts_with(around.root));
    let bases = folders.map(|folder| Base { folder: folder.to_owned(), prefix: String::new() }).collect();
    let mut search = Search { around, case, bases, named: Named::default() };
    for word in words {
        search.add(word)?;
    }
    Ok(search.named)
}

/// Whether the word is the path of a file in a folder of `root`.
pub fn starts_in(root: &Path, word: &Word) -> bool {
    inner_path(&word.text).is_some_and(|name| name.contains('/') && root.join(name).is_file())
}

impl Search<'_> {
    fn add(&mut self, word: &Word) -> Result<()> {
        // A bare `*` or `.` means the working folder, and not all of the problem.
        if !word.text.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let Some(name) = inner_path(&word.text) else { return self.check_outer_path(&word.text) };
        match name.split('/').next().unwrap_or_default() {
            first if first == self.around.program || first.is_empty() => Ok(()),
            // What lies there on disk is the results of an earlier run.
            RESULTS_FOLDER => {
                self.named.folders.insert(RESULTS_FOLDER.to_owned());
                Ok(())
            }
            _ if word.kind == WordKind::Path => self.add_path(&name),
            _ => self.add_pattern(&name, word.kind),
        }
    }

    fn add_path(&mut self, name: &str) -> Result<()> {
        if self.case.extras.files.iter().any(|file| Path::new(&file.name).starts_with(name)) {
            return Ok(());
        }
        let places = self.places_of(name);
        if name.ends_with(".in") && places.iter().all(|(_, path)| !path.exists() && *path != self.case.input) {
            self.named.absent_inputs.push(name.to_owned());
        }
        for (placed, path) in places {
            match self.around.withheld.secret_at(&path) {
                Some(Secret::Answer) if self.is_coincidence(name, &path) => {}
                // The name of a folder, such as `submissions`, is often just a word.
                Some(Secret::Jurys) if path.is_dir() => {}
                Some(secret) => return Err(self.names_secret(name, secret)),
                None if path.is_dir() => self.add_folder(placed, path)?,
                None if path == self.case.input || path.symlink_metadata().is_ok() => {
                    self.named.files.entry(placed).or_insert(path);
                }
                // The program may be meant to write it, or to miss it.
                None => {
                    if let Some((folder, _)) = placed.rsplit_once('/')
                        && path.parent().is_some_and(Path::is_dir)
                    {
                        self.named.folders.insert(folder.to_owned());
                    }
                }
            }
        }
        Ok(())
    }

    /// Where `name` may lie, each after the path that it would have in the working folder.
    fn places_of(&self, name: &str) -> Vec<(String, PathBuf)> {
        self.bases.iter().map(|base| (format!("{}{name}", base.prefix), base.folder.join(name))).collect()
    }

    /// Whether the command only uses a name that another case's answer has too.
    fn is_coincidence(&self, name: &str, path: &Path) -> bool {
        let is_own = path.with_extension("") == self.case.input.with_extension("");
        let has_changed_folder = self.bases.iter().any(|base| !base.prefix.is_empty());
        self.around.runs_in_root && !is_own && !has_changed_folder && path != self.around.root.join(name)
    }

    /// A folder of data comes whole. Of one with secrets, the command gets what it goes on to name, as after `cd`.
    fn add_folder(&mut self, placed: String, folder: PathBuf) -> Result<()> {
        let inside = files::walk_data(&folder)?;
        if inside.iter().any(|file| self.around.withheld.secret_at(&file.path).is_some()) {
            self.bases.push(Base { folder, prefix: format!("{placed}/") });
        } else {
            for file in inside {
                self.named.files.entry(format!("{placed}/{}", file.name)).or_insert(file.path);
            }
        }
        self.named.folders.insert(placed);
        Ok(())
    }

    fn add_pattern(&mut self, pattern: &str, kind: WordKind) -> Result<()> {
        let Some(matcher) = matcher_of(pattern) else { return Ok(()) };
        if self.case.extras.files.iter().any(|file| matcher.is_match(&file.name)) {
            return Ok(());
        }
        for Base { folder, prefix } in &self.bases {
            for path in self.around.files.iter().map(|file| &file.path) {
                let Some(name) = path.strip_prefix(folder).ok().and_then(Path::to_str) else { continue };
                if !Path::new(name).ancestors().any(|matched| matcher.is_match(matched)) {
                    continue;
                }
                match self.around.withheld.secret_at(path) {
                    Some(Secret::Answer) if kind == WordKind::Glob && !self.is_coincidence(name, path) => {
                        return Err(self.names_secret(name, Secret::Answer));
                    }
                    Some(_) => {}
                    None => _ = self.named.files.entry(format!("{prefix}{name}")).or_insert(path.clone()),
                }
            }
        }
        Ok(())
    }

    /// Fails if a path that is absolute, or leaves the working folder, means one of the teacher's files.
    fn check_outer_path(&self, word: &str) -> Result<()> {
        let real_root = self.around.root.canonicalize().unwrap_or_default();
        for (placed, path) in self.places_of(word) {
            let is_back_inside = inner_path(&placed).is_some();
            let is_of_machine =
                word.starts_with('/') && !path.canonicalize().is_ok_and(|real| real.starts_with(&real_root));
            if is_of_machine || !path.is_file() || path.ends_with(self.around.program) {
                continue;
            }
            if let Some(secret) = self.around.withheld.secret_at(&path) {
                return Err(self.names_secret(word, secret));
            }
            if !is_back_inside {
                let what = format!("the command names {}, which is outside its working folder", text::visible(word));
                return Err(Fault::new(what).help("name it by its path from the problem's folder, or put it in files/"));
            }
        }
        Ok(())
    }

    fn names_secret(&self, name: &str, secret: Secret) -> Fault {
        let (kind, advice) = match secret {
            Secret::Answer => ("an answer", "juror compares the results itself, so leave it out"),
            Secret::Jurys => ("a file of the jury's", "leave it out"),
        };
        let (name, own_folder) = (text::visible(name), text::path(&self.case.input.with_extension("files")));
        Fault::new(format!("the command names {name}, which is {kind} that programs must not read")).help(format!(
            "{advice}; if it is no secret, put a copy in {own_folder}/, at the path that the command uses"
        ))
    }
}

/// The path without `.` and `..`, unless it is absolute or leaves the folder that it starts in.
fn inner_path(path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn matcher_of(pattern: &str) -> Option<GlobMatcher> {
    Some(GlobBuilder::new(pattern).literal_separator(true).build().ok()?.compile_matcher())
}
