//! Which values of different inputs play the same part, such as the first number of every line but the first.

use super::blocks::{Blocks, Part};
use super::pieces::{Notation, Pieces, as_number};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Inputs that all have the same number of lines, and no more than this, have a part for each line.
const MOST_FIXED_LINES: usize = 12;
/// Otherwise so many lines at most come before those that are all alike.
const MOST_HEAD_LINES: usize = 3;
/// A wider row is a list, even if its length is the same in all tests.
const WIDEST_RECORD: usize = 4;

/// Rows that play the same part: by their line or their place in a block, or in a call by their argument and depth.
pub type RowKind = (usize, usize);

/// Values that play the same part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub row: RowKind,
    pub column: usize,
}

/// The values of one line, or those between two brackets.
pub struct Row {
    pub kind: RowKind,
    pub values: Range<usize>,
    /// Set where the tests have blocks.
    pub part: Option<Part>,
}

pub struct Layout {
    /// From this line on, all are of one kind.
    first_body_line: usize,
    /// If the tests have these, they decide the kinds instead.
    blocks: Option<Blocks>,
    /// By kind of row, the column from which on all are one field.
    first_list_column: BTreeMap<RowKind, usize>,
    /// The fields whose words recur, and so are taken for keywords.
    keyword_fields: BTreeSet<Field>,
}

impl Layout {
    pub fn learn(tests: &[Pieces]) -> Self {
        let widths = |test: &Pieces| test.lines().iter().map(Range::len).collect();
        let mut layout = Self {
            first_body_line: first_body_line(&tests.iter().map(widths).collect::<Vec<_>>()),
            blocks: if tests[0].notation == Notation::Plain { Blocks::learn(tests) } else { None },
            first_list_column: BTreeMap::new(),
            keyword_fields: BTreeSet::new(),
        };
        layout.first_list_column = layout.first_list_columns(tests);
        layout.keyword_fields = layout.keyword_fields(tests);
        layout
    }

    /// `None` if the input breaks the tests' blocks.
    pub fn rows(&self, input: &Pieces) -> Option<Vec<Row>> {
        if input.notation == Notation::Call {
            return Some(rows_of_call(input));
        }
        let lines = input.lines();
        let Some(blocks) = self.blocks else {
            let row = |(at, values): (usize, _)| Row { kind: (at.min(self.first_body_line), 0), values, part: None };
            return Some(lines.into_iter().enumerate().map(row).collect());
        };
        let parts = blocks.parts(input, &lines)?;
        let row = |(part, values): (Part, _)| Row { kind: (part.rank(), 0), values, part: Some(part) };
        Some(parts.into_iter().zip(lines).map(row).collect())
    }

    pub fn field(&self, row: RowKind, column: usize) -> Field {
        Field { row, column: column.min(self.first_list_column.get(&row).copied().unwrap_or_default()) }
    }

    /// Whether each of its columns is a field.
    pub fn is_record(&self, row: &Row) -> bool {
        self.first_list_column.get(&row.kind) == Some(&WIDEST_RECORD) && row.values.len() <= WIDEST_RECORD
    }

    pub fn has_keywords(&self, field: Field) -> bool {
        self.keyword_fields.contains(&field)
    }

    /// A list may start with its length on the first line, and with a keyword anywhere.
    fn first_list_columns(&self, tests: &[Pieces]) -> BTreeMap<RowKind, usize> {
        let mut widths: BTreeMap<RowKind, BTreeSet<usize>> = BTreeMap::new();
        let mut with_head = BTreeSet::new();
        for test in tests {
            for Row { kind, values, .. } in self.rows(test).into_iter().flatten() {
                widths.entry(kind).or_default().insert(values.len());
                let starts_with_word = as_number(&test.values[values.start]).is_none();
                if test.notation == Notation::Plain && (values.start == 0 || starts_with_word) {
                    with_head.insert(kind);
                }
            }
        }
        let mut columns = BTreeMap::new();
        for (kind, widths) in widths {
            let is_record = widths.len() == 1 && widths.first() <= Some(&WIDEST_RECORD);
            columns.insert(kind, if is_record { WIDEST_RECORD } else { usize::from(with_head.contains(&kind)) });
        }
        columns
    }

    fn keyword_fields(&self, tests: &[Pieces]) -> BTreeSet<Field> {
        let mut words: BTreeMap<Field, Vec<&String>> = BTreeMap::new();
        for test in tests {
            for row in self.rows(test).into_iter().flatten() {
                for (column, value) in test.values[row.values].iter().enumerate() {
                    if value.chars().all(char::is_alphabetic) {
                        words.entry(self.field(row.kind, column)).or_default().push(value);
                    }
                }
            }
        }
        words.retain(|_, words| 2 * BTreeSet::from_iter(words.iter()).len() <= words.len());
        words.into_keys().collect()
    }
}

/// `widths` has for each test the number of values on each line.
fn first_body_line(widths: &[Vec<usize>]) -> usize {
    let counts: BTreeSet<usize> = widths.iter().map(Vec::len).collect();
    let fewest = counts.first().copied().unwrap_or_default();
    if counts.len() == 1 && fewest <= MOST_FIXED_LINES {
        return fewest;
    }
    let has_one_width_from = |line: &usize| {
        let of_body: BTreeSet<&usize> = widths.iter().flat_map(|test| test.iter().skip(*line)).collect();
        of_body.len() <= 1
    };
    (1..=MOST_HEAD_LINES).find(has_one_width_from).unwrap_or(fewest.saturating_sub(1).clamp(1, MOST_HEAD_LINES))
}

fn rows_of_call(input: &Pieces) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut place = PlaceInCall::default();
    for (at, gap) in input.gaps[..input.values.len()].iter().enumerate() {
        match (place.pass(gap), rows.last_mut()) {
            (false, Some(row)) => row.values.end = at + 1,
            _ => rows.push(Row { kind: (place.argument, place.depth), values: at..at + 1, part: None }),
        }
    }
    rows
}

#[derive(Default)]
struct PlaceInCall {
    argument: usize,
    depth: usize,
}

impl PlaceInCall {
    /// Moves past the text between two values, and tells whether a new row starts there.
    fn pass(&mut self, gap: &str) -> bool {
        let mut is_new_row = false;
        for character in gap.chars() {
            match character {
                '(' | '[' | '{' => self.depth += 1,
                ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
                ',' if self.depth == 1 => self.argument += 1,
                _ => continue,
            }
            is_new_row = true;
        }
        is_new_row
    }
}
