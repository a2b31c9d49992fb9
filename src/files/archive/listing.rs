//! Looks into an archive without unpacking it.

use crate::files::buffer;
use crate::model::{Fault, Result};
use std::io::BufReader;
use std::path::Path;

/// The names in a zip or a jar.
pub fn zip_entry_names(path: &Path) -> Result<Vec<String>> {
    let archive = zip::ZipArchive::new(BufReader::new(buffer::open(path)?))
        .map_err(|error| Fault::at(path, format!("it is damaged: {error}")).help("download it again"))?;
    Ok(archive.file_names().flatten().map(String::from).collect())
}
