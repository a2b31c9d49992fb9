//! The files in a problem's `provided/` folder.

use crate::config::{Languages, Settings};
use crate::files;
use crate::model::{Case, Finding, NamedFile, PROVIDED_FOLDER, Result, code, text};
use crate::problems::cases;
use crate::problems::source::ProblemSource;
use crate::programs;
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
    if settings.provided == Some(false) {
        return Ok(Vec::new());
    }
    let folder = source.folder.join(PROVIDED_FOLDER);
    files::reject_dangling_link(&folder)?;
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut provided = files::walk(&folder, true, |_| true)?;
    provided.retain(|file| !is_document(file));
    let Some(purpose) = other_purpose(&folder, source, settings, cases) else {
        if settings.build.as_ref().is_none_or(|command| command.0.is_empty()) {
            if settings.provided.is_none() {
                findings.extend(leave_out_whole_programs(&mut provided, source, settings));
            }
            findings.extend(provided.iter().filter_map(unused_build_file));
        }
        return Ok(provided);
    };
    let jury_programs = settings.jury_programs();
    let mut sources = provided.iter().filter(|file| source.languages().by_extension(file.extension()).is_some());
    if sources.any(|file| !jury_programs.iter().any(|program| file.path.starts_with(program))) {
        let warning = Finding::warning(format!("this folder holds {purpose}, so its sources join no build"));
        findings.push(warning.file(&folder).help("if they are meant to, move all else out of it"));
    }
    Ok(Vec::new())
}

/// Removes skeletons and models. A folder that has no other code is a hand-out, and its data join no build either.
fn leave_out_whole_programs(
    provided: &mut Vec<NamedFile>,
    source: &ProblemSource,
    settings: &Settings,
) -> Option<Finding> {
    let (aliases, languages) = (source.aliases(settings), source.languages());
    let names = source.names_with(&aliases);
    let whole: Vec<_> = provided.extract_if(.., |file| programs::is_standalone(file, &names, languages)).collect();
    if whole.is_empty() {
        return None;
    }
    let mut left_out = text::list(whole.iter().map(|file| &file.name), 5);
    if !provided.iter().any(|file| is_code(file, languages)) {
        provided.clear();
        left_out += ", and the folder has no other code";
    }
    let note = Finding::note(format!("a program that needs nothing of a contestant's joins no build: {left_out}"));
    let help = "set `provided = true` if it is meant to, or `provided = false` if the folder is only a hand-out";
    Some(note.file(&source.folder.join(PROVIDED_FOLDER)).help(help))
}

fn is_code(file: &NamedFile, languages: &Languages) -> bool {
    languages.by_extension(file.extension()).is_some()
        || languages.iter().any(|language| language.is_header(file))
        || ["o", "a", "jar"].contains(&file.extension())
}

fn unused_build_file(file: &NamedFile) -> Option<Finding> {
    if !code::is_build_file(&file.name) {
        return None;
    }
    let command = if code::is_makefile(&file.name) { "make" } else { "cmake . && make" };
    let warning = Finding::warning("this file is not run, so programs are built without its flags and steps");
    Some(warning.file(&file.path).help(format!("set `build = \"{command}\"` in problem.toml, or remove the file")))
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
