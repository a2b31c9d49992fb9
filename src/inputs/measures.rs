//! What can be seen of one input: how large its numbers and its parts are, and what occurs in it.

use super::blocks::Part;
use super::layout::{Field, Layout, Row, RowKind};
use super::pieces::{Pieces, as_number, decimals};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// So many numbers at an input's start may be counts that are added or multiplied.
const LEADING_COUNTS: usize = 3;

/// Something that an input has one or more numbers for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Number(Field),
    /// Of two of the first numbers.
    Sum(usize, usize),
    Product(usize, usize),
    Values,
    Rows,
    Blocks,
    Width(RowKind),
    WordLength(Field),
    Digits(Field),
    Decimals(Field),
    /// How often a text stands between values.
    Gaps(String),
}

/// Something that occurs in an input. What occurs in no test may be illegal.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The whole text of an input that has no values.
    Bare(String),
    /// A value with what stands around it. So a bracket or a quotation mark keeps its place.
    Surroundings {
        row: RowKind,
        gaps: [String; 2],
        is_number: bool,
        is_first: bool,
        is_last: bool,
    },
    Letter(Field, char),
    Keyword(Field, String),
    WidthAfterKeyword(String, usize),
    LeadingZero(Field),
    Zero(Field),
    NegativeZero,
    /// How one value of a sequence compares with the next. A value that comes again anywhere counts as equal.
    Order(Sequence, Ordering),
    /// How the values in two columns of a record compare.
    ColumnOrder(RowKind, usize, usize, Ordering),
    UnequalLengths(RowKind, usize, usize),
    /// A row that does not start with the number of its other values.
    UncountedRow(RowKind),
    RepeatedRow(RowKind),
    /// A line of a block that is not as long as its header says.
    RowUnlikeCount,
    BrokenBlocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sequence {
    Row(RowKind),
    RowAfterFirst(RowKind),
    Field(Field),
}

#[derive(Default)]
pub struct Measures {
    /// The least and the most of each.
    pub quantities: BTreeMap<Quantity, [f64; 2]>,
    pub features: BTreeSet<Feature>,
}

impl Quantity {
    /// Whether it is a size that a number of the input may state.
    pub fn is_size(&self) -> bool {
        matches!(self, Self::Values | Self::Rows | Self::Blocks | Self::Width(_) | Self::WordLength(_))
    }

    pub fn is_derived(&self) -> bool {
        matches!(self, Self::Sum(..) | Self::Product(..))
    }
}

impl Measures {
    pub fn of(input: &Pieces, layout: &Layout) -> Self {
        let mut measures = Self::default();
        let Some(rows) = layout.rows(input) else {
            measures.features.insert(Feature::BrokenBlocks);
            return measures;
        };
        measures.add(Quantity::Blocks, rows.iter().filter(|row| row.part == Some(Part::Header)).count() as f64);
        measures.add(Quantity::Values, input.values.len() as f64);
        measures.add(Quantity::Rows, rows.len() as f64);
        if rows.is_empty() {
            measures.features.insert(Feature::Bare(input.gaps[0].clone()));
        }
        let mut by_field: BTreeMap<Field, Vec<&String>> = BTreeMap::new();
        let mut distinct_rows = BTreeSet::new();
        for row in &rows {
            measures.add_row(input, row, layout);
            if !distinct_rows.insert((row.kind, &input.values[row.values.clone()])) {
                measures.features.insert(Feature::RepeatedRow(row.kind));
            }
            for (column, value) in input.values[row.values.clone()].iter().enumerate() {
                by_field.entry(layout.field(row.kind, column)).or_default().push(value);
            }
        }
        for (field, values) in by_field {
            values.iter().for_each(|value| measures.add_value(field, value, layout));
            measures.add_order(Sequence::Field(field), &values);
        }
        measures.add_gaps(input);
        measures.add_leading_counts(input);
        measures
    }

    pub fn add(&mut self, quantity: Quantity, amount: f64) {
        let [least, most] = self.quantities.entry(quantity).or_insert([amount; 2]);
        (*least, *most) = (least.min(amount), most.max(amount));
    }

