//! Stops a secret that has a reason to be in the handout, such as a link in starter/ or a module of the checker's.

use super::listing::Contents;
use crate::files;
use crate::files::archive::ZipContent;
use crate::model::{Case, Fault, Finding, NamedFile, Problem, Program, Result, text};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Returns warnings about what may be a secret.
pub fn check(contents: &Contents, whole: &Problem) -> Result<Vec<Finding>> {
    let mut copies = Vec::new();
    for (name, content) in &contents.files {
        if let ZipContent::Copy(path) = content {
            copies.push(NamedFile { name: name.clone(), path: path.clone() });
        }
    }
    let secrets = files_of_secret_cases(whole);
    for copy in &copies {
        if let Some(case) = copy.path.canonicalize().ok().and_then(|real| secrets.get(&real)) {
            return Err(leak(&whole.folder, copy, &format!("a file of the secret case {}", case.name)));
        }
    }
    for program in whole.authoring.right_programs() {
        if let Some(copy) = copy_of(program, &copies) {
            return Err(leak(&whole.folder, copy, &format!("the solution {}", text::path(&program.origin))));
        }
    }
    Ok(copies_of_secret_inputs(&copies, whole))
}

/// These are no errors, since contestants need them in an output-only problem.
fn copies_of_secret_inputs(copies: &[NamedFile], problem: &Problem) -> Vec<Finding> {
    let (shown, secret) = problem.tests.shown_and_secret();
    let mut cases: HashMap<_, _> =
        secret.iter().filter_map(|case| Some((files::text_digest(&case.input)?, case))).collect();
    for known in shown.iter().filter_map(|case| files::text_digest(&case.input)).chain([blake3::hash(b"")]) {
        cases.remove(&known);
    }
    let mut warnings = Vec::new();
    for copy in copies {
        if let Some(case) = files::text_digest(&copy.path).and_then(|digest| cases.get(&digest)) {
            let what =
                format!("the handout's {} has the input of the secret case {}", text::visible(&copy.name), case.name);
            warnings.push(
                Finding::warning(what).help("unless students are to have it, move it away and write the handout again"),
            );
        }
    }
    warnings
}

/// By their real paths. A file that a public case has too, through a link, is no secret.
fn files_of_secret_cases(problem: &Problem) -> HashMap<PathBuf, &Case> {
    let real_paths = |case: &Case| -> Vec<PathBuf> {
        let paths = [&case.input, &case.answer].into_iter().chain(case.expected().iter().map(|one| &one.path));
        paths.filter_map(|path| path.canonicalize().ok()).collect()
    };
    let (shown, secret) = problem.tests.shown_and_secret();
    let mut cases = HashMap::new();
    for case in secret {
        cases.extend(real_paths(case).into_iter().map(|path| (path, case)));
    }
    for path in shown.into_iter().flat_map(real_paths) {
        cases.remove(&path);
    }
    cases
}

/// The copy of one of the program's sources, if there is one of each. A starter may well share some with it.
fn copy_of<'a>(program: &Program, copies: &'a [NamedFile]) -> Option<&'a NamedFile> {
    let entry = program.files.iter().find(|file| file.name == program.entry).or(program.files.first())?;
    let mut found = None;
    for source in program.files.iter().filter(|file| file.extension() == entry.extension()) {
        found = Some(copies.iter().find(|copy| files::have_same_text(&copy.path, &source.path))?);
    }
    found
}

fn leak(folder: &Path, copy: &NamedFile, secret: &str) -> Fault {
    Fault::at(folder, format!("the handout's {} would be {secret}", text::visible(&copy.name)))
        .help(format!("move {} away, or keep what students get from using it", text::path(&copy.path)))
}
