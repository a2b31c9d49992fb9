//! Smaller versions of an input whose format is unknown. Most are illegal; the validator sorts them out.

use std::ops::Range;

/// Numbers this far into an input, or into the lines before, may be counts of what follows.
const COUNTS_TRIED: usize = 3;

type Lines<'a> = Vec<Vec<&'a str>>;

/// A strict order, so that shrinking ends.
pub fn is_smaller(a: &[u8], b: &[u8]) -> bool {
    (a.len(), a) < (b.len(), b)
}

/// The boldest cuts come first: runs of lines, of tokens and of characters, and then smaller numbers.
pub fn candidates(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let lines: Lines =
        str::from_utf8(input).unwrap_or_default().lines().map(|line| line.split(' ').collect()).collect();
    let widths: Vec<Vec<usize>> = lines.iter().map(|line| line.iter().map(|token| token.len()).collect()).collect();
    let places: Vec<(usize, usize)> =
        widths.iter().enumerate().flat_map(|(row, line)| (0..line.len()).map(move |column| (row, column))).collect();
    // An item of a list may take several lines, and begin anywhere.
    let count = lines.len();
    let blocks =
        (2..=4).filter(move |_| count <= 60).flat_map(move |size| (size..=count).map(move |end| end - size..end));
    let of_lines = runs(count).chain(blocks).map(Edit::Lines);
    let of_tokens = widths
        .clone()
        .into_iter()
        .enumerate()
        .flat_map(|(row, line)| runs(line.len()).map(move |run| Edit::Tokens(row, run)));
    let of_characters = places
        .clone()
        .into_iter()
        .flat_map(move |(row, column)| runs(widths[row][column]).map(move |run| Edit::Characters(row, column, run)));
    let of_numbers =
        places.into_iter().flat_map(|(row, column)| (0..6).map(move |step| Edit::Number(row, column, step)));
    of_lines
        .chain([Edit::Ranks])
        .chain(of_tokens)
        .chain(of_characters)
        .chain(of_numbers)
        .flat_map(move |edit| edit.apply(&lines))
}

/// Halves, then quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length / 2), |size| Some(size / 2)).take_while(|&size| size > 0);
    sizes.flat_map(move |size| (0..length.div_ceil(size)).rev().map(move |at| at * size..((at + 1) * size).min(length)))
}

enum Edit {
    Lines(Range<usize>),
    Tokens(usize, Range<usize>),
    Characters(usize, usize, Range<usize>),
    Number(usize, usize, usize),
    /// Numbers that only name things, such as vertices, become 1, 2, 3 and so on.
    Ranks,
}

impl Edit {
    fn apply(self, lines: &Lines) -> Vec<Vec<u8>> {
        let (mut edited, word) = (lines.clone(), self.new_word(lines));
        let (row, removed) = match (self, &word) {
            (Self::Lines(run), _) => (run.start.saturating_sub(1), edited.drain(run).count()),
            (Self::Tokens(row, run), _) => {
                // Rows of a table, or lists of one length, have to lose the same places.
                let mut table = lines.clone();
                table
                    .iter_mut()
                    .filter(|line| line.len() == lines[row].len())
                    .for_each(|line| drop(line.drain(run.clone())));
                let removed = edited[row].drain(run).count();
                let is_first = lines.iter().position(|line| line.len() == lines[row].len()) == Some(row);
                let whole = (is_first && table != edited).then(|| with_counts_lowered(&table, row, removed));
                return [with_counts_lowered(&edited, row, removed), whole.unwrap_or_default()].concat();
            }
            (Self::Ranks, _) => return ranked(lines),
            (_, None) => return Vec::new(),
            (Self::Characters(row, column, run), Some(word)) => {
                edited[row][column] = word;
                // The rows of a grid have to lose the same columns.
                let is_row =
                    |line: &[&str]| matches!(line, [only] if only.len() == lines[row][column].len() && only.is_ascii());
                if lines.iter().position(|line| is_row(line)) == Some(row)
                    && lines.iter().filter(|line| is_row(line)).count() > 1
                {
                    let cut =
                        |line: &Vec<&str>| is_row(line).then(|| [&line[0][..run.start], &line[0][run.end..]].concat());
                    let rows: Vec<_> = lines.iter().map(cut).collect();
                    let grid: Lines = lines
                        .iter()
                        .zip(&rows)
                        .map(|(line, row)| row.as_ref().map_or(line.clone(), |row| vec![row]))
                        .collect();
                    return [with_counts_lowered(&grid, row, run.len()), vec![joined(&edited)]].concat();
                }
                (row, if lines[row][column].parse::<i64>().is_ok() { 0 } else { run.len() })
            }
            (Self::Number(row, column, _), Some(word)) => {
                edited[row][column] = word;
                (row, 0)
            }
        };
        with_counts_lowered(&edited, row, removed)
    }

    fn new_word(&self, lines: &Lines) -> Option<String> {
        match *self {
            Self::Characters(row, column, ref run) => {
                Some([lines[row][column].get(..run.start)?, lines[row][column].get(run.end..)?].concat())
            }
            Self::Number(row, column, step) => {
                let number: i128 = lines[row][column].parse().ok()?;
                Some(
                    [0, 1, number.checked_abs()?, number / 2, number - number / 8, number - number.signum()][step]
                        .to_string(),
                )
            }
            Self::Lines(_) | Self::Tokens(..) | Self::Ranks => None,
        }
    }
}

/// `lines` with each likely count lowered by `removed` in turn, and then as they are.
fn with_counts_lowered(lines: &Lines, row: usize, removed: usize) -> Vec<Vec<u8>> {
    let mut rows = vec![0, row.saturating_sub(1), row];
    rows.dedup();
    let places =
        rows.into_iter().flat_map(|row| (0..COUNTS_TRIED).map(move |column| (row, column))).filter(|_| removed > 0);
    // What was removed may be that many items, half as many, or one.
    let mut amounts = vec![removed, removed.div_ceil(2), 1];
    amounts.dedup();
    let tries = amounts.into_iter().flat_map(|amount| places.clone().map(move |place| (place, amount)));
    let lowered = tries.filter_map(|((row, column), amount)| {
        let count = lines.get(row)?.get(column)?.parse::<usize>().ok()?.checked_sub(amount)?.to_string();
        let mut lines = lines.clone();
        lines[row][column] = &count;
        Some(joined(&lines))
    });
    lowered.chain([joined(lines)]).collect()
}

/// The numbers below the first line replaced by their ranks, with each number of that line set to their count in turn.
fn ranked(lines: &Lines) -> Vec<Vec<u8>> {
    let values: std::collections::BTreeSet<u64> =
        lines.iter().skip(1).flatten().filter_map(|token| token.parse().ok()).collect();
    let ranks: std::collections::HashMap<u64, String> =
        values.iter().zip(1..).map(|(&value, rank): (_, usize)| (value, rank.to_string())).collect();
    let mut edited = lines.clone();
    for token in edited.iter_mut().skip(1).flatten() {
        *token = token.parse().ok().and_then(|value| ranks.get(&value)).map_or(*token, String::as_str);
    }
    let count = values.len().to_string();
    let with_count = |column: usize| {
        let mut edited = edited.clone();
        *edited.first_mut()?.get_mut(column)? = &count;
        Some(joined(&edited))
    };
    (0..COUNTS_TRIED).filter_map(with_count).chain([joined(&edited)]).collect()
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
