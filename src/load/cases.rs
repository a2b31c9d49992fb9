//! Pairs input files with their answers.

use crate::files;
use crate::model::{Case, Finding, NamedFile, Points, Result, text};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The best first.
const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

pub struct Found {
    /// Worth nothing yet.
    pub cases: Vec<Case>,
    /// Answers without an input.
    pub unpaired: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

pub fn find(folder: &Path) -> Result<Found> {
    let mut files = files::walk(folder, true, |name| name != "submissions")?;
    files.extend(folders_in_place_of_inputs(&files));
    let key = |file: &NamedFile| (without_extension(file).to_owned(), file.extension().to_lowercase());
    let by_key: HashMap<_, _> = files.iter().map(|file| (key(file), file)).collect();
    let answer_of =
        |stem: &str| ANSWER_EXTENSIONS.iter().find_map(|end| by_key.get(&(stem.to_owned(), (*end).to_owned())));
    let inputs: Vec<_> = files.iter().filter(|file| file.extension().eq_ignore_ascii_case("in")).collect();
    let usual =
        inputs.iter().find_map(|input| answer_of(without_extension(input))).map_or("ans", |answer| answer.extension());

    let mut found = Found { cases: Vec::new(), unpaired: Vec::new(), findings: Vec::new() };
    for input in &inputs {
        let stem = without_extension(input);
        let answer = answer_of(stem);
        let name = text::visible(stem.strip_prefix("data/").unwrap_or(stem));
        found.cases.push(Case {
            public: name
                .split('/')
                .rev()
                .skip(1)
                .any(|folder| ["sample", "samples"].contains(&&*folder.to_lowercase())),
            name,
            input: input.path.clone(),
            answer: answer.map_or_else(|| input.path.with_extension(usual), |answer| answer.path.clone()),
            has_answer: answer.is_some(),
            worth: Points::ZERO,
        });
    }
    found.cases.sort_by(|a, b| b.public.cmp(&a.public).then_with(|| files::natural_order(&a.name, &b.name)));
    let stems: HashSet<_> = inputs.iter().map(|input| without_extension(input)).collect();
    let is_answer = |file: &&NamedFile| {
        ANSWER_EXTENSIONS.contains(&&*file.extension().to_lowercase()) && file.base_name() != "a.out"
    };
    let orphans = files.iter().filter(is_answer).filter(|file| !stems.contains(without_extension(file)));
    found.unpaired = orphans.map(|file| file.path.clone()).collect();
    Ok(found)
}

/// These are listed as inputs, so that reading them fails loudly instead of their cases dropping out.
fn folders_in_place_of_inputs(files: &[NamedFile]) -> Vec<NamedFile> {
    let answers = files.iter().filter(|file| ANSWER_EXTENSIONS.contains(&&*file.extension().to_lowercase()));
    let input_of = |answer: &NamedFile| NamedFile {
        name: format!("{}.in", without_extension(answer)),
        path: answer.path.with_extension("in"),
    };
    let mut folders: Vec<_> = answers.map(input_of).filter(|input| input.path.is_dir()).collect();
    folders.dedup();
    folders
}

fn without_extension(file: &NamedFile) -> &str {
    file.name.strip_suffix(file.extension()).and_then(|rest| rest.strip_suffix('.')).unwrap_or(&file.name)
}
