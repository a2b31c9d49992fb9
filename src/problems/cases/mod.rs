//! Finds the cases below a folder, and names them.

mod attachments;
mod findings;
mod pairing;
mod schemes;

pub use attachments::{Attachments, RESULTS_FOLDER, SHARED_FOLDER};
pub use schemes::is_input_folder;

use crate::config::Settings;
use crate::files;
use crate::model::{
    Case, CaseId, Extras, Fault, Finding, NamedFile, Node, PROVIDED_FOLDER, Points, Result, code, text,
};
use findings::PairingSummary;
use pairing::{Answer, Pair};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The cases below a folder, and what else was noticed there.
#[derive(Default)]
pub struct FolderCases {
    /// Sorted, and all with a worth of zero.
    pub cases: Vec<Case>,
    /// Answers without an input.
    pub unpaired: Vec<PathBuf>,
    pub extra_answers: Vec<ExtraAnswer>,
    pub attachments: Attachments,
    pub pairing: PairingSummary,
}

impl FolderCases {
    /// Takes note that commands read these files. One that has no answer and no command of its own is no case.
    pub fn take_as_data(&mut self, paths: &HashSet<PathBuf>) {
        let mut data = paths.clone();
        for case in self.cases.iter().filter(|case| case.has_answer || case.extras.command.is_some()) {
            data.remove(&case.input);
        }
        self.cases.retain(|case| !data.contains(&case.input));
        self.unpaired.retain(|answer| !data.contains(answer));
        self.pairing.remove(&data);
    }

    /// Warns of what is named as a part of a case that does not exist, such as `01.rc` beside `1.in`.
    pub fn warn_of_strays(&mut self, settings: &Settings) {
        let strays = self.attachments.strays(&self.pairing.unused, &self.cases);
        if strays.is_empty() || settings.command_files == Some(false) {
            return;
        }
        let names = text::list(strays.iter().map(|stray| &stray.name), 8);
        let paths = strays.iter().map(|stray| stray.path.clone()).collect();
        let warning = Finding::warning(format!("no case has the name of {names}, so that is ignored"));
        self.attachments.findings.push(warning.help("name each exactly as its case's input or command is named"));
        self.pairing.remove(&paths);
    }
}

/// A second answer to one input.
pub struct ExtraAnswer {
    pub used: PathBuf,
    pub ignored: PathBuf,
}

/// Pairs the files below `folder` into cases. `uploads` are the places of the submissions, which are not searched.
pub fn find(folder: &Path, settings: &Settings, uploads: &[PathBuf]) -> Result<FolderCases> {
    let (mut files, folders) = files_and_folders(folder, uploads)?;
    if settings.case_files.is_none() {
        files.retain(|file| !is_provided_code(file));
    }
    files.extend(folders_in_place_of_inputs(&files));
    let schemes = schemes::all(settings.case_files.as_ref()).map_err(|fault| fault.within(text::path(folder)))?;
    let attachments = attachments::separate(folder, &mut files, &folders, &schemes, settings);
    let (pairs, rest) = pairing::pair(&files, &schemes);

    let mut found = FolderCases { attachments, ..FolderCases::default() };
    for file in rest {
        if schemes::is_document_or_program(file) {
            continue;
        }
        if schemes::is_named_like_an_answer(&file.name) {
            found.unpaired.push(file.path.clone());
        } else {
            found.pairing.unused.push(file.clone());
        }
    }
    for (pair, name) in pairs.iter().zip(names(&pairs)?) {
        if let Answer::Stored { used, ignored } = &pair.answer {
            for &extra in ignored {
                found.extra_answers.push(ExtraAnswer { used: used.path.clone(), ignored: extra.path.clone() });
                found.pairing.ignored.push(extra.clone());
            }
        }
        found.pairing.add(pair);
        found.cases.push(case_of(pair, name, folder));
    }
    sort(&mut found.cases);
    Ok(found)
}

/// The files and the folders below `root` that may belong to cases.
fn files_and_folders(root: &Path, uploads: &[PathBuf]) -> Result<(Vec<NamedFile>, Vec<NamedFile>)> {
    let skipped = uploads_below(root, uploads);
    let folders = RefCell::new(Vec::new());
    let files = files::walk(root, true, |name| {
        let is_searched = may_hold_cases(root, name, &skipped);
        if is_searched {
            folders.borrow_mut().push(NamedFile { name: name.to_owned(), path: root.join(name) });
        }
        is_searched
    })?;
    Ok((files, folders.into_inner()))
}

/// Those of `uploads` that lie below `folder`, relative to it.
pub fn uploads_below(folder: &Path, uploads: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(folder) = folder.canonicalize() else { return Vec::new() };
    let mut below = Vec::new();
    for place in uploads.iter().filter_map(|place| place.canonicalize().ok()) {
        if let Ok(relative) = place.strip_prefix(&folder) {
            below.push(relative.to_owned());
        }
    }
    below
}

