//! The build plan: a program's files as the compiler gets them, each with who supplied it.
//!
//! It follows from the upload, the problem and the language's settings alone. Its digest is the key for caching, and
//! for sharing one run among identical programs.

use super::layout;
use crate::config::{EXECUTABLE, Language};
use crate::files::encoding;
use crate::files::snapshot::{self, Snapshot};
use crate::model::{Admission, Include, NamedFile, Profile, Program, Result, code, text};
use regex_lite::Regex;
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

/// A jury's file of one of these names that has a `main` is where every program starts.
const DRIVER_NAMES: [&str; 4] = ["grader", "stub", "driver", "runner"];

/// What the built-in commands define, except in the local profile.
pub const JUDGE_MACRO: &str = "ONLINE_JUDGE";

pub struct BuildPlan {
    pub language: String,
    pub files: Vec<PlannedFile>,
    /// Where the program starts, which may be a file of the jury's.
    pub entry: String,
    /// The author's main file.
    pub author_entry: String,
    pub dialect: Option<String>,
    pub profile: Profile,
}

pub struct PlannedFile {
    /// The name that the compiler sees.
    pub name: String,
    /// The name that it was handed in with.
    pub own_name: String,
    pub content: Arc<[u8]>,
    pub supplier: Supplier,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplier {
    Author,
    Jury,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Source,
    Header,
    /// Anything else, such as a project file or a word list.
    Data,
}

impl BuildPlan {
    /// The jury's files win where names clash.
    pub fn new(program: &Program, admission: &Admission, language: &Language, snapshot: &Snapshot) -> Result<Self> {
        let no_include = Include::default();
        let include = admission.include_for(&program.language).unwrap_or(&no_include);
        let is_replaced = |own: &NamedFile| include.files.iter().any(|file| replaces(file, own, program, language));
        let own = program.files.iter().filter(|file| !is_replaced(file)).map(|file| (file, Supplier::Author));
        let supplied = include.files.iter().map(|file| (file, Supplier::Jury));

        let mut files = Vec::new();
        let mut size = 0;
        for (file, supplier) in own.chain(supplied) {
            let content = snapshot.read(file)?;
            size += content.len() as u64;
            if size > snapshot::LARGEST_PROGRAM {
                return Err(snapshot::too_large(Path::new(&file.name)));
            }
            files.push(PlannedFile::new(&file.name, content, supplier, file.name == program.entry, language));
        }
        let driver = include.entry.clone().or_else(|| jury_driver(&files, language));
        let mut plan = Self::arrange(files, &program.entry, language);
        plan.dialect = program.dialect.clone();
        plan.profile = program.profile;
        if let Some(driver) = plan.files.iter().find(|file| Some(&file.own_name) == driver.as_ref()) {
            plan.entry = driver.name.clone();
        }
        Ok(plan)
    }

    pub(super) fn trial(language: &Language) -> Option<Self> {
        let name = format!("trial.{}", language.extensions.first()?);
        let content = language.trial.as_ref()?.as_bytes().into();
        Some(Self::arrange(vec![PlannedFile::new(&name, content, Supplier::Author, true, language)], &name, language))
    }

    /// Gives the files the names that the compiler needs.
    fn arrange(mut files: Vec<PlannedFile>, entry: &str, language: &Language) -> Self {
        let is_alone = files.iter().filter(|file| file.role != Role::Data).count() == 1;
        for file in files.iter_mut().filter(|file| file.role == Role::Source) {
            let extension = language.extensions.iter().find(|own| has_extension(&file.name, own));
            // A neutral name makes equal programs equal, and no name can pass for a flag or hide a library.
            if is_alone && !file.name.contains('/') {
                let extension = extension.or(language.extensions.first());
                file.name = extension.map_or("solution".to_owned(), |extension| format!("solution.{extension}"));
            } else if let Some((extension, (stem, _))) = extension.zip(file.name.rsplit_once('.')) {
                file.name = format!("{stem}.{extension}");
            }
        }
        layout::rename(&mut files, entry, language);
        let entry = files.iter().find(|file| file.own_name == entry).map_or(entry, |file| &file.name).to_owned();
        Self {
            language: language.name.clone(),
            files,
            author_entry: entry.clone(),
            entry,
            dialect: None,
            profile: Profile::Judge,
        }
    }

    /// Equal for programs that build and run alike.
    pub fn digest(&self) -> blake3::Hash {
        let mut parts = vec![self.language.as_bytes(), self.entry.as_bytes(), self.author_entry.as_bytes()];
        parts.push(self.dialect.as_deref().unwrap_or_default().as_bytes());
        if self.profile == Profile::Local {
            parts.push(b"local");
        }
        for file in &self.files {
            let supplier: &[u8] = if file.supplier == Supplier::Jury { b"jury" } else { b"author" };
            parts.extend([file.name.as_bytes(), supplier, &file.content]);
        }
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        hasher.finalize()
    }

