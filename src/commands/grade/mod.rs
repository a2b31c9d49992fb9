//! From problems and submissions to a record.

mod attempts;
mod batch;
mod class_notes;
mod counterexamples;
mod digest_text;
mod judging;
mod kept_attempts;
mod outputs;
mod warnings;

pub use batch::digest_of;
pub use class_notes::may_be_calls;

use super::stress::SearchSettings;
use crate::engine::{self, Engine, Event, PreparedProblem, Purpose, calibrate};
use crate::model::{Finding, Limits, Problem, Result, Submission, Work};
use crate::record::{Command, Record, Shard};
use crate::uploads::Class;
use counterexamples::Graded;
use std::collections::HashMap;

/// What to grade.
pub struct Request<'a> {
    pub problems: &'a [Problem],
    pub class: &'a Class,
    pub part: Part<'a>,
    /// How to search for counterexamples, if they are wanted.
    pub counterexamples: Option<SearchSettings>,
}

/// Which submissions of a class to grade.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Whole,
    Shard(Shard),
    /// These contestants, whose results are to stand beside those in `kept`.
    Only {
        contestants: &'a [String],
        kept: Option<&'a Record>,
    },
}

/// The record has the contestants and the findings of the whole class, and the submissions of the part.
pub fn grade(engine: &Engine, request: &Request) -> Result<Record> {
    let Request { problems, class, part, .. } = *request;
    let spread = attempts::spread(&class.submissions);
    let submissions = &spread.submissions;
    let mut prepared: Vec<_> =
        problems.iter().map(|problem| engine::prepare(engine, problem, Purpose::Grade)).collect();
    let digests = source_digests(engine, submissions, problems);
    let batch = batch::of(engine, &prepared, &class.contestants, submissions, &digests);
    let kept = if let Part::Only { kept, .. } = part { kept } else { None };
    let mut findings = Vec::new();
    if let Some(kept) = kept {
        findings.extend(batch::check_fits(engine, kept, &batch, &prepared)?);
        kept_attempts::check(kept, class, problems)?;
    }
    for problem in prepared.iter_mut().filter(|problem| problem.check_usable().is_ok()) {
        calibrate::derive_time_limit(engine, problem);
    }

    // All attempts go where the latest does, so that one shard has them together.
    let is_chosen: Vec<bool> =
        spread.latest.iter().map(|&at| part.holds(&submissions[at], digests[at].as_ref(), problems)).collect();
    let groups = duplicate_groups(submissions, &digests);
    let chosen_groups: Vec<Vec<usize>> =
        groups.iter().map(|group| group.iter().copied().filter(|&at| is_chosen[at]).collect()).collect();
    // Nobody learns from the thousands of attempts of a contest that is over.
    let is_for_learners = !class.contest.as_ref().is_some_and(|contest| contest.is_rejudged);
    let results = judging::judge(engine, &prepared, submissions, &chosen_groups, kept, is_for_learners);
    engine.check_cancelled()?;
    findings.extend(engine.builder.take_warnings());
    findings.extend(warnings::about_class(problems, submissions, &results, matches!(part, Part::Whole)));
    findings.extend(identical_sources(&groups, submissions, problems));

    let mut graded = Vec::new();
    for (at, result) in results.into_iter().enumerate().filter(|(at, _)| is_chosen[*at]) {
        let submission = &submissions[at];
        let setup = result.iter().flatten().next().map(|judged| judged.setup()).unwrap_or_default();
        let problem = &problems[submission.problem];
        let record =
            engine::submission_record(&engine.builder, &submission.contestant, problem, &submission.work, result);
        graded.push(Graded { submission, digest: digests[at], setup, record });
    }
    if let Some(settings) = request.counterexamples {
        findings.extend(counterexamples::add(engine, &prepared, submissions, &mut graded, settings)?);
    }
    emit_results(engine, class, &prepared, graded, findings);
    Ok(Record {
        contestants: class.contestants.clone(),
        contest: class.contest.clone(),
        batch: Some(batch),
        shard: if let Part::Shard(shard) = part { Some(shard) } else { None },
        ..engine.events.take_record(Command::Grade, engine.builder.sandbox.tier())
    })
}

/// The limits that grading would use, with the time limit derived where it has to be.
pub fn limits(engine: &Engine, problem: &Problem) -> Result<Limits> {
    let mut prepared = engine::prepare(engine, problem, Purpose::Grade);
    calibrate::derive_time_limit(engine, &mut prepared);
    engine.check_cancelled()?;
    prepared.check_usable()?;
    Ok(prepared.limits)
}

impl Part<'_> {
    fn holds(self, submission: &Submission, digest: Option<&blake3::Hash>, problems: &[Problem]) -> bool {
        match self {
            Self::Whole => true,
            Self::Only { contestants, .. } => contestants.contains(&submission.contestant),
            Self::Shard(shard) => {
                // By source, so that identical programs meet in one shard.
                let identity = digest.map_or(submission.contestant.as_bytes(), |digest| digest.as_bytes());
                shard.holds(&problems[submission.problem].name, identity)
            }
        }
    }
}

/// The digest of each submission that is a readable program. This first reading fixes the bytes that are judged.
fn source_digests(engine: &Engine, submissions: &[Submission], problems: &[Problem]) -> Vec<Option<blake3::Hash>> {
    let digests = engine.scheduler.map(submissions, |_, submission| match &submission.work {
        Work::Program(program) => {
            Ok(Some(engine.builder.plan(program, &problems[submission.problem].admission)?.digest()))
        }
        Work::Outputs(outputs) => engine::digest_of_outputs(outputs).map(Some),
        Work::Missing | Work::Unclear(_) => Ok(None),
    });
    digests.into_iter().map(Result::unwrap_or_default).collect()
}

/// The places of the submissions, grouped by problem and source.
fn duplicate_groups(submissions: &[Submission], digests: &[Option<blake3::Hash>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_by_source = HashMap::new();
    for (at, (submission, digest)) in submissions.iter().zip(digests).enumerate() {
        let group = match digest {
            Some(digest) => *group_by_source.entry((submission.problem, digest)).or_insert(groups.len()),
            None => groups.len(),
        };
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(at);
    }
    groups
}

fn identical_sources(groups: &[Vec<usize>], submissions: &[Submission], problems: &[Problem]) -> Vec<Finding> {
    let mut notes = Vec::new();
    for group in groups {
        let mut names: Vec<String> = group.iter().map(|&at| submissions[at].contestant.clone()).collect();
        // One contestant's attempts follow each other.
        names.dedup();
        // Right outputs are often equal.
        if names.len() > 1 && matches!(submissions[group[0]].work, Work::Program(_)) {
            notes.push(Finding::identical_sources(names).problem(&problems[submissions[group[0]].problem].name));
        }
    }
    notes.dedup();
    notes
}

fn emit_results(
    engine: &Engine,
    class: &Class,
    prepared: &[PreparedProblem],
    graded: Vec<Graded>,
    findings: Vec<Finding>,
) {
    let events = &engine.events;
    events.found(class.findings.clone());
    for problem in prepared {
        events.found(problem.findings.clone());
        events.emit(Event::ProblemFinished(Box::new(problem.record())));
    }
    for record in attempts::join(graded.into_iter().map(|one| (one.submission, one.record))) {
        events.emit(Event::SubmissionFinished(Box::new(record)));
    }
    events.found(findings);
}
