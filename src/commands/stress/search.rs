//! The order in which inputs are tried. It follows from the seed alone; the clock only ever cuts it short.

use super::generators::no_generator;
use super::probe::{Failure, Probe, Trial};
use crate::inputs::shrink;
use crate::model::{CaseId, Fault, Finding, Result};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// After a failure, this many small generated inputs get their chance to shrink further than it did.
const FURTHER_INPUTS: usize = 150;
/// So many of them may end up no smaller before the search settles.
const MOST_FAILED_IMPROVEMENTS: usize = 6;
/// A failure of this many bytes is small enough to work through by hand.
const SMALL_ENOUGH: usize = 10;
/// A failure of fewer bytes is shrunk at once. A larger one is slow to shrink, so a small one is looked for first.
const QUICK_TO_SHRINK: usize = 300;
const LARGEST_SIZE: f64 = 10_000.0;

#[derive(Clone, Copy)]
pub struct SearchSettings {
    pub seed: u64,
    pub budget: Duration,
}

/// What a search came to.
#[derive(Default)]
pub struct Found {
    pub counterexample: Option<Failure>,
    /// Where the failure that was shrunk came from, and its size in bytes.
    pub origin: Option<(String, usize)>,
    /// How many inputs the program ran on.
    pub tried: usize,
    /// Whether the budget ended the search or the shrinking.
    pub is_cut_short: bool,
    pub unusable: Option<UnusableInputs>,
    /// A case that the program failed, and passed when it was run again.
    pub unsteady_on: Option<String>,
    /// Why the result may mislead.
    pub doubts: Vec<Finding>,
}

/// The generated inputs that could not be used.
pub struct UnusableInputs {
    pub count: usize,
    pub last_reason: String,
}

/// A failure, and where it came from before it was shrunk.
struct Lead {
    failure: Failure,
    origin: String,
    original_size: usize,
    is_shrunk: bool,
}

struct Search<'a, 'p, 's> {
    probe: &'a mut Probe<'p, 's>,
    deadline: Instant,
    random: fastrand::Rng,
    seen: HashSet<blake3::Hash>,
    tried: usize,
    unusable: Option<UnusableInputs>,
}

pub fn search(probe: &mut Probe, settings: SearchSettings, failed_case: Option<CaseId>) -> Result<Found> {
    let deadline = Instant::now() + settings.budget;
    let random = fastrand::Rng::with_seed(settings.seed);
    let mut search = Search { probe, deadline, random, seen: HashSet::new(), tried: 0, unusable: None };
    let first = match failed_case {
        Some(case) => match search.probe.try_case(case)? {
            Trial::Failed(failure) => Lead::new(failure, format!("case {}", search.probe.case.name)),
            _ => return Ok(Found { unsteady_on: Some(search.probe.case.name.clone()), ..Found::default() }),
        },
        None => match search.first_generated()? {
            Some(lead) => lead,
            None => return Ok(Found { tried: search.tried, unusable: search.unusable, ..Found::default() }),
        },
    };
    // Shrinking gets time of its own, however late the failure turned up.
    search.deadline = search.deadline.max(Instant::now() + settings.budget / 2);
    let best = search.smallest_like(first)?;
    Ok(Found {
        counterexample: Some(best.failure),
        origin: Some((best.origin, best.original_size)),
        tried: search.tried,
        is_cut_short: search.is_out_of_time(),
        ..Found::default()
    })
}

impl Lead {
    fn new(failure: Failure, origin: String) -> Self {
        Self { original_size: failure.input.len(), failure, origin, is_shrunk: false }
    }

    fn size(&self) -> usize {
        self.failure.input.len()
    }
}

