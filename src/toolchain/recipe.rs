//! How one toolchain carries out a build plan.

use super::plan::{BuildPlan, JUDGE_MACRO};
use super::{Toolchain, units};
use crate::config::Language;
use crate::files::buffer;
use crate::model::Result;
use crate::sandbox::PlacedFile;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The commands and files of one build. `Recipe::new` is in `layout`, since each language adapts it.
#[derive(Clone)]
pub struct Recipe {
    /// Tried in turn. If none builds, the messages are those of the first.
    pub attempts: Vec<Attempt>,
    /// The plan's files, and those that its layout adds or replaces.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// Laid over the language's variables while compiling.
    pub compile_env: BTreeMap<String, String>,
    /// Laid over them while running. `{program}` is the folder of the build.
    pub run_env: BTreeMap<String, String>,
    /// The command `run`.
    pub run: Vec<String>,
    /// What `{entry}` means in the command `run`.
    pub start: String,
}

/// Commands that run one after the other, each on the files that the one before it left.
pub type Attempt = Vec<Vec<String>>;

impl Recipe {
    /// The language's own commands, on the plan's own files.
    pub fn plain(plan: &BuildPlan, toolchain: &Toolchain) -> Self {
        let mut recipe = Self {
            attempts: Vec::new(),
            files: plan.files.iter().map(|file| (file.name.clone(), file.content.clone())).collect(),
            compile_env: BTreeMap::new(),
            run_env: BTreeMap::new(),
            run: toolchain.language.run.clone(),
            start: plan.entry.clone(),
        };
        recipe.compile_each(&units::choices(plan, &toolchain.language), plan, toolchain);
        recipe
    }

    /// Takes `ONLINE_JUDGE` out of the commands, except those that config.toml sets.
    pub fn remove_judge_macro(&mut self, language: &Language) {
        if language.has_built_in_compile {
            for command in self.attempts.iter_mut().flatten() {
                command.retain(|word| !defines_judge_macro(word));
            }
        }
        if language.has_built_in_run {
            self.run.retain(|word| !defines_judge_macro(word));
        }
    }

    /// Replaces the attempts by one for each choice of sources.
    pub fn compile_each(&mut self, choices: &[Vec<&str>], plan: &BuildPlan, toolchain: &Toolchain) {
        self.attempts.clear();
        for sources in choices {
            let attempt = vec![command(&toolchain.language.compile, sources, &plan.entry)];
            if !self.attempts.contains(&attempt) {
                self.attempts.push(attempt);
            }
        }
    }

    /// A copy of every attempt, with `change` made to the command that builds the program.
    pub fn changed_attempts(&self, change: impl Fn(&mut Vec<String>)) -> Vec<Attempt> {
        let mut attempts = self.attempts.clone();
        for command in attempts.iter_mut().filter_map(|attempt| attempt.last_mut()) {
            change(command);
        }
        attempts
    }

    pub fn placed_files(&self) -> Result<Vec<PlacedFile>> {
        let mut files = Vec::new();
        for (name, content) in &self.files {
            files.push(PlacedFile { name: name.clone(), content: buffer::sealed(&content[..])? });
        }
        Ok(files)
    }

    pub fn add_file(&mut self, name: &str, content: impl AsRef<[u8]>) {
        self.files.insert(name.to_owned(), content.as_ref().into());
    }
}

fn defines_judge_macro(word: &str) -> bool {
    word.starts_with('-') && word.contains(JUDGE_MACRO)
}

/// A compile command with its placeholders filled in.
pub fn command(words: &[String], sources: &[&str], entry: &str) -> Vec<String> {
    let mut command = Vec::new();
    for word in words {
        match word.as_str() {
            "{sources}" => command.extend(sources.iter().copied().map(as_argument)),
            _ => command.push(word.replace("{program}", ".").replace("{entry}", &as_argument(entry))),
        }
    }
    command
}

/// A file's name as a word of a command. None may pass for an option.
fn as_argument(name: &str) -> String {
    if name.starts_with(['-', '@', '+']) { format!("./{name}") } else { name.to_owned() }
}
