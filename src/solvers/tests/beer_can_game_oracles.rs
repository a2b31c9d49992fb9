//! Two slow and obvious ways to solve Beer Can Game.

use std::collections::{HashMap, VecDeque};

/// Rows in the search are kept to these brands and this length, or it would never end.
const BRANDS: [char; 2] = ['a', 'b'];
const MAX_LENGTH: usize = 6;

/// The least number of moves from one row to each other, by a breadth-first search over the moves themselves.
pub struct Distances(HashMap<String, usize>);

impl Distances {
    pub fn from_row(start: &str) -> Self {
        let mut distances = HashMap::from([(start.to_owned(), 0)]);
        let mut queue = VecDeque::from([(start.to_owned(), 0)]);
        while let Some((row, moves)) = queue.pop_front() {
            for next in one_move_from(&row) {
                if next.len() <= MAX_LENGTH && !distances.contains_key(&next) {
                    distances.insert(next.clone(), moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
        }
        distances.retain(|row, _| !row.contains(|c: char| c.is_ascii_digit()));
        Self(distances)
    }

    /// A move touches one row only, so a game is two independent walks to the same row.
    pub fn moves_to_meet(&self, other: &Self) -> usize {
        self.0.iter().filter_map(|(row, moves)| Some(moves + other.0.get(row)?)).min().unwrap()
    }
}

fn one_move_from(row: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for at in 0..=row.len() {
        rows.extend(BRANDS.map(|brand| format!("{}{brand}{}", &row[..at], &row[at..])));
    }
    for (at, item) in row.char_indices() {
        // Taking a can out is replacing it by nothing.
        let replacements = every_run_of_cans(item.to_digit(10).unwrap_or(0));
        rows.extend(replacements.iter().map(|cans| format!("{}{cans}{}", &row[..at], &row[at + 1..])));
    }
    rows
}

fn every_run_of_cans(length: u32) -> Vec<String> {
    (0..length).fold(vec![String::new()], |runs, _| {
        runs.iter().flat_map(|run| BRANDS.map(|brand| format!("{run}{brand}"))).collect()
    })
}

/// The textbook edit distance without substitution, plus one move a token.
pub fn moves_by_table(first: &str, second: &str) -> usize {
    let expand = |row: &str| -> Vec<char> {
        row.chars().flat_map(|c| c.to_digit(10).map_or(vec![c], |cans| vec!['?'; cans as usize])).collect()
    };
    let tokens = first.chars().chain(second.chars()).filter(char::is_ascii_digit).count();
    let (first, second) = (expand(first), expand(second));
    let mut above: Vec<usize> = (0..=second.len()).collect();
    for (i, &a) in first.iter().enumerate() {
        let mut costs = vec![i + 1];
        for (j, &b) in second.iter().enumerate() {
            let without_one = 1 + costs[j].min(above[j + 1]);
            costs.push(if a == b || a == '?' || b == '?' { without_one.min(above[j]) } else { without_one });
        }
        above = costs;
    }
    tokens + above[second.len()]
}