    fn add_row(&mut self, input: &Pieces, row: &Row, layout: &Layout) {
        let values: Vec<&String> = input.values[row.values.clone()].iter().collect();
        self.add(Quantity::Width(row.kind), values.len() as f64);
        if row.part.and_then(Part::count).is_some_and(|count| count != values.len()) {
            self.features.insert(Feature::RowUnlikeCount);
        }
        for at in row.values.clone() {
            self.features.insert(Feature::Surroundings {
                row: row.kind,
                gaps: [input.gaps[at].clone(), input.gaps[at + 1].clone()],
                is_number: as_number(&input.values[at]).is_some(),
                is_first: at == 0,
                is_last: at + 1 == input.values.len(),
            });
        }
        if as_number(values[0]).is_none() && layout.has_keywords(layout.field(row.kind, 0)) {
            self.features.insert(Feature::WidthAfterKeyword(values[0].clone(), values.len()));
        }
        if !layout.is_record(row) {
            self.add_order(Sequence::Row(row.kind), &values);
            self.add_order(Sequence::RowAfterFirst(row.kind), &values[1..]);
            if values[0].parse() != Ok(values.len() - 1) {
                self.features.insert(Feature::UncountedRow(row.kind));
            }
            return;
        }
        for (right, other) in values.iter().enumerate() {
            for (left, one) in values[..right].iter().enumerate() {
                self.features
                    .extend(compare(one, other).map(|order| Feature::ColumnOrder(row.kind, left, right, order)));
                if one.len() != other.len() {
                    self.features.insert(Feature::UnequalLengths(row.kind, left, right));
                }
            }
        }
    }

    fn add_value(&mut self, field: Field, value: &str, layout: &Layout) {
        let Some(number) = as_number(value) else {
            self.add(Quantity::WordLength(field), value.chars().count() as f64);
            self.features.extend(value.chars().map(|letter| Feature::Letter(field, letter)));
            if layout.has_keywords(field) {
                self.features.insert(Feature::Keyword(field, value.to_owned()));
            }
            return;
        };
        let whole = value.trim_start_matches('-').split('.').next().unwrap_or_default();
        self.add(Quantity::Number(field), number);
        self.add(Quantity::Digits(field), whole.len() as f64);
        self.add(Quantity::Decimals(field), decimals(value) as f64);
        if whole.len() > 1 && whole.starts_with('0') {
            self.features.insert(Feature::LeadingZero(field));
        }
        if number == 0.0 {
            self.features.insert(if value.starts_with('-') { Feature::NegativeZero } else { Feature::Zero(field) });
        }
    }

    fn add_order(&mut self, sequence: Sequence, values: &[&String]) {
        let orders = values.windows(2).filter_map(|pair| compare(pair[0], pair[1]));
        self.features.extend(orders.map(|order| Feature::Order(sequence, order)));
        if BTreeSet::from_iter(values).len() < values.len() {
            self.features.insert(Feature::Order(sequence, Ordering::Equal));
        }
    }

    fn add_gaps(&mut self, input: &Pieces) {
        let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
        for gap in &input.gaps {
            *counts.entry(gap).or_default() += 1;
        }
        for (gap, count) in counts {
            self.add(Quantity::Gaps(gap.clone()), count as f64);
        }
    }

    fn add_leading_counts(&mut self, input: &Pieces) {
        let counts: Vec<f64> = input.values.iter().take(LEADING_COUNTS).map_while(|value| as_number(value)).collect();
        for (second, other) in counts.iter().enumerate() {
            for (first, one) in counts[..second].iter().enumerate() {
                self.add(Quantity::Sum(first, second), one + other);
                self.add(Quantity::Product(first, second), one * other);
            }
        }
    }
}

/// `None` for a word and a number. Numbers that are too long to differ as floats go by their digits.
fn compare(one: &str, other: &str) -> Option<Ordering> {
    match (as_number(one), as_number(other)) {
        (Some(a), Some(b)) if a == b && one.len() == other.len() => Some(one.cmp(other)),
        (Some(a), Some(b)) => a.partial_cmp(&b),
        (None, None) => Some(one.cmp(other)),
        _ => None,
    }
}
