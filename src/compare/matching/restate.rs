//! Rewrites one case's answer for another case, since answers often quote their inputs.

use super::pieces::{Kind, Piece, Pieces};

/// `answer` as it would read for `other_input`: `8 is not prime` for the input `8` becomes `7 is not prime` for `7`.
pub fn restate(answer: &[u8], own_input: &[u8], other_input: &[u8]) -> Vec<u8> {
    let replacements: Vec<(Piece, Piece)> = values(own_input).zip(values(other_input)).collect();
    let mut restated = Vec::new();
    let mut copied = 0;
    for piece in values(answer) {
        if let Some((_, other)) = replacements.iter().find(|(own, _)| own.text == piece.text) {
            restated.extend_from_slice(&answer[copied..piece.at]);
            restated.extend_from_slice(other.text);
            copied = piece.at + piece.text.len();
        }
    }
    restated.extend_from_slice(&answer[copied..]);
    restated
}

fn values(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    Pieces::new(text).filter(|piece| piece.kind != Kind::Symbol)
}
