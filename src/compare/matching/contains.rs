//! `compare = "contains"`: the output has the answer's tokens, in order and together.

use super::decimal_marks::commas_as_points;
use super::pieces::{Kind, Piece, Pieces, count_words};
use super::rejection::{Cause, Rejection};
use super::search::Search;
use crate::compare::bytes::{is_space, is_token, run_around};
use crate::compare::number::is_close;
use crate::model::{Fault, Matching, Result};

pub fn check_answer(answer: &[u8]) -> Result<()> {
    if answer.iter().all(|&byte| is_space(byte)) {
        return Err(Fault::new("the answer is empty, so every output contains it")
            .help("write what has to be printed, or choose another `compare`"));
    }
    Ok(())
}

pub fn check(matching: &Matching, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    check_answer(answer)?;
    let [expected, found] = [answer, output].map(|text| commas_as_points(matching, text));
    let wanted = Wanted { matching, pieces: Pieces::new(&expected).collect() };
    let extra = count_words(&found).saturating_sub(count_words(&expected));
    if extra > matching.max_extra_words {
        // Only the bound keeps the places that need a closer look few, so here one has to do.
        let has_answer = wanted.is_in(&found, 1);
        return Ok(Some(Rejection::of_all(Cause::ExtraWords { extra, most: matching.max_extra_words, has_answer })));
    }
    if wanted.is_in(&found, usize::MAX) {
        return Ok(None);
    }
    let (wanted_piece, found_piece) = wanted.nearest_miss(&found);
    let output_at = found_piece.map_or(output.trim_ascii_end().len(), |piece| piece.at);
    let is_spacing = found_piece.is_some_and(|piece| wanted.agrees(&wanted_piece, &piece));
    let found = found_piece.map(|piece| quoted_part(output, &piece, is_spacing));
    let expected = quoted_part(answer, &wanted_piece, is_spacing);
    Ok(Some(Rejection::new(Cause::NotContained, (wanted_piece.at, Some(expected)), (output_at, found))))
}

/// The piece as it was written, or its whole token where only that shows the difference.
fn quoted_part<'a>(text: &'a [u8], piece: &Piece, whole_token: bool) -> &'a [u8] {
    if whole_token { &text[run_around(text, piece.at, is_token)] } else { &text[piece.at..][..piece.text.len()] }
}

/// The pieces of an answer that is not empty.
struct Wanted<'a> {
    matching: &'a Matching,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Wanted<'a> {
    /// Closeness is no equivalence, so with a tolerance the search takes any number for any other, and each place
    /// that it finds gets a closer look. `most_places` bounds those.
    fn is_in(&self, output: &'a [u8], most_places: usize) -> bool {
        let any_number = self.matching.tolerance.is_some();
        let mut search = Search::new(&self.pieces, |index, piece| self.fits(index, piece, any_number));
        // Trails the search by the length of the answer.
        let mut from_start = Pieces::new(output);
        let mut places = 0;
        for (index, piece) in Pieces::new(output).enumerate() {
            if index >= self.pieces.len() {
                from_start.next();
            }
            if search.push(&piece) < self.pieces.len() {
                continue;
            }
            if self.first_difference(from_start.clone()).is_none() {
                return true;
            }
            places += 1;
            if places == most_places {
                break;
            }
        }
        false
    }

    /// The first pieces that differ where the output looks most like the answer. Of equal places the last counts,
    /// since prompts come first.
    fn nearest_miss(&self, output: &'a [u8]) -> (Piece<'a>, Option<Piece<'a>>) {
        let mut search = Search::new(&self.pieces, |index, piece| self.fits(index, piece, true));
        let (mut longest, mut start) = (0, 0);
        for (index, piece) in Pieces::new(output).enumerate() {
            let length = search.push(&piece);
            let is_better = if length == 0 { longest == 0 && piece.kind != Kind::Symbol } else { length >= longest };
            if is_better {
                (longest, start) = (length, index + 1 - length.max(1));
            }
        }
        self.first_difference(Pieces::new(output).skip(start)).unwrap_or((self.pieces[0], None))
    }

    fn first_difference(&self, mut output: impl Iterator<Item = Piece<'a>>) -> Option<(Piece<'a>, Option<Piece<'a>>)> {
        for (index, wanted) in self.pieces.iter().enumerate() {
            let found = output.next();
            if !found.is_some_and(|found| self.is_spaced_alike(index, &found) && self.agrees(wanted, &found)) {
                return Some((*wanted, found));
            }
        }
        None
    }

    fn fits(&self, index: usize, found: &Piece, any_number: bool) -> bool {
        let wanted = &self.pieces[index];
        let are_numbers = wanted.kind == Kind::Number && found.kind == Kind::Number;
        self.is_spaced_alike(index, found) && ((any_number && are_numbers) || self.is_same(wanted, found))
    }

    /// The first piece may follow a prompt with no space between.
    fn is_spaced_alike(&self, index: usize, found: &Piece) -> bool {
        index == 0 || self.pieces[index].starts_token == found.starts_token
    }

    fn agrees(&self, wanted: &Piece, found: &Piece) -> bool {
        self.is_same(wanted, found)
            || self.matching.tolerance.is_some_and(|tolerance| is_close(&tolerance, wanted.text, found.text))
    }

    fn is_same(&self, wanted: &Piece, found: &Piece) -> bool {
        if self.matching.ignore_case { wanted.text.eq_ignore_ascii_case(found.text) } else { wanted.text == found.text }
    }
}
