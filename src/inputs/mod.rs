//! Makes inputs that are like a problem's tests, and smaller versions of an input. Nothing here runs a program.
//!
//! An input's format is unknown. So edits are tried blindly, and a [`Shape`] that is learnt from the tests sorts out
//! those that go beyond what the tests show.

mod blocks;
mod edits;
mod layout;
mod measures;
mod pieces;
mod secrets;
mod shape;
pub mod shrink;
#[cfg(test)]
mod tests;

pub use pieces::Notation;
pub use secrets::Secrets;

use pieces::Pieces;
use shape::Shape;
use std::collections::BTreeMap;

/// A new input is shown whole, so it is no longer than this.
pub const LONGEST_INPUT: usize = 1000;

/// An input gets this many edits at most, and more only while it still gives away a secret.
const MOST_EDITS: usize = 8;
const MOST_STEPS: usize = 40;
const TRIES_FOR_ONE_EDIT: usize = 25;

/// What a problem's tests show about its inputs.
pub struct InputSpace {
    notation: Notation,
    /// One for each function that the tests call, or one for all.
    shapes: BTreeMap<String, Shape>,
    secrets: Secrets,
}

impl InputSpace {
    pub fn learn(tests: &[&str], notation: Notation, secrets: Secrets) -> Self {
        let mut by_form: BTreeMap<String, Vec<Pieces>> = BTreeMap::new();
        for test in tests {
            by_form.entry(notation.form_of(test).to_owned()).or_default().push(Pieces::of(test, notation));
        }
        let shapes = by_form.into_iter().map(|(form, tests)| (form, Shape::learn(&tests))).collect();
        Self { notation, shapes, secrets }
    }

    /// Whether an input keeps to the shape and the ranges of the tests, and gives away no secret.
    pub fn admits(&self, input: &str) -> bool {
        let pieces = Pieces::of(input, self.notation);
        self.fits(input, &pieces) && !self.secrets.is_given_away_by(&pieces)
    }

    /// A changed version of a test that is admitted, if one turns up.
    pub fn mutate(&self, test: &str, random: &mut fastrand::Rng) -> Option<String> {
        let shape = self.shapes.get(self.notation.form_of(test))?;
        let mut current = Pieces::of(test, self.notation);
        let wanted = random.usize(1..=MOST_EDITS);
        for step in 1..=MOST_STEPS {
            let edited = (0..TRIES_FOR_ONE_EDIT).find_map(|_| {
                let input = edits::random(&current, &shape.vocabulary, random)?.text();
                let pieces = Pieces::of(&input, self.notation);
                (pieces != current && self.fits(&input, &pieces)).then_some(pieces)
            });
            match edited {
                Some(edited) => current = edited,
                None if step == 1 => return None,
                None => {}
            }
            if step >= wanted && !self.secrets.is_given_away_by(&current) {
                return Some(current.text());
            }
        }
        None
    }

    /// The smaller inputs that are admitted, the boldest cuts first.
    pub fn smaller<'a>(&'a self, input: &'a str) -> impl Iterator<Item = String> + 'a {
        let of_pieces = edits::smaller(Pieces::of(input, self.notation)).map(|pieces| pieces.text());
        let of_lines = shrink::candidates(input.as_bytes()).filter_map(|candidate| {
            let mut text = String::from_utf8(candidate).ok()?;
            if !input.ends_with('\n') {
                text.pop();
            }
            Some(text)
        });
        let all = of_pieces.chain(of_lines);
        all.filter(|other| shrink::is_smaller(other.as_bytes(), input.as_bytes()) && self.admits(other))
    }

    fn fits(&self, input: &str, pieces: &Pieces) -> bool {
        let shape = self.shapes.get(self.notation.form_of(input));
        input.len() <= LONGEST_INPUT && shape.is_some_and(|shape| shape.admits(pieces))
    }
}
