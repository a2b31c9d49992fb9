//! Works out who handed in what, and for which problem.

use super::program::{self, Kind};
use crate::config::Languages;
use crate::files;
use crate::model::{Context, Fault, Finding, NamedFile, Problem, Result, Submission, Work, text};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Class {
    pub contestants: Vec<crate::model::Contestant>,
    /// One for every contestant and problem.
    pub submissions: Vec<Submission>,
    pub findings: Vec<Finding>,
}

/// All that one contestant handed in.
type Upload = Result<Vec<NamedFile>>;

pub fn submissions(paths: &[PathBuf], problems: &[Problem], languages: &Languages, _work: &Path) -> Result<Class> {
    let mut sorter = Sorter { problems, languages, uploads: BTreeMap::new(), findings: Vec::new() };
    for path in paths {
        sorter.add_place(path, paths)?;
    }
    let mut uploads: Vec<_> = std::mem::take(&mut sorter.uploads).into_iter().collect();
    uploads.sort_by(|a, b| files::natural_order(&a.0.to_lowercase(), &b.0.to_lowercase()));
    let contestants =
        uploads.iter().map(|(name, _)| crate::model::Contestant { name: name.clone(), ..Default::default() }).collect();
    let mut submissions = Vec::new();
    for (contestant, upload) in uploads {
        let handed_in = upload.iter().flatten().map(|file| file.name.clone()).collect::<Vec<_>>();
        let works = sorter.works(upload);
        if !handed_in.is_empty() && works.iter().all(|work| matches!(work, Work::Missing)) {
            let message =
                format!("{} handed in no program, only {}", text::visible(&contestant), text::list(handed_in, 3));
            sorter.findings.push(Finding::warning(message).help("if one of these is a program, correct its extension"));
        }
        let works = works.into_iter().enumerate();
        submissions.extend(works.map(|(problem, work)| Submission { contestant: contestant.clone(), problem, work }));
    }
    if submissions.iter().all(|submission| matches!(submission.work, Work::Missing)) {
        let places = text::list(paths.iter().map(|path| text::path(path)), 3);
        return Err(Fault::new(format!("no submissions were found in {places}"))
            .help("name one program, or a folder with a file or a folder for each contestant"));
    }
    Ok(Class { contestants, submissions, findings: sorter.findings })
}

struct Sorter<'a> {
    problems: &'a [Problem],
    languages: &'a Languages,
    uploads: BTreeMap<String, Upload>,
    findings: Vec<Finding>,
}

