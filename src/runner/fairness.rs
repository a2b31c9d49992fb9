//! Keeps the machine's load out of verdicts, by repeating doubtful runs alone.

use super::Runner;
use super::station::{CaseResult, Station};
use super::suite::Test;
use crate::judge::run::{self, SecondLook};
use crate::model::{Case, Fault, Limits, Result, Verdict, catch_panic};
use crate::record::{Attempt, CaseRecord};

/// How much longer a repeated run may take by the wall clock, in case other users keep the machine busy.
const PATIENCE_ALONE: u32 = 4;

impl Runner<'_> {
    pub(super) fn judge_case(&self, station: &mut Station, case: &Case, test: &Test, limits: Limits) -> CaseResult {
        let judged = catch_panic(|| self.time_fairly(station, case, test, limits));
        judged.unwrap_or_else(|fault| CaseRecord::faulted(&case.name, &fault).into())
    }

    fn time_fairly(&self, station: &mut Station, case: &Case, test: &Test, limits: Limits) -> Result<CaseResult> {
        let limits = limits.stretched(station.program.executable.language().time_factor);
        let (first, first_facts) = self.beside_others(|| station.attempt(case, test, limits, None))?;
        if !run::is_borderline(&first_facts, limits) {
            return Ok(first);
        }
        let patient = Limits { wall: limits.wall * PATIENCE_ALONE, ..limits };
        let (second, second_facts) = self.alone(|| station.attempt(case, test, patient, None))?;
        let attempts =
            vec![Attempt::new(first.record.verdict, &first_facts), Attempt::new(second.record.verdict, &second_facts)];
        let was_killed = first_facts.end.is_kill_from_outside();
        let is_in_doubt = first.record.verdict == Verdict::TimeLimit || was_killed;
        let unjudged = |what: &str, help: &str| CaseRecord::faulted(&case.name, &Fault::new(what).help(help)).into();
        let mut counted = match run::second_look(&second_facts, limits) {
            _ if !is_in_doubt => first,
            _ if second_facts.end.is_kill_from_outside() => unjudged(
                &format!("the program was killed from outside, even when it ran alone: it {}", second_facts.end),
                "see to it that the machine has memory to spare, and grade again",
            ),
            SecondLook::Stands => second,
            SecondLook::Dawdled if !was_killed => first,
            SecondLook::Dawdled | SecondLook::Starved => unjudged(
                "the machine was too busy, or the interactor too slow, to time this run",
                "grade again when it is quieter, or raise `wall_limit`",
            ),
        };
        (counted.record.borderline, counted.record.attempts) = (true, attempts);
        Ok(counted)
    }
}
