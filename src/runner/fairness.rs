//! Keeps the machine's load out of verdicts, by repeating doubtful runs alone.

use super::Runner;
use super::station::{CaseResult, Station};
use super::suite::Test;
use crate::judge::run::{self, SecondLook};
use crate::model::{Case, End, Fault, Limits, Result, Verdict};
use crate::record::{Attempt, CaseRecord};

/// How much longer a repeated run may take by the wall clock, in case other users keep the machine busy.
const PATIENCE_ALONE: u32 = 4;

impl Runner<'_> {
    pub(super) fn judge_case(&self, station: &mut Station, case: &Case, test: &Test, limits: Limits) -> CaseResult {
        let mut judge = || self.time_fairly(station, case, test, limits);
        // A bug of ours must cost one case its verdict, not the whole class its reports.
        let judged = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&mut judge));
        let judged = judged.unwrap_or_else(|_| Err(Fault::new("juror has a bug; please report the message above")));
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
        let is_in_doubt =
            first.record.verdict == Verdict::TimeLimit || first_facts.end == End::Signalled(libc::SIGKILL);
        let mut counted = match run::second_look(&second_facts, limits) {
            SecondLook::Stands if is_in_doubt => second,
            SecondLook::Starved if is_in_doubt => {
                let fault = Fault::new("the machine was too busy, or the interactor too slow, to time this run");
                CaseRecord::faulted(&case.name, &fault.help("grade again when it is quieter, or raise `wall_limit`"))
                    .into()
            }
            _ => first,
        };
        (counted.record.borderline, counted.record.attempts) = (true, attempts);
        Ok(counted)
    }
}
