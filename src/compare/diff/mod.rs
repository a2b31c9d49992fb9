//! Chooses the lines to show around a mismatch.

mod render;
mod window;

use std::io::{self, Read, Seek};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::bytes::tokens;
use crate::model::{Diff, DiffLine, Mismatch};
use window::{Excerpt, Line, Window};

const MOST_ROWS: usize = 10;
const CONTEXT_LINES: usize = 2;
const MOST_CHANGED_LINES: usize = 3;
/// A safety net only: an excerpt is too short to reach it, so the result does not depend on timing.
const DEADLINE: Duration = Duration::from_secs(1);

/// A line of the answer, a line of the output, or one of each that agree.
type Row<'a> = (Option<&'a Line<'a>>, Option<&'a Line<'a>>);

/// A short line diff around `mismatch`, for which only a window of each file is read.
pub fn diff(mismatch: &Mismatch, answer: impl Read + Seek, output: impl Read + Seek) -> io::Result<Diff> {
    let (answer, output) = (Window::read(answer, mismatch.answer)?, Window::read(output, mismatch.output)?);
    let (answer, output) = (answer.excerpt(&output), output.excerpt(&answer));
    let mut rows = context(&answer, &output);
    rows.extend(changes(&answer, &output, MOST_ROWS - rows.len()));
    Ok(Diff { lines: rows.into_iter().filter_map(diff_line).collect() })
}

/// What precedes the mismatch has been accepted, so it is common to both files as long as their lines break alike.
fn context<'a>(answer: &'a Excerpt, output: &'a Excerpt) -> Vec<Row<'a>> {
    if answer.token_number != output.token_number {
        return Vec::new();
    }
    let pairs = answer.before.iter().rev().zip(output.before.iter().rev());
    let alike = pairs.take_while(|(answer, output)| tokens(answer.bytes).count() == tokens(output.bytes).count());
    let mut rows: Vec<_> = alike.map(|(answer, output)| (Some(answer), Some(output))).collect();
    rows.reverse();
    rows
}

/// Sets the two mismatching lines against each other, unless a missing or extra line explains more.
fn changes<'a>(answer: &'a Excerpt, output: &'a Excerpt, room: usize) -> Vec<Row<'a>> {
    let (mut opposed, opposed_cost) = align(answer, output, 1);
    let (mut shifted, shifted_cost) = align(answer, output, 0);
    opposed.truncate(room);
    shifted.truncate(room);
    let marked = |rows: &[Row]| rows.iter().filter(|row| shown_line(**row).is_some_and(Line::is_mismatch)).count();
    if shifted_cost < opposed_cost && marked(&shifted) == marked(&opposed) { shifted } else { opposed }
}

/// The rows up to the first stretch too long to show, and the number of changed lines in the whole excerpts.
/// The first `opposed` lines of each file count as changed.
fn align<'a>(answer: &'a Excerpt, output: &'a Excerpt, opposed: usize) -> (Vec<Row<'a>>, usize) {
    let (old_head, old) = answer.onward.split_at(opposed.min(answer.onward.len()));
    let (new_head, new) = output.onward.split_at(opposed.min(output.onward.len()));
    // Later differences in spacing may well be allowed, and would bury the one that is not.
    let keys = |lines: &[Line<'a>]| -> Vec<Vec<_>> { lines.iter().map(|line| tokens(line.bytes).collect()).collect() };
    let steps = capture_diff_slices_deadline(Algorithm::Myers, &keys(old), &keys(new), Some(Instant::now() + DEADLINE));

    let mut rows: Vec<_> = changed_rows(old_head, new_head).collect();
    let mut cost = rows.len();
    let mut showing = true;
    for (tag, old_range, new_range) in steps.iter().map(|step| step.as_tag_tuple()) {
        // Past the end of an excerpt, lines would seem to be missing only because they were not read.
        showing &=
            (old_range.start < old.len() || answer.ends_file) && (new_range.start < new.len() || output.ends_file);
        let (old, new) = (&old[old_range], &new[new_range]);
        if tag == DiffTag::Equal {
            let common = old.iter().zip(new).map(|(old, new)| (Some(old), Some(new)));
            rows.extend(common.take(if showing { CONTEXT_LINES } else { 0 }));
            showing &= old.len() <= CONTEXT_LINES;
        } else {
            rows.extend(changed_rows(old, new).filter(|_| showing));
            showing &= old.len().max(new.len()) <= MOST_CHANGED_LINES;
            cost += old.len() + new.len();
        }
    }
    (rows, cost)
}

fn changed_rows<'a>(old: &'a [Line], new: &'a [Line]) -> impl Iterator<Item = Row<'a>> {
    let missing = old.iter().take(MOST_CHANGED_LINES).map(|line| (Some(line), None));
    missing.chain(new.iter().take(MOST_CHANGED_LINES).map(|line| (None, Some(line))))
}

/// Of two lines that agree, the output's is shown, unless the answer's holds the mismatch.
fn shown_line<'a>((answer, output): Row<'a>) -> Option<&'a Line<'a>> {
    answer.filter(|line| line.is_mismatch()).or(output).or(answer)
}

fn diff_line(row: Row) -> Option<DiffLine> {
    let (text, mark) = render::render(shown_line(row)?);
    let number = |line: &Line| line.number;
    Some(DiffLine { answer_line: row.0.map(number), output_line: row.1.map(number), text, mark })
}
