//! A `[language.NAME]` table, and how one is laid over another.

use super::definition::{Language, PYPY};
use super::values::{Command, Factor};
use super::wildcards::Wildcards;
use crate::config::parse::{Words, layered};
use crate::model::{Fault, Result, spelling, units::Size};
use crate::syntax::{self, ImportPattern, Pattern, Rules};
use std::collections::BTreeMap;
use std::path::Path;

layered! {
    pub struct Overrides {
        /// Extensions of source files.
        extensions: Words,
        /// Extensions of files that go with the sources, but are not compiled themselves.
        headers: Words,
        /// Names on a `#!` line that mean this language.
        interpreters: Words,
        /// A regular expression that finds a file's entry point.
        main: Pattern,
        /// A regular expression that finds an import of the file whose stem is `{name}`.
        imports: ImportPattern,
        /// A regular expression whose first group finds a comment.
        comments: Pattern,
        /// Project files that go with the program.
        manifests: Words,
        /// Whether sources in legacy encodings are converted to UTF-8.
        unicode: bool,
        /// Names or paths of the compiler or interpreter. The first one found is used.
        tool: Words,
        /// Arguments that make the tool print where it really is.
        locate: Command,
        /// Other programs that must be installed.
        needs: Words,
        /// Languages whose toolchains its programs may call.
        uses: Words,
        /// Further paths to make readable in the sandbox.
        mounts: Words,
        /// The command that builds a program.
        compile: Command,
        /// A header to precompile beside the standard ones.
        precompile: String,
        /// The command that runs a program.
        run: Command,
        /// Environment variables for compiling and running.
        env: BTreeMap<String, String>,
        /// Whether programs may start other processes.
        processes: bool,
        /// What the time limits are multiplied by.
        time_factor: Factor,
        /// What is added to the memory limit, for the runtime.
        memory_allowance: Size,
        /// Texts on stderr that make a crash MLE.
        out_of_memory: Words,
        /// The packages of Debian and Ubuntu that hold the toolchain.
        packages: Words,
        /// How to install the toolchain, where there is more to say than its packages.
        install: String,
        /// A program with which the toolchain is tried.
        trial: String,
        /// Whether the runtime starts its output with a byte order mark.
        prints_bom: bool,
        /// A toolchain that is used instead, where it is installed.
        preferred: Box<Overrides>,
        /// Python's keys for programs that ask for PyPy.
        pypy: Box<Overrides>,
    }
}

/// Lays config.toml's table over the built-in one. Whoever sets a command or another tool has chosen the toolchain.
pub fn resolve(name: String, mut base: Overrides, mut own: Overrides, known: &[String]) -> Result<Language> {
    let is_built_in = base.run.is_some();
    let (keeps_compile, keeps_run) = (is_built_in && own.compile.is_none(), is_built_in && own.run.is_none());
    let pypy = match (base.pypy.take(), own.pypy.take()) {
        (Some(table), Some(own_table)) => Some(with_pypy(&base, *table, &own, *own_table, known)?),
        (Some(table), None) if keeps_compile && keeps_run && own.tool.is_none() => {
            Some(with_pypy(&base, *table, &own, Overrides::default(), known)?)
        }
        (None, Some(_)) => {
            return Err(Fault::new(format!("[language.{name}] cannot have the key `pypy`"))
                .help(format!("write [language.{PYPY}]")));
        }
        (_, None) => None,
    };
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
    if own.packages.is_some() {
        base.install = None;
    }
    let has_fitting_trial = own.trial.is_some() || (keeps_compile && keeps_run);
    let own_mounts = words(own.mounts.clone());
    let has_own_patterns = own.main.is_some() || own.imports.is_some() || own.comments.is_some();
    let mut language = base.under(own).complete(name, known)?;
    if !has_own_patterns {
        language.syntax.grammar = syntax::grammar_named(language.written_in());
    }
    Ok(Language {
        own_mounts,
        preferred,
        pypy: pypy.map(Box::new),
        has_built_in_compile: keeps_compile,
        has_built_in_run: keeps_run,
        has_fitting_trial,
        ..language
    })
}

