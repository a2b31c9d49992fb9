//! Derives the table of grades from a run's results, which it leaves as they are.

use super::attempts::{self, TimedAttempt};
use super::deadline::Lateness;
use super::lookup::NameLookup;
use super::marks::{Assigned, Assignments, Markable};
use super::membership::{Member, Membership};
use super::score::{GradeInputs, TIME_QUESTIONS};
use super::teammates;
use super::terms::Terms;
use super::timeliness::{DueTimes, Timeliness, UnknownTimes};
use crate::model::{About, Contestant, Finding, Points, Verdict, text};
use crate::record::{EarlierGrades, ProblemRecord, Record, SubmissionRecord};
use std::collections::{HashMap, HashSet};

/// The contestants that have results, in their order.
pub fn uploads(results: &Record) -> Vec<Contestant> {
    let known = results.contestants_by_name();
    let mut uploads = Vec::new();
    for row in results.rows() {
        uploads.push(match known.get(row.contestant) {
            Some(&contestant) => contestant.clone(),
            None => Contestant { name: row.contestant.to_owned(), ..Contestant::default() },
        });
    }
    uploads
}

/// A row for each member of the class. `terms` has those of each problem. The record is left without findings.
pub fn table(
    results: &Record,
    membership: &Membership,
    marks: &Assignments,
    terms: &[Terms],
    lookup: &NameLookup,
    earlier: &EarlierGrades,
    findings: &mut Vec<Finding>,
) -> Record {
    let mut problems = results.problems.clone();
    for problem in &mut problems {
        problem.max_score = Markable::from(&*problem).full_score();
    }
    let rows: HashMap<&str, _> = results.rows().into_iter().map(|row| (row.contestant, row.cells)).collect();
    let late_before = late_before(earlier, membership);
    let no_marks = Assigned::default();
    let due_times: Vec<DueTimes> = terms.iter().map(|terms| DueTimes::new(terms, lookup, findings)).collect();
    let mut unknown_times = UnknownTimes::default();
    let mut submissions = Vec::new();
    for (index, member) in membership.members.iter().enumerate() {
        let cells = member.upload.as_deref().and_then(|upload| rows.get(upload));
        for (column, problem) in problems.iter().enumerate() {
            let inputs = GradeInputs {
                member,
                marks: marks.get(&(index, problem.name.clone())).unwrap_or(&no_marks),
                was_late: late_before.contains(&index),
                has_work_due_later: cells.is_some_and(|cells| has_work_due_later(cells, terms, column)),
            };
            let absent = without_result(member, problem);
            let result = cells.and_then(|cells| cells[column]).unwrap_or(&absent);
            let attempts = timed_attempts(result, &due_times[column], index, member, results.is_rejudged());
            // Where attempts have times of their own, there is none for a problem that has no attempt.
            let needs_time = result.verdict != Verdict::Missing || problem.hand_in.graded_as.is_none();
            for attempt in &attempts {
                if needs_time && let Timeliness::Unknown(reason) = attempt.timeliness {
                    unknown_times.note(reason, &member.contestant.name);
                }
            }
            submissions.push(attempts::grade(&attempts, terms[column].rule, problem, &inputs));
        }
    }
    findings.extend(unknown_times.warnings());
    findings.extend(TIME_QUESTIONS.iter().filter_map(|question| open_question(question, &submissions)));
    Record {
        schema: results.schema,
        command: results.command,
        sandbox: results.sandbox,
        batch: results.batch.clone(),
        shard: results.shard,
        ungraded: results.ungraded.clone(),
        contest: results.contest.clone(),
        problems,
        contestants: membership.members.iter().map(|member| member.contestant.clone()).collect(),
        submissions,
        findings: Vec::new(),
        handed_out: Vec::new(),
        similarity: teammates::set_aside(&results.similarity, membership),
    }
}

/// A warning that names those whose grades wait for the answer.
fn open_question(question: &str, grades: &[SubmissionRecord]) -> Option<Finding> {
    let waiting = grades.iter().filter(|grade| grade.marking.pending.iter().any(|open| open == question));
    let mut names: Vec<&String> = waiting.map(|grade| &grade.contestant).collect();
    names.dedup();
    let warning = Finding::warning(format!("for {}, it is not known {question}", text::names(names.clone(), 5)));
    (!names.is_empty()).then(|| warning.help("enter the score as an `override` in the marks sheet"))
}

/// Whether a row of results has work for a problem that is due after the one in `column`.
fn has_work_due_later(cells: &[Option<&SubmissionRecord>], terms: &[Terms], column: usize) -> bool {
    let mut later = cells.iter().zip(terms).filter(|(_, other)| terms[column].is_due_before(other));
    later.any(|(cell, _)| cell.is_some_and(|result| result.verdict != Verdict::Missing))
}

/// Each attempt by itself, from the first. `index` is the member's.
fn timed_attempts(
    result: &SubmissionRecord,
    due_times: &DueTimes,
    index: usize,
    member: &Member,
    is_rejudged: bool,
) -> Vec<TimedAttempt> {
    let mut attempts = Vec::new();
    for one in result.all_attempts() {
        let timeliness = if is_rejudged && one.contest_entry().is_some_and(|entry| entry.is_outside) {
            Timeliness::Late(Lateness::outside_contest())
        } else {
            due_times.timeliness(index, member, one.attempt.as_ref())
        };
        attempts
            .push(TimedAttempt { result: SubmissionRecord { other_attempts: Vec::new(), ..one.clone() }, timeliness });
    }
    attempts
}

/// Stands in for a result that the run does not have: JE if there is an upload, and otherwise MISSING.
fn without_result(member: &Member, problem: &ProblemRecord) -> SubmissionRecord {
    let name = &member.contestant.name;
    match member.upload {
        Some(_) => SubmissionRecord::ungraded(name, problem),
        None => SubmissionRecord::new(name, &problem.name, Verdict::Missing, Some(Points::ZERO), problem.max_score),
    }
}

/// The members whom the earlier grades call late, unless their upload is known to be another.
fn late_before(earlier: &EarlierGrades, membership: &Membership) -> HashSet<usize> {
    let late = earlier.submissions.iter().filter(|one| one.marking.late.is_some() || one.marking.was_late);
    let late: HashSet<&String> = late.map(|one| &one.contestant).collect();
    let uploads: HashMap<_, _> = earlier.contestants.iter().map(|one| (&one.name, &one.upload)).collect();
    let mut late_members = HashSet::new();
    for (index, Member { contestant, .. }) in membership.members.iter().enumerate() {
        let is_same = uploads.get(&contestant.name).is_some_and(|old| old.is_none() || **old == contestant.upload);
        if is_same && late.contains(&contestant.name) {
            late_members.insert(index);
        }
    }
    late_members
}

/// The run's findings, except those that only say that teammates handed in the same.
pub fn findings(results: &Record, membership: &Membership) -> Vec<Finding> {
    let uploaders = membership.members.iter().filter(|member| member.is_uploader());
    let teams: HashMap<_, _> = uploaders.map(|member| (&member.contestant.name, member.team.as_ref())).collect();
    results.findings.iter().filter(|finding| !is_about_one_team(finding, &teams)).cloned().collect()
}

/// Whether a finding names identical sources that are all from one team.
fn is_about_one_team(finding: &Finding, team_by_name: &HashMap<&String, Option<&String>>) -> bool {
    let Some(About::IdenticalSources(names)) = finding.about.as_deref() else { return false };
    let teams: HashSet<_> = names.iter().map(|name| team_by_name.get(name).copied().flatten()).collect();
    teams.len() == 1 && !teams.contains(&None)
}
