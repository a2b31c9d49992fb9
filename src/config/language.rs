//! Languages are data: the built-in table, with config.toml's laid over it.

use super::parse::{Words, layered};
use crate::model::{Fault, Result, text, units::Size};
use regex_lite::Regex;
use serde::Deserialize;
use std::{borrow::Cow, collections::BTreeMap, path::Path};

/// The language of a program that needs no toolchain.
pub const EXECUTABLE: &str = "executable";

const PLACEHOLDERS: [&str; 9] =
    ["tool", "sources", "entry", "program", "class", "csc", "memory_mib", "memory_hex", "stack_kib"];

layered! {
    pub struct Overrides {
        extensions: Words,
        headers: Words,
        interpreters: Words,
        main: Pattern,
        imports: Pattern,
        comments: Pattern,
        manifests: Words,
        unicode: bool,
        tool: Words,
        locate: Command,
        needs: Words,
        uses: Words,
        mounts: Words,
        compile: Command,
        precompile: String,
        run: Command,
        env: BTreeMap<String, String>,
        processes: bool,
        time_factor: Factor,
        memory_allowance: Size,
        out_of_memory: Words,
        install: String,
        trial: String,
        prints_bom: bool,
        preferred: Box<Overrides>,
    }
}

/// docs/languages.md explains the fields.
#[derive(Clone, Debug)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    pub interpreters: Vec<String>,
    pub main: Option<Regex>,
    pub imports: Option<String>,
    pub comments: Option<Regex>,
    pub manifests: Vec<String>,
    pub unicode: bool,
    pub tool: Vec<String>,
    pub locate: Vec<String>,
    pub needs: Vec<String>,
    pub uses: Vec<String>,
    pub mounts: Vec<String>,
    /// Those of `mounts` that config.toml names.
    pub own_mounts: Vec<String>,
    pub compile: Vec<String>,
    pub precompile: Option<String>,
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub processes: bool,
    pub time_factor: f64,
    pub memory_allowance: u64,
    pub out_of_memory: Vec<String>,
    pub install: Option<String>,
    pub trial: Option<String>,
    pub prints_bom: bool,
    /// Another toolchain for the same sources, which is used where it is installed.
    pub preferred: Option<Box<Language>>,
    pub has_built_in_compile: bool,
    pub has_built_in_run: bool,
    /// Whether `trial` was written for these commands. A built-in one need not work with a teacher's own.
    pub has_fitting_trial: bool,
}

impl Language {
    /// Each comment becomes a space.
    pub fn without_comments<'a>(&self, source: &'a str) -> Cow<'a, str> {
        let Some(comments) = &self.comments else { return source.into() };
        comments.replace_all(source, |found: &regex_lite::Captures| match found.get(1) {
            Some(_) => " ".to_owned(),
            None => found[0].to_owned(),
        })
    }

    /// False in a language that has no `main`.
    pub fn has_main(&self, source: &str) -> bool {
        self.main.as_ref().is_some_and(|main| main.is_match(&self.without_comments(source)))
    }

    /// Whether a path, relative to a project's folder, is that of a project file. A `*` matches within one name.
    pub fn is_manifest(&self, path: &str) -> bool {
        self.manifests.iter().any(|pattern| match pattern.split_once('*') {
            None => path == pattern,
            Some((start, end)) => {
                let middle = path.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
                middle.is_some_and(|middle| !middle.contains('/'))
            }
        })
    }
}

/// Those that config.toml names come first, so that they can claim an extension.
#[derive(Clone, Debug, Default)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub(super) fn with(overrides: BTreeMap<String, Overrides>) -> Result<Self> {
        let mut built_in: BTreeMap<String, Overrides> =
            toml::from_str(include_str!("languages.toml")).expect("the built-in languages are valid");
        let known: Vec<String> = built_in.keys().cloned().collect();
        let mut languages = Vec::new();
        for (name, table) in overrides {
            let base = built_in.remove(&name).unwrap_or_default();
            languages.push(resolve(name, base, table, &known)?);
        }
        for (name, base) in built_in {
            languages.push(resolve(name, base, Overrides::default(), &known)?);
        }
        Ok(Self(languages))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.iter().find(|language| language.name == name)
    }

    /// An exact match comes first, since `.C` is C++.
    pub fn by_extension(&self, extension: &str) -> Option<&Language> {
        let with =
            |extension: &str| self.iter().find(|language| language.extensions.iter().any(|own| own == extension));
        with(extension).or_else(|| with(&extension.to_lowercase()))
    }
}

