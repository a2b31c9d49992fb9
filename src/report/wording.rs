//! The phrases and pieces of text that several reports share.

use crate::model::units::{Size, Time};
use crate::model::{AttemptRule, Inspection, Points, Remark, Verdict, text};
use crate::record::{CaseRecord, Mark, ProblemRecord, SubmissionRecord};
use std::time::Duration;

/// Puts `prefix` before each line.
pub fn indented(text: &str, prefix: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}")).collect::<Vec<_>>().join("\n")
}

pub const NOT_JUDGED: &str = "Your work could not be judged automatically. This is not a zero.";

pub fn time(microseconds: u64) -> Time {
    Time(Duration::from_micros(microseconds))
}

/// The CPU time and the memory of a case, if it was measured.
pub fn usage(case: &CaseRecord) -> Option<String> {
    Some(format!("{}, {}", time(case.cpu_us?), memory_and_start(case)?))
}

/// As [`usage`], with the wall time too.
pub fn full_usage(case: &CaseRecord) -> Option<String> {
    Some(format!("CPU {}, wall {}, {}", time(case.cpu_us?), time(case.wall_us?), memory_and_start(case)?))
}

fn memory_and_start(case: &CaseRecord) -> Option<String> {
    let start = if case.warm { ", warm" } else { "" };
    Some(format!("{}{start}", Size(case.memory_bytes?)))
}

/// The CPU time of the slowest case. It is empty if none was measured.
pub fn slowest_time(submission: &SubmissionRecord) -> String {
    match submission.slowest().and_then(|case| case.cpu_us) {
        Some(microseconds) => time(microseconds).to_string(),
        None => String::new(),
    }
}

/// What a jury solution may get, as in `WA/TLE` or `TLE, score 30`.
pub fn expected(solution: &SubmissionRecord) -> String {
    let verdicts = alternatives(&solution.expected);
    match solution.expected_score {
        Some(score) if verdicts.is_empty() => score.to_string(),
        Some(score) => format!("{verdicts}, {score}"),
        None if verdicts.is_empty() && solution.subtasks.iter().any(|subtask| !subtask.expected.is_empty()) => {
            "by subtask".to_owned()
        }
        None => verdicts,
    }
}

/// What a jury solution got, in the terms of [`expected`].
pub fn got(solution: &SubmissionRecord) -> String {
    let verdict = solution.overall_verdict();
    match (solution.expected_score, solution.test_score) {
        (Some(_), Some(score)) => format!("{verdict}, score {score}"),
        _ => verdict.to_string(),
    }
}

/// As in `WA/TLE`.
pub fn alternatives(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join("/")
}

/// The verdict in words. It names both where a package's own rules overrule the first failing case.
pub fn verdict(submission: &SubmissionRecord) -> String {
    let by_cases = submission.verdict.in_words();
    match submission.group_verdict {
        Some(overall) => format!("{} by the problem's rules, {by_cases} by its cases", overall.in_words()),
        None => by_cases.to_owned(),
    }
}

/// How the score comes about, a line for each part.
pub fn score_breakdown(problem: &ProblemRecord, submission: &SubmissionRecord) -> Vec<String> {
    let marking = &submission.marking;
    let mut lines = attempt_lines(submission);
    for group in &submission.groups {
        let cause = group.lost_on.as_ref().map(|case| format!(", lost on {}", text::visible(case))).unwrap_or_default();
        lines.push(format!("{}: {} of {}{cause}", group.name, group.score, group.max_score));
    }
    if let Some(score) = submission.test_score
        && !marking.is_empty()
    {
        lines.push(format!("tests: {score} of {}", problem.test_points));
    }
    if passes_earned_nothing(problem, submission) {
        lines.push("the tests give points only if every case passes".to_owned());
    }
    if !marking.overridden {
        lines.extend(marking.marks.iter().map(mark_line));
    }
    if let Some(points) = marking.from_other_attempts {
        lines.push(format!("better subtasks in other attempts: {points}"));
    }
    if let Some(team) = &marking.team {
        lines.push(format!("team: {}", text::name(team)));
    }
    if let Some(late) = &marking.late {
        lines.push(format!("handed in {late}"));
    }
    if let Some(penalty) = marking.penalty {
        lines.push(format!("late penalty: {penalty}"));
    }
    if marking.overridden {
        lines.push("the score was set by the teacher".to_owned());
    }
    lines
}