/// Whether the folder `name` below `root` is searched. The jury's solutions, reports and `uploads` are not.
pub fn may_hold_cases(root: &Path, name: &str, uploads: &[PathBuf]) -> bool {
    let is_report = !name.contains('/') && root.join(name).join("results.json").is_file();
    name != "submissions" && !is_report && !uploads.iter().any(|place| place == Path::new(name))
}

/// Whether it is a source in `provided/`, or a template for one such as `config.h.in` that has no answer beside it.
fn is_provided_code(file: &NamedFile) -> bool {
    if !file.name.split('/').rev().skip(1).any(|folder| folder == PROVIDED_FOLDER) {
        return false;
    }
    let Some(name) = file.name.strip_suffix(".in") else {
        return schemes::is_program(file) && file.extension() != "out";
    };
    let made = NamedFile { name: name.to_owned(), path: PathBuf::new() };
    let has_answer =
        ["ans", "out", "sol", "expected", "ok", "a"].iter().any(|end| file.path.with_extension(end).exists());
    (schemes::is_program(&made) || code::is_makefile(made.base_name())) && !has_answer
}

/// Puts samples first, and otherwise sorts in natural order.
pub fn sort(cases: &mut [Case]) {
    cases.sort_by(|a, b| b.public.cmp(&a.public).then_with(|| files::natural_order(&a.name, &b.name)));
}

/// Adds `members` to the end of the test order `cases`, and returns a node for each.
pub fn append(cases: &mut Vec<Case>, members: Vec<Case>) -> Vec<Node> {
    members.into_iter().map(|case| Node::Case(push(cases, case))).collect()
}

/// Adds `case` to the end of the test order `cases`, and returns its id.
pub fn push(cases: &mut Vec<Case>, case: Case) -> CaseId {
    let id = CaseId(cases.len());
    cases.push(case);
    id
}

pub fn is_sample_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains(".dummy.in") || name.split('/').rev().skip(1).any(|folder| ["sample", "samples"].contains(&folder))
}

fn case_of(pair: &Pair, name: String, folder: &Path) -> Case {
    let answer = match &pair.answer {
        Answer::Stored { used, .. } => used.path.clone(),
        Answer::Absent(name) => path_of_absent_answer(name, pair.input, folder),
    };
    Case {
        name,
        input: pair.input.path.clone(),
        answer,
        has_answer: matches!(pair.answer, Answer::Stored { .. }),
        public: is_sample_name(&pair.input.name),
        worth: Points::ZERO,
        extras: Extras::default(),
    }
}

/// The name of each pair's case. Inputs that would share a name keep their whole paths instead.
fn names(pairs: &[Pair]) -> Result<Vec<String>> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for pair in pairs {
        *uses.entry(short_name(pair.input)).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for pair in pairs {
        let short = short_name(pair.input);
        let name = text::visible(if uses[short] == 1 { short } else { &pair.input.name });
        if !taken.insert(name.clone()) {
            let fault = Fault::at(&pair.input.path, format!("another case is called {name} too"));
            return Err(fault.help("rename one of them"));
        }
        names.push(name);
    }
    Ok(names)
}

/// An input's path without `data/` and its extension. An ending with a digit, as in `task.in.1a`, is no extension.
fn short_name(input: &NamedFile) -> &str {
    let name = input.name.strip_prefix("data/").unwrap_or(&input.name);
    let extension = input.extension();
    if extension.is_empty() || extension.contains(|c: char| c.is_ascii_digit()) {
        return name;
    }
    &name[..name.len() - extension.len() - 1]
}

/// Where the answer called `answer` belongs. Folders are spelt as on disk, which need not be how their names are.
fn path_of_absent_answer(answer: &str, input: &NamedFile, root: &Path) -> PathBuf {
    let folders = input.name.matches('/').count();
    let pairs = answer.split('/').zip(input.name.split('/')).take(folders);
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    let mut path = input.path.ancestors().nth(folders + 1 - shared).unwrap_or(root).to_owned();
    for part in answer.split('/').skip(shared) {
        let spellings = [part.to_owned(), part.to_uppercase(), part.replacen('o', "O", 1)];
        let existing = spellings.iter().find(|name| path.join(name).is_dir());
        path.push(existing.map_or(part, String::as_str));
    }
    path
}

/// Folders such as `1.in/` beside `1.ans`. As inputs they fail loudly, instead of their cases dropping out.
fn folders_in_place_of_inputs(files: &[NamedFile]) -> Vec<NamedFile> {
    let mut folders = Vec::new();
    for answer in files {
        if !["ans", "out"].contains(&answer.extension().to_lowercase().as_str()) {
            continue;
        }
        let path = answer.path.with_extension("in");
        if path.is_dir() {
            let name = format!("{}in", &answer.name[..answer.name.len() - answer.extension().len()]);
            folders.push(NamedFile { name, path });
        }
    }
    folders.dedup();
    folders
}
