//! Sets apart what belongs to a case without being its input or its answer, such as `1.args` and `1.files/`.

use super::pairing::{self, Pair};
use super::schemes::NamingScheme;
use crate::config::Settings;
use crate::model::{Case, Finding, NamedFile};
use crate::problems::foreign;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The folder whose files every case gets.
pub const SHARED_FOLDER: &str = "files";
/// Where OSTEP's commands write, and where its tester leaves its results.
pub const RESULTS_FOLDER: &str = "tests-out";

const COMMANDS: [&str; 2] = ["run", "args"];
/// The endings that only a command test has. Logs end in `.err` too.
const SIGNS: [&str; 4] = ["run", "args", "rc", "outfiles"];
const COMMAND_FILES: [&str; 8] = ["run", "args", "rc", "err", "desc", "pre", "post", "other"];

/// The files and folders that are named after the cases of one problem.
#[derive(Default)]
pub struct Attachments {
    /// By the path without its ending, and then by the ending in lower case.
    by_stem: HashMap<PathBuf, BTreeMap<String, PathBuf>>,
    /// `files/`, unless it holds cases.
    pub shared_folder: Option<PathBuf>,
    pub findings: Vec<Finding>,
    /// All folders that end in `.files` or `.outfiles`, whether or not they have a case.
    folders: Vec<NamedFile>,
}

impl Attachments {
    /// What lies beside `input` with this ending in place of its own.
    pub fn get(&self, input: &Path, ending: &str) -> Option<&Path> {
        self.by_stem.get(&stem_of(input))?.get(ending).map(PathBuf::as_path)
    }

    pub fn is_empty(&self) -> bool {
        self.by_stem.is_empty() && self.shared_folder.is_none()
    }

    /// All of them but the shared folder, each after its ending.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.by_stem.values().flatten().map(|(ending, path)| (ending.as_str(), path.as_path()))
    }

    pub fn has_command_tests(&self) -> bool {
        self.all().any(|(ending, _)| SIGNS.contains(&ending))
    }

    /// The folders, and those of the `unused` files, that are named as attachments and belong to none of `cases`.
    pub(super) fn strays<'a>(&'a self, unused: &'a [NamedFile], cases: &[Case]) -> Vec<&'a NamedFile> {
        let has_commands = self.has_command_tests();
        let stems: HashSet<PathBuf> = cases.iter().map(|case| stem_of(&case.input)).collect();
        let mut strays: Vec<&NamedFile> = self.folders.iter().collect();
        strays.retain(|folder| has_commands || folder.stem().contains(|c: char| c.is_ascii_digit()));
        strays.retain(|folder| !cases.iter().any(|case| case.input.starts_with(&folder.path)));
        strays.extend(unused.iter().filter(|file| has_commands && has_ending(file, &COMMAND_FILES)));
        strays.retain(|entry| !stems.contains(&stem_of(&entry.path)));
        strays.retain(|entry| !self.shared_folder.as_ref().is_some_and(|shared| entry.path.starts_with(shared)));
        strays.sort_by_key(|entry| &entry.name);
        strays
    }

    fn add(&mut self, entry: &NamedFile) {
        self.by_stem.entry(stem_of(&entry.path)).or_default().insert(ending_of(entry), entry.path.clone());
    }
}

/// Takes the attachments out of `files`. A command without an input stays, named like that input, to be paired.
/// `folders` are all those below `root`.
pub fn separate(
    root: &Path,
    files: &mut Vec<NamedFile>,
    folders: &[NamedFile],
    schemes: &[NamingScheme],
    settings: &Settings,
) -> Attachments {
    let mut attachments = Attachments::default();
    take_folders_of_cases(files, folders, settings, &mut attachments);
    if let Some(shared) = folders.iter().find(|folder| folder.name == SHARED_FOLDER) {
        take_shared_folder(files, shared, schemes, settings, &mut attachments);
    }
    if settings.command_files != Some(false) && files.iter().any(|file| has_ending(file, &COMMAND_FILES)) {
        take_command_files(root, files, schemes, settings, &mut attachments);
    }
    attachments
}

fn take_folders_of_cases(
    files: &mut Vec<NamedFile>,
    folders: &[NamedFile],
    settings: &Settings,
    attachments: &mut Attachments,
) {
    let endings: &[&str] = if settings.command_files == Some(false) { &["files"] } else { &["files", "outfiles"] };
    let candidates: Vec<NamedFile> = folders.iter().filter(|folder| has_ending(folder, endings)).cloned().collect();
    if candidates.is_empty() {
        return;
    }
    let stems: HashSet<PathBuf> = files.iter().map(|file| stem_of(&file.path)).collect();
    let mut taken = HashSet::new();
    for folder in candidates.iter().filter(|folder| stems.contains(&stem_of(&folder.path))) {
        attachments.add(folder);
        taken.insert(folder.path.as_path());
    }
    files.retain(|file| !file.path.ancestors().any(|folder| taken.contains(folder)));
    attachments.folders = candidates;
}

