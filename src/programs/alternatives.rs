//! The other programs in an upload, which are tried if the chosen one fails.

use super::set_aside;
use super::source::{Source, is_named_as_program};
use crate::model::NamedFile;
use std::collections::HashSet;

const MOST_ALTERNATIVES: usize = 8;

/// The sources besides `entry` that can start and read input, the likeliest first.
pub fn other_starts<'a>(
    entry: &Source,
    sources: &[&'a Source<'a>],
    files: &[NamedFile],
    names: &[&str],
) -> Vec<&'a Source<'a>> {
    let mut starts: Vec<&Source> = sources.iter().copied().filter(|source| is_other_start(source, entry)).collect();
    if starts.is_empty() {
        return starts;
    }
    let headers = headers_of(&starts, files);
    let readers = readers_among(sources.iter().copied().chain(&headers).collect());
    starts.retain(|start| readers.contains(start.file.name.as_str()));
    starts.sort_by_cached_key(|start| {
        let is_helper = sources.iter().any(|other| other.imports(start));
        (!is_named_as_program(start.file, names), is_helper, !start.has_language_of(entry))
    });
    starts.truncate(MOST_ALTERNATIVES);
    starts
}

fn is_other_start(source: &Source, entry: &Source) -> bool {
    let is_build_script = source.is_shell_script() && !entry.is_shell_script();
    source.file != entry.file
        && source.code() != entry.code()
        && source.can_start()
        && !is_build_script
        && !set_aside::uses_framework(source)
}

/// The headers in the languages of `starts`.
fn headers_of<'a>(starts: &[&Source<'a>], files: &'a [NamedFile]) -> Vec<Source<'a>> {
    let mut headers = Vec::new();
    for file in files {
        if let Some(start) = starts.iter().find(|start| start.language.is_header(file))
            && let Ok(header) = Source::read(file, start.language)
        {
            headers.push(header);
        }
    }
    headers
}

/// The names of the files that read input, by themselves or through the files that they may call.
fn readers_among<'a>(sources: Vec<&Source<'a>>) -> HashSet<&'a str> {
    let (mut waiting, mut rest): (Vec<&Source>, Vec<&Source>) =
        sources.into_iter().partition(|source| source.reads_input());
    let mut readers = HashSet::new();
    while let Some(reader) = waiting.pop() {
        readers.insert(reader.file.name.as_str());
        waiting.extend(rest.extract_if(.., |user| may_call(user, reader)));
    }
    readers
}

/// Where a language has no imports, as in C, any helper may be called without being named.
fn may_call(user: &Source, helper: &Source) -> bool {
    let is_linked = user.has_language_of(helper) && !user.language.syntax.has_imports() && !helper.can_start();
    is_linked || user.uses(helper)
}
