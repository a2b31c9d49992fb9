//! Picks the attempt that counts for each problem, and accounts for every other file of the upload.

use super::attachments::{self, CopySources};
use super::attempts::UploadAttempts;
use super::item::{Item, JUNK, Unused};
use super::matcher::ProblemMatcher;
use super::upload::{Attempt, Upload};
use super::{content, works};
use crate::files::archive::Content;
use crate::model::{Attachment, Attempts, Finding, NamedFile, Work, text};
use std::collections::HashSet;
use std::path::Path;

/// What became of one upload.
#[derive(Default)]
pub struct Assigned {
    /// The work for each problem.
    pub works: Vec<Work>,
    pub attempts: Vec<Attempts>,
    /// For each problem, the program's files by their paths in the upload.
    pub used: Vec<Vec<String>>,
    pub unused: Vec<Unused>,
    /// The names of the documents among the unused files.
    pub documents: Vec<String>,
    pub attachments: Vec<Attachment>,
    pub copy_sources: CopySources,
    /// The time of the latest attempt that counts, if the download gives it.
    pub submitted: Option<String>,
    pub findings: Vec<Finding>,
}

/// Finds the contestant's program for each problem, in the latest attempt that has anything for it.
pub fn assign(upload: &Upload, matcher: &ProblemMatcher) -> Assigned {
    let attempts = upload.attempts();
    let count = matcher.problems.len();
    let mut assigned =
        Assigned { works: vec![Work::Missing; count], attempts: vec![Attempts::Single; count], ..Assigned::default() };
    assigned.choose_works(upload, &attempts, matcher);
    if matcher.has_attempts() {
        assigned.split_into_attempts(upload, matcher);
    }
    assigned.used = assigned.works.iter().map(|work| names_in(work, upload)).collect();
    if let Some(latest) = attempts.first() {
        assigned.list_unused(upload, latest.time, matcher);
    }
    assigned.warn_if_no_program(upload);
    assigned
}

impl Assigned {
    fn choose_works(&mut self, upload: &Upload, attempts: &[Attempt], matcher: &ProblemMatcher) {
        for (age, attempt) in attempts.iter().enumerate() {
            for (problem, work) in works::in_attempt(attempt, matcher).into_iter().enumerate() {
                if matches!(work, Work::Missing) {
                    continue;
                }
                if !matches!(self.works[problem], Work::Missing) {
                    self.attempts[problem] = Attempts::OthersIgnored;
                    continue;
                }
                self.works[problem] = work;
                if self.submitted.is_none() && !attempt.time.is_empty() {
                    self.submitted = Some(attempt.time.to_owned());
                }
                if age > 0 {
                    self.attempts[problem] = Attempts::OthersIgnored;
                    let who = text::name(&upload.contestant.name);
                    let message =
                        format!("the last attempt of {who} has no program, so that of {} counts", attempt.time);
                    self.findings.push(Finding::warning(message).problem(&matcher.problems[problem].name));
                }
            }
        }
    }

    fn split_into_attempts(&mut self, upload: &Upload, matcher: &ProblemMatcher) {
        let attempts = UploadAttempts::of(upload, matcher);
        self.findings.extend(attempts.warning_of_last_folder(upload, matcher));
        for (index, _) in matcher.problems.iter().enumerate().filter(|(_, problem)| problem.has_attempts) {
            (self.works[index], self.attempts[index]) = attempts.for_problem(index);
        }
    }

    /// The work of every attempt that is graded.
    fn graded_works(&self) -> Vec<&Work> {
        let mut works: Vec<&Work> = self.works.iter().collect();
        for attempts in &self.attempts {
            if let Attempts::Graded { earlier, .. } = attempts {
                works.extend(earlier.iter().map(|(_, work)| work));
            }
        }
        works
    }

