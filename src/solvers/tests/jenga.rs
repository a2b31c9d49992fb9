//! Jenga's answers and errors.

use std::collections::{HashSet, VecDeque};

use super::jenga_oracle::{Move, PUTTING, TAKING, Torques, Tower};
use super::{SEED, answer, assert_refused};
use crate::solvers::Solver;
use crate::solvers::jenga::Jenga;

fn play(height: usize, moves: &[Move]) -> String {
    let lines: String = moves.iter().map(|(level, from, to)| format!("{level} {from} {to}\n")).collect();
    answer(&Jenga, &format!("{height}\n{lines}"))
}

/// `cause` is what the oracle made of the last move.
#[track_caller]
fn assert_ends(height: usize, moves: &[Move], cause: Option<&str>) {
    let expected = cause.map_or("0".to_owned(), |cause| format!("{} {cause}", moves.len()));
    assert_eq!(play(height, moves), expected, "{height} levels, {moves:?}");
}

#[test]
fn known_answers() {
    assert_eq!(play(3, &[(1, 1, 1), (1, 2, 2)]), "2 az eltávolítás miatt");
    assert_eq!(play(3, &[(1, 2, 1), (1, 1, 2)]), "2 az eltávolítás miatt");
    assert_eq!(play(3, &[(1, 1, 2), (1, 3, 1), (1, 2, 3)]), "3 az eltávolítás miatt");
    assert_eq!(play(3, &[(1, 2, 1), (2, 2, 1)]), "2 az elhelyezés miatt");
    assert_eq!(play(3, &[(1, 1, 1), (1, 3, 2)]), "0");
}

#[test]
fn the_statements_example_stands_by_3_against_7_5() {
    // Level 2 loses its left block, under a full level and a left and a middle block: columns of 6, 6 and 3.
    let moves = [(1, 2, 1), (2, 1, 2)];
    let mut tower = Tower::new(3);
    assert_eq!(moves.map(|next| tower.play(next)), [None; 2]);
    assert_eq!(tower.torques(2)[0], Torques { unsupported: 3.0, supported: 7.5 });
    assert_ends(3, &moves, None);
}

#[test]
fn an_exact_tie_stands() {
    let mut tower = Tower::new(2);
    assert_eq!([(1, 1, 1), (2, 1, 2), (2, 3, 1)].map(|next| tower.play(next)), [None; 3]);
    tower.take(3, 1);
    assert_eq!(tower.torques(2)[0], Torques { unsupported: 2.0, supported: 2.0 });
    assert!(!tower.falls());
    assert_ends(2, &[(1, 1, 1), (2, 1, 2), (2, 3, 1), (3, 1, 2)], None);
}

#[test]
fn agrees_with_the_torques_on_every_move_from_every_small_tower() {
    for height in 1..=3 {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(Tower::new(height), Vec::new())]);
        while let Some((tower, history)) = queue.pop_front() {
            for next in tower.legal_moves() {
                let (mut tower, moves) = (tower.clone(), [&history[..], &[next]].concat());
                let cause = tower.play(next);
                assert_ends(height, &moves, cause);
                if cause.is_none() && seen.insert(tower.clone()) {
                    queue.push_back((tower, moves));
                }
            }
        }
    }
}

#[test]
fn agrees_with_the_torques_on_long_random_games() {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let mut causes_of_long_games = HashSet::new();
    for _ in 0..150 {
        let (height, careful_moves) = (rng.usize(1..=8), rng.usize(..40));
        let (mut tower, mut moves, mut cause) = (Tower::new(height), Vec::new(), None);
        while cause.is_none() {
            let (next, mut after) = (rng.choice(tower.legal_moves()).unwrap(), tower.clone());
            let result = after.play(next);
            // Blind play ends within a few moves. A safe one always exists: putting a top block back.
            if result.is_none() || moves.len() >= careful_moves {
                (tower, cause) = (after, result);
                moves.push(next);
            }
        }
        assert_ends(height, &moves, cause);
        causes_of_long_games.extend(cause.filter(|_| moves.len() > 20));
    }
    assert_eq!(causes_of_long_games, HashSet::from([TAKING, PUTTING]));
}

#[test]
fn only_a_tower_that_never_falls_gets_a_warning() {
    let warning = |input: &str| Jenga.solve(input.as_bytes()).unwrap().warning;
    assert_eq!(answer(&Jenga, "1"), "0");
    assert!(warning("1\n").unwrap().contains("never falls"));
    assert_eq!(warning("3\n1 1 1\n1 2 2"), None);
}

#[test]
fn moves_after_the_fall_need_only_be_well_formed() {
    assert_eq!(play(3, &[(1, 1, 1), (1, 2, 2), (1, 1, 1), (999_999_999, 3, 3)]), "2 az eltávolítás miatt");
    assert_refused(&Jenga, "3\n1 1 1\n1 2 2\n1 4 1\n", r#"line 4: the position to take from is "4""#);
}

#[test]
fn a_million_levels_and_moves_are_the_limit() {
    let input = "1000000\n".to_owned() + &"1000000 1 1\n".repeat(1_000_001);
    assert_refused(&Jenga, &input, "line 1000002: this is move 1000001; at most 1000000 are allowed");
}

#[test]
fn errors_name_the_line_and_the_rule() {
    let refused = |input: &str, start: &str| assert_refused(&Jenga, input, start);
    refused("", "line 1: expected the number of levels, but the input ends");
    refused("3 \n", r#"line 1: expected the number of levels alone, with no spaces, found "3 ""#);
    for bad in ["0", "03", "+3", "-3", "x", "1000001", "4294967299", "99999999999999999999999"] {
        refused(bad, &format!(r#"line 1: the number of levels is "{bad}"; it must be an integer from 1 to 1000000"#));
    }
    for bad in ["", "1 1", "1 1 1 1", " 1 1 1", "1  1 1", "1 1 1 ", "1\t1\t1"] {
        refused(&format!("3\n{bad}\n"), "line 2: expected a level and two positions, separated by single spaces");
    }
    refused("3\n0 1 1\n", r#"line 2: the level is "0""#);
    refused("3\n1 0 1\n", r#"line 2: the position to take from is "0"; it must be an integer from 1 to 3"#);
    refused("3\n1 1 4\n", r#"line 2: the position to put at is "4"; it must be an integer from 1 to 3"#);
    refused("3\n1 1 1\n5 1 1\n", "line 3: there is no level 5; the tower has levels 1 to 4 at this move");
    refused("3\n1 1 1\n1 1 2\n", "line 3: level 1 has no block at position 1");
}
