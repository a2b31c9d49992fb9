//! What the facts of one run mean.

use crate::model::units::{Size, Time};
use crate::model::{End, Facts, Limits, Resource, Verdict};
use std::time::Duration;

/// A run may go on to this share of its time limit, so that a near miss can be told from an endless loop.
const GRACE: f64 = 1.25;
/// From this share of the limit on, a time could be the machine's doing.
const NEAR: f64 = 0.9;

/// The limits at which the sandbox stops a run that is judged by `limits`.
pub fn with_grace(limits: Limits, at_least: Option<f64>) -> Limits {
    Limits { cpu: limits.cpu.mul_f64(at_least.unwrap_or(GRACE).max(GRACE)) + Duration::from_millis(10), ..limits }
}

/// What is known about a run that has ended.
pub struct Evidence<'a> {
    pub facts: &'a Facts,
    pub output_size: u64,
    /// Whether the runtime said that an allocation failed.
    pub reported_no_memory: bool,
}

/// How a run broke a limit or crashed.
pub struct RunFailure {
    pub verdict: Verdict,
    pub reason: String,
}

impl RunFailure {
    /// Whether a run that had this end kept every limit, and ended by itself.
    pub fn is_only_exit_code(&self, end: End) -> bool {
        self.verdict == Verdict::RunTimeError && matches!(end, End::Exited(_))
    }
}

/// `None` if the run ended well, so that its output decides.
///
/// Memory and output come before time, since filling either takes time too.
pub fn failure(evidence: &Evidence, limits: Limits) -> Option<RunFailure> {
    let Facts { end, cpu, wall, memory, .. } = *evidence.facts;
    let was_refused_memory = evidence.reported_no_memory && matches!(end, End::Exited(1..) | End::Signalled(_));
    let is_output_too_large = evidence.output_size > limits.output;
    let is_out_of_memory =
        end == End::Stopped(Resource::Memory) || memory > limits.memory || (was_refused_memory && !is_output_too_large);
    let (verdict, reason) = if is_out_of_memory {
        (Verdict::MemoryLimit, format!("it needed more than {} of memory", Size(limits.memory)))
    } else if is_output_too_large {
        (Verdict::OutputLimit, format!("it wrote more than {} of output", Size(limits.output)))
    } else if matches!(end, End::Stopped(Resource::Output | Resource::Disk)) {
        (Verdict::OutputLimit, format!("it {end}"))
    } else if end == End::Stopped(Resource::Cpu) {
        (Verdict::TimeLimit, format!("it needed more than {} of CPU time", Time(limits.cpu)))
    } else if cpu > limits.cpu {
        (Verdict::TimeLimit, format!("it used {} of CPU time, and the limit is {}", Time(cpu), Time(limits.cpu)))
    } else if end == End::Stopped(Resource::Wall) {
        let (wall, cpu) = (Time(wall), Time(cpu));
        (Verdict::TimeLimit, format!("it was sleeping or waiting after {wall}, with {cpu} of CPU time used"))
    } else if end != End::Exited(0) {
        (Verdict::RunTimeError, format!("it {end}"))
    } else {
        return None;
    };
    Some(RunFailure { verdict, reason })
}

/// Whether it reached the wall limit mostly by sleeping or waiting.
pub fn was_idle(facts: &Facts) -> bool {
    facts.end == End::Stopped(Resource::Wall) && facts.cpu + facts.starved < facts.wall / 2
}

/// Whether the machine's load may have decided the run, so that it should be repeated alone.
pub fn is_borderline(facts: &Facts, limits: Limits) -> bool {
    match facts.end {
        End::Cancelled => false,
        End::Stopped(_) => was_starved(facts, limits),
        end if end.is_kill_from_outside() => true,
        End::Exited(_) | End::Signalled(_) => {
            (limits.cpu.mul_f64(NEAR)..=with_grace(limits, None).cpu).contains(&facts.cpu)
        }
    }
}