    /// Lists each item that is in no program once, with the reason.
    fn list_unused(&mut self, upload: &Upload, latest_attempt: &str, matcher: &ProblemMatcher) {
        let works = self.graded_works();
        let used: HashSet<&Path> = works.iter().copied().flat_map(files_of).map(|file| file.path.as_path()).collect();
        let is_unclear = works.iter().any(|work| matches!(work, Work::Unclear(_)));
        let unused: Vec<&Item> = upload.listed_items().filter(|item| !is_among(item, &used)).collect();
        let has_outputs = works.iter().any(|work| matches!(work, Work::Outputs(_)));
        self.attachments = attachments::describe(&unused, latest_attempt, matcher, &mut self.copy_sources);
        let (mut listed, mut unmatched_outputs) = (HashSet::new(), Vec::new());
        for item in unused {
            let output = item.file().filter(|file| matcher.may_be_output(file) || matcher.is_output(file));
            let is_document = output.is_none() && is_document(item, matcher);
            let reason = if item.is_junk() {
                JUNK.to_owned()
            } else if let Content::Refused(why) = &item.content {
                format!("refused: {why}")
            } else if is_document {
                "a document".to_owned()
            } else if item.attempt != latest_attempt {
                format!("from the earlier attempt of {}", item.attempt)
            } else if output.as_ref().is_some_and(|file| matcher.is_output(file)) {
                "named after a case, but not judged for it".to_owned()
            } else if output.is_some() && !item.file().is_some_and(|file| matcher.is_program(&file)) {
                unmatched_outputs.push(&item.name);
                "no case is named like it".to_owned()
            } else if item.file().is_some_and(|file| is_provided(&file, matcher)) {
                "provided/ has a file of this name".to_owned()
            } else if !item.file().is_some_and(|file| matcher.is_program(&file)) {
                "not a program, nor data that one uses".to_owned()
            } else if matcher.problems.iter().all(|problem| problem.admission.outputs.is_some()) {
                "a program, where outputs are taken".to_owned()
            } else if is_unclear {
                "may be the program".to_owned()
            } else {
                "another file was chosen as the program".to_owned()
            };
            let name = item.junk_name().unwrap_or(&item.name);
            if !listed.insert((name, reason.clone())) {
                continue;
            }
            if is_document {
                self.documents.push(name.to_owned());
            }
            self.unused.push(Unused {
                contestant: Some(upload.contestant.name.clone()),
                name: name.to_owned(),
                reason,
            });
        }
        if has_outputs && !unmatched_outputs.is_empty() {
            let (who, files) = (text::name(&upload.contestant.name), text::list(unmatched_outputs, 3));
            let warning = Finding::warning(format!("{who} handed in {files}, and no case is named like that"));
            self.findings.push(warning.help("`--dry-run` shows which file is judged for each case"));
        }
    }

    fn warn_if_no_program(&mut self, upload: &Upload) {
        if !self.works.iter().all(|work| matches!(work, Work::Missing)) {
            return;
        }
        let handed_in: Vec<_> = upload.listed_items().filter(|item| !item.is_junk()).map(|item| &item.name).collect();
        if !handed_in.is_empty() {
            let who = text::name(&upload.contestant.name);
            let message = format!("{who} handed in no program, only {}", text::list(handed_in, 3));
            self.findings.push(Finding::warning(message).help("if one of these is a program, correct its extension"));
        }
    }
}

/// The files of a program, by their paths in the upload.
fn names_in(work: &Work, upload: &Upload) -> Vec<String> {
    let paths: HashSet<&Path> = files_of(work).iter().map(|file| file.path.as_path()).collect();
    upload.items.iter().filter(|item| is_among(item, &paths)).map(|item| item.name.clone()).collect()
}

fn files_of(work: &Work) -> Vec<&NamedFile> {
    match work {
        Work::Program(program) => program.files.iter().collect(),
        Work::Outputs(outputs) => outputs.values().collect(),
        Work::Missing | Work::Unclear(_) => Vec::new(),
    }
}

fn is_among(item: &Item, paths: &HashSet<&Path>) -> bool {
    matches!(&item.content, Content::File(path) if paths.contains(path.as_path()))
}

fn is_document(item: &Item, matcher: &ProblemMatcher) -> bool {
    !item.is_junk() && item.file().is_some_and(|file| content::is_document(&file) && !matcher.is_program(&file))
}

fn is_provided(file: &NamedFile, matcher: &ProblemMatcher) -> bool {
    let Some(problem) = matcher.problem_of(file) else { return false };
    matcher.problems[problem].admission.rules.provided.iter().any(|provided| provided.base_name() == file.base_name())
}
