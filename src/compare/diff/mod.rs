//! Chooses the lines to show around a mismatch.

mod render;
mod window;

use std::io::{self, Read, Seek};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::bytes::tokens;
use crate::model::{Diff, DiffLine, Mismatch};
use window::{CONTEXT_LINES, Excerpt, Line, Window};

const MOST_ROWS: usize = 10;
const MOST_CHANGED_LINES: usize = 3;
/// A safety net only: an excerpt is too short to reach it, so the result does not depend on timing.
const DEADLINE: Duration = Duration::from_secs(1);

/// A line of the answer, a line of the output, or one of each that agree.
struct Row<'a> {
    answer: Option<&'a Line<'a>>,
    output: Option<&'a Line<'a>>,
}

/// A short line diff around `mismatch`, for which only a window of each file is read.
pub fn diff(mismatch: &Mismatch, answer: impl Read + Seek, output: impl Read + Seek) -> io::Result<Diff> {
    let (answer, output) = (Window::read(answer, mismatch.answer)?, Window::read(output, mismatch.output)?);
    let (answer, output) = (answer.excerpt(&output), output.excerpt(&answer));
    let mut rows = context(&answer, &output);
    rows.extend(changes(&answer, &output, MOST_ROWS - rows.len()));
    Ok(Diff { lines: rows.iter().filter_map(Row::rendered).collect() })
}

/// The lines of each file from `mismatch` on, for files that need not agree line by line.
pub fn opposed_lines(mismatch: &Mismatch, answer: impl Read + Seek, output: impl Read + Seek) -> io::Result<Diff> {
    let (answer, output) = (Window::read(answer, mismatch.answer)?, Window::read(output, mismatch.output)?);
    // Each is held against itself, since how the other one ends explains nothing here.
    let (answer, output) = (answer.excerpt(&answer), output.excerpt(&output));
    Ok(Diff { lines: changed_rows(&answer.onward, &output.onward).filter_map(|row| row.rendered()).collect() })
}

/// The rows before the mismatch. They were accepted, so they are common to both files as long as their lines break alike.
fn context<'a>(answer: &'a Excerpt, output: &'a Excerpt) -> Vec<Row<'a>> {
    if answer.token_number != output.token_number {
        return Vec::new();
    }
    let pairs = answer.before.iter().rev().zip(output.before.iter().rev());
    let alike = pairs.take_while(|(answer, output)| tokens(answer.bytes).count() == tokens(output.bytes).count());
    let mut rows: Vec<_> = alike.map(|(answer, output)| Row::common(answer, output)).collect();
    rows.reverse();
    rows
}

/// The rows from the mismatch on. The two mismatching lines stand against each other, unless a missing or extra line
/// explains more.
fn changes<'a>(answer: &'a Excerpt, output: &'a Excerpt, room: usize) -> Vec<Row<'a>> {
    let (mut opposed, opposed_cost) = align(answer, output, 1);
    let (mut shifted, shifted_cost) = align(answer, output, 0);
    opposed.truncate(room);
    shifted.truncate(room);
    if shifted_cost < opposed_cost && count_marked(&shifted) == count_marked(&opposed) { shifted } else { opposed }
}

fn count_marked(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row.shown_line().is_some_and(Line::is_mismatch)).count()
}

/// The rows up to the first stretch too long to show, and the number of changed lines in the whole excerpts.
/// The first `opposed` lines of each file count as changed.
fn align<'a>(answer: &'a Excerpt, output: &'a Excerpt, opposed: usize) -> (Vec<Row<'a>>, usize) {
    let (old_head, old) = answer.onward.split_at(opposed.min(answer.onward.len()));
    let (new_head, new) = output.onward.split_at(opposed.min(output.onward.len()));
    // Later differences in spacing may well be allowed, and would bury the one that is not.
    let (old_tokens, new_tokens) = (tokens_by_line(old), tokens_by_line(new));
    let steps =
        capture_diff_slices_deadline(Algorithm::Myers, &old_tokens, &new_tokens, Some(Instant::now() + DEADLINE));

    let mut rows: Vec<_> = changed_rows(old_head, new_head).collect();
    let mut cost = rows.len();
    let mut is_showing = true;
    for (tag, old_range, new_range) in steps.iter().map(|step| step.as_tag_tuple()) {
        // Past the end of an excerpt, lines would seem to be missing only because they were not read.
        let was_read =
            (old_range.start < old.len() || answer.ends_file) && (new_range.start < new.len() || output.ends_file);
        is_showing &= was_read;
        let (old, new) = (&old[old_range], &new[new_range]);
        if tag == DiffTag::Equal {
            if is_showing {
                rows.extend(old.iter().zip(new).take(CONTEXT_LINES).map(|(old, new)| Row::common(old, new)));
            }
            is_showing &= old.len() <= CONTEXT_LINES;
        } else {
            if is_showing {
                rows.extend(changed_rows(old, new));
            }
            is_showing &= old.len().max(new.len()) <= MOST_CHANGED_LINES;
            cost += old.len() + new.len();
        }
    }
    (rows, cost)
}

fn tokens_by_line<'a>(lines: &[Line<'a>]) -> Vec<Vec<&'a [u8]>> {
    lines.iter().map(|line| tokens(line.bytes).collect()).collect()
}

fn changed_rows<'a>(old: &'a [Line], new: &'a [Line]) -> impl Iterator<Item = Row<'a>> {
    let missing = old.iter().take(MOST_CHANGED_LINES).map(|line| Row { answer: Some(line), output: None });
    let extra = new.iter().take(MOST_CHANGED_LINES).map(|line| Row { answer: None, output: Some(line) });
    missing.chain(extra)
}

impl<'a> Row<'a> {
    fn common(answer: &'a Line<'a>, output: &'a Line<'a>) -> Self {
        Self { answer: Some(answer), output: Some(output) }
    }

    /// The line to show. Of two that agree it is the output's, unless the answer's holds the mismatch.
    fn shown_line(&self) -> Option<&'a Line<'a>> {
        if self.answer.is_some_and(Line::is_mismatch) { self.answer } else { self.output.or(self.answer) }
    }

    fn rendered(&self) -> Option<DiffLine> {
        let (text, mark) = render::render(self.shown_line()?);
        let answer_line = self.answer.map(|line| line.number);
        let output_line = self.output.map(|line| line.number);
        Some(DiffLine { answer_line, output_line, text, mark })
    }
}
