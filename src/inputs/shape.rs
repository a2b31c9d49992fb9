//! What all tests have in common. A new input has to have it too, since the statement may demand any of it.
//!
//! Where there are few tests, they have much in common by chance. That only leaves fewer inputs to try.

use super::edits::Vocabulary;
use super::layout::Layout;
use super::measures::{Feature, Measures, Quantity};
use super::pieces::Pieces;

/// A count may be that of items with up to so many values or lines each.
const LARGEST_ITEM: usize = 4;

pub struct Shape {
    layout: Layout,
    /// The measures of all tests together.
    seen: Measures,
    /// The quantities that every test has.
    required: Vec<Quantity>,
    relations: Vec<Relation>,
    /// The characters that every test has just once, as a maze has its start.
    markers: Vec<char>,
    pub vocabulary: Vocabulary,
}

/// The least (0) or the most (1) of the required quantity at some place.
type Measure = (usize, usize);

/// What holds between two measures.
enum Relation {
    /// The first is the second times a factor, plus an offset. So a count fits what it counts.
    Linear(Measure, Measure, f64, f64),
    /// The first is below the second, or may also be equal. So a vertex is one of the graph's.
    Below { lower: Measure, upper: Measure, may_equal: bool },
}

impl Shape {
    pub fn learn(tests: &[Pieces]) -> Self {
        let layout = Layout::learn(tests);
        let each: Vec<Measures> = tests.iter().map(|test| Measures::of(test, &layout)).collect();
        let mut required: Vec<Quantity> = each[0].quantities.keys().cloned().collect();
        required.retain(|quantity| each.iter().all(|test| test.quantities.contains_key(quantity)));
        let relations = relations(&required, &each);
        let mut seen = Measures::default();
        for mut test in each {
            seen.features.append(&mut test.features);
            for (quantity, [least, most]) in test.quantities {
                seen.add(quantity.clone(), least);
                seen.add(quantity, most);
            }
        }
        let vocabulary = vocabulary(&seen);
        let mut markers = vocabulary.letters.clone();
        markers.retain(|&letter| tests.iter().all(|test| has_once(test, letter)));
        Self { layout, seen, required, relations, markers, vocabulary }
    }

    pub fn admits(&self, input: &Pieces) -> bool {
        let Measures { quantities, features } = Measures::of(input, &self.layout);
        let is_in_range = |(quantity, [least, most]): (&Quantity, &[f64; 2])| {
            let seen = self.seen.quantities.get(quantity);
            quantity.is_derived() || seen.is_some_and(|[lowest, highest]| lowest <= least && most <= highest)
        };
        let has_markers = self.markers.iter().all(|&marker| has_once(input, marker));
        if !has_markers || !features.is_subset(&self.seen.features) || !quantities.iter().all(is_in_range) {
            return false;
        }
        let amounts: Option<Vec<[f64; 2]>> = self.required.iter().map(|one| quantities.get(one).copied()).collect();
        amounts.is_some_and(|amounts| self.relations.iter().all(|relation| relation.holds(&amounts)))
    }
}

impl Relation {
    fn holds(&self, amounts: &[[f64; 2]]) -> bool {
        let of = |(quantity, end): Measure| amounts[quantity][end];
        match *self {
            Self::Linear(one, other, factor, offset) => of(one) == of(other) * factor + offset,
            Self::Below { lower, upper, may_equal } => of(lower) < of(upper) || (may_equal && of(lower) == of(upper)),
        }
    }
}

fn has_once(input: &Pieces, letter: char) -> bool {
    input.values.iter().flat_map(|value| value.matches(letter)).count() == 1
}

/// Those that hold in every test. A measure that never varies is held in place by its range already.
fn relations(required: &[Quantity], tests: &[Measures]) -> Vec<Relation> {
    let amounts: Vec<Vec<[f64; 2]>> =
        tests.iter().map(|test| required.iter().map(|quantity| test.quantities[quantity]).collect()).collect();
    let in_first = |(quantity, end): Measure| amounts[0][quantity][end];
    let mut varying: Vec<Measure> = (0..required.len()).flat_map(|quantity| [(quantity, 0), (quantity, 1)]).collect();
    varying.retain(|&(quantity, end)| amounts.iter().any(|test| test[quantity][end] != in_first((quantity, end))));

    let mut relations = Vec::new();
    for &one in &varying {
        for &other in varying.iter().filter(|&&other| other != one) {
            let linear = |factor: f64| Relation::Linear(one, other, factor, in_first(one) - in_first(other) * factor);
            let below = |may_equal| Relation::Below { lower: one, upper: other, may_equal };
            let candidates = match (&required[one.0], &required[other.0]) {
                (Quantity::Number(_), Quantity::Number(_)) if one.0 == other.0 => continue,
                (Quantity::Number(_), Quantity::Number(_)) => vec![linear(1.0), below(false), below(true)],
                (size, count) if size.is_size() && (count.is_derived() || matches!(count, Quantity::Number(_))) => {
                    (1..=LARGEST_ITEM).map(|factor| linear(factor as f64)).collect()
                }
                // An index lies within a list.
                (Quantity::Number(_), size) if size.is_size() => vec![below(false), below(true)],
                (size, other_size) if size.is_size() && other_size.is_size() => vec![linear(1.0)],
                _ => continue,
            };
            relations.extend(candidates.into_iter().find(|relation| amounts.iter().all(|test| relation.holds(test))));
        }
    }
    relations
}

fn vocabulary(seen: &Measures) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for feature in &seen.features {
        match feature {
            Feature::Letter(_, letter) => vocabulary.letters.push(*letter),
            Feature::Keyword(_, keyword) => vocabulary.keywords.push(keyword.clone()),
            _ => {}
        }
    }
    for quantity in seen.quantities.keys() {
        if let Quantity::Gaps(gap) = quantity {
            vocabulary.gaps.push(gap.clone());
        }
    }
    vocabulary
}
