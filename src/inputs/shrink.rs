//! Smaller versions of an input whose format is unknown. Most are illegal; the validator sorts them out.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// Numbers this far into an input, or into the lines before, may be counts of what follows.
const COUNTS_TRIED: usize = 3;

type Lines<'a> = Vec<Vec<&'a str>>;

/// A strict order, so that shrinking ends.
pub fn is_smaller(a: &[u8], b: &[u8]) -> bool {
    (a.len(), a) < (b.len(), b)
}

/// Smaller inputs, the boldest cuts first: runs of lines, of tokens and of characters, and then smaller numbers.
pub fn candidates(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let lines: Lines =
        str::from_utf8(input).unwrap_or_default().lines().map(|line| line.split(' ').collect()).collect();
    let mut tokens = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        tokens.extend(line.iter().enumerate().map(|(column, token)| (Place { row, column }, token.len())));
    }
    let widths: Vec<usize> = lines.iter().map(Vec::len).collect();

    let of_lines = runs(lines.len()).chain(blocks(lines.len())).map(Edit::Lines);
    let of_tokens =
        widths.into_iter().enumerate().flat_map(|(row, width)| runs(width).map(move |run| Edit::Tokens(row, run)));
    let of_characters = tokens
        .clone()
        .into_iter()
        .flat_map(|(place, length)| runs(length).map(move |run| Edit::Characters(place, run)));
    let of_numbers = tokens.into_iter().map(|(place, _)| Edit::Number(place));
    let edits = of_lines.chain([Edit::Ranks]).chain(of_tokens).chain(of_characters).chain(of_numbers);
    edits.flat_map(move |edit| edit.apply(&lines))
}

/// Every run of two to four lines in a short input, since an item of a list may take several and begin anywhere.
fn blocks(count: usize) -> Vec<Range<usize>> {
    if count > 60 {
        return Vec::new();
    }
    (2..=4).flat_map(|size| (size..=count).map(move |end| end - size..end)).collect()
}

/// Halves, then quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length / 2), |size| Some(size / 2)).take_while(|&size| size > 0);
    sizes.flat_map(move |size| (0..length.div_ceil(size)).rev().map(move |at| at * size..((at + 1) * size).min(length)))
}

/// Where a token is.
#[derive(Clone, Copy)]
struct Place {
    row: usize,
    column: usize,
}

enum Edit {
    /// Removes these lines.
    Lines(Range<usize>),
    /// Removes these tokens of a line.
    Tokens(usize, Range<usize>),
    /// Removes these characters of a token.
    Characters(Place, Range<usize>),
    /// Makes a number smaller.
    Number(Place),
    /// Numbers that only name things, such as vertices, become 1, 2, 3 and so on.
    Ranks,
}

impl Edit {
    fn apply(self, lines: &Lines) -> Vec<Vec<u8>> {
        match self {
            Self::Lines(run) => {
                let mut edited = lines.clone();
                edited.drain(run.clone());
                with_counts_lowered(&edited, run.start.saturating_sub(1), run.len())
            }
            Self::Tokens(row, run) => without_tokens(lines, row, run),
            Self::Characters(place, run) => without_characters(lines, place, run),
            Self::Number(place) => with_smaller_number(lines, place),
            Self::Ranks => ranked(lines),
        }
    }
}

fn without_tokens(lines: &Lines, row: usize, run: Range<usize>) -> Vec<Vec<u8>> {
    let mut edited = lines.clone();
    edited[row].drain(run.clone());
    let mut inputs = with_counts_lowered(&edited, row, run.len());
    // Rows of a table, or lists of one length, have to lose the same places.
    let width = lines[row].len();
    if lines.iter().position(|line| line.len() == width) == Some(row) {
        let mut table = lines.clone();
        for line in table.iter_mut().filter(|line| line.len() == width) {
            line.drain(run.clone());
        }
        if table != edited {
            inputs.extend(with_counts_lowered(&table, row, run.len()));
        }
    }
    inputs
}

fn without_characters(lines: &Lines, place: Place, run: Range<usize>) -> Vec<Vec<u8>> {
    let token = lines[place.row][place.column];
    let Some(shorter) = cut(token, &run) else { return Vec::new() };
    let edited = with_token(lines, place, &shorter);
    // The rows of a grid have to lose the same columns.
    let grid_rows: Vec<usize> = (0..lines.len())
        .filter(|&row| matches!(lines[row][..], [only] if only.len() == token.len() && only.is_ascii()))
        .collect();
    if grid_rows.len() < 2 || grid_rows[0] != place.row {
        let removed = if token.parse::<i64>().is_ok() { 0 } else { run.len() };
        return with_counts_lowered(&edited, place.row, removed);
    }
    let shorter_rows: Vec<String> = grid_rows.iter().filter_map(|&row| cut(lines[row][0], &run)).collect();
    let mut grid = lines.clone();
    for (&row, shorter) in grid_rows.iter().zip(&shorter_rows) {
        grid[row] = vec![shorter];
    }
    let mut inputs = with_counts_lowered(&grid, place.row, run.len());
    inputs.push(joined(&edited));
    inputs
}

/// `None` if that would split a character.
fn cut(token: &str, run: &Range<usize>) -> Option<String> {
    Some([token.get(..run.start)?, token.get(run.end..)?].concat())
}

