//! Steps into the folders and archives that only wrap a class.

use super::by_contestant::UploadsByContestant;
use super::item::{Item, JUNK};
use super::matcher::ProblemMatcher;
use super::naming::Naming;
use super::{download, listing};
use crate::files::archive::{self, Content, Unpacker};
use crate::files::junk::is_junk_in_upload;

const CLASS_FOLDERS: [&str; 3] = ["source", "sources", "submissions"];
const MOST_WRAPPERS: usize = 16;

/// Replaces `items` with what their wrappers hold, and returns the innermost wrapper's name.
///
/// `is_archive` says whether they come out of an archive. The junk beside each wrapper is listed in `found`.
pub fn strip(
    items: &mut Vec<Item>,
    is_archive: bool,
    matcher: &ProblemMatcher,
    unpacker: Unpacker,
    found: &mut UploadsByContestant,
) -> Option<String> {
    let mut wrapper = None;
    let mut has_unpacked = false;
    for _ in 0..MOST_WRAPPERS {
        for junk in items.extract_if(.., |item| is_junk_in_upload(item.top())) {
            found.leave_out(junk.junk_name().unwrap_or_default(), JUNK);
        }
        let Some(first) = first_under_sole_top(items) else { break };
        let top = first.top().to_owned();
        let names_a_contestant = Naming::of([top.as_str()]).parse(&top).is_some();
        if names_a_contestant {
            break;
        }
        let inner = match &first.content {
            Content::File(path) if first.inner().is_none() => {
                if has_unpacked || items.len() > 1 || archive::stem(&top).is_none() {
                    break;
                }
                has_unpacked = true;
                listing::of_archive(path, unpacker).unwrap_or_default()
            }
            _ => without_folder(items, &top),
        };
        let is_class = CLASS_FOLDERS.contains(&&*top.to_lowercase()) || top.ends_with("-submissions");
        let is_top_of_archive = is_archive && wrapper.is_none() && !matcher.is_problem_name(&top);
        if inner.is_empty() || !(is_class || is_top_of_archive || download::is_download(&inner)) {
            break;
        }
        *items = inner;
        wrapper = Some(top);
    }
    wrapper
}

/// The first item, if all share the outermost part of their names. Refused items do not count.
fn first_under_sole_top(items: &[Item]) -> Option<&Item> {
    let mut usable = items.iter().filter(|item| !matches!(item.content, Content::Refused(_)));
    let first = usable.next()?;
    if usable.all(|item| item.top() == first.top()) { Some(first) } else { None }
}

/// The items with `folder` cut off their names, and without that folder itself.
fn without_folder(items: &[Item], folder: &str) -> Vec<Item> {
    let mut stripped = Vec::new();
    for item in items {
        let name = match item.inner() {
            Some(inner) if item.top() == folder => inner,
            _ => &item.name,
        };
        if !name.is_empty() {
            stripped.push(item.renamed(name));
        }
    }
    stripped
}
