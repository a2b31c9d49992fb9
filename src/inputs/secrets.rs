//! Keeps new inputs away from the secret cases.

use super::pieces::{Notation, Pieces};
use std::collections::{BTreeSet, HashSet};

/// A large piece of a secret is half of it, within these numbers of bytes.
const SHORTEST_PIECE: usize = 5;
const LONGEST_PIECE: usize = 16;

/// A line with so many letters and digits may be a whole instance of the problem.
const SHORTEST_LINE: usize = 6;

/// The default has no secrets.
#[derive(Default)]
pub struct Secrets {
    /// The words of each, sorted, since the same words in another order give it away too.
    whole: HashSet<Vec<u8>>,
    pieces: HashSet<Vec<u8>>,
    lengths: BTreeSet<usize>,
    lines: HashSet<Vec<u8>>,
}

impl Secrets {
    /// A piece that a public case has too is no secret.
    pub fn new(secret: &[&str], public: &[&str], notation: Notation) -> Self {
        let mut secrets = Self::default();
        for input in secret {
            let content = content_of(&Pieces::of(input, notation));
            let length = content.len().div_ceil(2).clamp(SHORTEST_PIECE, LONGEST_PIECE);
            secrets.pieces.extend(content.windows(length).map(<[u8]>::to_vec));
            secrets.lengths.insert(length);
            secrets.lines.extend(long_lines(input));
            secrets.whole.insert(sorted_words(&content));
        }
        for input in public {
            let content = content_of(&Pieces::of(input, notation));
            for piece in secrets.lengths.iter().flat_map(|&length| content.windows(length)) {
                secrets.pieces.remove(piece);
            }
            for line in long_lines(input) {
                secrets.lines.remove(&line);
            }
        }
        secrets
    }

    pub(super) fn is_given_away_by(&self, input: &Pieces) -> bool {
        let content = content_of(input);
        let mut pieces = self.lengths.iter().flat_map(|&length| content.windows(length));
        self.whole.contains(&sorted_words(&content))
            || pieces.any(|piece| self.pieces.contains(piece))
            || long_lines(&input.text()).any(|line| self.lines.contains(&line))
    }
}

/// An input without its spacing, and a call without the name and the brackets that all such calls have.
fn content_of(input: &Pieces) -> Vec<u8> {
    match input.notation {
        Notation::Plain => input.text().split_whitespace().collect::<Vec<_>>().join(" ").into_bytes(),
        Notation::Call => input.values.join(" ").into_bytes(),
    }
}

fn sorted_words(content: &[u8]) -> Vec<u8> {
    let mut words: Vec<&[u8]> = content.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(&b' ')
}

fn long_lines(input: &str) -> impl Iterator<Item = Vec<u8>> {
    let long = input.lines().filter(|line| line.matches(char::is_alphanumeric).count() >= SHORTEST_LINE);
    long.map(|line| sorted_words(line.as_bytes()))
}
