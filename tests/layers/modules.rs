//! Follows a path, through re-exports, to the file that defines what it names.

use crate::source::Source;
use std::collections::BTreeMap;

/// Ends the search where imports form a loop, as glob imports may.
const MAX_REEXPORTS: usize = 6;

/// The files of `src/`, by the paths of their modules.
pub struct Modules<'a>(BTreeMap<&'a [String], &'a Source>);

impl<'a> Modules<'a> {
    pub fn new(sources: &'a [Source]) -> Self {
        let library = sources.iter().filter(|source| source.name != "src/main.rs");
        Self(library.map(|source| (&source.module[..], source)).collect())
    }

    /// The file that defines what `path` names in `source`. What cannot be found counts for the last file on the way.
    pub fn file_of(&self, source: &'a Source, path: &[String]) -> &'a Source {
        self.follow(source, path, MAX_REEXPORTS)
    }

    fn follow(&self, source: &'a Source, path: &[String], steps_left: usize) -> &'a Source {
        let Some((name, rest)) = path.split_first() else { return source };
        if let Some(module) = self.module_named(source, name) {
            return self.follow(module, rest, steps_left);
        }
        if steps_left == 0 || source.items.contains(name) {
            return source;
        }
        if let Some(import) = imports_named(source, name).next() {
            return self.follow(source, &[import, rest].concat(), steps_left - 1);
        }
        for glob in imports_named(source, "*") {
            let module = &glob[..glob.len() - 1];
            if self.module_named(source, &module[0]).is_some() {
                let file = self.follow(source, &[module, path].concat(), steps_left - 1);
                if file.items.contains(name) {
                    return file;
                }
            }
        }
        source
    }

    /// The root for `crate`, or else the child of `source` with this name.
    fn module_named(&self, source: &Source, name: &str) -> Option<&'a Source> {
        let mut path = if name == "crate" { Vec::new() } else { source.module.clone() };
        path.push(name.to_owned());
        self.0.get(&path[..]).copied()
    }
}

/// The paths that `source` imports under this name.
fn imports_named<'a>(source: &'a Source, name: &'a str) -> impl Iterator<Item = &'a [String]> {
    let imports = source.mentions.iter().filter(move |mention| mention.imported_as.as_deref() == Some(name));
    imports.map(|import| &import.path[..])
}
