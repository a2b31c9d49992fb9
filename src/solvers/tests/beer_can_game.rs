//! Beer Can Game's answers and errors.

use fastrand::Rng;

use super::beer_can_game_oracles::{Distances, moves_by_table};
use super::{SEED, answer, assert_refused};
use crate::solvers::beer_can_game::BeerCanGame;

fn moves(first: &str, second: &str) -> usize {
    answer(&BeerCanGame, &format!("{first}\n{second}\n")).parse().unwrap()
}

fn random_row(rng: &mut Rng, alphabet: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*rng.choice(alphabet.as_bytes()).unwrap())).collect()
}

#[test]
fn known_answers() {
    for (first, second, expected) in [
        ("beer", "4", 1),
        ("beer5ing", "4drinking", 2),
        ("a", "b", 2),
        ("0", "0", 2),
        ("9", "1", 10),
        ("abc", "cba", 4),
        ("a0b", "ab", 1),
    ] {
        assert_eq!(moves(first, second), expected, "{first} and {second}");
    }
}

#[test]
fn agrees_with_a_search_over_the_moves() {
    let mut rng = Rng::with_seed(SEED);
    let rows: Vec<_> = (0..36).map(|index| random_row(&mut rng, "aabb012", 1 + index % 3)).collect();
    let searched: Vec<_> = rows.iter().map(|row| (row, Distances::from_row(row))).collect();
    for (first, from_first) in &searched {
        for (second, from_second) in &searched {
            assert_eq!(moves(first, second), from_first.moves_to_meet(from_second), "{first} and {second}");
        }
    }
}

#[test]
fn agrees_with_the_table_across_word_boundaries() {
    let mut rng = Rng::with_seed(SEED);
    let lengths = [1, 63, 64, 65, 127, 128, 129, 200];
    for alphabet in ["ab", "abcdefgh1", "abcdefghijklmnopqrstuvwxyz039"] {
        for (first, second) in lengths.iter().flat_map(|&first| lengths.map(|second| (first, second))) {
            let (first, second) = (random_row(&mut rng, alphabet, first), random_row(&mut rng, alphabet, second));
            assert_eq!(moves(&first, &second), moves_by_table(&first, &second), "{first} and {second}");
        }
    }
}

#[test]
fn a_carry_passes_through_words_without_a_match() {
    let first = format!("a{}b", "z".repeat(200));
    assert_eq!(moves(&first, "ba"), moves_by_table(&first, "ba"));
}

#[test]
fn the_largest_rows_are_valid() {
    let (first, second) = ("a".repeat(9_900) + &"9".repeat(100), "b".repeat(900) + &"9".repeat(100));
    // A `b` pairs only with a wildcard at the very end, so it leaves one partner fewer for the wildcards after it.
    assert_eq!(moves(&first, &second), 200 + 10_800 + 1_800 - 2 * 900);
}

#[test]
fn the_final_newline_is_optional() {
    assert_eq!(answer(&BeerCanGame, "beer\n4"), "1");
}

#[test]
fn errors_name_the_line_and_the_rule() {
    let refused = |input: &str, start| assert_refused(&BeerCanGame, input, start);
    refused("", "line 1: expected the first row, but the input ends");
    refused("a\n", "line 2: expected the second row, but the input ends");
    refused("\na\n", "line 1: the row is 0 characters long; it must have 1 to 10000");
    refused("a\nbC\n", r#"line 2: character 2 is "C"; only a-z and 0-9 are allowed"#);
    refused("a \nb\n", r#"line 1: character 2 is " ""#);
    refused("a\nb\n\n", "line 3: expected the input to end after two rows, found a blank line");
    refused("a\nb\nc", r#"line 3: expected the input to end after two rows, found "c""#);
    refused(&("a".repeat(10_001) + "\nb\n"), "line 1: the row is 10001 characters long; it must have 1 to 10000");
    refused(&format!("a\n{}\n", "b".repeat(1_001)), "line 2: the row is 1001 characters long; it must have 1 to 1000");
    refused(&format!("a\n{}\n", "0".repeat(101)), "line 2: the row has 101 digits; at most 100 are allowed");
}
