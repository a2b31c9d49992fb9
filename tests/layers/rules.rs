//! The rules for imports. Each gives a line for every place that breaks it.

use crate::modules::Modules;
use crate::source::{Mention, Source};
use crate::table::Layer;
use std::collections::{BTreeMap, BTreeSet};

/// The folder that all others may import.
const SHARED_FOLDER: &str = "model";

/// What only `SYSTEM_FOLDERS` may use.
const SYSTEM_PATHS: [&[&str]; 3] = [&["rustix"], &["libc", "syscall"], &["unsafe"]];
const SYSTEM_FOLDERS: [&str; 2] = ["os", "sandbox"];

/// Every break of a rule.
pub fn violations(layers: &[Layer], sources: &[Source]) -> Vec<String> {
    let folders: BTreeSet<&str> = sources.iter().filter_map(Source::folder).collect();
    let imports = imports_between(&folders, sources);
    [
        unmatched_folders(layers, &folders),
        wrong_listings(layers, &imports),
        forbidden_imports(layers, &imports),
        mutual_imports(sources),
        misplaced_system_code(sources),
    ]
    .concat()
}

/// A path in one folder that leads into another.
struct Import<'a> {
    source: &'a Source,
    mention: &'a Mention,
    importer: &'a str,
    imported: &'a str,
}

fn imports_between<'a>(folders: &BTreeSet<&str>, sources: &'a [Source]) -> Vec<Import<'a>> {
    let mut imports = Vec::new();
    for source in sources {
        let Some(importer) = source.folder() else { continue };
        for mention in &source.mentions {
            let [root, imported, ..] = &mention.path[..] else { continue };
            if root == "crate" && imported != importer && folders.contains(imported.as_str()) {
                imports.push(Import { source, mention, importer, imported });
            }
        }
    }
    imports
}

fn row_of(layers: &[Layer], folder: &str) -> Option<usize> {
    layers.iter().position(|layer| layer.folder == folder)
}

fn is_below(layers: &[Layer], folder: &str, row: usize) -> bool {
    row_of(layers, folder).is_some_and(|other| other > row)
}

fn unmatched_folders(layers: &[Layer], folders: &BTreeSet<&str>) -> Vec<String> {
    let mut found = Vec::new();
    for folder in folders {
        if row_of(layers, folder).is_none() {
            found.push(format!("src/{folder} has no row in the table"));
        }
    }
    for Layer { folder, .. } in layers {
        if !folders.contains(folder.as_str()) {
            found.push(format!("the table has a row for `{folder}`, which is not in src/"));
        }
    }
    found
}

fn wrong_listings(layers: &[Layer], imports: &[Import]) -> Vec<String> {
    let mut found = Vec::new();
    for (row, Layer { folder, imports: listed, .. }) in layers.iter().enumerate() {
        for name in listed {
            if !is_below(layers, name, row) {
                found.push(format!("the row of `{folder}` lists `{name}`, which is no row below it"));
            } else if !imports.iter().any(|import| import.importer == folder && import.imported == name) {
                found.push(format!("the row of `{folder}` lists `{name}`, which it does not import"));
            }
        }
    }
    found
}

/// Names the first forbidden import of each folder in each file.
fn forbidden_imports(layers: &[Layer], imports: &[Import]) -> Vec<String> {
    let mut found = Vec::new();
    let mut named = BTreeSet::new();
    for &Import { source, mention, importer, imported } in imports {
        let Some(row) = row_of(layers, importer) else { continue };
        let is_listed = layers[row].imports_any || layers[row].imports.iter().any(|name| name == imported);
        let is_allowed = imported == SHARED_FOLDER || (is_listed && is_below(layers, imported, row));
        if !is_allowed && named.insert((&source.name, imported)) {
            let (place, path) = (place(&source.name, mention), mention.path.join("::"));
            found.push(format!("{place}: imports `{path}`, but `{importer}` may not import `{imported}`"));
        }
    }
    found
}

/// Names the pairs of files that import each other, other than a module and one below it.
fn mutual_imports(sources: &[Source]) -> Vec<String> {
    let modules = Modules::new(sources);
    let mut first_imports = BTreeMap::new();
    for source in sources {
        for mention in source.mentions.iter().filter(|mention| mention.path.len() > 1) {
            let target = modules.file_of(source, &mention.path);
            if !source.module.starts_with(&target.module) && !target.module.starts_with(&source.module) {
                first_imports.entry((&source.name, &target.name)).or_insert(mention);
            }
        }
    }
    let mut found = Vec::new();
    for (&(one, other), there) in &first_imports {
        if one < other
            && let Some(back) = first_imports.get(&(other, one))
        {
            let places = format!("{} and {}", place(one, there), place(other, back));
            found.push(format!("{places} import each other: `{}`, `{}`", there.path.join("::"), back.path.join("::")));
        }
    }
    found
}

/// Names the first use of each of `SYSTEM_PATHS` in each file.
fn misplaced_system_code(sources: &[Source]) -> Vec<String> {
    let mut found = Vec::new();
    for source in sources {
        if source.folder().is_some_and(|folder| SYSTEM_FOLDERS.contains(&folder)) {
            continue;
        }
        for start in SYSTEM_PATHS {
            if let Some(mention) = source.mentions.iter().find(|one| one.path.iter().take(start.len()).eq(start)) {
                let (place, folders) = (place(&source.name, mention), SYSTEM_FOLDERS.join("` and `"));
                found.push(format!("{place}: uses `{}` outside `{folders}`", start.join("::")));
            }
        }
    }
    found
}

fn place(file: &str, mention: &Mention) -> String {
    format!("{file}:{}", mention.line)
}
