//! The files that a contestant changed, and that provided ones replace.

use crate::model::{Admission, NamedFile, Program, text};
use crate::toolchain::Builder;

pub struct ChangedFile<'a> {
    pub name: &'a str,
    /// Without white space, since editors change line ends and indentation on their own.
    pub content: Vec<u8>,
    /// Whether programs start in the provided file. Contestants edit their copy of that to try their work.
    pub is_entry: bool,
}

pub fn changed_files<'a>(builder: &Builder, admission: &Admission, program: &'a Program) -> Vec<ChangedFile<'a>> {
    let entry = admission.include_for(&program.language).and_then(|include| include.entry.as_ref());
    let mut changed = Vec::new();
    for own in &program.replaced {
        let Some(content) = without_spaces(builder, own) else { continue };
        let namesakes = admission.rules.provided.iter().filter(|file| file.base_name() == own.base_name());
        if namesakes.clone().all(|file| without_spaces(builder, file).as_ref() != Some(&content)) {
            let is_entry = namesakes.clone().any(|file| Some(&file.name) == entry || file.stem() == "main");
            changed.push(ChangedFile { name: own.base_name(), content, is_entry });
        }
    }
    changed
}

/// For a program that failed: its errors may be about code that its author did write.
pub fn hint(builder: &Builder, admission: &Admission, program: &Program) -> Option<String> {
    let mut changed = changed_files(builder, admission, program);
    changed.retain(|file| !file.is_entry);
    let names = text::list(changed.iter().map(|file| file.name), 3);
    (!changed.is_empty()).then(|| format!("changes to {names} have no effect, since the problem's own version is used"))
}

fn without_spaces(builder: &Builder, file: &NamedFile) -> Option<Vec<u8>> {
    let content = builder.snapshot.read(file).ok()?;
    Some(content.iter().copied().filter(u8::is_ascii_graphic).collect())
}