/// Lays config.toml's table over the built-in one. Whoever sets a command or another tool has chosen the toolchain.
fn resolve(name: String, mut base: Overrides, mut own: Overrides, known: &[String]) -> Result<Language> {
    let is_built_in = base.run.is_some();
    let (keeps_compile, keeps_run) = (is_built_in && own.compile.is_none(), is_built_in && own.run.is_none());
    let own_preferred = own.preferred.take().unwrap_or_default();
    let mut preferred = None;
    if let Some(table) = base.preferred.take()
        && keeps_compile
        && keeps_run
        && own.tool.as_ref().is_none_or(|tool| table.has_tool_among(tool))
    {
        let base = base.clone().under(*table);
        preferred = Some(Box::new(resolve(name.clone(), base, own.clone().under(*own_preferred), known)?));
    }
    let has_fitting_trial = own.trial.is_some() || (keeps_compile && keeps_run);
    let own_mounts = own.mounts.clone().unwrap_or_default().0;
    let language = base.under(own).complete(name, known)?;
    Ok(Language {
        own_mounts,
        preferred,
        has_built_in_compile: keeps_compile,
        has_built_in_run: keeps_run,
        has_fitting_trial,
        ..language
    })
}

impl Overrides {
    /// The keys of `upper` win, and `env` is merged.
    fn under(self, mut upper: Self) -> Self {
        upper.env = Some(self.env.clone().into_iter().chain(upper.env).flatten().collect());
        self.overlay(upper)
    }

    fn has_tool_among(&self, paths: &Words) -> bool {
        let mut names = self.tool.iter().flat_map(|tool| &tool.0);
        names.any(|name| paths.0.iter().any(|path| Path::new(path).ends_with(name)))
    }

    pub(super) fn anchor(&mut self, folder: &Path) {
        if let Some(preferred) = &mut self.preferred {
            preferred.anchor(folder);
        }
        let paths = [&mut self.tool, &mut self.mounts].into_iter().flatten().flat_map(|words| &mut words.0);
        let commands = [&mut self.compile, &mut self.run].into_iter().flatten().filter_map(|words| words.0.first_mut());
        for path in paths.chain(commands).filter(|path| path.contains('/') && !path.starts_with('{')) {
            *path = folder.join(&path).to_string_lossy().into_owned();
        }
    }

    fn complete(self, name: String, known: &[String]) -> Result<Language> {
        let (Some(extensions), Some(run)) = (self.extensions, self.run) else {
            let nearest = text::nearest(&name, known.iter().map(String::as_str)).unwrap_or_default();
            return Err(Fault::new(format!("the new language {name:?} needs the keys `extensions` and `run`"))
                .help(format!("add them, or write [language.{nearest}] to change that built-in language")));
        };
        let words = |words: Option<Words>| words.unwrap_or_default().0;
        let command = |command: Option<Command>| command.map(|command| command.0).unwrap_or_default();
        Ok(Language {
            name,
            extensions: extensions.0.iter().map(|extension| extension.trim_start_matches('.').to_owned()).collect(),
            headers: words(self.headers),
            interpreters: words(self.interpreters),
            main: self.main.and_then(|pattern| Regex::new(&pattern.0).ok()),
            comments: self.comments.and_then(|pattern| Regex::new(&pattern.0).ok()),
            manifests: words(self.manifests),
            imports: self.imports.map(|pattern| pattern.0),
            unicode: self.unicode.unwrap_or(false),
            tool: words(self.tool),
            locate: command(self.locate),
            needs: words(self.needs),
            uses: words(self.uses),
            mounts: words(self.mounts),
            own_mounts: Vec::new(),
            compile: command(self.compile),
            precompile: self.precompile.filter(|header| !header.is_empty()),
            run: run.0,
            env: self.env.unwrap_or_default(),
            processes: self.processes.unwrap_or(false),
            time_factor: self.time_factor.map_or(1.0, |factor| factor.0),
            memory_allowance: self.memory_allowance.map_or(0, |size| size.0),
            out_of_memory: words(self.out_of_memory),
            install: self.install,
            trial: self.trial,
            prints_bom: self.prints_bom.unwrap_or(false),
            preferred: None,
            has_built_in_compile: false,
            has_built_in_run: false,
            has_fitting_trial: false,
        })
    }
}

/// A list of words, or one string that is split as a shell would. No shell ever runs it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Words")]
pub struct Command(Vec<String>);

impl TryFrom<Words> for Command {
    type Error = String;

    fn try_from(Words(words): Words) -> Result<Self, String> {
        let words = match words.as_slice() {
            [line] => shlex::split(line).ok_or("this command has an unclosed quote")?,
            _ => words,
        };
        let placeholder = Regex::new(r"(?:^|[^$])\{([a-z_]+)\}").expect("a valid pattern");
        let mut used = words.iter().flat_map(|word| placeholder.captures_iter(word)).map(|found| found[1].to_owned());
        match used.find(|name| !PLACEHOLDERS.contains(&name.as_str())) {
            Some(name) => {
                Err(format!("unknown placeholder `{{{name}}}`, expected `{{{}}}`", PLACEHOLDERS.join("}`, `{")))
            }
            None => Ok(Self(words)),
        }
    }
}

/// A regular expression, in which `{name}` may stand for a file's stem.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(String);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Regex::new(&pattern.replace("{name}", "name")).map(|_| Self(pattern)).map_err(|error| error.to_string())
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Factor(f64);

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(factor: f64) -> Result<Self, String> {
        let is_valid = (0.1..=100.0).contains(&factor);
        if is_valid {
            Ok(Self(factor))
        } else {
            Err(format!("a factor lies between 0.1 and 100, and {factor} does not"))
        }
    }
}
