//! What a compile command could take from a precompiled header.

use super::headers::Headers;
use crate::config::Language;
use crate::syntax;
use crate::toolchain::recipe::{Attempt, Recipe};

/// The starts of the options that name no file, and so leave `<vector>` the library's own.
const PLAIN_OPTIONS: [&str; 10] = ["-O", "-g", "-W", "-w", "-std=", "-pedantic", "-D", "-U", "-fsanitize", "-static"];

/// The headers that every source of the attempt starts with, and the command that would precompile them, without its files.
pub fn of(attempt: &Attempt, recipe: &Recipe, language: &Language) -> Option<(Headers, Vec<String>)> {
    let (named, [command]) = (language.precompile.as_ref()?, &attempt[..]) else { return None };
    // A teacher's own command may search a project's folder before the library.
    if recipe.files.len() > 1 && !language.has_built_in_compile {
        return None;
    }
    let (mut headers, mut options) = (None::<Headers>, Vec::new());
    let mut words = command.iter();
    while let Some(word) = words.next() {
        if word == "-o" {
            words.next();
        } else if let Some(source) = recipe.files.get(word) {
            let own = Headers::leading(&syntax::leading_includes(source), named);
            headers = Some(headers.map_or(own, |others| others.shared_with(own)));
        } else if word.starts_with("-l") || word.starts_with("-Wl,") {
            continue;
        } else if language.compile.contains(word) || is_plain(word) {
            options.push(word.clone());
        } else {
            return None;
        }
    }
    Some((headers.filter(|headers| headers.cost() > 0)?, options))
}

fn is_plain(option: &str) -> bool {
    PLAIN_OPTIONS.iter().any(|start| option.starts_with(start)) && !option.contains(',')
}
