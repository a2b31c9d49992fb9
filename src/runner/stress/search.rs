//! The order in which inputs are tried. It follows from the seed alone; the clock only ever cuts it short.

use super::probe::{Failure, Probe, Trial};
use super::shrink;
use crate::model::{Fault, Result};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// After a failure, this many small generated inputs get their chance to shrink further than it did.
const SECOND_CHANCES: usize = 150;
/// So many of them may end up no smaller before the search settles.
const MOST_DISAPPOINTMENTS: usize = 6;
/// A failure of this many bytes is small enough to work through by hand.
const SMALL_ENOUGH: usize = 10;
const LARGEST_SIZE: f64 = 10_000.0;

#[derive(Clone, Copy)]
pub struct Hunt {
    pub seed: u64,
    pub budget: Duration,
}

pub struct Found {
    pub counterexample: Option<Failure>,
    /// Where the failure that was shrunk came from, and its size in bytes.
    pub origin: Option<(String, usize)>,
    /// How many inputs the program ran on.
    pub tried: usize,
    /// Whether the budget ended the shrinking.
    pub is_cut_short: bool,
    /// How many generated inputs could not be used, and why the last one could not.
    pub passed_over: Option<(usize, String)>,
    /// A case that the program failed, and passed when it was run again.
    pub unsteady_on: Option<String>,
}

struct Search<'a, 'b> {
    probe: &'a mut Probe<'b>,
    deadline: Instant,
    random: fastrand::Rng,
    seen: HashSet<blake3::Hash>,
    tried: usize,
    passed_over: Option<(usize, String)>,
}

pub fn no_generator() -> Fault {
    Fault::new("the problem has no generator").help("set `generator` in problem.toml")
}

pub fn search(probe: &mut Probe, hunt: Hunt, failed_case: Option<usize>) -> Result<Found> {
    let random = fastrand::Rng::with_seed(hunt.seed);
    let mut search = Search {
        probe,
        deadline: Instant::now() + hunt.budget,
        random,
        seen: HashSet::new(),
        tried: 0,
        passed_over: None,
    };
    let mut unsteady_on = None;
    let first = match failed_case.map(|index| search.probe.try_case(index)).transpose()? {
        Some((name, Trial::Failed(failure))) => Some((format!("case {name}"), failure)),
        Some((name, _)) => {
            unsteady_on = Some(name);
            None
        }
        None => search.first_generated()?,
    };
    let (tried, passed_over) = (search.tried, search.passed_over.clone());
    let nothing = Found { counterexample: None, origin: None, tried, is_cut_short: false, passed_over, unsteady_on };
    let Some((origin, first)) = first else { return Ok(nothing) };
    // Shrinking gets time of its own, however late the failure turned up.
    search.deadline = search.deadline.max(Instant::now() + hunt.budget / 2);
    let mut origin = (origin, first.input.len());
    let mut best = first;
    // A large failure is slow to shrink, so a small one of its kind is looked for first.
    let (mut is_shrunk, mut disappointments) = (false, 0);
    for chance in 0..SECOND_CHANCES {
        if !is_shrunk && (best.input.len() < 300 || chance == SECOND_CHANCES / 2) {
            (best, is_shrunk) = (search.shrink(best)?, true);
        }
        if search.probe.generator.is_none()
            || search.is_out_of_time()
            || (is_shrunk && (best.input.len() <= SMALL_ENOUGH || disappointments >= MOST_DISAPPOINTMENTS))
        {
            break;
        }
        // A generator that breaks now must not cost the failure that we have.
        let Ok(rival) = search.generated(1 + chance / 12) else { break };
        if let Some((name, other)) = rival.filter(|(_, other)| other.verdict == best.verdict) {
            let (size, other) = (other.input.len(), search.shrink(other)?);
            disappointments += usize::from(other.input.len() >= best.input.len());
            if shrink::is_smaller(&other.input, &best.input) {
                (best, origin, is_shrunk) = (other, (name, size), true);
            }
        }
    }
    if !is_shrunk {
        best = search.shrink(best)?;
    }
    Ok(Found {
        counterexample: Some(best),
        origin: Some(origin),
        tried: search.tried,
        is_cut_short: search.is_out_of_time(),
        ..nothing
    })
}

impl Search<'_, '_> {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// The ceiling on the size grows, and small sizes stay the likeliest.
    fn first_generated(&mut self) -> Result<Option<(String, Failure)>> {
        if self.probe.generator.is_none() {
            return Err(no_generator().within("the program passes every case"));
        }
        for step in (0..).map(f64::from) {
            let ceiling = (2.0 + step / 3.0 + (step / 60.0).powi(3)).min(LARGEST_SIZE);
            // Every tenth input doubles in size instead, for faults that only large ones show.
            let leap = (step % 10.0 == 9.0).then(|| ((step / 10.0).floor() % 14.0).exp2());
            let size = leap.unwrap_or(ceiling.powf(self.random.f64())).round() as usize;
            if let found @ Some(_) = self.generated(size)? {
                return Ok(found);
            }
            if self.is_out_of_time() && (self.tried > 0 || step > 20.0) {
                break;
            }
        }
        match self.passed_over.as_ref().filter(|_| self.tried == 0) {
            Some((_, why)) => {
                Err(Fault::new(format!("no generated input could be used: {why}")).help("mend the generator"))
            }
            None => Ok(None),
        }
    }

    fn generated(&mut self, size: usize) -> Result<Option<(String, Failure)>> {
        // Seeds fit a 32-bit int, which is what most generators read them into.
        let seed = self.random.u64(..1 << 31);
        let input = self.probe.generator.as_mut().ok_or_else(no_generator)?.make(seed, size)?;
        Ok(self.attempt(&input)?.map(|failure| (format!("the generator's seed {seed}, size {size}"), failure)))
    }

    /// Takes the first smaller input that fails alike, and starts over from it.
    fn shrink(&mut self, mut best: Failure) -> Result<Failure> {
        let solver = self.probe.solver();
        'rounds: while self.probe.can_validate() {
            let input = best.input.clone();
            let own = solver.into_iter().flat_map(|solver| solver.shrink(&input));
            for candidate in
                own.chain(shrink::candidates(&input)).filter(|candidate| shrink::is_smaller(candidate, &input))
            {
                if self.is_out_of_time() {
                    break 'rounds;
                }
                if let Some(failure) = self.attempt(&candidate)?.filter(|failure| failure.verdict == best.verdict) {
                    best = failure;
                    continue 'rounds;
                }
            }
            break;
        }
        Ok(best)
    }

    fn attempt(&mut self, input: &[u8]) -> Result<Option<Failure>> {
        crate::sandbox::interrupt::check()?;
        if !self.seen.insert(blake3::hash(input)) {
            return Ok(None);
        }
        let trial = self.probe.try_input(input)?;
        self.tried += usize::from(!matches!(trial, Trial::Unusable(_)));
        Ok(match trial {
            Trial::Failed(failure) => Some(failure),
            Trial::Passed => None,
            Trial::Unusable(why) => {
                self.passed_over = Some((self.passed_over.as_ref().map_or(1, |(count, _)| count + 1), why));
                None
            }
        })
    }
}
