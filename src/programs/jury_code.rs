//! What a problem's provided files and its build command say about the files that they expect.

use super::entry::narrow;
use super::kind::{Kind, kind, start_of};
use super::source::Source;
use crate::config::{Language, Languages};
use crate::files::encoding;
use crate::model::{BuildRules, NamedFile, Program, Result, code};
use crate::syntax::python;
use regex_lite::Regex;
use std::collections::BTreeSet;

/// Only so much of a build file is read.
const SEARCHED: u64 = 1 << 16;

/// A compiler takes these for the same file in whatever folder they lie.
const PLACELESS_EXTENSIONS: [&str; 6] = ["c", "cpp", "cc", "cxx", "java", "cs"];

/// Makefiles often name these folders in a variable, without a `/`.
const CODE_FOLDERS: [&str; 4] = ["src", "source", "include", "lib"];

pub struct JuryCode<'a> {
    files: &'a [NamedFile],
    sources: Vec<Source<'a>>,
    /// The command and the provided build files, without comments.
    build_text: String,
}

impl<'a> JuryCode<'a> {
    pub fn read(rules: &'a BuildRules, languages: &'a Languages) -> Result<Self> {
        let mut jury = Self { files: &rules.provided, sources: Vec::new(), build_text: String::new() };
        for file in &rules.provided {
            if let Some(language) = languages.by_extension(file.extension()) {
                jury.sources.push(Source::read(file, language)?);
            } else if rules.command.is_some() && code::is_build_file(file.base_name()) {
                jury.build_text += &code::build_settings(&encoding::decode(&start_of(&file.path, SEARCHED)?));
                jury.build_text.push('\n');
            }
        }
        if let Some(command) = &rules.command {
            jury.build_text += &command.line;
        }
        Ok(jury)
    }

