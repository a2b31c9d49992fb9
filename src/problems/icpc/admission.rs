//! What a package adds to submissions, and which ones it refuses.

use super::package::Package;
use super::{names, programs};
use crate::config::Languages;
use crate::model::units::KIB;
use crate::model::{Admission, Include, NamedFile, Result};
use std::collections::BTreeMap;

pub fn read(package: &Package) -> Result<Admission> {
    let codes = package.metadata.languages.as_ref().filter(|codes| !codes.has("all"));
    Ok(Admission {
        includes: includes(package)?,
        languages: codes.map(|codes| codes.0.iter().map(|code| programs::language(code).to_owned()).collect()),
        code_limit: package.metadata.limits().code.map(|size| u64::from(size) * KIB),
        ..Admission::default()
    })
}

/// The files in `include/`, by language.
fn includes(package: &Package) -> Result<BTreeMap<String, Include>> {
    let mut includes = BTreeMap::new();
    for folder in names::entries_if_present(&package.source.folder.join("include"))? {
        if !folder.path.is_dir() {
            continue;
        }
        let language = if folder.name == "default" { "" } else { programs::language(&folder.name) };
        let mut files = names::files_at(&folder.path)?;
        package.constants.substitute_in_copies(&mut files)?;
        let main = files.iter().find(|file| is_main(file, language, package.source.languages()));
        let entry = main.map(|file| file.name.clone());
        // A variant such as `cppgmp` sorts after its language, and does not displace it.
        includes.entry(language.to_owned()).or_insert(Include { files, entry, built_as: None });
    }
    Ok(includes)
}

fn is_main(file: &NamedFile, language: &str, languages: &Languages) -> bool {
    ["main", "__main__"].contains(&file.stem().to_lowercase().as_str())
        && languages.by_extension(file.extension()).is_some_and(|own| own.name == language)
}