impl Sorter<'_> {
    fn add_place(&mut self, path: &Path, all: &[PathBuf]) -> Result<()> {
        let name = super::discover::name_of(path);
        if !path.metadata().cannot("open the submissions", path)?.is_dir() {
            let file = NamedFile { name, path: path.to_owned() };
            // `*/main.c` names many files alike, and then their folders tell them apart.
            let is_twin = |other: &PathBuf| other != path && other.file_name() == path.file_name();
            let contestant = match path.parent().filter(|_| all.iter().any(is_twin)) {
                Some(folder) => super::discover::name_of(&Path::new(".").join(folder)),
                None => self.contestant_of(&file),
            };
            self.add(contestant, Ok(vec![file]));
            return Ok(());
        }
        let entries = files::entries(path)?;
        if self.is_one_contestant(&entries) {
            self.add(name, files::walk(path, false, |_| true));
            return Ok(());
        }
        for entry in entries {
            if entry.path.is_dir() && self.problem_named(&entry.name).is_some() {
                for inner in files::entries(&entry.path)? {
                    self.add_entry(inner, &format!("{}/", entry.name));
                }
            } else {
                self.add_entry(entry, "");
            }
        }
        Ok(())
    }

    /// A folder whose programs are all named `main` or after problems holds no contestants' names.
    fn is_one_contestant(&self, entries: &[NamedFile]) -> bool {
        let programs: Vec<_> = entries.iter().filter(|entry| entry.path.is_file() && self.is_program(entry)).collect();
        let is_anonymous =
            |file: &&NamedFile| file.stem().eq_ignore_ascii_case("main") || self.problem_named(file.stem()).is_some();
        let is_whole = |work| matches!(work, Work::Program(program) if program.files.len() >= programs.len());
        let files: Vec<_> = programs.iter().copied().cloned().collect();
        entries.iter().all(|entry| !entry.path.is_dir())
            && programs.iter().any(is_anonymous)
            && (programs.iter().all(is_anonymous) || is_whole(program::choose(&files, &[], self.languages)))
    }

    fn add_entry(&mut self, entry: NamedFile, folder: &str) {
        if self.problems.iter().any(|problem| same_place(&problem.folder, &entry.path)) {
            return;
        }
        let within = |file: NamedFile| NamedFile { name: format!("{folder}{}", file.name), ..file };
        if entry.path.is_dir() {
            let files = files::walk(&entry.path, false, |_| true);
            self.add(entry.name, files.map(|files| files.into_iter().map(within).collect()));
        } else if self.is_program(&entry) {
            self.add(self.contestant_of(&entry), Ok(vec![within(entry)]));
        } else {
            self.findings.push(Finding::note("this is not a program, and was left out").file(&entry.path));
        }
    }

    fn add(&mut self, contestant: String, more: Upload) {
        let upload = self.uploads.entry(contestant).or_insert(Ok(Vec::new()));
        match (upload.as_mut(), more) {
            (Ok(files), Ok(more)) => files.extend(more),
            (_, Err(fault)) => *upload = Err(fault),
            (Err(_), Ok(_)) => {}
        }
    }

    /// `ada.c` and `ada-jenga.c` are both Ada's.
    fn contestant_of(&self, file: &NamedFile) -> String {
        let stem = file.stem();
        let cuts = stem.match_indices(['-', '_', '.', ' ']).map(|(at, _)| (&stem[..at], &stem[at + 1..]));
        let mut halves = cuts.flat_map(|(left, right)| [(left, right), (right, left)]);
        let split = halves.find(|(rest, problem)| !rest.is_empty() && self.problem_named(problem).is_some());
        split
            .filter(|_| self.problems.len() > 1 && self.problem_named(stem).is_none())
            .map_or(stem, |(rest, _)| rest)
            .to_owned()
    }

    /// One for each problem.
    fn works(&mut self, upload: Upload) -> Vec<Work> {
        let files = match upload {
            Ok(files) => files,
            Err(fault) => return vec![Work::Unclear(fault); self.problems.len()],
        };
        let mut sorted = vec![Vec::new(); self.problems.len()];
        let mut loose = Vec::new();
        for file in files {
            match self.problem_of(&file) {
                Some(problem) => sorted[problem].push(file),
                None => loose.push(file),
            }
        }
        let (strays, shared): (Vec<_>, Vec<_>) = loose.into_iter().partition(|file| self.is_program(file));
        let work = |(problem, mut files): (&Problem, Vec<NamedFile>)| {
            let names = problem.names();
            files.extend(shared.iter().cloned());
            match program::choose(&files, &names, self.languages) {
                Work::Missing if !strays.is_empty() => {
                    let strays = text::list(strays.iter().map(|file| &file.name), 3);
                    Work::Unclear(
                        Fault::new(format!("nothing is named after this problem, but it may be in {strays}")).help(
                            format!("rename or remove it, or add its name to `names` under [problem.{}]", problem.name),
                        ),
                    )
                }
                Work::Program(named) if !strays.is_empty() => {
                    // Helpers are not named after the problem.
                    files.extend(strays.iter().cloned());
                    match program::choose(&files, &names, self.languages) {
                        Work::Program(whole) if whole.origin == named.origin => Work::Program(whole),
                        _ => Work::Program(named),
                    }
                }
                work => work,
            }
        };
        self.problems.iter().zip(sorted).map(work).collect()
    }

    /// The outermost folder or file that is named after a problem decides; failing that, one with the name in it.
    fn problem_of(&self, file: &NamedFile) -> Option<usize> {
        if self.problems.len() == 1 {
            return Some(0);
        }
        let parts =
            || file.name.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/')).chain([file.stem()]);
        let with_words = |part: &str| {
            let words: Vec<&str> = part.split(|c: char| !c.is_alphanumeric()).collect();
            let runs = (1..=words.len()).rev().flat_map(|length| words.windows(length));
            runs.into_iter().find_map(|run| self.problem_named(&run.concat()))
        };
        parts().find_map(|part| self.problem_named(part)).or_else(|| parts().find_map(with_words))
    }

    fn problem_named(&self, name: &str) -> Option<usize> {
        let name = text::simplified(name);
        self.problems.iter().position(|problem| problem.names().iter().any(|own| text::simplified(own) == name))
    }

    fn is_program(&self, file: &NamedFile) -> bool {
        !matches!(program::kind(file, self.languages), Kind::Other)
    }
}

fn same_place(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