/// The line of the [`score_breakdown`] for one item of the rubric.
pub fn mark_line(Mark { name, points, max_points, deducted }: &Mark) -> String {
    match (points, deducted) {
        (Some(points), Some(deducted)) => format!("{name}: {points} of {max_points}, after {deducted} off in comments"),
        (Some(points), None) => format!("{name}: {points} of {max_points}"),
        (None, _) => format!("{name}: pending, up to {max_points}"),
    }
}

/// What a person and the tools said about the work, each list after its caption.
pub fn remarks(submission: &SubmissionRecord) -> Vec<(String, Vec<Remark>)> {
    let mut lists = remarks_of_tools(submission);
    if !submission.marking.line_comments.is_empty() {
        lists.insert(0, ("The teacher's comments".to_owned(), line_comments(submission)));
    }
    lists
}

/// Each with its cost, unless an override has replaced the marks.
pub fn line_comments(submission: &SubmissionRecord) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for comment in &submission.marking.line_comments {
        let mut text = comment.wording.text.clone();
        if let Some(deduction) = &comment.wording.deduction
            && !submission.marking.overridden
        {
            text += &format!(" ({deduction})");
        }
        remarks.push(Remark { place: comment.place.clone(), text });
    }
    remarks
}

/// What cost points of the rubric, and what the compiler warned of, each list after its caption.
pub fn remarks_of_tools(submission: &SubmissionRecord) -> Vec<(String, Vec<Remark>)> {
    let mut lists = Vec::new();
    let mut warnings = submission.warnings.clone();
    for (item, inspection) in &submission.inspections {
        let mut marks = submission.marking.marks.iter();
        let is_overruled = marks.any(|mark| {
            let given = mark.points.map(|points| points + mark.deducted.unwrap_or(Points::ZERO));
            mark.name == *item && given == Some(mark.max_points)
        });
        if let (Inspection::Failed(remarks), false) = (inspection, is_overruled) {
            warnings.retain(|warning| !remarks.contains(warning));
            lists.push((format!("What costs the points for {}", text::name(item)), remarks.clone()));
        }
    }
    if !warnings.is_empty() {
        lists.push(("The compiler warned".to_owned(), warnings));
    }
    lists
}

/// The [`remarks`] as plain text, a paragraph for each list.
pub fn remarks_as_text(lists: &[(String, Vec<Remark>)]) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for (caption, remarks) in lists {
        paragraphs
            .push(format!("{caption}:{}", remarks.iter().map(|remark| format!("\n  {remark}")).collect::<String>()));
    }
    paragraphs
}

/// A line for each attempt, where there are several.
fn attempt_lines(counted: &SubmissionRecord) -> Vec<String> {
    let Some(rule) = counted.marking.attempt_rule else { return Vec::new() };
    let mut lines = Vec::new();
    for one in counted.all_attempts() {
        let Some(attempt) = &one.attempt else { continue };
        let mut line = format!("{}: {}", attempt.in_words(), one.overall_verdict().in_words());
        if let Some(score) = one.score
            && !one.marking.overridden
        {
            let own = score - one.marking.from_other_attempts.unwrap_or(Points::ZERO);
            line += &format!(", {own} of {}", one.max_score);
        }
        if let Some(late) = &one.marking.late {
            line += &format!(", {late}");
        }
        if one.attempt == counted.attempt {
            line += match (rule, one.score) {
                (AttemptRule::Best, None) => "; it may be the best, so the score is open",
                (AttemptRule::Best, Some(_)) => "; it counts, as the best",
                (AttemptRule::Last, _) => "; it counts, as the last that is taken",
            };
        }
        lines.push(line);
    }
    lines
}

/// Whether a secret case passed and the tests still gave no points, with no groups to explain it.
fn passes_earned_nothing(problem: &ProblemRecord, submission: &SubmissionRecord) -> bool {
    let earned_nothing = submission.test_score == Some(Points::ZERO) && problem.test_points > Points::ZERO;
    let mut cases = problem.cases.iter().zip(&submission.cases);
    earned_nothing
        && submission.groups.is_empty()
        && cases.any(|(test, case)| !test.public && case.verdict == Verdict::Accepted && case.score.is_none())
}
