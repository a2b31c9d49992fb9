//! How `grade`, `report` and `merge` end: they save what there is, show it, and choose the exit code.

use super::{Exit, options::SheetOptions, output};
use crate::classroom::Classroom;
use crate::model::{Finding, Result, Severity, text};
use crate::record::{EarlierGrades, Grades, Record};
use crate::report::{self, class_hints, saved, terminal};
use std::path::Path;

const MOST_UNJUDGED: usize = 50;

/// Derives the grades from `results`, saves the reports and shows them.
pub fn class(
    results: &Record,
    earlier: &EarlierGrades,
    classroom: &Classroom,
    sheets: &SheetOptions,
    out: &Path,
) -> (Grades, Exit) {
    let graded = classroom.grade(results, earlier);
    // The marks come first: once the earlier results are replaced, nothing else tells which uploads they were for.
    let mut is_saved = is_written(graded.write_marks_sheet(out));
    is_saved &= is_written(report::write_grades(&graded.grades, out));
    is_saved &= is_written(graded.write_gradebook(out));

    let table = &graded.grades.table;
    let of_class = if table.is_rejudged() { None } else { Some(terminal::grades(table)) };
    let parts: Vec<String> = of_class.into_iter().chain(terminal::standings(&graded.grades)).collect();
    output::say(parts.join("\n\n"));
    output::warn_all(table.findings.iter().chain(&class_hints::findings(table)).chain(&first_unjudged(table)));
    output::warn_all(&report::similarity::notes(table));
    let pending = table.rows().iter().filter(|row| row.is_pending()).count();
    if pending > 0 {
        let (sheet, results) = (text::path(&classroom.marks_path(out)), text::path(&out.join("results.json")));
        let words = [vec![results, "--out".to_owned(), text::path(out)], sheets.as_arguments()].concat();
        let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        let note = Finding::note(format!("marks are pending for {}", text::count(pending, "contestant")));
        output::warn(&note.help(format!("fill in {sheet}, then run\n  juror report {words}")));
    }
    if is_saved {
        output::remark(format!("reports are in {}", text::path(out)));
    }
    let exit = exit_of(table, is_saved);
    (graded.grades, exit)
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