fn with_smaller_number(lines: &Lines, place: Place) -> Vec<Vec<u8>> {
    let Ok(number) = lines[place.row][place.column].parse::<i128>() else { return Vec::new() };
    let Some(magnitude) = number.checked_abs() else { return Vec::new() };
    let smaller = [0, 1, magnitude, number / 2, number - number / 8, number - number.signum()];
    smaller.iter().map(|number| joined(&with_token(lines, place, &number.to_string()))).collect()
}

fn with_token<'a>(lines: &Lines<'a>, place: Place, token: &'a str) -> Lines<'a> {
    let mut edited = lines.clone();
    edited[place.row][place.column] = token;
    edited
}

/// `lines` with each likely count lowered by `removed` in turn, and then as they are.
fn with_counts_lowered(lines: &Lines, row: usize, removed: usize) -> Vec<Vec<u8>> {
    if removed == 0 {
        return vec![joined(lines)];
    }
    let mut rows = vec![0, row.saturating_sub(1), row];
    rows.dedup();
    // What was removed may be that many items, half as many, or one.
    let mut amounts = vec![removed, removed.div_ceil(2), 1];
    amounts.dedup();
    let mut inputs = Vec::new();
    for amount in amounts {
        for &row in &rows {
            inputs.extend(
                (0..COUNTS_TRIED).filter_map(|column| with_count_lowered(lines, Place { row, column }, amount)),
            );
        }
    }
    inputs.push(joined(lines));
    inputs
}

fn with_count_lowered(lines: &Lines, place: Place, amount: usize) -> Option<Vec<u8>> {
    let count: usize = lines.get(place.row)?.get(place.column)?.parse().ok()?;
    Some(joined(&with_token(lines, place, &count.checked_sub(amount)?.to_string())))
}

/// The numbers below the first line replaced by their ranks, with each number of that line set to their count in turn.
fn ranked(lines: &Lines) -> Vec<Vec<u8>> {
    let values: BTreeSet<u64> = lines.iter().skip(1).flatten().filter_map(|token| token.parse().ok()).collect();
    let ranks: HashMap<u64, String> =
        values.iter().enumerate().map(|(at, &value)| (value, (at + 1).to_string())).collect();
    let mut edited = lines.clone();
    for token in edited.iter_mut().skip(1).flatten() {
        if let Ok(value) = token.parse() {
            *token = &ranks[&value];
        }
    }
    let count = values.len().to_string();
    let mut inputs = Vec::new();
    for column in 0..COUNTS_TRIED.min(lines.first().map_or(0, Vec::len)) {
        inputs.push(joined(&with_token(&edited, Place { row: 0, column }, &count)));
    }
    inputs.push(joined(&edited));
    inputs
}

fn joined(lines: &Lines) -> Vec<u8> {
    lines.iter().map(|line| line.join(" ") + "\n").collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimum(mut input: Vec<u8>, fails: impl Fn(&[Vec<i64>]) -> bool) -> String {
        let parse = |bytes: &[u8]| -> Option<Vec<Vec<i64>>> {
            str::from_utf8(bytes)
                .ok()?
                .lines()
                .map(|line| line.split(' ').map(|token| token.parse().ok()).collect())
                .collect()
        };
        loop {
            let next = candidates(&input)
                .find(|next| is_smaller(next, &input) && parse(next).is_some_and(|rows| fails(&rows)));
            match next {
                Some(next) => input = next,
                None => return String::from_utf8(input).unwrap(),
            }
        }
    }

    #[test]
    fn counts_follow_the_items_that_are_cut() {
        let mut random = fastrand::Rng::with_seed(9);
        for _ in 0..20 {
            let numbers: Vec<String> =
                (0..30).map(|_| random.i64(-50..1000).to_string()).chain(["777".to_owned()]).collect();
            let in_a_line = |rows: &[Vec<i64>]| matches!(rows, [n, all] if *n == [all.len() as i64] && all.iter().any(|&x| x >= 700));
            assert_eq!(minimum(format!("31\n{}\n", numbers.join(" ")).into(), in_a_line), "1\n700\n");
            let in_rows = |rows: &[Vec<i64>]| {
                rows.len() > 1 && rows[0] == [rows.len() as i64 - 1] && rows[1..].iter().any(|row| row[0] >= 700)
            };
            assert_eq!(minimum(format!("31\n{}\n", numbers.join("\n")).into(), in_rows), "1\n700\n");
        }
    }

    #[test]
    fn blocks_of_lines_columns_of_grids_and_unused_names_can_go() {
        let offers =
            |input: &str, smaller: &str| candidates(input.as_bytes()).any(|candidate| candidate == smaller.as_bytes());
        assert!(offers("3\n1\n-1\n1\n0\n1\n0\n", "2\n1\n-1\n1\n0\n"));
        assert!(offers("2 5\n..#..\n#####\n", "2 3\n#..\n###\n"));
        assert!(offers("25 2\n18 23\n10 18\n", "3 2\n2 3\n1 2\n"));
    }

    #[test]
    fn any_bytes_can_be_shrunk() {
        let mut random = fastrand::Rng::with_seed(10);
        for _ in 0..200 {
            let input: String =
                (0..random.usize(..25)).map(|_| random.choice(["ő", " ", "\n", "-", "9", "0", "a"]).unwrap()).collect();
            assert!(candidates(input.as_bytes()).all(|candidate| str::from_utf8(&candidate).is_ok()));
        }
    }
}
