//! Opens up one contestant's upload: resolves its links and unpacks its archives, within that contestant's quota.

use super::{item::Item, listing};
use crate::files::archive::{self, Content, Quota, Unpacker};
use crate::model::code;
use std::{collections::BTreeMap, path::Path};

const DEEPEST_ARCHIVE: usize = 4;
const LONGEST_CHAIN: usize = 8;

/// The items with links and archives replaced by what they hold. That leaves files, folders, refused entries and junk.
pub fn open(items: &[Item], unpacker: Unpacker) -> Vec<Item> {
    open_at_depth(items, unpacker, &mut Quota::contestant(), 0)
}

/// The opened files of one file, folder or archive, named as they lie in it.
pub fn one_place(path: &Path, unpacker: Unpacker) -> Vec<Item> {
    let mut items = Vec::new();
    for item in open(&listing::of_one(path), unpacker).iter().filter(|item| !item.is_folder()) {
        items.push(item.inner().map_or_else(|| item.clone(), |inner| item.renamed(inner)));
    }
    items
}

/// Opens items that lie in `depth` of the contestant's archives.
fn open_at_depth(items: &[Item], unpacker: Unpacker, quota: &mut Quota, depth: usize) -> Vec<Item> {
    let contents: BTreeMap<&str, &Content> = items.iter().map(|item| (&*item.full_name, &item.content)).collect();
    let mut opened = Vec::new();
    for item in items {
        if item.is_junk() {
            opened.push(item.clone());
            continue;
        }
        let item = Item { content: resolve(item, &contents), ..item.clone() };
        match &item.content {
            Content::File(path) if archive::stem(&item.name).is_some() => {
                opened.extend(open_archive(&item, path, unpacker, quota, depth));
            }
            _ => opened.push(item),
        }
    }
    opened
}

/// The items in the archive at `path`, named as if it were a folder; or the archive itself, refused.
fn open_archive(archive: &Item, path: &Path, unpacker: Unpacker, quota: &mut Quota, depth: usize) -> Vec<Item> {
    if depth == DEEPEST_ARCHIVE {
        let content = Content::Refused(format!("archives are nested more than {DEEPEST_ARCHIVE} deep"));
        return vec![Item { content, ..archive.clone() }];
    }
    let entries: Vec<Item> = match unpacker.unpack(path, quota) {
        Ok(entries) => entries.into_iter().map(Item::from).collect(),
        Err(fault) => {
            let content = Content::Refused(fault.what);
            return vec![Item { content, archive: Some(path.to_owned()), ..archive.clone() }];
        }
    };
    let mut items = open_at_depth(&entries, unpacker, quota, depth + 1);
    for item in &mut items {
        item.name = format!("{}/{}", archive.name, item.name);
        item.full_name = format!("{}/{}", archive.full_name, item.full_name);
        item.is_name_guessed |= archive.is_name_guessed;
        item.attempt = archive.attempt.clone();
        item.archive.get_or_insert_with(|| path.to_owned());
    }
    items
}

/// Follows a link among the upload's own names, never on the disk.
fn resolve(item: &Item, contents: &BTreeMap<&str, &Content>) -> Content {
    let (mut name, mut content) = (item.full_name.clone(), &item.content);
    for _ in 0..LONGEST_CHAIN {
        let Content::Link(target) = content else { return content.clone() };
        let Some(next) = code::resolve(code::folder_of(&name), target) else { break };
        match contents.get(&*next) {
            Some(found) => (name, content) = (next, found),
            None if is_folder(&next, contents) => return Content::Folder,
            None => break,
        }
    }
    Content::Refused("it is a link that leads out of the upload, or nowhere".to_owned())
}

/// Whether something lies below `name`. An archive need not list its folders.
fn is_folder(name: &str, contents: &BTreeMap<&str, &Content>) -> bool {
    let prefix = format!("{name}/");
    contents.range(prefix.as_str()..).next().is_some_and(|(inner, _)| inner.starts_with(&prefix))
}
