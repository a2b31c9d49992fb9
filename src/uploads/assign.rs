//! Finds one contestant's program for each problem, and accounts for every other file.

use super::item::{Item, JUNK, Unused};
use super::{content, sorter::Sorter};
use crate::files::archive::Content;
use crate::model::{Contestant, Fault, Finding, NamedFile, Problem, Work, code, text};
use crate::programs;
use std::collections::{BTreeMap, HashSet};

pub struct Assigned {
    /// One for each problem.
    pub works: Vec<Work>,
    /// For each problem, the program's files by their paths in the upload.
    pub used: Vec<Vec<String>>,
    pub unused: Vec<Unused>,
    pub findings: Vec<Finding>,
}

/// For each problem, the latest attempt that has anything for it counts. Fills in the contestant's documents, and
/// dates the upload by the latest attempt that counts.
pub fn assign(contestant: &mut Contestant, items: &[Item], sorter: &Sorter) -> Assigned {
    let who = text::name(&contestant.name);
    let items: Vec<&Item> = items.iter().filter(|item| !item.is_folder() || item.junk().is_some()).collect();
    let mut attempts: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
    for item in &items {
        attempts.entry(&item.attempt).or_default().push(item);
    }
    let (mut works, mut findings) = (vec![Work::Missing; sorter.problems.len()], Vec::new());
    let mut counted = None;
    for (age, (&attempt, own)) in attempts.iter().rev().enumerate() {
        for ((work, found), problem) in works.iter_mut().zip(works_of(own, sorter)).zip(sorter.problems) {
            if matches!(work, Work::Missing) && !matches!(found, Work::Missing) {
                *work = found;
                counted.get_or_insert(attempt);
                if age > 0 {
                    let message = format!("the last attempt of {who} has no program, so that of {attempt} counts");
                    findings.push(Finding::warning(message).problem(&problem.name));
                }
            }
        }
    }
    if let Some(attempt) = counted.filter(|attempt| !attempt.is_empty()) {
        contestant.submitted = Some(attempt.to_owned());
    }
    let used: Vec<Vec<String>> = works.iter().map(|work| names_in(work, &items)).collect();
    let files = works.iter().flat_map(|work| if let Work::Program(program) = work { &program.files[..] } else { &[] });
    let paths: HashSet<_> = files.map(|file| &file.path).collect();
    let is_unclear = works.iter().any(|work| matches!(work, Work::Unclear(_)));
    let (mut unused, mut seen, mut documents) = (Vec::new(), HashSet::new(), HashSet::new());
    for item in items.iter().filter(|item| item.file().is_none_or(|file| !paths.contains(&file.path))) {
        let reason = match (item.junk(), &item.content, item.file()) {
            (Some(_), ..) => JUNK.to_owned(),
            (_, Content::Refused(why), _) => format!("refused: {why}"),
            (.., Some(file)) if content::is_document(&file) && !sorter.is_program(&file) => {
                if documents.insert(file.name.clone()) {
                    contestant.documents.push(file.name);
                }
                "a document".to_owned()
            }
            _ if attempts.keys().next_back() != Some(&item.attempt.as_str()) => {
                format!("from the earlier attempt of {}", item.attempt)
            }
            (.., Some(file)) if sorter.is_program(&file) && is_unclear => "may be the program".to_owned(),
            (.., Some(file)) if sorter.is_program(&file) => "another file was chosen as the program".to_owned(),
            _ => "not a program, nor data that one uses".to_owned(),
        };
        let name = item.junk().unwrap_or(&item.name).to_owned();
        if seen.insert((name.clone(), reason.clone())) {
            unused.push(Unused { contestant: Some(contestant.name.clone()), name, reason });
        }
    }
    let handed_in: Vec<_> = items.iter().filter(|item| item.junk().is_none()).map(|item| &item.name).collect();
    if !handed_in.is_empty() && works.iter().all(|work| matches!(work, Work::Missing)) {
        let message = format!("{who} handed in no program, only {}", text::list(handed_in, 3));
        findings.push(Finding::warning(message).help("if one of these is a program, correct its extension"));
    }
    Assigned { works, used, unused, findings }
}

/// The files of a program, by their paths in the upload.
fn names_in(work: &Work, items: &[&Item]) -> Vec<String> {
    let Work::Program(program) = work else { return Vec::new() };
    let paths: HashSet<_> = program.files.iter().map(|file| &file.path).collect();
    let own = items.iter().filter(|item| item.file().is_some_and(|file| paths.contains(&file.path)));
    own.map(|item| item.name.clone()).collect()
}

/// The works in one attempt.
fn works_of(items: &[&Item], sorter: &Sorter) -> Vec<Work> {
    let sound = || items.iter().filter(|item| item.junk().is_none());
    // An environment's interpreter is a link to the system's.
    let environments = code::python_environments(items.iter().map(|item| item.name.as_str()));
    for item in sound().filter(|item| !code::is_installed_in(&environments, &item.name)) {
        if let Content::Refused(why) = &item.content {
            let fault = Fault::new(format!("{} is refused: {why}", text::visible(&item.name)))
                .help("look at the upload, and grade again without this entry or with a new upload");
            return vec![Work::Unclear(fault); sorter.problems.len()];
        }
    }
    let mut works = programs(&sound().filter_map(|item| item.file()).collect::<Vec<_>>(), sorter);
    let has_program = works.iter().any(|work| matches!(work, Work::Program(_)));
    for (problem, work) in works.iter_mut().enumerate().filter(|(_, work)| matches!(work, Work::Missing)) {
        // A backup may be all there is. A description that quotes another problem's code is no reason for doubt.
        let files =
            items.iter().filter(|item| item.junk().is_none_or(|junk| junk == item.name)).filter_map(|item| item.file());
        let candidates: Vec<NamedFile> =
            files.filter(|file| sorter.problem_of(file).map_or(!has_program, |own| own == problem)).collect();
        if let Some(file) = candidates.iter().find(|file| content::looks_like_source(file)) {
            let what = format!("{} looks like source code, but is not named like a program", text::visible(&file.name));
            *work =
                Work::Unclear(Fault::new(what).help("save the code with its language's extension, and grade again"));
        } else if let Some(file) = candidates.iter().find(|file| content::is_typed_link(file)) {
            let what = format!("{} holds a link, which may lead to the program", text::visible(&file.name));
            *work = Work::Unclear(Fault::new(what).help("add the program to the upload, or enter an override"));
        }
    }
    works
}

fn programs(files: &[NamedFile], sorter: &Sorter) -> Vec<Work> {
    let mut sorted = vec![Vec::new(); sorter.problems.len()];
    let mut loose = Vec::new();
    for file in files.iter().cloned() {
        match sorter.problem_of(&file) {
            Some(problem) => sorted[problem].push(file),
            None => loose.push(file),
        }
    }
    let (strays, shared): (Vec<_>, Vec<_>) = loose.into_iter().partition(|file| sorter.is_program(file));
    let work = |(problem, mut files): (&Problem, Vec<NamedFile>)| {
        let names = problem.names();
        files.extend(shared.iter().cloned());
        match programs::choose(&files, &names, sorter.languages) {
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
                match programs::choose(&files, &names, sorter.languages) {
                    Work::Program(whole) if whole.origin == named.origin => Work::Program(whole),
                    _ => Work::Program(named),
                }
            }
            work => work,
        }
    };
    sorter.problems.iter().zip(sorted).map(work).collect()
}