fn take_shared_folder(
    files: &mut Vec<NamedFile>,
    shared: &NamedFile,
    schemes: &[NamingScheme],
    settings: &Settings,
    attachments: &mut Attachments,
) {
    let (pairs, rest) = pairing::pair(files, schemes);
    let is_inside = |file: &NamedFile| file.path.starts_with(&shared.path);
    let has_cases_outside =
        pairs.iter().any(|pair| !is_inside(pair.input)) || files.iter().any(|file| has_ending(file, &COMMANDS));
    // An input without an answer is a case only if something can compute that, or if there is no other case.
    let may_lack_answer = settings.reference.is_some() || !has_cases_outside;
    let holds_cases = pairs.iter().any(|pair| match &pair.answer {
        pairing::Answer::Stored { used, .. } => is_inside(pair.input) || is_inside(used),
        pairing::Answer::Absent(_) => is_inside(pair.input) && pair.input.extension() == "in" && may_lack_answer,
    });
    let is_command_test = |file: &NamedFile| has_ending(file, &COMMANDS) && foreign::belongs_to_a_test(&file.path);
    if !holds_cases && !files.iter().any(|file| is_inside(file) && is_command_test(file)) {
        attachments.shared_folder = Some(shared.path.clone());
        files.retain(|file| !is_inside(file));
    } else if has_cases_outside && rest.into_iter().any(is_inside) {
        let note = Finding::note("this folder holds cases, so programs do not get its files").file(&shared.path);
        attachments.findings.push(note.help("if they should, move or rename the files that are named like tests"));
    }
}

fn take_command_files(
    root: &Path,
    files: &mut Vec<NamedFile>,
    schemes: &[NamingScheme],
    settings: &Settings,
    attachments: &mut Attachments,
) {
    let (mut pairs, _) = pairing::pair(files, schemes);
    // An input or an answer may have any ending, in a folder such as `in/` or through `case_files`.
    pairs.retain(|pair| !pair.answer.is_absent() || !has_ending(pair.input, &COMMAND_FILES));
    let paired = paths_in(&pairs);
    let mut candidates: Vec<NamedFile> =
        files.iter().filter(|file| has_ending(file, &COMMAND_FILES)).cloned().collect();
    candidates
        .retain(|file| !paired.contains(file.path.as_path()) && !file.path.starts_with(root.join(RESULTS_FOLDER)));

    let mut stems: HashSet<PathBuf> = pairs.iter().map(|pair| stem_of(&pair.input.path)).collect();
    let can_compute = settings.reference.is_some() || root.join("submissions").is_dir();
    let takes_all = settings.command_files == Some(true) || (pairs.is_empty() && can_compute);
    let mut inputs = Vec::new();
    for command in commands_of_cases(&candidates, takes_all, pairs.is_empty()) {
        if stems.insert(stem_of(&command.path)) {
            let name = format!("{}in", &command.name[..command.name.len() - command.extension().len()]);
            inputs.push(NamedFile { name, path: command.path.clone() });
        }
    }
    candidates.retain(|file| stems.contains(&stem_of(&file.path)));
    let has_sign = candidates.iter().any(|file| has_ending(file, &SIGNS)) || attachments.has_command_tests();
    if !has_sign && settings.command_files.is_none() {
        attachments.findings.extend(unchecked_stderr(&candidates));
        return;
    }
    let taken: HashSet<&Path> = candidates.iter().map(|file| file.path.as_path()).collect();
    let has_scripts = candidates.iter().any(|file| has_ending(file, &["run"]));
    files.retain(|file| !taken.contains(file.path.as_path()));
    if has_scripts {
        files.retain(|file| !file.path.starts_with(root.join(RESULTS_FOLDER)));
    }
    files.extend(inputs);
    for file in &candidates {
        attachments.add(file);
    }
}

fn paths_in<'a>(pairs: &[Pair<'a>]) -> HashSet<&'a Path> {
    let mut paths = HashSet::new();
    for pair in pairs {
        paths.insert(pair.input.path.as_path());
        if let pairing::Answer::Stored { used, .. } = pair.answer {
            paths.insert(&used.path);
        }
    }
    paths
}

/// The commands that make a case. Scripts have such endings too, so a command needs a sign of being a test, or has to
/// lie beside one that has.
fn commands_of_cases(candidates: &[NamedFile], takes_all: bool, lacks_inputs: bool) -> Vec<&NamedFile> {
    let mut commands: Vec<&NamedFile> = candidates.iter().filter(|file| has_ending(file, &COMMANDS)).collect();
    if takes_all {
        return commands;
    }
    let mut test_folders = HashSet::new();
    for command in &commands {
        let has_sibling = |ending: &str| command.path.with_extension(ending).exists();
        let is_test = command.stem().bytes().all(|byte| byte.is_ascii_digit())
            || foreign::belongs_to_a_test(&command.path)
            || has_sibling("rc")
            || has_sibling("outfiles")
            || (lacks_inputs && has_sibling("out"));
        if is_test {
            test_folders.insert(command.path.parent());
        }
    }
    commands.retain(|command| test_folders.contains(&command.path.parent()));
    commands
}

/// A warning about `.err` files in a problem that has no other sign of command tests, where they may well be logs.
fn unchecked_stderr(candidates: &[NamedFile]) -> Option<Finding> {
    let is_filled = |file: &&NamedFile| file.path.metadata().is_ok_and(|file| file.len() > 0);
    let file = candidates.iter().filter(|file| has_ending(file, &["err"])).find(is_filled)?;
    let warning =
        Finding::warning("stderr is not compared with .err files, since no case has a command or an exit code");
    Some(warning.file(&file.path).help("set `command_files = true` to compare it, or `false` if they are only logs"))
}

fn stem_of(path: &Path) -> PathBuf {
    path.with_extension("")
}

fn ending_of(entry: &NamedFile) -> String {
    entry.extension().to_ascii_lowercase()
}

fn has_ending(entry: &NamedFile, endings: &[&str]) -> bool {
    endings.iter().any(|ending| ending.eq_ignore_ascii_case(entry.extension()))
}
