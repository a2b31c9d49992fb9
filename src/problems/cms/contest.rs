//! A contest.yaml of CMS's, which lists its tasks and the languages that it takes.

use super::description::Description;
use super::keys;
use crate::files;
use crate::model::{Fault, Finding, Result, text};
use crate::problems::source::ProblemSource;
use crate::problems::{document, yaml};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

const CONTEST_YAML: &str = "contest.yaml";

/// The languages whose names in CMS start otherwise than ours.
const LANGUAGES: [(&str, &str); 3] = [("c++", "cpp"), ("c#", "csharp"), ("c11", "c")];

const USUAL_CPP: u8 = 20;

pub struct Contest {
    file: PathBuf,
    table: Map<String, Value>,
    /// The names of the tasks' folders, in the contest's order.
    names: Vec<String>,
}

impl Contest {
    /// `None` unless `folder` has a contest.yaml and a task. Other systems use that name too.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let file = folder.join(CONTEST_YAML);
        if !document::is_present(&file) || task_folders(folder).is_empty() {
            return Ok(None);
        }
        let table = keys::yaml_table(&file)?;
        let names = match table.get("tasks").or(table.get("problemi")) {
            None => return Ok(None),
            Some(Value::Array(names)) if !names.is_empty() => names.iter().map(yaml::scalar).collect(),
            Some(_) => return Err(Fault::at(&file, "`tasks` lists no task").help("list the names of their folders")),
        };
        Ok(Some(Self { file, table, names }))
    }

    /// The contest around a task's folder, if it lists the task.
    fn with_task(folder: &Path, name: &str) -> Result<Option<Self>> {
        let contest = Self::read(&files::outer_folder(folder).join("."))?;
        Ok(contest.filter(|contest| contest.names.iter().any(|listed| listed == name)))
    }

    /// The folders of its tasks. Fails if one is absent, since every total would silently lack it.
    pub fn tasks(&self) -> Result<Vec<PathBuf>> {
        let absent: Vec<_> = self.names.iter().filter(|name| !self.file.with_file_name(name).is_dir()).collect();
        if absent.is_empty() {
            return Ok(self.names.iter().map(|name| self.file.with_file_name(name)).collect());
        }
        let what = format!("this contest lists tasks that are not here: {}", text::list(absent, 8));
        Err(Fault::at(&self.file, what).help("add their folders, remove them from `tasks`, or name each of the others"))
    }

    pub fn note_on_unlisted(&self) -> Option<Finding> {
        let mut unlisted = task_folders(self.file.parent()?);
        unlisted.retain(|name| !self.names.contains(name));
        if unlisted.is_empty() {
            return None;
        }
        let what = format!("these tasks are not in `tasks`, and are left out: {}", text::list(unlisted, 8));
        Some(Finding::note(what).file(&self.file))
    }
}

/// What the contest around a task says about how it is judged, as a contest.yaml with no users. `None` if nothing.
pub fn excerpt_for_task(folder: &Path, name: &str) -> Result<Option<(&'static str, String)>> {
    let Some(contest) = Contest::with_task(folder, name)? else { return Ok(None) };
    let Some(languages) = contest.table.get("languages") else { return Ok(None) };
    Ok(Some((CONTEST_YAML, format!("tasks: {}\nlanguages: {languages}\n", Value::from([name])))))
}

/// The languages that a contest takes, in CMS's words.
pub(super) struct ContestLanguages {
    file: PathBuf,
    stated: Vec<String>,
}

impl ContestLanguages {
    /// Those of the contest around a task, if it lists the task and any.
    pub fn around(source: &ProblemSource) -> Result<Option<Self>> {
        let Some(contest) = Contest::with_task(source.folder, &source.name)? else { return Ok(None) };
        match contest.table.get("languages") {
            None | Some(Value::Null) => Ok(None),
            Some(Value::Array(names)) if !names.is_empty() => {
                Ok(Some(Self { stated: names.iter().map(yaml::scalar).collect(), file: contest.file }))
            }
            Some(_) => Err(Fault::at(&contest.file, "`languages` lists no language")
                .help("write them as in [\"C++17 / g++\"], or remove the key")),
        }
    }

    /// Their names here.
    pub fn ours(&self, source: &ProblemSource, findings: &mut Vec<Finding>) -> Vec<String> {
        let has = |word: &str| self.stated.iter().any(|name| name.contains(word));
        if has("PyPy") && !has("CPython") {
            let warning =
                Finding::warning("the contest runs Python with PyPy, and juror with the tool of its settings");
            findings
                .push(warning.file(&self.file).help("set `tool = \"pypy3\"` under [language.python] in config.toml"));
        }
        let mut languages = Vec::new();
        for name in &self.stated {
            let language = our_language(source, name);
            if source.languages().named(&language).is_none() {
                let note = Finding::note(format!("the contest takes {}, which is not set up", text::visible(name)));
                findings.push(note.file(&self.file).help(format!("config.toml can add [language.{language}]")));
            }
            if !languages.contains(&language) {
                languages.push(language);
            }
        }
        languages
    }

    /// The flag for its newest C++, unless that is juror's own. Some code of one standard is an error in the next.
    pub fn cpp_standard(&self) -> Option<String> {
        let years = self.stated.iter().filter_map(|name| name.strip_prefix("C++")?.get(..2)?.parse::<u8>().ok());
        let newest = years.max().filter(|&year| year != USUAL_CPP)?;
        Some(format!("-std=gnu++{newest:02}"))
    }
}

/// CMS's names start with the language, as in `C++17 / g++`. Those of its first versions are extensions.
fn our_language(source: &ProblemSource, name: &str) -> String {
    let name = name.to_lowercase();
    if let Some((_, ours)) = LANGUAGES.iter().find(|(start, _)| name.starts_with(start)) {
        return (*ours).to_owned();
    }
    let word: String = name.chars().take_while(char::is_ascii_alphabetic).collect();
    source.languages().by_extension(&word).map_or(word, |language| language.name.clone())
}

fn task_folders(contest: &Path) -> Vec<String> {
    let mut entries = files::entries(contest).unwrap_or_default();
    entries.retain(|entry| Description::find(&entry.path).is_some());
    entries.into_iter().map(|entry| entry.name).collect()
}
