//! What the teacher has to know about the term's sheet, and how to settle it. An error means that it is incomplete.

use super::doubts::{Doubts, any_of};
use super::entries::Assignment;
use super::join::Student;
use super::term_roster;
use crate::config;
use crate::files::folder_of;
use crate::model::{Finding, TermCell, TermRow, text};
use crate::record::GradeOptions;
use std::collections::BTreeSet;
use std::path::Path;

const MOST_NAMES: usize = 10;

/// `rows` has a row for each of `students`.
pub fn findings(
    rows: &[TermRow],
    students: &[Student],
    doubts: &Doubts,
    assignments: &[Assignment],
    roster: Option<&Path>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    findings.extend(roster.and_then(|path| unlisted(rows, students, path)));
    findings.extend(taken_as_two(rows, doubts));
    for (index, assignment) in assignments.iter().enumerate() {
        findings.extend(unmatched(rows, doubts, index, &assignment.source.name, roster.is_some()));
        findings.extend(open_grades(rows, students, index, assignment));
        findings.extend(doubtful_results(assignment));
    }
    findings
}

fn unlisted(rows: &[TermRow], students: &[Student], roster: &Path) -> Option<Finding> {
    let unlisted = rows.iter().zip(students).filter(|(_, student)| student.roster_row.is_none());
    let names = text::names(unlisted.map(|(row, _)| &row.name), MOST_NAMES);
    let warning = Finding::warning(format!("no single row matches {names}")).file(roster);
    (!names.is_empty()).then(|| warning.help("add a row for each, or put their name in their own row's `id` column"))
}

fn taken_as_two(rows: &[TermRow], doubts: &Doubts) -> Option<Finding> {
    let names = text::names(doubts.taken_as_two.iter().map(|&index| &rows[index].name), MOST_NAMES);
    let message = format!("{names} each miss assignments that another of them is in, and count as different people");
    (!names.is_empty())
        .then(|| Finding::warning(message).help("if two are one person, say so in a --roster for the term"))
}

fn unmatched(rows: &[TermRow], doubts: &Doubts, index: usize, assignment: &str, has_roster: bool) -> Option<Finding> {
    let (mut people, mut uploads) = (Vec::new(), BTreeSet::new());
    for (&(student, _), candidates) in doubts.candidates.iter().filter(|((_, position), _)| *position == index) {
        people.push(&rows[student].name);
        uploads.extend(candidates.iter().cloned());
    }
    if people.is_empty() {
        return None;
    }
    let (people, uploads) = (text::names(people, MOST_NAMES), any_of(&uploads));
    let message = format!("{assignment}: there is no total for {people}, whose work may be that of {uploads}");
    let sheet = if has_roster {
        "in the roster"
    } else {
        "list the class in a --roster for the term; where that is not enough"
    };
    let heading = term_roster::heading(assignment);
    Some(
        Finding::warning(message)
            .help(format!("{sheet}, enter each one's name there, or `missing`, in a column `{heading}`")),
    )
}

fn open_grades(rows: &[TermRow], students: &[Student], index: usize, assignment: &Assignment) -> Vec<Finding> {
    let (mut pending, mut absent, mut unjudged) = (Vec::new(), Vec::new(), Vec::new());
    for (row, student) in rows.iter().zip(students) {
        let has_no_work = student.entries[index].is_none_or(|entry| entry.cell == TermCell::Missing);
        match row.cells[index] {
            TermCell::Pending { .. } if has_no_work => absent.push(&row.name),
            TermCell::Pending { .. } => pending.push(&row.name),
            TermCell::Unjudged(_) => unjudged.push(&row.name),
            _ => {}
        }
    }
    let [pending, absent, unjudged] = [pending, absent, unjudged].map(|names| text::names(names, MOST_NAMES));
    let (name, report) = (&assignment.source.name, report_again(assignment));
    let mut findings = Vec::new();
    if !absent.is_empty() {
        let warning =
            Finding::warning(format!("{name}: there is no work of {absent}, but its sheets speak against a 0"));
        findings.push(warning.help(format!(
            "grade it with their upload, or with a --roster and an override; \
             for a 0, enter `missing` in a column `{}` of the term's roster",
            term_roster::heading(name)
        )));
    }
    if !pending.is_empty() {
        let note = Finding::note(format!("{name}: marks are pending for {pending}"));
        findings.push(note.help(format!("fill in its marks sheet, then {report}")));
    }
    if !unjudged.is_empty() {
        let error = Finding::error(format!("{name}: the work of {unjudged} is not judged"));
        findings
            .push(error.help("mend the cause that its index.html names and grade again, or enter an override there"));
    }
    findings
}

fn doubtful_results(assignment: &Assignment) -> Vec<Finding> {
    let name = &assignment.source.name;
    let mut findings = Vec::new();
    if assignment.has_errors {
        let error = Finding::error(format!("{name}: its grading ended with errors, so its grades may be wrong"));
        findings.push(error.help("mend those that its index.html lists, and grade again"));
    }
    if !assignment.changed_inputs.is_empty() {
        let files = text::names(assignment.changed_inputs.iter().map(|path| text::path(path)), MOST_NAMES);
        let message = format!("{name}: its grades may be out of date, as {files} changed after they were written");
        findings.push(Finding::error(message).help(report_again(assignment)));
    }
    findings
}

/// Without its settings, `report` would lift the assignment's late penalties. Older results do not name theirs.
fn report_again(Assignment { source, options, .. }: &Assignment) -> String {
    let settings = source.home.as_ref().map(|home| home.join(config::FILE_NAME)).filter(|path| path.is_file());
    let options = options.or(GradeOptions { config: settings.as_deref().map(text::path), ..GradeOptions::default() });
    let command = options.report_command(&source.results, folder_of(&source.results));
    format!("run this, with the settings and sheets that it was graded with\n  {command}")
}