/// What a run that was repeated alone shows.
pub enum SecondLook {
    /// Its verdict counts.
    Stands,
    /// It still had to wait for a core, so it shows nothing.
    Starved,
    /// It used the extra wall time that was meant for waiting in line to sleep.
    Slept,
}

/// What to make of a repeated run, which had more wall time than `limits` give.
pub fn second_look(facts: &Facts, limits: Limits) -> SecondLook {
    if was_starved(facts, limits) {
        SecondLook::Starved
    } else if facts.wall.saturating_sub(facts.starved) > limits.wall {
        SecondLook::Slept
    } else {
        SecondLook::Stands
    }
}

/// Whether it reached the wall limit only because it had to wait for a core.
pub fn was_starved(facts: &Facts, limits: Limits) -> bool {
    facts.end == End::Stopped(Resource::Wall)
        && facts.cpu <= limits.cpu
        && facts.wall.saturating_sub(facts.starved) < limits.wall.mul_f64(NEAR)
}

#[cfg(test)]
mod tests {
    use super::*;
    use {End::*, Verdict::*};

    const LIMITS: Limits =
        Limits { cpu: Duration::from_secs(2), wall: Duration::from_secs(5), memory: 100, output: 10 };

    fn facts(end: End, cpu_ms: u64, memory: u64, starved_ms: u64) -> Facts {
        let (cpu, starved) = (Duration::from_millis(cpu_ms), Duration::from_millis(starved_ms));
        Facts { end, cpu, wall: LIMITS.wall, memory, starved, ended_at: Duration::ZERO }
    }

    #[test]
    fn limits_come_before_the_way_a_run_ended() {
        let table = [
            (Exited(0), 2000, 100, 10, false, None),
            (Exited(0), 2300, 1, 0, false, Some(TimeLimit)),
            (Signalled(11), 2300, 1, 0, false, Some(TimeLimit)),
            (Stopped(Resource::Wall), 1, 1, 0, false, Some(TimeLimit)),
            (Exited(0), 1, 101, 0, false, Some(MemoryLimit)),
            (Stopped(Resource::Memory), 2300, 101, 0, false, Some(MemoryLimit)),
            (Exited(1), 1, 1, 0, true, Some(MemoryLimit)),
            (Exited(0), 1, 1, 0, true, None),
            (Exited(0), 1, 1, 11, false, Some(OutputLimit)),
            (Exited(1), 1, 1, 0, false, Some(RunTimeError)),
            (Stopped(Resource::Tasks), 1, 1, 0, false, Some(RunTimeError)),
        ];
        for (end, cpu, memory, output_size, reported_no_memory, expected) in table {
            let evidence = Evidence { facts: &facts(end, cpu, memory, 0), output_size, reported_no_memory };
            assert_eq!(failure(&evidence, LIMITS).map(|failure| failure.verdict), expected, "{end:?} {cpu} ms");
        }
    }

    #[test]
    fn the_extra_time_of_a_repeat_is_not_for_sleeping() {
        let look = |starved| second_look(&Facts { wall: LIMITS.wall * 2, ..facts(Exited(0), 100, 1, starved) }, LIMITS);
        assert!(matches!(look(1000), SecondLook::Slept));
        assert!(matches!(look(6000), SecondLook::Stands));
    }

    #[test]
    fn near_misses_and_starved_runs_are_repeated_but_sleepers_and_loops_are_not() {
        let repeated = |end, cpu, starved| is_borderline(&facts(end, cpu, 1, starved), LIMITS);
        assert!(repeated(Exited(0), 1850, 0) && repeated(Exited(0), 2400, 0));
        assert!(repeated(Stopped(Resource::Wall), 1000, 4000));
        assert!(!repeated(Exited(0), 1400, 0));
        assert!(!repeated(Stopped(Resource::Wall), 1, 20));
        assert!(!repeated(Stopped(Resource::Cpu), 2600, 0));
    }
}
