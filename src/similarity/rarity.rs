//! How much it tells that two programs have a sequence of tokens, given how many others have it.

use super::class::Program;
use std::collections::{HashMap, HashSet};

/// Fewer authors than this are not "most of the class", however small it is.
pub const FEWEST_FOR_COMMON: usize = 5;

/// A number of writers. All attempts of an author, and all of a team, have one writer.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub this_year: usize,
    pub all_years: usize,
}

impl Count {
    fn add(&mut self, is_past: bool) {
        self.this_year += usize::from(!is_past);
        self.all_years += 1;
    }
}

/// The weight of what `writers` of a `class` have. `None` if all or most have it. Earlier years only ever lower it,
/// since this year may have had another lecture.
pub fn weight(writers: Count, class: Count) -> Option<f32> {
    Some(weight_among(writers.this_year, class.this_year)?.min(weight_among(writers.all_years, class.all_years)?))
}

/// It is 1 for what only a pair has, and falls as more have it.
fn weight_among(writers: usize, class: usize) -> Option<f32> {
    if writers <= 2 {
        return Some(1.0);
    }
    if writers == class || (writers >= FEWEST_FOR_COMMON && writers * 2 > class) {
        return None;
    }
    Some(1.0 - (writers - 2) as f32 / (class - 2) as f32)
}

/// Counts those who wrote some programs.
pub struct Writers {
    /// For each program, a number for its writer, and whether that is of an earlier year.
    of_program: Vec<(usize, bool)>,
    pub by_family: HashMap<&'static str, Count>,
    /// For each writer, the number of the last count that they were in.
    last_count: Vec<usize>,
    counts: usize,
}

impl Writers {
    pub fn of(programs: &[Program]) -> Self {
        let (mut first_by_team, mut first_by_author) = (HashMap::new(), HashMap::new());
        let (mut of_program, mut by_family, mut seen) = (Vec::new(), HashMap::<_, Count>::new(), HashSet::new());
        for (at, Program { entry, family, .. }) in programs.iter().enumerate() {
            let writer = match entry.team {
                Some(team) => *first_by_team.entry(team).or_insert(at),
                None => *first_by_author.entry(entry.author).or_insert(at),
            };
            of_program.push((writer, entry.is_past()));
            if seen.insert((writer, family)) {
                by_family.entry(*family).or_default().add(entry.is_past());
            }
        }
        Self { of_program, by_family, last_count: vec![0; programs.len()], counts: 0 }
    }

    pub fn count(&mut self, programs: impl Iterator<Item = usize>) -> Count {
        self.counts += 1;
        let mut count = Count::default();
        for program in programs {
            let (writer, is_past) = self.of_program[program];
            if std::mem::replace(&mut self.last_count[writer], self.counts) != self.counts {
                count.add(is_past);
            }
        }
        count
    }
}