impl Search<'_, '_, '_> {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// The first generated input that the program fails.
    fn first_generated(&mut self) -> Result<Option<Lead>> {
        if self.probe.generator.is_none() {
            return Err(no_generator().within("the program passes every case"));
        }
        for step in 0.. {
            let size = self.size_at(step);
            if let Some(lead) = self.try_generated(size)? {
                return Ok(Some(lead));
            }
            if self.is_out_of_time() && (self.tried > 0 || step > 20) {
                break;
            }
        }
        if let (Some(unusable), 0) = (&self.unusable, self.tried) {
            let what = format!("no generated input could be used: {}", unusable.last_reason);
            return Err(Fault::new(what).help("mend the generator"));
        }
        Ok(None)
    }

    /// The ceiling on the size grows with each step, and small sizes stay the likeliest.
    fn size_at(&mut self, step: u32) -> usize {
        let ceiling = (2.0 + f64::from(step) / 3.0 + (f64::from(step) / 60.0).powi(3)).min(LARGEST_SIZE);
        let size = ceiling.powf(self.random.f64()).round() as usize;
        // Every tenth input doubles in size instead, for faults that only large ones show.
        if step % 10 == 9 { 1 << (step / 10 % 14) } else { size }
    }

    /// Shrinks `best`, and small generated inputs that fail alike, and keeps the smallest.
    fn smallest_like(&mut self, mut best: Lead) -> Result<Lead> {
        let mut failed_improvements = 0;
        for attempt in 0..FURTHER_INPUTS {
            if best.size() < QUICK_TO_SHRINK || attempt == FURTHER_INPUTS / 2 {
                self.shrink(&mut best)?;
            }
            let is_settled = best.size() <= SMALL_ENOUGH || failed_improvements >= MOST_FAILED_IMPROVEMENTS;
            if self.probe.generator.is_none() || self.is_out_of_time() || (best.is_shrunk && is_settled) {
                break;
            }
            // A generator that breaks now must not cost the failure that we have.
            let Ok(other) = self.try_generated(1 + attempt / 12) else { break };
            let Some(mut other) = other.filter(|other| other.failure.verdict == best.failure.verdict) else { continue };
            self.shrink(&mut other)?;
            if other.size() >= best.size() {
                failed_improvements += 1;
            }
            if shrink::is_smaller(&other.failure.input, &best.failure.input) {
                best = other;
            }
        }
        self.shrink(&mut best)?;
        Ok(best)
    }

    fn try_generated(&mut self, size: usize) -> Result<Option<Lead>> {
        // Seeds fit a 32-bit int, which is what most generators read them into.
        let seed = self.random.u64(..1 << 31);
        let (input, origin) = self.probe.generator.as_mut().ok_or_else(no_generator)?.make(seed, size)?;
        let failure = self.try_new(&input)?;
        Ok(failure.map(|failure| Lead::new(failure, origin)))
    }

    /// Takes the first smaller input that fails alike, and starts over from it, until there is none.
    fn shrink(&mut self, lead: &mut Lead) -> Result<()> {
        if !lead.is_shrunk && self.probe.can_validate() {
            while let Some(smaller) = self.first_smaller(&lead.failure)? {
                lead.failure = smaller;
            }
        }
        lead.is_shrunk = true;
        Ok(())
    }

    fn first_smaller(&mut self, Failure { input, verdict, .. }: &Failure) -> Result<Option<Failure>> {
        let of_solver = self.probe.solver().into_iter().flat_map(|solver| solver.shrink(input));
        for candidate in of_solver.chain(shrink::candidates(input)).filter(|other| shrink::is_smaller(other, input)) {
            if self.is_out_of_time() {
                break;
            }
            if let Some(failure) = self.try_new(&candidate)?
                && failure.verdict == *verdict
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Tries an input, unless it was tried before.
    fn try_new(&mut self, input: &[u8]) -> Result<Option<Failure>> {
        self.probe.check_cancelled()?;
        if !self.seen.insert(blake3::hash(input)) {
            return Ok(None);
        }
        let failure = match self.probe.try_input(input)? {
            Trial::Unusable(last_reason) => {
                let count = self.unusable.as_ref().map_or(0, |unusable| unusable.count) + 1;
                self.unusable = Some(UnusableInputs { count, last_reason });
                return Ok(None);
            }
            Trial::Passed => None,
            Trial::Failed(failure) => Some(failure),
        };
        self.tried += 1;
        Ok(failure)
    }
}
