//! One language, with all its settings.

use super::wildcards::Wildcards;
use crate::model::NamedFile;
use crate::syntax::{Outline, Rules};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

/// The name of Python for the programs that ask for PyPy, which is also that of its table.
pub const PYPY: &str = "python.pypy";

/// How one language's programs are recognised, built and run. docs/languages.md explains the fields.
#[derive(Clone, Debug)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    pub interpreters: Vec<String>,
    /// Its grammar, and the keys `main`, `imports` and `comments`.
    pub syntax: Rules,
    pub manifests: Wildcards,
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
    pub packages: Vec<String>,
    pub install: Option<String>,
    pub trial: Option<String>,
    pub prints_bom: bool,
    /// Another toolchain for the same sources, which is used where it is installed.
    pub preferred: Option<Box<Language>>,
    /// The language as it is for the programs that ask for PyPy.
    pub pypy: Option<Box<Language>>,
    pub has_built_in_compile: bool,
    pub has_built_in_run: bool,
    /// Whether `trial` was written for these commands. A built-in one need not work with a teacher's own.
    pub has_fitting_trial: bool,
}

impl Language {
    /// Its name, or that of the language which it is a variant of.
    pub fn written_in(&self) -> &str {
        if self.name == PYPY { "python" } else { &self.name }
    }

    /// What a source in this language starts, imports and includes.
    pub fn outline<'a>(&'a self, source: impl Into<Cow<'a, str>>) -> Outline<'a> {
        Outline::new(&self.syntax, source)
    }

    /// Whether a compiler makes what runs. Otherwise the source runs, and `compile` at most checks it.
    pub fn is_compiled(&self) -> bool {
        !self.compile.is_empty() && !self.run.iter().any(|word| word.contains("{entry}"))
    }

    /// How to install its toolchain on Debian or Ubuntu, if that is known.
    pub fn install_advice(&self) -> Option<String> {
        match &self.install {
            None if !self.packages.is_empty() => Some(format!("apt install {}", self.packages.join(" "))),
            stated => stated.clone(),
        }
    }

    /// The names that its tool may have, and what its commands start.
    pub fn programs(&self) -> impl Iterator<Item = &String> {
        self.tool.iter().chain(self.compile.first()).chain(self.run.first())
    }

    pub fn is_header(&self, file: &NamedFile) -> bool {
        self.headers.contains(&file.extension().to_lowercase())
    }

    /// Whether a path, relative to a project's folder, is that of a project file.
    pub fn is_manifest(&self, path: &str) -> bool {
        self.manifests.matches(path)
    }
}

/// Written out because `f64` has no hash. It names every field, so that a new one cannot be forgotten.
impl Hash for Language {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            name,
            extensions,
            headers,
            interpreters,
            syntax,
            manifests,
            unicode,
            tool,
            locate,
            needs,
            uses,
            mounts,
            own_mounts,
            compile,
            precompile,
            run,
            env,
            processes,
            time_factor,
            memory_allowance,
            out_of_memory,
            packages,
            install,
            trial,
            prints_bom,
            preferred,
            pypy,
            has_built_in_compile,
            has_built_in_run,
            has_fitting_trial,
        } = self;
        (name, extensions, headers, interpreters, syntax, manifests, unicode).hash(state);
        (tool, locate, needs, uses, mounts, own_mounts, compile).hash(state);
        (precompile, run, env, processes, time_factor.to_bits(), memory_allowance, out_of_memory).hash(state);
        (packages, install, trial, prints_bom, preferred, pypy).hash(state);
        (has_built_in_compile, has_built_in_run, has_fitting_trial).hash(state);
    }
}
