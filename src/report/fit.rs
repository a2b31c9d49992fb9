//! Fits a table of names, problems and totals into the terminal.

use crate::model::LONGEST_NAME;
use console::{measure_text_width, truncate_str};

pub const GAP: usize = 3;
const SHORTEST_NAME: usize = 24;

/// `COLUMNS` wins over the terminal's own width. Output to a file has no limit.
pub fn terminal_width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).filter(|&width| width > 0);
    stated.or_else(|| console::Term::stdout().size_checked().map(|(_, columns)| columns.into())).unwrap_or(usize::MAX)
}

/// Shortens long names, then deals the columns into tables that each start with the names.
pub fn split(rows: &[Vec<String>], width: usize) -> Vec<Vec<Vec<String>>> {
    let widest = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let others: usize = widths[1..].iter().map(|width| width + GAP).sum();
    let names = widths[0].min(width.saturating_sub(others).clamp(SHORTEST_NAME, LONGEST_NAME));
    let room = width.saturating_sub(names + GAP).max(SHORTEST_NAME);
    let (mut parts, mut used) = (Vec::<Vec<usize>>::new(), 0);
    for (column, needed) in widths.iter().map(|width| width.min(&room) + GAP).enumerate().skip(1) {
        match parts.last_mut().filter(|_| used + needed <= width) {
            Some(part) => part.push(column),
            None => {
                parts.push(vec![0, column]);
                used = names;
            }
        }
        used += needed;
    }
    let cell = |row: &[String], column: usize| match if column == 0 { names } else { room } {
        most if measure_text_width(&row[column]) > most => truncate_str(&row[column], most, "…").into_owned(),
        _ => row[column].clone(),
    };
    let table = |part: &Vec<usize>| rows.iter().map(|row| part.iter().map(|&at| cell(row, at)).collect()).collect();
    parts.iter().map(table).collect()
}
