//! Finds the cases below a folder, and names them.

mod families;
mod leftovers;
mod pairing;

pub use families::is_input_folder;

use crate::config::CaseFiles;
use crate::files;
use crate::model::{Case, Fault, Finding, NamedFile, Points, Result, text};
use pairing::{Answer, Pair};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Found {
    /// Worth nothing yet.
    pub cases: Vec<Case>,
    /// Answers without an input.
    pub unpaired: Vec<PathBuf>,
    /// The answer that counts, and another for the same input.
    pub rivals: Vec<(PathBuf, PathBuf)>,
    pub findings: Vec<Finding>,
    /// For `verify` alone.
    pub verify_findings: Vec<Finding>,
}

/// `uploads` are the places of the submissions.
pub fn find(folder: &Path, pattern: Option<&CaseFiles>, uploads: &[PathBuf]) -> Result<Found> {
    let skipped = uploads_below(folder, uploads);
    let mut files = files::walk(folder, true, |name| may_hold_cases(folder, name, &skipped))?;
    files.extend(folders_in_place_of_inputs(&files));
    let families = families::all(pattern).map_err(|fault| fault.within(text::path(folder)))?;
    let (pairs, rest) = pairing::pair(&files, &families);

    let mut found = Found::default();
    let rest = rest.into_iter().filter(|file| !leftovers::is_beside_the_point(file));
    let (orphans, mut left_over): (Vec<_>, Vec<_>) =
        rest.partition(|file| families::is_named_like_an_answer(&file.name));
    found.unpaired = orphans.iter().map(|file| file.path.clone()).collect();
    found.verify_findings.extend(left_over.iter().filter_map(|file| leftovers::ignored_test(file)));
    for (pair, name) in pairs.iter().zip(names(&pairs)?) {
        let answer = match &pair.answer {
            Answer::Stored(answer, rivals) => {
                found.rivals.extend(rivals.iter().map(|rival| (answer.path.clone(), rival.path.clone())));
                left_over.extend(rivals);
                answer.path.clone()
            }
            Answer::Absent(name) => path_for(name, pair.input, folder),
        };
        found.cases.push(Case {
            extras: Default::default(),
            name,
            public: is_sample_name(&pair.input.name),
            input: pair.input.path.clone(),
            answer,
            has_answer: matches!(pair.answer, Answer::Stored(..)),
            worth: Points::ZERO,
        });
    }
    sort(&mut found.cases);
    found.findings.extend(leftovers::note(&pairs, &left_over));
    Ok(found)
}

/// Those of `uploads` that lie below `folder`, relative to it.
pub fn uploads_below(folder: &Path, uploads: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(folder) = folder.canonicalize() else { return Vec::new() };
    let mut below = Vec::new();
    for place in uploads.iter().filter_map(|place| place.canonicalize().ok()) {
        below.extend(place.strip_prefix(&folder).map(Path::to_owned));
    }
    below
}

/// Whether the folder `name` below `root` is searched. The jury's solutions, reports and `uploads` are not.
pub fn may_hold_cases(root: &Path, name: &str, uploads: &[PathBuf]) -> bool {
    let is_report = !name.contains('/') && root.join(name).join("results.json").is_file();
    name != "submissions" && !is_report && !uploads.iter().any(|place| place == Path::new(name))
}

/// Samples first, then in natural order.
pub fn sort(cases: &mut [Case]) {
    cases.sort_by(|a, b| b.public.cmp(&a.public).then_with(|| files::natural_order(&a.name, &b.name)));
}

pub fn is_sample_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains(".dummy.in") || name.split('/').rev().skip(1).any(|folder| ["sample", "samples"].contains(&folder))
}

/// Inputs that would share a name keep their whole paths instead.
fn names(pairs: &[Pair]) -> Result<Vec<String>> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    pairs.iter().for_each(|pair| *uses.entry(short_name(pair.input)).or_default() += 1);
    let mut taken = HashSet::new();
    let name_of = |pair: &Pair| {
        let short = short_name(pair.input);
        let name = text::visible(if uses[short] == 1 { short } else { &pair.input.name });
        if taken.insert(name.clone()) {
            return Ok(name);
        }
        Err(Fault::at(&pair.input.path, format!("another case is called {name} too")).help("rename one of them"))
    };
    pairs.iter().map(name_of).collect()
}

/// An ending with a digit, as in `task.in.1a`, is the case's number rather than an extension.
fn short_name(input: &NamedFile) -> &str {
    let name = input.name.strip_prefix("data/").unwrap_or(&input.name);
    let extension = input.extension();
    if extension.is_empty() || extension.contains(|c: char| c.is_ascii_digit()) {
        return name;
    }
    &name[..name.len() - extension.len() - 1]
}

/// Keeps the folders as they are spelt on disk, which need not be how their names are.
fn path_for(answer: &str, input: &NamedFile, root: &Path) -> PathBuf {
    let folders = input.name.split('/').rev().skip(1).count();
    let pairs = answer.split('/').zip(input.name.split('/')).take(folders);
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    let start = input.path.ancestors().nth(folders + 1 - shared).unwrap_or(root);
    let descend = |path: PathBuf, part: &str| {
        let spellings = [part.to_owned(), part.to_uppercase(), part.replacen('o', "O", 1)];
        let existing = spellings.iter().map(|name| path.join(name)).find(|path| path.is_dir());
        existing.unwrap_or_else(|| path.join(part))
    };
    answer.split('/').skip(shared).fold(start.to_owned(), descend)
}

/// These are listed as inputs, so that reading them fails loudly instead of their cases dropping out.
fn folders_in_place_of_inputs(files: &[NamedFile]) -> Vec<NamedFile> {
    let answers = files.iter().filter(|file| ["ans", "out"].contains(&&*file.extension().to_lowercase()));
    let input_of = |answer: &NamedFile| NamedFile {
        name: format!("{}in", &answer.name[..answer.name.len() - answer.extension().len()]),
        path: answer.path.with_extension("in"),
    };
    let mut folders: Vec<_> = answers.map(input_of).filter(|input| input.path.is_dir()).collect();
    folders.dedup();
    folders
}
