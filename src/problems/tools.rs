//! Reads a checker, a validator or an interactor.

use crate::config::Languages;
use crate::model::{Protocol, Result, Tool};
use crate::programs::{self, neighbours};
use std::path::Path;

/// The tool in a folder, or in a file together with the headers and the modules that it imports from beside it.
pub fn at(path: &Path, protocol: Protocol, languages: &Languages) -> Result<Tool> {
    let mut program = programs::at(path, &[], languages)?;
    neighbours::add_neighbours(&mut program, path, languages)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Tool { name, program, protocol })
}
