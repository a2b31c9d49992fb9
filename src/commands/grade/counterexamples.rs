//! Adds a counterexample to every wrong or crashing submission. With a generator, accepted ones are tried too.

use crate::commands::stress::{self, ClassProgram, ClassSearch, Failure, Found, SearchRequest, SearchSettings, Tester};
use crate::engine::{Engine, Job, PreparedProblem, Setup, Stage};
use crate::model::{Finding, Problem, Program, Result, Submission, Verdict, Work, text};
use crate::record::SubmissionRecord;
use std::collections::{HashMap, HashSet};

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

/// `submissions` are those of the whole class, and `graded` those of this run. Returns what the teacher should know.
pub fn add(
    engine: &Engine,
    prepared: &[PreparedProblem],
    submissions: &[Submission],
    graded: &mut [Graded],
    settings: SearchSettings,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (index, prepared) in prepared.iter().enumerate() {
        let mut candidates = candidates(graded, index);
        let searches = if stress::has_generator(prepared.problem) {
            with_generator(engine, prepared.problem, &candidates, settings)
        } else {
            // Accepted programs are the measure here, so none of them is measured.
            candidates.retain(|candidate| !candidate.is_accepted);
            with_class(engine, prepared, &possibly_accepted(submissions, graded, index), &candidates, graded, settings)
        };
        engine.check_cancelled()?;
        let own_findings = match searches {
            Ok(Searches { results, dispute }) => {
                dispute.into_iter().chain(record(&candidates, results, graded)).collect()
            }
            Err(fault) => {
                let warning = Finding::warning(format!("no counterexamples were sought: {}", fault.what));
                vec![Finding { help: fault.help, ..warning }]
            }
        };
        findings.extend(own_findings.into_iter().map(|finding| finding.problem(&prepared.problem.name)));
    }
    Ok(findings)
}

/// What the searches for one problem gave.
#[derive(Default)]
struct Searches {
    /// One for each candidate.
    results: Vec<Result<Found>>,
    dispute: Option<Finding>,
}

fn with_generator(
    engine: &Engine,
    problem: &Problem,
    candidates: &[Candidate],
    settings: SearchSettings,
) -> Result<Searches> {
    let tester = Tester::new(engine, problem)?;
    engine.events.start_stage(Stage::SeekingCounterexamples, candidates.len());
    let results = engine.scheduler.map(candidates, |slot, &Candidate { program, setup, .. }| {
        let request = SearchRequest { program, setup, settings, failed_case: None, keeps_secrets: true };
        let found = stress::search_for(slot, &tester, &request);
        engine.events.step_done();
        found
    });
    Ok(Searches { results, dispute: None })
}

fn with_class(
    engine: &Engine,
    prepared: &PreparedProblem,
    class: &[ClassProgram],
    candidates: &[Candidate],
    graded: &[Graded],
    settings: SearchSettings,
) -> Result<Searches> {
    if candidates.is_empty() {
        return Ok(Searches::default());
    }
    let search = ClassSearch::new(engine, prepared, class, settings, true)?;
    engine.events.start_stage(Stage::SeekingCounterexamples, candidates.len());
    let results = engine.scheduler.map_with(
        candidates,
        || search.runners(),
        |runners, slot, candidate| {
            let job = Job { setup: candidate.setup, ..Job::new(prepared, candidate.program) };
            let found = search.search(runners, slot, job, &graded[candidate.authors[0]].record.cases);
            engine.events.step_done();
            found
        },
    );
    Ok(Searches { results, dispute: search.dispute() })
}

/// The class's programs that are not known to fail. A shard, or a run with `--only`, has not judged them all.
fn possibly_accepted<'a>(submissions: &'a [Submission], graded: &[Graded], problem: usize) -> Vec<ClassProgram<'a>> {
    let failed = graded.iter().filter(|one| one.record.verdict != Verdict::Accepted);
    let failed: HashSet<*const Submission> = failed.map(|one| std::ptr::from_ref(one.submission)).collect();
    ClassProgram::of(
        submissions.iter().filter(|one| one.problem == problem && !failed.contains(&std::ptr::from_ref(*one))),
    )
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

/// Gives each author their program's counterexample, and returns the findings about the others.
fn record(candidates: &[Candidate], results: Vec<Result<Found>>, graded: &mut [Graded]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut wrong_without_one = Vec::new();
    for (candidate, result) in candidates.iter().zip(results) {
        let authors: Vec<String> = candidate.authors.iter().map(|&at| graded[at].record.contestant.clone()).collect();
        let names = text::list(&authors, 5);
        match result.map(|found| found.counterexample) {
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
        findings.insert(0, note.help("another --seed, or a larger --budget, may find one"));
    }
    findings
}

fn full_marks_warning(failure: &Failure, names: &str) -> Finding {
    let input = text::visible(text::excerpt(&failure.input, 60));
    Finding::warning(format!("full marks, but {} on \"{input}\": {names}", failure.verdict))
        .help("the score stands; `juror stress --save` adds such an input as a case")
}
