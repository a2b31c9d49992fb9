//! Shares out the files of `provided/` among the languages, and finds where each one's programs start.

use crate::config::Language;
use crate::files::encoding;
use crate::model::{BuildRules, ENTRY_STEMS, Fault, Include, NamedFile, PROVIDED_FOLDER, Result, text};
use crate::problems::source::ProblemSource;
use crate::programs;
use std::collections::BTreeMap;

/// Only so much of a source is searched for `main`.
const SEARCHED: u64 = 1 << 20;

#[derive(Clone, Copy)]
struct ProvidedSource<'a> {
    file: &'a NamedFile,
    language: &'a Language,
    can_start: bool,
}

/// What each language gets, and the languages that there is a start for. `stated_mains` is the setting
/// `provided_main`, and `names` are those of the problem.
pub fn by_language(
    source: &ProblemSource,
    rules: &BuildRules,
    stated_mains: Option<&[String]>,
    names: &[&str],
) -> Result<(BTreeMap<String, Include>, Vec<String>)> {
    let (mut sources, mut shared) = (Vec::new(), Vec::new());
    for file in &rules.provided {
        let Some(language) = source.languages().by_extension(file.extension()) else {
            shared.push(file.clone());
            continue;
        };
        let mut provided = ProvidedSource::read(file, language)?;
        if let Some(stated) = stated_mains {
            provided.can_start = stated.contains(&file.name);
        }
        sources.push(provided);
    }
    let mut includes = BTreeMap::new();
    for language in source.languages().iter() {
        let (own, built_as) = sources_for(&language.name, &sources);
        if own.is_empty() {
            continue;
        }
        let mut entry = entry_among(&own, names).map_err(|fault| fault.within(provided_folder(source)))?;
        if entry.is_none() && stated_mains.is_none() {
            // A macro may hide its `main`. If it has none, nobody's program is to get by with their own.
            entry = own.iter().map(|one| one.file).find(|file| file.stem().eq_ignore_ascii_case("main"));
        }
        // A linker takes one `main`.
        let is_rival =
            |one: &ProvidedSource| one.can_start && !one.language.syntax.has_imports() && Some(one.file) != entry;
        let files = own.iter().filter(|one| !is_rival(one)).map(|one| one.file).chain(&shared).cloned().collect();
        let is_linked = rules.links_main && is_c_family(&language.name);
        let entry = entry.or(is_linked.then_some(own[0].file)).map(|file| file.name.clone());
        includes.insert(language.name.clone(), Include { files, entry, built_as });
    }
    let served = includes.iter().filter(|(_, include)| include.entry.is_some());
    let served = served.map(|(name, _)| name.clone()).collect();
    if !shared.is_empty() {
        includes.insert(String::new(), Include { files: shared, ..Include::default() });
    }
    Ok((includes, served))
}

impl<'a> ProvidedSource<'a> {
    fn read(file: &'a NamedFile, language: &'a Language) -> Result<Self> {
        let start = programs::start_of(&file.path, SEARCHED)?;
        encoding::check_source(&text::path(&file.path), &start)?;
        let can_start = if language.syntax.needs_main() {
            language.outline(encoding::decode(&start)).has_main()
        } else {
            has_entry_stem(file)
        };
        Ok(Self { file, language, can_start })
    }

    /// Whether `others` have a file that does this one's job.
    fn has_counterpart_in(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.file.stem() == self.file.stem() || (other.can_start && self.can_start))
    }
}

/// The sources for a program in `language`, and the language that builds them all if that is another.
///
/// C and C++ link with each other, so each takes those of the other's files that it has no counterpart of.
fn sources_for<'a>(language: &str, all: &[ProvidedSource<'a>]) -> (Vec<ProvidedSource<'a>>, Option<String>) {
    let (mut own, mut others): (Vec<ProvidedSource>, Vec<ProvidedSource>) =
        all.iter().partition(|one| one.language.name == language);
    if !is_c_family(language) {
        return (own, None);
    }
    others.retain(|other| is_c_family(&other.language.name) && !other.has_counterpart_in(&own));
    let needs_cpp = language == "c" && !others.is_empty();
    if needs_cpp && own.iter().any(|one| one.can_start) {
        return (own, None);
    }
    own.extend(others);
    (own, needs_cpp.then(|| "cpp".to_owned()))
}

fn entry_among<'a>(sources: &[ProvidedSource<'a>], names: &[&str]) -> Result<Option<&'a NamedFile>> {
    let starts: Vec<&NamedFile> = sources.iter().filter(|one| one.can_start).map(|one| one.file).collect();
    if starts.len() <= 1 {
        return Ok(starts.first().copied());
    }
    for stem in ENTRY_STEMS.iter().chain(names) {
        let named: Vec<_> = starts.iter().filter(|file| file.stem().eq_ignore_ascii_case(stem)).collect();
        if let [only] = named[..] {
            return Ok(Some(only));
        }
    }
    let rivals = text::list(starts.iter().map(|file| &file.name), 5);
    Err(Fault::new(format!("more than one file has a `main`: {rivals}"))
        .help("name the one where programs start as `provided_main`, or set `provided_main = []` if all are libraries"))
}

fn has_entry_stem(file: &NamedFile) -> bool {
    ENTRY_STEMS.contains(&file.stem().to_lowercase().as_str())
}

fn is_c_family(language: &str) -> bool {
    ["c", "cpp"].contains(&language)
}

fn provided_folder(source: &ProblemSource) -> String {
    text::path(&source.folder.join(PROVIDED_FOLDER))
}
