//! Finds the programs that share more than the class does.
//!
//! `code` reads each program into runs of tokens, without what was handed out (`handed_out`). `index` weighs their short
//! sequences by `rarity`, `ranking` keeps the closest pairs, `standing_out` judges them, and `evidence` says what they share.

mod class;
mod code;
mod evidence;
mod handed_out;
mod index;
mod passages;
mod ranking;
mod rarity;
mod standing_out;
#[cfg(test)]
mod tests;
mod wrong_outputs;

pub use class::{PastProgram, Request};
pub use code::Language;

use crate::model::{About, Finding, text};
use crate::record::{HandedOut, Record, Similarity, SubmissionRecord};
use class::Class;
use index::Index;
use std::collections::HashSet;

/// The most programs of one problem that are compared, and the most bytes in them. Time grows with the square.
const MOST_PROGRAMS: usize = 20_000;
const MOST_BYTES: usize = 64 << 20;

/// Adds the similarity of each problem to a complete record, and marks untouched starter code. No score changes.
pub fn compare(record: &mut Record, request: &Request) {
    let handed_out = std::mem::take(&mut record.handed_out);
    let nothing = HandedOut::default();
    record.similarity.clear();
    for problem in record.problems.iter().map(|problem| problem.name.clone()).collect::<Vec<_>>() {
        let given = handed_out.iter().find(|given| given.problem == problem).unwrap_or(&nothing);
        let Outcome { similarity, untouched } = compare_problem(record, &problem, given, request);
        for submission in record.submissions.iter_mut().filter(|submission| submission.problem == problem) {
            mark_untouched(submission, &untouched);
        }
        drop_notes_on_starter(&mut record.findings, &problem, &untouched);
        match similarity {
            Some(similarity) if similarity.compared < 2 => {}
            Some(similarity) => record.similarity.push(similarity),
            None => record.findings.push(too_large_warning(&problem)),
        }
    }
}

/// The programs that are the starter code, by contestant and attempt.
type Untouched = HashSet<(String, Option<usize>)>;

struct Outcome {
    /// `None` if there is too much to compare.
    similarity: Option<Similarity>,
    untouched: Untouched,
}

fn compare_problem(record: &Record, problem: &str, given: &HandedOut, request: &Request) -> Outcome {
    let entries = class::entries(record, problem, request);
    let bytes: usize = entries.iter().flat_map(|entry| entry.sources).map(|source| source.text.len()).sum();
    if entries.len() > MOST_PROGRAMS || bytes > MOST_BYTES {
        return Outcome { similarity: None, untouched: Untouched::new() };
    }
    // One student's own run has nothing to wait for.
    if entries.len() < 2 && given.starter.is_empty() {
        return Outcome { similarity: Some(Similarity::default()), untouched: Untouched::new() };
    }
    let class = Class::read(entries, given, request);
    let index = Index::new(&class.programs);
    let ranking = ranking::rank(&class.programs, &index);
    let similarity = evidence::describe(problem, &class, &index, ranking);
    let untouched = class.untouched.iter().map(|entry| (entry.name.to_owned(), entry.attempt())).collect();
    Outcome { similarity: Some(similarity), untouched }
}

fn mark_untouched(submission: &mut SubmissionRecord, untouched: &Untouched) {
    let attempt = submission.attempt.as_ref().map(|attempt| attempt.number);
    submission.not_attempted = untouched.contains(&(submission.contestant.clone(), attempt));
    for other in &mut submission.other_attempts {
        mark_untouched(other, untouched);
    }
}

/// Those who left the starter code alone have identical sources, which says nothing more about them.
fn drop_notes_on_starter(findings: &mut Vec<Finding>, problem: &str, untouched: &Untouched) {
    let names: HashSet<&String> = untouched.iter().map(|(name, _)| name).collect();
    findings.retain(|finding| match finding.about.as_deref() {
        Some(About::IdenticalSources(authors)) if finding.problem.as_deref() == Some(problem) => {
            !authors.iter().all(|author| names.contains(author))
        }
        _ => true,
    });
}

fn too_large_warning(problem: &str) -> Finding {
    let limit = format!("{} or {} MiB of source", text::count(MOST_PROGRAMS, "program"), MOST_BYTES >> 20);
    let warning = Finding::warning(format!("similarity was not measured, as there are more than {limit}"));
    warning.problem(problem).help("grade fewer at a time, or name fewer years with --past")
}
