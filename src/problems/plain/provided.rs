//! The files in a problem's `provided/` folder.

use crate::config::Settings;
use crate::files;
use crate::model::{Case, Finding, NamedFile, PROVIDED_FOLDER, Result};
use crate::problems::cases;
use crate::problems::source::ProblemSource;
use std::path::Path;

/// What is written for people, and is of no use to a build.
const DOCUMENT_EXTENSIONS: [&str; 7] = ["md", "rst", "pdf", "doc", "docx", "odt", "tex"];

/// The files that join every build. There are none if the folder serves another purpose.
pub fn find(
    source: &ProblemSource,
    settings: &Settings,
    cases: &[Case],
    findings: &mut Vec<Finding>,
) -> Result<Vec<NamedFile>> {
    let folder = source.folder.join(PROVIDED_FOLDER);
    files::reject_dangling_link(&folder)?;
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut provided = files::walk(&folder, true, |_| true)?;
    provided.retain(|file| !is_document(file));
    let Some(purpose) = other_purpose(&folder, source, settings, cases) else { return Ok(provided) };
    let jury_programs = settings.jury_programs();
    let mut sources = provided.iter().filter(|file| source.languages().by_extension(file.extension()).is_some());
    if sources.any(|file| !jury_programs.iter().any(|program| file.path.starts_with(program))) {
        let warning = Finding::warning(format!("this folder holds {purpose}, so its sources join no build"));
        findings.push(warning.file(&folder).help("if they are meant to, move all else out of it"));
    }
    Ok(Vec::new())
}

fn other_purpose(folder: &Path, source: &ProblemSource, settings: &Settings, cases: &[Case]) -> Option<&'static str> {
    if cases.iter().any(|case| case.input.starts_with(folder) || case.answer.starts_with(folder)) {
        return Some("cases");
    }
    if !cases::uploads_below(folder, &settings.jury_programs()).is_empty() {
        return Some("a program of the jury's");
    }
    if !cases::uploads_below(folder, source.context.uploads).is_empty() {
        return Some("submissions");
    }
    None
}

fn is_document(file: &NamedFile) -> bool {
    DOCUMENT_EXTENSIONS.contains(&file.extension().to_lowercase().as_str())
        || file.stem().eq_ignore_ascii_case("readme")
}
