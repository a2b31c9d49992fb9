//! A program's files as the compiler gets them.

use super::java;
use crate::config::{EXECUTABLE, Language};
use crate::files::encoding;
use crate::model::{Context, Fault, Program, Result, units};
use regex_lite::Regex;
use std::{fs, path::Path};

const LARGEST_PROGRAM: u64 = 128 * units::MIB;

pub struct Sources {
    pub language: String,
    pub files: Vec<Source>,
    pub entry: String,
}

pub struct Source {
    /// The name that the compiler sees.
    pub name: String,
    /// The name that it was handed in with.
    pub own_name: String,
    pub content: Vec<u8>,
}

impl Sources {
    pub fn read(program: &Program, language: &Language) -> Result<Self> {
        let mut files = Vec::new();
        let mut size = 0;
        for file in &program.files {
            // The path may be a temporary one, which would mean nothing to the reader.
            let shown = Path::new(&file.name);
            crate::files::reject_dangling_link(&file.path)?;
            let metadata = fs::metadata(&file.path).cannot("read", shown)?;
            // Reading a FIFO or a device might never end.
            if !metadata.is_file() {
                return Err(Fault::at(shown, "this is not a regular file").help("replace it with the program"));
            }
            size += metadata.len();
            if size > LARGEST_PROGRAM {
                return Err(Fault::at(shown, format!("the program is larger than {}", units::Size(LARGEST_PROGRAM))));
            }
            let content = fs::read(&file.path).cannot("read", shown)?;
            files.push(Source { name: file.name.clone(), own_name: file.name.clone(), content });
        }
        Ok(Self::prepare(files, &program.entry, language))
    }

    pub(super) fn trial(language: &Language) -> Option<Self> {
        let name = format!("trial.{}", language.extensions.first()?);
        let source = Source { name: name.clone(), own_name: name.clone(), content: language.trial.clone()?.into() };
        Some(Self::prepare(vec![source], &name, language))
    }

    fn prepare(mut files: Vec<Source>, entry: &str, language: &Language) -> Self {
        let is_code = |file: &Source| {
            file.own_name == entry
                || language.extensions.iter().chain(&language.headers).any(|own| has_extension(&file.name, own))
        };
        let is_alone = files.iter().filter(|file| is_code(file)).count() == 1;
        for file in files.iter_mut().filter(|file| is_code(file)) {
            let extension = language.extensions.iter().find(|own| has_extension(&file.name, own));
            if extension.is_some() || (file.own_name == entry && language.name != EXECUTABLE) {
                file.content = as_plain_text(&file.content, language);
            }
            // A neutral name makes equal programs equal, and no name can pass for a flag or hide a library.
            if is_alone {
                let extension = extension.or(language.extensions.first());
                file.name = extension.map_or("solution".to_owned(), |extension| format!("solution.{extension}"));
            } else if let Some((extension, (stem, _))) = extension.zip(file.name.rsplit_once('.')) {
                file.name = format!("{stem}.{extension}");
            }
        }
        if java::needs_main_class(language) {
            java::name_after_classes(&mut files);
        }
        let entry = files.iter().find(|file| file.own_name == entry).map_or(entry, |file| &file.name).to_owned();
        Self { language: language.name.clone(), files, entry }
    }

    /// Equal for programs that build and run alike.
    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        let files = self.files.iter().flat_map(|file| [file.name.as_bytes(), &file.content]);
        for part in [self.language.as_bytes(), self.entry.as_bytes()].into_iter().chain(files) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        hasher.finalize()
    }

    /// The sets of files to try compiling: all, then without those that may be stray drafts, then the entry alone.
    pub(super) fn unit_choices(&self, language: &Language) -> Vec<Vec<&str>> {
        let all = self.units(language);
        let has_header = |unit: &str| {
            let is_header = |name: &str| language.headers.iter().any(|header| has_extension(name, header));
            self.files
                .iter()
                .any(|file| is_header(&file.name) && Path::new(&file.name).file_stem() == Path::new(unit).file_stem())
        };
        let declared = all.iter().copied().filter(|unit| *unit == self.entry || has_header(unit)).collect();
        let mut choices = vec![all, declared, vec![self.entry.as_str()]];
        choices.dedup();
        if !language.compile.iter().any(|word| word == "{sources}") {
            choices.truncate(1);
        }
        choices
    }

    /// The files to name on the compiler's command line: not headers, nor sources that another one includes.
    fn units(&self, language: &Language) -> Vec<&str> {
        let is_included = |name: &str| {
            let directive = format!("#include \"{}\"", name.rsplit('/').next().unwrap_or(name));
            self.files.iter().any(|file| memchr::memmem::find(&file.content, directive.as_bytes()).is_some())
        };
        let is_unit = |name: &str| language.extensions.iter().any(|own| has_extension(name, own)) && !is_included(name);
        self.files.iter().map(|file| file.name.as_str()).filter(|name| *name == self.entry || is_unit(name)).collect()
    }

    /// Puts the contestant's own file names back into a message of the compiler or the runtime.
    pub fn with_own_names(&self, message: &str) -> String {
        let renamed = self.files.iter().filter(|file| file.name != file.own_name && file.name.contains('.'));
        renamed.fold(message.to_owned(), |message, file| {
            message.replace(&file.name, &crate::model::text::visible(&file.own_name))
        })
    }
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
