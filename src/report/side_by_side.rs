//! A diff as rows of two sides.

use crate::model::{Diff, DiffLine};
use serde::Serialize;

/// One row of a diff that is shown side by side.
#[derive(Serialize)]
pub struct Pair<'a> {
    pub changed: bool,
    /// The line of the answer and the line of the output.
    pub sides: [Option<Side<'a>>; 2],
}

/// One line, split around the part that differs.
#[derive(Serialize)]
pub struct Side<'a> {
    pub line: u64,
    pub before: &'a str,
    pub marked: &'a str,
    pub after: &'a str,
}

/// The rows of a diff. Removed and added lines that follow each other stand next to each other.
pub fn pairs(diff: &Diff) -> Vec<Pair<'_>> {
    let mut pairs = Vec::new();
    for block in diff.lines.chunk_by(|a, b| is_changed(a) == is_changed(b)) {
        let mut answer = block.iter().filter_map(|line| Some(side(line.answer_line?, line)));
        let mut output = block.iter().filter_map(|line| Some(side(line.output_line?, line)));
        loop {
            let sides = [answer.next(), output.next()];
            if sides.iter().all(Option::is_none) {
                break;
            }
            pairs.push(Pair { changed: is_changed(&block[0]), sides });
        }
    }
    pairs
}

fn is_changed(line: &DiffLine) -> bool {
    line.answer_line.is_none() || line.output_line.is_none()
}

fn side(number: u64, line: &DiffLine) -> Side<'_> {
    let [before, marked, after] = split_at_mark(line);
    Side { line: number, before, marked, after }
}

/// The text before, in and after the part of a line that differs.
pub fn split_at_mark(line: &DiffLine) -> [&str; 3] {
    if let Some((start, end)) = line.mark
        && let Some(marked) = line.text.get(start..end)
    {
        return [&line.text[..start], marked, &line.text[end..]];
    }
    ["", "", &line.text]
}
