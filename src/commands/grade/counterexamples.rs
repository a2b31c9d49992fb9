//! Adds a counterexample to every wrong or crashing submission, and looks for one where the tests found none.

use crate::commands::stress::{self, Failure, SearchRequest, SearchSettings, Tester};
use crate::engine::{Engine, Setup, Stage};
use crate::model::{Finding, Problem, Program, Result, Submission, Verdict, Work, text};
use crate::record::SubmissionRecord;
use std::collections::HashMap;

/// A submission with its results.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    /// Equal for identical programs.
    pub digest: Option<blake3::Hash>,
    pub setup: Setup,
    pub record: SubmissionRecord,
}

/// One distinct program to search for.
struct Candidate<'a> {
    program: &'a Program,
    setup: Setup,
    is_accepted: bool,
    /// The places of those who handed it in.
    authors: Vec<usize>,
}

/// Returns what the teacher should know about the search.
pub fn add(
    engine: &Engine,
    problems: &[Problem],
    graded: &mut [Graded],
    settings: SearchSettings,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let own_findings = match Tester::new(engine, problem).and_then(Tester::with_generator) {
            Ok(tester) => add_for_problem(engine, &tester, &candidates(graded, index), graded, settings)?,
            Err(fault) => {
                let warning = Finding::warning(format!("no counterexamples were sought: {}", fault.what));
                vec![Finding { help: fault.help, ..warning }]
            }
        };
        findings.extend(own_findings.into_iter().map(|finding| finding.problem(&problem.name)));
    }
    engine.check_cancelled()?;
    Ok(findings)
}

fn candidates<'a>(graded: &[Graded<'a>], problem: usize) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    let mut place_by_digest = HashMap::new();
    for (at, Graded { submission, digest, setup, record }) in graded.iter().enumerate() {
        let Work::Program(program) = &submission.work else { continue };
        let is_accepted = record.verdict == Verdict::Accepted;
        let is_wanted = is_accepted || record.failures().any(|case| stress::is_quick_to_repeat(case.verdict));
        if submission.problem != problem || !is_wanted || record.test_score.is_none() {
            continue;
        }
        let place = *place_by_digest.entry(digest).or_insert(candidates.len());
        if place == candidates.len() {
            candidates.push(Candidate { program, setup: *setup, is_accepted, authors: Vec::new() });
        }
        candidates[place].authors.push(at);
    }
    candidates
}

fn add_for_problem(
    engine: &Engine,
    tester: &Tester,
    candidates: &[Candidate],
    graded: &mut [Graded],
    settings: SearchSettings,
) -> Result<Vec<Finding>> {
    engine.events.start_stage(Stage::SeekingCounterexamples, candidates.len());
    let results = engine.scheduler.map(candidates, |slot, &Candidate { program, setup, .. }| {
        let request = SearchRequest { program, setup, settings, failed_case: None, keeps_secrets: true };
        let found = stress::search_for(slot, tester, &request);
        engine.events.step_done();
        Ok(found?.counterexample)
    });
    engine.check_cancelled()?;

    let mut findings = Vec::new();
    let mut wrong_without_one = Vec::new();
    for (candidate, result) in candidates.iter().zip(results) {
        let authors: Vec<String> = candidate.authors.iter().map(|&at| graded[at].record.contestant.clone()).collect();
        let names = text::list(&authors, 5);
        match result {
            Err(fault) => {
                findings.push(Finding::warning(format!("no counterexample was sought for {names}: {}", fault.what)));
            }
            Ok(None) if candidate.is_accepted => {}
            Ok(None) => wrong_without_one.extend(authors),
            Ok(Some(failure)) => {
                for &at in &candidate.authors {
                    graded[at].record.counterexample = Some(Box::new(failure.shown()));
                }
                if candidate.is_accepted {
                    findings.push(full_marks_warning(&failure, &names));
                }
            }
        }
    }
    if !wrong_without_one.is_empty() {
        let note = Finding::note(format!("no generated input made {} fail", text::list(wrong_without_one, 5)));
        findings.insert(0, note.help("a larger --budget may find one"));
    }
    Ok(findings)
}

fn full_marks_warning(failure: &Failure, names: &str) -> Finding {
    let input = text::visible(text::excerpt(&failure.input, 60));
    Finding::warning(format!("full marks, but {} on \"{input}\": {names}", failure.verdict))
        .help("the score stands; `juror stress --save` adds such an input as a case")
}
