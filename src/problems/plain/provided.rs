//! The files in a problem's `provided/` folder.

use crate::config::Settings;
use crate::files;
use crate::model::{BuildRules, Case, Finding, NamedFile, PROVIDED_FOLDER, Result, code, text};
use crate::problems::cases;
use crate::problems::source::ProblemSource;
use crate::programs;
use std::path::Path;

/// What is written for people, and is of no use to a build.
const DOCUMENT_EXTENSIONS: [&str; 7] = ["md", "rst", "pdf", "doc", "docx", "odt", "tex"];

/// The rules, with the files that join every build. There are none if the folder serves another purpose.
pub fn find(
    source: &ProblemSource,
    settings: &Settings,
    cases: &[Case],
    findings: &mut Vec<Finding>,
) -> Result<BuildRules> {
    if settings.provided == Some(false) {
        return Ok(BuildRules::default());
    }
    let folder = source.folder.join(PROVIDED_FOLDER);
    files::reject_dangling_link(&folder)?;
    if !folder.is_dir() {
        return Ok(BuildRules::default());
    }
    let mut provided = files::walk(&folder, true, |_| true)?;
    provided.retain(|file| !is_document(file));
    let Some(purpose) = other_purpose(&folder, source, settings, cases) else {
        return Ok(rules_with(provided, source, settings, findings));
    };
    let jury_programs = settings.jury_programs();
    let mut sources = provided.iter().filter(|file| source.languages().by_extension(file.extension()).is_some());
    if sources.any(|file| !jury_programs.iter().any(|program| file.path.starts_with(program))) {
        let warning = Finding::warning(format!("this folder holds {purpose}, so its sources join no build"));
        findings.push(warning.file(&folder).help("if they are meant to, move all else out of it"));
    }
    Ok(BuildRules::default())
}

/// Sets skeletons and models aside, unless the settings say what the files are for.
fn rules_with(
    provided: Vec<NamedFile>,
    source: &ProblemSource,
    settings: &Settings,
    findings: &mut Vec<Finding>,
) -> BuildRules {
    let mut rules = BuildRules {
        provided,
        is_provided_confirmed: settings.provided == Some(true),
        states_main: settings.provided_main.is_some(),
        ..BuildRules::default()
    };
    if settings.build.as_ref().is_some_and(|command| !command.0.is_empty()) {
        return rules;
    }
    findings.extend(rules.provided.iter().filter_map(unused_build_file));
    if !rules.is_provided_confirmed && !rules.states_main {
        let aliases = source.aliases(settings);
        let names = source.names_with(&aliases);
        let is_whole = |file: &mut NamedFile| programs::is_standalone(file, &names, source.languages());
        rules.whole_programs = rules.provided.extract_if(.., is_whole).collect();
    }
    if !rules.whole_programs.is_empty() {
        let names = text::list(rules.whole_programs.iter().map(|file| &file.name), 5);
        let note = Finding::note(format!("a program that needs nothing of a contestant's joins no build: {names}"));
        let help = "name it as `provided_main` if programs start there, set `provided_main = []` if it is a library, \
            or `provided = false` if the folder is only a hand-out";
        findings.push(note.file(&source.folder.join(PROVIDED_FOLDER)).help(help));
    }
    rules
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
