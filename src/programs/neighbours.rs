//! Adds to a jury's program the headers and modules that lie beside it.

use super::kind::start_of;
use super::source::imports;
use crate::config::Languages;
use crate::files::{self, encoding};
use crate::model::{NamedFile, Program, Result};
use std::path::Path;

/// For a program named by its file, adds the helpers that lie beside it.
pub fn add_neighbours(program: &mut Program, path: &Path, languages: &Languages) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if path.is_dir() { Ok(()) } else { add_helpers(program, &files::entries(folder)?, languages) }
}

/// Adds the headers among `candidates`, and the sources that the entry file imports.
pub fn add_helpers(program: &mut Program, candidates: &[NamedFile], languages: &Languages) -> Result<()> {
    let Some(language) = languages.named(&program.language) else { return Ok(()) };
    let source = encoding::decode(&start_of(&program.origin, 1 << 20)?).into_owned();
    for file in candidates {
        let extension = file.extension().to_lowercase();
        let is_helper = language.headers.contains(&extension)
            || (language.extensions.contains(&extension) && imports(language, &source, file));
        // A link to nothing is kept where the source names it, so that the build says what is wrong with it.
        let is_wanted = file.path.is_file() || (!file.path.exists() && source.contains(file.stem()));
        if is_helper && is_wanted && !program.files.iter().any(|own| own.name == file.name) {
            program.files.push(file.clone());
        }
    }
    Ok(())
}
