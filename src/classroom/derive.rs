//! Derives the table of grades from a run's results, which it leaves as they are.

use super::deadline::Timeliness;
use super::marks::{Assigned, Assignments, Markable};
use super::roll::{Member, Roll};
use super::score::{self, Circumstances};
use crate::model::{About, Contestant, Finding, Points, Verdict};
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

/// A row for each member of the class. The findings are left to the caller.
pub fn table(
    results: &Record,
    roll: &Roll,
    marks: &Assignments,
    timeliness: &[Timeliness],
    earlier: &EarlierGrades,
) -> Record {
    let mut problems = results.problems.clone();
    for problem in &mut problems {
        problem.max_score = Markable::from(&*problem).full_score();
    }
    let rows: HashMap<&str, _> = results.rows().into_iter().map(|row| (row.contestant, row.cells)).collect();
    let late_before = late_before(earlier, roll);
    let (no_marks, mut submissions) = (Assigned::default(), Vec::new());
    for (at, member) in roll.members.iter().enumerate() {
        let cells = member.upload.as_deref().and_then(|upload| rows.get(upload));
        for (column, problem) in problems.iter().enumerate() {
            let circumstances = Circumstances {
                member,
                marks: marks.get(&(at, problem.name.clone())).unwrap_or(&no_marks),
                timeliness: timeliness.get(at).unwrap_or(&Timeliness::InTime),
                was_late: late_before.contains(&at),
            };
            submissions.push(match cells.and_then(|cells| cells[column]) {
                Some(result) => score::grade(result, problem, &circumstances),
                None => score::grade(&without_result(member, problem), problem, &circumstances),
            });
        }
    }
    Record {
        schema: results.schema,
        command: results.command,
        sandbox: results.sandbox,
        batch: results.batch.clone(),
        shard: results.shard,
        ungraded: results.ungraded.clone(),
        problems,
        contestants: roll.members.iter().map(|member| member.contestant.clone()).collect(),
        submissions,
        findings: Vec::new(),
    }
}

fn without_result(member: &Member, problem: &ProblemRecord) -> SubmissionRecord {
    let name = &member.contestant.name;
    match member.upload {
        Some(_) => SubmissionRecord::ungraded(name, problem),
        None => SubmissionRecord::new(name, &problem.name, Verdict::Missing, Some(Points::ZERO), problem.max_score),
    }
}

/// The places of those whom the earlier grades call late, unless the upload is known to be another.
fn late_before(earlier: &EarlierGrades, roll: &Roll) -> HashSet<usize> {
    let late = earlier.submissions.iter().filter(|one| one.marking.late.is_some() || one.marking.was_late);
    let late: HashSet<&String> = late.map(|one| &one.contestant).collect();
    let uploads: HashMap<_, _> = earlier.contestants.iter().map(|one| (&one.name, &one.upload)).collect();
    let mut places = HashSet::new();
    for (at, Member { contestant, .. }) in roll.members.iter().enumerate() {
        let is_same = uploads.get(&contestant.name).is_some_and(|old| old.is_none() || **old == contestant.upload);
        if is_same && late.contains(&contestant.name) {
            places.insert(at);
        }
    }
    places
}

/// The run's findings, but for those that only say that teammates handed in the same.
pub fn findings(results: &Record, roll: &Roll) -> Vec<Finding> {
    let uploaders = roll.members.iter().filter(|member| member.is_uploader());
    let teams: HashMap<_, _> = uploaders.map(|member| (&member.contestant.name, member.team.as_ref())).collect();
    let mut findings = Vec::new();
    for finding in &results.findings {
        if let Some(About::IdenticalSources(names)) = finding.about.as_deref() {
            let involved: HashSet<_> = names.iter().map(|name| teams.get(name).copied().flatten()).collect();
            if involved.len() == 1 && !involved.contains(&None) {
                continue;
            }
        }
        findings.push(finding.clone());
    }
    findings
}
