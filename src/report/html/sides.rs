//! A diff as rows of two sides.

use crate::model::{Diff, DiffLine};
use serde::Serialize;

#[derive(Serialize)]
pub struct Pair<'a> {
    pub changed: bool,
    /// The answer's and the output's.
    pub sides: [Option<Side<'a>>; 2],
}

#[derive(Serialize)]
pub struct Side<'a> {
    pub line: u64,
    pub before: &'a str,
    pub marked: &'a str,
    pub after: &'a str,
}

pub fn pairs(diff: &Diff) -> Vec<Pair<'_>> {
    let is_changed = |line: &DiffLine| line.answer_line.is_none() || line.output_line.is_none();
    let mut pairs = Vec::new();
    for run in diff.lines.chunk_by(|a, b| is_changed(a) == is_changed(b)) {
        let mut answer = run.iter().filter_map(|line| Some(side(line.answer_line?, line)));
        let mut output = run.iter().filter_map(|line| Some(side(line.output_line?, line)));
        let rows = std::iter::repeat_with(|| [answer.next(), output.next()]);
        let rows = rows.take_while(|sides| sides.iter().any(Option::is_some));
        pairs.extend(rows.map(|sides| Pair { changed: is_changed(&run[0]), sides }));
    }
    pairs
}

fn side(number: u64, line: &DiffLine) -> Side<'_> {
    let text = &line.text;
    let (start, end) = line.mark.filter(|&(start, end)| text.get(start..end).is_some()).unwrap_or_default();
    Side { line: number, before: &text[..start], marked: &text[start..end], after: &text[end..] }
}
