//! Keeps new inputs away from the secret cases. Only values are compared, so spacing and brackets hide nothing.

use super::pieces::{Notation, Pieces};
use std::collections::{BTreeSet, HashSet};

/// A large piece of a secret is half of it, within these numbers of characters.
const SHORTEST_PIECE: usize = 5;
const LONGEST_PIECE: usize = 16;

/// The default has no secrets.
#[derive(Default)]
pub struct Secrets {
    whole: HashSet<Vec<u8>>,
    pieces: HashSet<Vec<u8>>,
    lengths: BTreeSet<usize>,
}

impl Secrets {
    /// A piece that a public case has too is no secret.
    pub fn new(secret: &[&str], public: &[&str], notation: Notation) -> Self {
        let mut secrets = Self::default();
        for input in secret {
            let values = values_of(&Pieces::of(input, notation));
            let length = values.len().div_ceil(2).clamp(SHORTEST_PIECE, LONGEST_PIECE);
            secrets.pieces.extend(values.windows(length).map(<[u8]>::to_vec));
            secrets.lengths.insert(length);
            secrets.whole.insert(values);
        }
        for input in public {
            let values = values_of(&Pieces::of(input, notation));
            for piece in secrets.lengths.iter().flat_map(|&length| values.windows(length)) {
                secrets.pieces.remove(piece);
            }
        }
        secrets
    }

    pub(super) fn is_given_away_by(&self, input: &Pieces) -> bool {
        let values = values_of(input);
        let mut pieces = self.lengths.iter().flat_map(|&length| values.windows(length));
        self.whole.contains(&values) || pieces.any(|piece| self.pieces.contains(piece))
    }
}

fn values_of(input: &Pieces) -> Vec<u8> {
    input.values.join(" ").into_bytes()
}
