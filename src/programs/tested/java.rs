//! Java's classes are found by their names wherever they lie, so only two files for one class need a choice.

use crate::files::encoding;
use crate::model::{Fault, NamedFile, Result, code, text};
use crate::programs::entry::narrow;
use std::collections::BTreeMap;

/// Keeps one file for each class: the one in Maven's folder, if they differ.
pub fn remove_copies(files: &mut Vec<NamedFile>) -> Result<()> {
    let mut by_class = BTreeMap::<_, Vec<(NamedFile, String)>>::new();
    for file in files.extract_if(.., |file| file.extension().eq_ignore_ascii_case("java")) {
        let source = encoding::read_text(&file.path)?.replace('\r', "");
        let package = code::java_package(&source).map(|package| package.name);
        by_class.entry((package, file.stem().to_owned())).or_default().push((file, source));
    }
    for mut copies in by_class.into_values() {
        narrow(&mut copies, |(file, _)| file.name.contains("src/main/"));
        if copies.iter().any(|(_, source)| *source != copies[0].1) {
            let names = text::list(copies.iter().map(|(file, _)| &file.name), 5);
            return Err(Fault::new(format!("more than one file could be the class to test: {names}"))
                .help("remove the others, and grade again"));
        }
        files.push(copies.swap_remove(0).0);
    }
    Ok(())
}
