//! Derives the table of grades from a run's results, which it leaves as they are.

use super::deadline::Timeliness;
use super::marks::{Assigned, Assignments, Markable};
use super::membership::{Member, Membership};
use super::score::{self, GradeInputs};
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
    membership: &Membership,
    marks: &Assignments,
    timeliness: &[Timeliness],
    earlier: &EarlierGrades,
) -> Record {
    let mut problems = results.problems.clone();
    for problem in &mut problems {
        problem.max_score = Markable::from(&*problem).full_score();
    }
    let rows: HashMap<&str, _> = results.rows().into_iter().map(|row| (row.contestant, row.cells)).collect();
    let late_before = late_before(earlier, membership);
    let no_marks = Assigned::default();
    let mut submissions = Vec::new();
    for (index, member) in membership.members.iter().enumerate() {
        let cells = member.upload.as_deref().and_then(|upload| rows.get(upload));
        for (column, problem) in problems.iter().enumerate() {
            let inputs = GradeInputs {
                member,
                marks: marks.get(&(index, problem.name.clone())).unwrap_or(&no_marks),
                timeliness: timeliness.get(index).unwrap_or(&Timeliness::InTime),
                was_late: late_before.contains(&index),
            };
            submissions.push(match cells.and_then(|cells| cells[column]) {
                Some(result) => score::grade(result, problem, &inputs),
                None => score::grade(&without_result(member, problem), problem, &inputs),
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
        contestants: membership.members.iter().map(|member| member.contestant.clone()).collect(),
        submissions,
        findings: Vec::new(),
    }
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
