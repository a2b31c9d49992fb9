//! Opens up one contestant's upload: resolves its links and unpacks its archives, within that contestant's quota.

use super::item::Item;
use crate::files::archive::{self, Content, Quota};
use crate::model::code;
use std::{collections::BTreeMap, path::Path};

const DEEPEST_ARCHIVE: usize = 4;
const LONGEST_CHAIN: usize = 8;

/// What is left are files, folders, refused entries and junk.
pub fn open(items: Vec<Item>, work: &Path) -> Vec<Item> {
    open_at(items, work, &mut Quota::contestant(), 0)
}

fn open_at(items: Vec<Item>, work: &Path, quota: &mut Quota, depth: usize) -> Vec<Item> {
    let contents: BTreeMap<&str, &Content> = items.iter().map(|item| (&*item.full_name, &item.content)).collect();
    let mut opened = Vec::new();
    for item in &items {
        let mut item = item.clone();
        if item.junk().is_none() {
            item.content = resolve(&item, &contents);
        }
        let is_archive = item.junk().is_none() && archive::stem(&item.name).is_some();
        match item.file().filter(|_| is_archive) {
            None => {}
            Some(_) if depth == DEEPEST_ARCHIVE => {
                item.content = Content::Refused(format!("archives are nested more than {DEEPEST_ARCHIVE} deep"));
            }
            Some(file) => match archive::unpack(&file.path, work, quota) {
                Err(fault) => {
                    item.content = Content::Refused(fault.what);
                    item.archive = Some(file.path);
                }
                Ok(entries) => {
                    let inner = open_at(entries.into_iter().map(Item::from).collect(), work, quota, depth + 1);
                    opened.extend(inner.into_iter().map(|inner| Item {
                        name: format!("{}/{}", item.name, inner.name),
                        full_name: format!("{}/{}", item.full_name, inner.full_name),
                        content: inner.content,
                        attempt: item.attempt.clone(),
                        archive: inner.archive.or_else(|| Some(file.path.clone())),
                    }));
                    continue;
                }
            },
        }
        opened.push(item);
    }
    opened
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

/// An archive need not list its folders.
fn is_folder(name: &str, contents: &BTreeMap<&str, &Content>) -> bool {
    let prefix = format!("{name}/");
    contents.range(prefix.as_str()..).next().is_some_and(|(inner, _)| inner.starts_with(&prefix))
}
