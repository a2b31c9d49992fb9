//! How `grade`, `report`, `mark` and `merge` end: they save what there is, show it, and choose the exit code.

use super::{Exit, output};
use crate::classroom::Classroom;
use crate::files;
use crate::model::{Fault, Finding, Result, Severity, text};
use crate::record::{EarlierGrades, GradeOptions, Grades, Record};
use crate::report::{self, MarkingSteps, class_hints, saved, terminal};
use std::path::Path;

const MOST_UNJUDGED: usize = 50;

/// Derives the grades from `results`, saves the reports and shows them.
pub fn class(
    results: &Record,
    earlier: &EarlierGrades,
    classroom: &Classroom,
    options: &GradeOptions,
    out: &Path,
) -> (Grades, Exit) {
    let (grades, faults) = save(results, earlier, classroom, options, out);
    let is_saved = faults.is_empty();
    for fault in faults {
        output::warn(&fault.into());
    }

    let table = &grades.table;
    let of_class = if table.is_rejudged() { None } else { Some(terminal::grades(table)) };
    let parts: Vec<String> = of_class.into_iter().chain(terminal::standings(&grades)).collect();
    output::print(parts.join("\n\n"));
    output::warn_all(table.findings.iter().chain(&class_hints::findings(table)).chain(&first_unjudged(table)));
    output::warn_all(&report::similarity::notes(table));
    let pending = table.rows().iter().filter(|row| row.is_pending()).count();
    if pending > 0 {
        let MarkingSteps { mark_command, sheet, report_command } = marking_steps(classroom, options, out);
        let note = Finding::note(format!("marks are pending for {}", text::count(pending, "contestant")));
        output::warn(&note.help(format!("run\n  {mark_command}\nor fill in {sheet}, then run\n  {report_command}")));
    }
    if is_saved {
        output::remark(format!("reports are in {}", text::path(out)));
    }
    let exit = exit_of(table, is_saved);
    (grades, exit)
}

/// Derives the grades and saves the reports. What could not be written does not hold up the rest.
pub fn save(
    results: &Record,
    earlier: &EarlierGrades,
    classroom: &Classroom,
    options: &GradeOptions,
    out: &Path,
) -> (Grades, Vec<Fault>) {
    let mut graded = classroom.grade(results, earlier);
    graded.grades.derivation.options = options.with_paths(|path| files::seen_from(out, path));
    // The marks come first: once the earlier results are replaced, nothing else tells which uploads they were for.
    let outcomes = [
        graded.write_marks_sheet(out),
        report::write_grades(&graded.grades, &marking_steps(classroom, options, out), out),
        graded.write_gradebook(out),
    ];
    (graded.grades, outcomes.into_iter().filter_map(Result::err).collect())
}

fn marking_steps(classroom: &Classroom, options: &GradeOptions, out: &Path) -> MarkingSteps {
    MarkingSteps {
        mark_command: options.mark_command(out),
        sheet: text::path(&classroom.marks_path(out)),
        report_command: options.report_command(&out.join(saved::FILE_NAME), out),
    }
}

/// The options that were saved in `out`, as they would be given here.
pub fn options_in(out: &Path, earlier: &EarlierGrades) -> GradeOptions {
    earlier.derivation.options.with_paths(|path| files::seen_from(Path::new("."), &out.join(path)))
}

/// The errors about JEs. An export that lacks sources has one for each attempt, which would push out all else.
fn first_unjudged(table: &Record) -> Vec<Finding> {
    let mut errors = terminal::unjudged(table);
    if table.is_rejudged() && errors.len() > MOST_UNJUDGED {
        let rest = errors.drain(MOST_UNJUDGED..).count();
        errors.push(Finding::error(format!("index.html has {rest} more such errors")));
    }
    errors
}

/// Saves a shard's results. It shows no table, since its totals would lack what other shards hold.
pub fn shard(record: &Record, out: &Path) -> Result<Exit> {
    output::warn_all(&saved::keep_grades(out, "each shard")?);
    let is_saved = is_written(saved::write(record, out));
    output::warn_all(record.findings.iter().chain(&terminal::unjudged(record)));
    if is_saved && let Some(shard) = record.shard {
        let (held, path) = (text::count(record.submissions.len(), "submission"), text::path(&out.join("results.json")));
        output::say(format!("shard {shard}: {held} in {path}; sandbox: {}", record.sandbox));
    }
    Ok(exit_of(record, is_saved))
}

pub fn exit_of(record: &Record, is_saved: bool) -> Exit {
    let tests_are_sound = record.findings.iter().all(|finding| finding.severity < Severity::Error);
    if is_saved && record.is_complete() && tests_are_sound { Exit::Done } else { Exit::Incomplete }
}

/// Whether writing worked. A failure is only printed, since the results can still be shown.
pub fn is_written(outcome: Result<()>) -> bool {
    let Err(fault) = outcome else { return true };
    output::warn(&fault.into());
    false
}