    pub fn build_text(&self) -> &str {
        &self.build_text
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    pub fn has_namesake_of(&self, own: &NamedFile) -> bool {
        self.files.iter().any(|file| file.base_name() == own.base_name())
    }

    /// A provided header takes the place of the author's in whatever folder.
    pub fn replaces_header(&self, own: &NamedFile, languages: &Languages) -> bool {
        self.has_namesake_of(own) && languages.iter().any(|language| language.is_header(own))
    }

    pub fn replaces_data(&self, own: &NamedFile, languages: &Languages) -> bool {
        self.has_file(&own.name) && matches!(kind(own, languages), Kind::Other) && !self.replaces_header(own, languages)
    }

    pub fn has_makefile(&self) -> bool {
        self.files.iter().any(|file| code::is_makefile(&file.name))
    }

    /// Whether the command or a provided build file names this file of the author's, or its object file.
    pub fn builds(&self, own: &NamedFile) -> bool {
        self.is_built(own.stem(), own.extension())
    }

    fn is_built(&self, stem: &str, extension: &str) -> bool {
        let names = [format!("{stem}.{extension}"), format!("{stem}.o")];
        words(&self.build_text).any(|word| names.iter().any(|name| code::included_file_name(word) == name))
    }

    /// Whether a provided source imports or includes this one, or its header.
    pub fn uses(&self, source: &Source) -> bool {
        self.sources.iter().any(|own| own.uses(source))
    }

    /// The author's sources that provided ones replace, and all other files.
    ///
    /// Headers stay for now, so that the folders which an `#include` passes through do.
    pub fn partition_replaced(&self, files: Vec<NamedFile>, languages: &Languages) -> (Vec<NamedFile>, Vec<NamedFile>) {
        let sources = files.iter().filter(|file| matches!(kind(file, languages), Kind::Source(_)));
        let top = code::common_folder(sources.map(|file| file.name.as_str())).to_owned();
        files.into_iter().partition(|own| self.sources.iter().any(|source| replaces(source.file, own, &top)))
    }

    /// The part of an author's `folder` that the jury's files know nothing of.
    pub fn unknown_part<'f>(&self, folder: &'f str) -> &'f str {
        let mut end = 0;
        for name in folder.split_terminator('/') {
            if self.knows_folder(name) {
                break;
            }
            end += name.len() + 1;
        }
        &folder[..end]
    }

    fn knows_folder(&self, name: &str) -> bool {
        let path = format!("{name}/");
        let is_in_build = if CODE_FOLDERS.contains(&name) {
            code::has_word(&self.build_text, name)
        } else {
            words(&self.build_text).any(|word| word.trim_start_matches("./").starts_with(&path))
        };
        let is_imported = |source: &Source| match source.language.name.as_str() {
            "python" => python::imports_package(source.outline.text(), name, true),
            _ => source.code().contains(&format!("./{path}")),
        };
        is_in_build
            || self.files.iter().any(|file| file.name.starts_with(&path))
            || self.sources.iter().any(is_imported)
    }

    /// Gives an author's only source the name that the jury's files know it by. Loose files are named after people.
    pub fn rename_lone_source(&self, program: &mut Program, names: &[&str], languages: &Languages) {
        let mut sources = program.files.iter().filter(|file| languages.by_extension(file.extension()).is_some());
        let (Some(lone), None) = (sources.next(), sources.next()) else { return };
        let Some(language) = languages.by_extension(lone.extension()) else { return };
        let mut expected = Vec::from_iter(self.expected_stems(lone.extension(), names, language));
        narrow(&mut expected, |stem| names.contains(&stem.as_str()));
        let [stem] = &expected[..] else { return };
        if lone.name != program.entry || self.expects(lone.stem(), lone.extension(), language) {
            return;
        }
        rename_entry(program, &format!("{stem}.{}", lone.extension()));
    }

    /// Gives an upload that is one header the name of the one header that the jury's sources include and lack.
    pub fn rename_lone_header(&self, program: &mut Program, languages: &Languages) {
        let is_header = |file: &&NamedFile| languages.iter().any(|language| language.is_header(file));
        let headers: Vec<&NamedFile> = program.files.iter().filter(is_header).collect();
        let included = self.sources.iter().flat_map(|source| source.outline.quoted_includes());
        let lacked: BTreeSet<&String> = included.filter(|name| !self.has_file(name)).collect();
        if let ([lone], [name]) = (&headers[..], &Vec::from_iter(lacked)[..])
            && lone.name == program.entry
            && !name.contains('/')
        {
            rename_entry(program, name);
        }
    }

    /// The stems of the sources that the jury's files ask for and do not have.
    fn expected_stems(&self, extension: &str, names: &[&str], language: &Language) -> BTreeSet<String> {
        let mut stems: BTreeSet<String> = names.iter().chain(&["solution"]).map(|&name| name.to_owned()).collect();
        let named = Regex::new(r#"(\w[\w-]*)\.\w+\b|\bmod\s+(\w+)\s*;|["']\./([\w-]+)["']"#).expect("a valid pattern");
        for text in self.sources.iter().map(Source::code).chain([self.build_text.as_str()]) {
            for found in named.captures_iter(text) {
                let is_file = found.get(1).is_none() || [extension, "o"].contains(&extension_of(&found[0]));
                if is_file && let Some(stem) = found.iter().skip(1).flatten().next() {
                    stems.insert(stem.as_str().to_owned());
                }
            }
        }
        stems.retain(|stem| {
            let is_provided = self.sources.iter().any(|source| source.file.stem() == stem);
            !is_provided && self.expects(stem, extension, language)
        });
        stems
    }

    fn expects(&self, stem: &str, extension: &str, language: &Language) -> bool {
        let name = format!("{stem}.{extension}");
        let is_used = |source: &Source| {
            (source.language.name == language.name && source.outline.imports(stem))
                || source.outline.quoted_includes().contains(&name)
        };
        // `make sum` builds sum.c without any Makefile.
        self.is_built(stem, extension) || self.build_text == format!("make {stem}") || self.sources.iter().any(is_used)
    }
}

fn rename_entry(program: &mut Program, base_name: &str) {
    let name = format!("{}{base_name}", code::folder_of(&program.entry));
    for file in program.files.iter_mut().filter(|file| file.name == program.entry) {
        file.name = name.clone();
    }
    program.entry = name;
}

/// `top` is the folder that holds all of the author's sources.
fn replaces(provided: &NamedFile, own: &NamedFile, top: &str) -> bool {
    if provided.base_name() != own.base_name() {
        return false;
    }
    let inner = own.name.strip_prefix(top).unwrap_or(&own.name);
    PLACELESS_EXTENSIONS.contains(&own.extension())
        || provided.name == own.name
        || format!("/{}", provided.name).ends_with(&format!("/{inner}"))
}

/// The words of a command or a Makefile, with paths kept whole.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-./+*%".contains(c))
}

fn extension_of(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}