    pub fn file(&self, name: &str) -> Option<&PlannedFile> {
        self.files.iter().find(|file| file.name == name)
    }

    pub fn is_authors(&self, name: &str) -> bool {
        self.file(name).is_some_and(|file| file.supplier == Supplier::Author)
    }

    pub fn sources(&self) -> impl Iterator<Item = &PlannedFile> {
        self.files.iter().filter(|file| file.role == Role::Source)
    }

    /// Whether the author's code can tell the profiles apart. Pascal ignores the letter case of a macro.
    pub fn depends_on_profile(&self) -> bool {
        let mut own = self.files.iter().filter(|file| file.supplier == Supplier::Author && file.role != Role::Data);
        own.any(|file| file.text().to_ascii_uppercase().contains(JUDGE_MACRO))
    }

    pub fn size_without_jury(&self) -> u64 {
        let own = self.files.iter().filter(|file| file.supplier == Supplier::Author);
        own.map(|file| file.content.len() as u64).sum()
    }

    /// Puts the contestant's own file names back into a message of the compiler or the runtime.
    pub fn with_own_names(&self, message: &str) -> String {
        let renamed = self.files.iter().filter(|file| file.name != file.own_name && file.name.contains('.'));
        renamed.fold(message.to_owned(), |message, file| message.replace(&file.name, &text::visible(&file.own_name)))
    }
}

impl PlannedFile {
    fn new(name: &str, content: Arc<[u8]>, supplier: Supplier, is_entry: bool, language: &Language) -> Self {
        let is_among = |extensions: &[String]| extensions.iter().any(|extension| has_extension(name, extension));
        let role = if is_entry || is_among(&language.extensions) {
            Role::Source
        } else if is_among(&language.headers) {
            Role::Header
        } else {
            Role::Data
        };
        let is_text = role != Role::Data && language.name != EXECUTABLE;
        let content = if is_text { as_plain_text(&content, language).into() } else { content };
        Self { name: name.to_owned(), own_name: name.to_owned(), content, supplier, role }
    }

    pub fn text(&self) -> Cow<'_, str> {
        encoding::decode(&self.content)
    }

    pub fn base_name(&self) -> &str {
        &self.name[code::folder_of(&self.name).len()..]
    }
}

/// Whether the compiler or the runtime would take the author's file for the jury's.
fn replaces(supplied: &NamedFile, own: &NamedFile, program: &Program, language: &Language) -> bool {
    let is_header = language.headers.iter().any(|extension| has_extension(&own.name, extension));
    let is_found_first = is_header || code::folder_of(&own.name) == code::folder_of(&program.entry);
    supplied.name == own.name || (supplied.name == own.base_name() && own.name != program.entry && is_found_first)
}

/// The jury's one source with a `main`, if it is named as a driver or the author has no `main`.
fn jury_driver(files: &[PlannedFile], language: &Language) -> Option<String> {
    if files.iter().all(|file| file.supplier == Supplier::Author) {
        return None;
    }
    let is_named = |file: &PlannedFile| DRIVER_NAMES.iter().any(|name| file.base_name().to_lowercase().contains(name));
    if language.main.is_none() {
        return script_driver(files, language).filter(|driver| is_named(driver)).map(|driver| driver.own_name.clone());
    }
    let with_main = files.iter().filter(|file| file.role == Role::Source && language.has_main(&file.text()));
    let (supplied, own): (Vec<_>, Vec<_>) = with_main.partition(|file| file.supplier == Supplier::Jury);
    let [driver] = supplied[..] else { return None };
    (is_named(driver) || own.is_empty()).then(|| driver.own_name.clone())
}

/// Where any file can start: the jury's one source, if it names one of the author's and none of those names it.
fn script_driver<'a>(files: &'a [PlannedFile], language: &Language) -> Option<&'a PlannedFile> {
    let sources = files.iter().filter(|file| file.role == Role::Source);
    let (supplied, own): (Vec<_>, Vec<_>) = sources.partition(|file| file.supplier == Supplier::Jury);
    let [driver] = supplied[..] else { return None };
    let names = |user: &PlannedFile, used: &PlannedFile| {
        language.without_comments(&user.text()).contains(used.base_name().split('.').next().unwrap_or_default())
    };
    (own.iter().any(|file| names(driver, file)) && !own.iter().any(|file| names(file, driver))).then_some(driver)
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

/// Only languages that demand Unicode have legacy encodings converted: elsewhere the bytes are the program's meaning.
fn as_plain_text(content: &[u8], language: &Language) -> Vec<u8> {
    let clean = encoding::clean(content);
    if !language.unicode || str::from_utf8(&clean).is_ok() {
        return clean.into_owned();
    }
    let text = encoding::decode(&clean);
    let declares_encoding = Regex::new(r"^(.*\n)?\s*#.*coding[:=]\s*(?:[^u\s]|u[^t])").expect("a valid pattern");
    if declares_encoding.is_match(&text) { clean.to_vec() } else { text.into_owned().into_bytes() }
}