/// Python with PyPy as its tool. Unless config.toml names that tool, the usual one stands in where it is absent.
fn with_pypy(
    python: &Overrides,
    table: Overrides,
    own_python: &Overrides,
    own_table: Overrides,
    known: &[String],
) -> Result<Language> {
    let names_tool = own_table.tool.is_some();
    let own = Overrides { tool: None, packages: None, ..own_python.clone() }.under(own_table);
    let pypy = resolve(PYPY.to_owned(), python.clone().under(table), own, known)?;
    if names_tool {
        return Ok(pypy);
    }
    let stand_in = resolve(PYPY.to_owned(), python.clone(), own_python.clone(), known)?;
    Ok(Language { preferred: Some(Box::new(pypy)), ..stand_in })
}

impl Overrides {
    /// Whether it has the keys that a new language needs.
    pub(super) fn is_complete(&self) -> bool {
        self.extensions.is_some() && self.run.is_some()
    }

    /// Lays `upper` over this table: its keys win, and `env` is merged.
    fn under(self, mut upper: Self) -> Self {
        let mut env = self.env.clone().unwrap_or_default();
        env.extend(upper.env.unwrap_or_default());
        upper.env = Some(env);
        self.overlay(upper)
    }

    fn has_tool_among(&self, paths: &Words) -> bool {
        let mut names = self.tool.iter().flat_map(|tool| &tool.0);
        names.any(|name| paths.0.iter().any(|path| Path::new(path).ends_with(name)))
    }

    /// Makes its relative paths start in `folder`, which is that of config.toml.
    pub fn anchor(&mut self, folder: &Path) {
        for table in [&mut self.preferred, &mut self.pypy].into_iter().flatten() {
            table.anchor(folder);
        }
        for paths in [&mut self.tool, &mut self.mounts].into_iter().flatten() {
            for path in &mut paths.0 {
                anchor_path(path, folder);
            }
        }
        for command in [&mut self.compile, &mut self.run].into_iter().flatten() {
            if let Some(program) = command.0.first_mut() {
                anchor_path(program, folder);
            }
        }
    }

    /// Gives each absent key its default. `known` are the names of the built-in languages.
    fn complete(self, name: String, known: &[String]) -> Result<Language> {
        let (Some(extensions), Some(run)) = (self.extensions, self.run) else {
            let built_in = spelling::suggestion(&name, known.iter().map(String::as_str), "built-in languages");
            return Err(Fault::new(format!("the new language {name:?} needs the keys `extensions` and `run`"))
                .help(format!("add them, or change a built-in language; {built_in}")));
        };
        Ok(Language {
            name,
            extensions: extensions.0.iter().map(|extension| extension.trim_start_matches('.').to_owned()).collect(),
            headers: words(self.headers),
            interpreters: words(self.interpreters),
            syntax: Rules { grammar: None, main: self.main, imports: self.imports, comments: self.comments },
            manifests: Wildcards::new(words(self.manifests)),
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
            packages: words(self.packages).join(" ").split_whitespace().map(String::from).collect(),
            install: self.install,
            trial: self.trial,
            prints_bom: self.prints_bom.unwrap_or(false),
            preferred: None,
            pypy: None,
            has_built_in_compile: false,
            has_built_in_run: false,
            has_fitting_trial: false,
        })
    }
}

fn words(setting: Option<Words>) -> Vec<String> {
    setting.unwrap_or_default().0
}

fn command(setting: Option<Command>) -> Vec<String> {
    setting.map(|command| command.0).unwrap_or_default()
}

/// Makes a relative path start in `folder`. A bare name and a placeholder stay as they are.
fn anchor_path(path: &mut String, folder: &Path) {
    if path.contains('/') && !path.starts_with('{') {
        *path = folder.join(&path).to_string_lossy().into_owned();
    }
}
