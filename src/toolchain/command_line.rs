//! Completes the words and the environment of a compiler's or a program's command.

use super::Toolchain;
use crate::model::{Limits, units};
use crate::sandbox::Run;
use std::collections::BTreeMap;

/// A run of a toolchain's program. `own_env` is laid over the language's variables, and those over the sandbox's.
pub fn prepare(toolchain: &Toolchain, command: Vec<String>, own_env: BTreeMap<String, String>, limits: Limits) -> Run {
    let mut run = Run::new(command, limits);
    let mut env: BTreeMap<String, String> = run.env.into_iter().collect();
    env.insert("PATH".to_owned(), toolchain.search_path.clone());
    env.extend(toolchain.language.env.iter().map(|(name, value)| (name.clone(), fill(value, &[], limits))));
    env.extend(own_env);
    run.env = env.into_iter().collect();
    run
}

/// Replaces the placeholders in a word of a command.
pub fn fill(word: &str, values: &[(&str, &str)], limits: Limits) -> String {
    if !word.contains('{') {
        return word.to_owned();
    }
    // Runtimes refuse to start with less heap, and Java with more stack.
    let memory = limits.memory.max(8 * units::MIB);
    let word = word.replace("{memory_mib}", &(memory / units::MIB).to_string());
    let word = word.replace("{memory_hex}", &format!("{:#x}", memory.max(32 * units::MIB)));
    let word = word.replace("{stack_kib}", &(memory.min(units::GIB) / units::KIB).to_string());
    values.iter().fold(word, |word, (placeholder, value)| word.replace(placeholder, value))
}
