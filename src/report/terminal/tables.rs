//! Tables for the terminal, split where they are wider than it.

use super::width;
use crate::model::LONGEST_NAME;
use comfy_table::{Table, presets};
use console::{Term, measure_text_width, style, truncate_str};

/// The spaces between columns.
const GAP: usize = 3;
/// No column is shortened to less than this.
const MIN_COLUMN_WIDTH: usize = 24;

/// One table with a bold header, however wide.
pub fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().map(|title| style(title).bold().to_string()))
        .add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, GAP as u16));
    }
    table.trim_fmt()
}

/// As many tables as it takes to stay within the terminal. Each starts with the first column, which holds names.
pub fn within_terminal(header: &[String], rows: &[Vec<String>]) -> Vec<String> {
    within_terminal_named_by(0, header, rows)
}

/// As [`within_terminal`], where the names are in the column `names`. Each table starts with the columns up to that.
pub fn within_terminal_named_by(names: usize, header: &[String], rows: &[Vec<String>]) -> Vec<String> {
    let available = width::of(&Term::stdout());
    let widths = column_widths(names, header, rows, available);
    let mut tables = Vec::new();
    for columns in group_columns(names, &widths, available) {
        let rows = rows.iter().map(|row| shortened_cells(row, &columns, &widths));
        tables.push(table(shortened_cells(header, &columns, &widths), rows));
    }
    tables
}

/// The width of each column. Names give way first, and any other column has to fit beside them.
fn column_widths(names: usize, header: &[String], rows: &[Vec<String>], available: usize) -> Vec<usize> {
    let mut widths: Vec<usize> = header.iter().map(|title| measure_text_width(title)).collect();
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = measure_text_width(cell).max(*width);
        }
    }
    let others = with_gaps(&widths) - with_gaps(&widths[names..=names]);
    widths[names] = widths[names].min(available.saturating_sub(others).clamp(MIN_COLUMN_WIDTH, LONGEST_NAME));
    let beside_names = available.saturating_sub(with_gaps(&widths[..=names])).max(MIN_COLUMN_WIDTH);
    for width in &mut widths[names + 1..] {
        *width = beside_names.min(*width);
    }
    widths
}

fn with_gaps(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + GAP).sum()
}

/// The columns of each table.
fn group_columns(names: usize, widths: &[usize], available: usize) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut used = 0;
    for (column, width) in widths.iter().enumerate().skip(names + 1) {
        let needed = width + GAP;
        match groups.last_mut() {
            Some(group) if used + needed <= available => group.push(column),
            _ => {
                groups.push((0..=names).chain([column]).collect());
                used = with_gaps(&widths[..=names]) - GAP;
            }
        }
        used += needed;
    }
    groups
}

fn shortened_cells(row: &[String], columns: &[usize], widths: &[usize]) -> Vec<String> {
    columns.iter().map(|&column| shortened(&row[column], widths[column])).collect()
}

fn shortened(cell: &str, width: usize) -> String {
    if measure_text_width(cell) > width { truncate_str(cell, width, "…").into_owned() } else { cell.to_owned() }
}
