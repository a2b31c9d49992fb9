//! Finds the files of a problem that a command names.

use super::read::Command;
use super::withheld::{Secret, Withheld};
use super::words::{Word, WordKind};
use crate::files;
use crate::model::{Case, Fault, NamedFile, Result, code, text};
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
    pub withheld: &'a Withheld<'a>,
    /// Whether commands are written to run in the problem's folder, so that `2.out` does not mean `tests/2.out`.
    pub runs_in_root: bool,
}

impl Surroundings<'_> {
    /// The case's folder, and those around it up to the problem's.
    pub fn folders_around<'c>(&self, case: &'c Case) -> impl Iterator<Item = &'c Path> {
        case.input.ancestors().skip(1).take_while(|folder| folder.starts_with(self.root))
    }
}

/// What a command names, by the paths that it uses.
#[derive(Default)]
pub struct Named {
    pub files: BTreeMap<String, PathBuf>,
    pub folders: BTreeSet<String>,
    /// The paths that end in `.in` and lead to no file.
    pub absent_inputs: Vec<String>,
    /// The files that it would get by their exact names, and names only by a pattern or a folder.
    pub left_out: Vec<String>,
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

/// Looks for the command's words around the case. What the case has among its files already is not looked for.
pub fn find(around: &Surroundings, case: &Case, command: &Command) -> Result<Named> {
    let folders = around.folders_around(case);
    let bases = folders.map(|folder| Base { folder: folder.to_owned(), prefix: String::new() }).collect();
    let mut search = Search { around, case, bases, named: Named::default() };
    for (place, words) in &command.words {
        for word in words {
            search.add(word).map_err(|fault| fault.within(text::path(place)))?;
        }
    }
    let Named { files, left_out, .. } = &mut search.named;
    left_out.retain(|name| !files.contains_key(name));
    Ok(search.named)
}

/// Whether the word is the path of a file in a folder of `root`.
pub fn starts_in(root: &Path, word: &Word) -> bool {
    code::resolve("", &word.text).is_some_and(|name| name.contains('/') && root.join(name).is_file())
}

impl Search<'_> {
    fn add(&mut self, word: &Word) -> Result<()> {
        // A bare `*` or `.` means the working folder, and not all of the problem.
        if !word.text.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let Some(name) = code::resolve("", &word.text) else { return self.check_outer_path(&word.text) };
        match name.split('/').next().unwrap_or_default() {
            first if first == self.around.program || first.is_empty() => Ok(()),
            // What lies there on disk is the results of an earlier run.
            RESULTS_FOLDER => {
                self.named.folders.insert(RESULTS_FOLDER.to_owned());
                Ok(())
            }
            _ if matches!(word.kind, WordKind::Path | WordKind::Destination) => self.add_path(&name, word),
            // `x$n` is more likely a text than a path.
            _ if word.kind == WordKind::Guess && !word.text.contains(['.', '/']) => Ok(()),
            _ => self.add_pattern(&name, word.kind),
        }
    }

    fn add_path(&mut self, name: &str, word: &Word) -> Result<()> {
        if self.case.extras.files.iter().any(|file| Path::new(&file.name).starts_with(name)) {
            return Ok(());
        }
        let places = self.places_of(name);
        if name.ends_with(".in") && places.iter().all(|(_, path)| !path.exists() && *path != self.case.input) {
            self.named.absent_inputs.push(name.to_owned());
        }
        let is_plain_word = !word.text.contains(['.', '/']);
        for (placed, path) in places {
            match self.around.withheld.secret_at(&path) {
                Some(Secret::Answer) if self.is_coincidence(name, &path) => {}
                Some(Secret::Jurys) if is_plain_word || path.is_dir() => {}
                Some(secret) => return Err(self.names_secret(name, secret)),
                None if path.is_dir() => self.add_folder(placed, path, word)?,
                None if is_plain_word && self.around.withheld.needs_exact_name(&path, self.case) => {
                    self.leave_out(placed, &path);
                }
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

    /// A folder of data comes whole. Any other has to be written as a path, and one with secrets brings no files.
    fn add_folder(&mut self, placed: String, folder: PathBuf, word: &Word) -> Result<()> {
        let withheld = self.around.withheld;
        let is_path = word.kind == WordKind::Destination || word.text.contains('/');
        let mut inside = files::walk_data(&folder)?;
        if inside.iter().any(|file| withheld.secret_at(&file.path).is_some()) {
            inside.clear();
            if !is_path {
                return Ok(());
            }
        }
        let is_data = !inside.iter().any(|file| withheld.needs_exact_name(&file.path, self.case));
        if !is_path && !is_data {
            self.leave_out(placed, &folder);
            return Ok(());
        }
        for file in inside {
            self.add_unnamed_file(format!("{placed}/{}", file.name), &file.path);
        }
        if word.kind == WordKind::Destination {
            self.bases.push(Base { folder, prefix: format!("{placed}/") });
        }
        self.named.folders.insert(placed);
        Ok(())
    }

    /// Adds a file that comes by a pattern or with a folder, if it may.
    fn add_unnamed_file(&mut self, placed: String, path: &Path) {
        if self.around.withheld.needs_exact_name(path, self.case) {
            self.leave_out(placed, path);
        } else {
            self.named.files.entry(placed).or_insert_with(|| path.to_owned());
        }
    }

    /// Nobody expects programs to get a solution, so that is not worth telling.
    fn leave_out(&mut self, placed: String, path: &Path) {
        if !self.around.withheld.is_solution(path) {
            self.named.left_out.push(placed);
        }
    }

    fn add_pattern(&mut self, pattern: &str, kind: WordKind) -> Result<()> {
        let Some(matcher) = matcher_of(pattern) else { return Ok(()) };
        if self.case.extras.files.iter().any(|file| matcher.is_match(&file.name)) {
            return Ok(());
        }
        // Only a pattern that is written as a path brings the folders that it matches.
        let levels = if pattern.contains('/') { usize::MAX } else { 1 };
        let mut matches = Vec::new();
        for Base { folder, prefix } in &self.bases {
            for path in self.around.files.iter().map(|file| &file.path) {
                let Some(name) = path.strip_prefix(folder).ok().and_then(Path::to_str) else { continue };
                if !Path::new(name).ancestors().take(levels).any(|matched| matcher.is_match(matched)) {
                    continue;
                }
                match self.around.withheld.secret_at(path) {
                    Some(Secret::Answer) if kind == WordKind::Glob && !self.is_coincidence(name, path) => {
                        return Err(self.names_secret(name, Secret::Answer));
                    }
                    Some(_) => {}
                    None => matches.push((format!("{prefix}{name}"), path)),
                }
            }
        }
        for (placed, path) in matches {
            self.add_unnamed_file(placed, path);
        }
        Ok(())
    }

    /// Fails if a path that is absolute, or leaves the working folder, means one of the teacher's files.
    fn check_outer_path(&self, word: &str) -> Result<()> {
        let real_root = self.around.root.canonicalize().unwrap_or_default();
        for (placed, path) in self.places_of(word) {
            let is_back_inside = code::resolve("", &placed).is_some();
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

fn matcher_of(pattern: &str) -> Option<GlobMatcher> {
    Some(GlobBuilder::new(pattern).literal_separator(true).build().ok()?.compile_matcher())
}
