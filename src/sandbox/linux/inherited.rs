//! The hard limits that juror inherits from its shell. It cannot lift them, so its programs inherit them too.

use super::mistakes;
use super::supervisor::{MOST_OPEN_FILES, MOST_TASKS};
use crate::model::{End, Fault, Limits, Result};
use rustix::process::{Resource, getrlimit};

/// The resources that can be limited, each with its option of `ulimit`.
const RESOURCES: [(Resource, &str); 7] = [
    (Resource::As, "-v"),
    (Resource::Data, "-d"),
    (Resource::Stack, "-s"),
    (Resource::Cpu, "-t"),
    (Resource::Fsize, "-f"),
    (Resource::Nofile, "-n"),
    (Resource::Nproc, "-u"),
];

/// What programs say, in lower case, when they are refused address space. Threads reserve far more than they use.
const REFUSALS: [&str; 11] = [
    "bad_alloc",
    "allocate",
    "allocation",
    "out of memory",
    "memoryerror",
    "outofmemory",
    "could not reserve",
    "failed to reserve",
    "pthread_create",
    "start new thread",
    "temporarily unavailable",
];

/// The limits that can change how a program behaves, for the keys of cached results.
pub fn ceilings() -> [Option<u64>; 3] {
    [Resource::As, Resource::Data, Resource::Stack].map(|resource| getrlimit(resource).maximum)
}

/// Fails if an inherited limit may be why a run failed. `said` is its standard error.
pub fn rule_out_low_limit(limits: Limits, end: End, said: &str) -> Result<()> {
    let has_crashed = matches!(end, End::Signalled(_) | End::Exited(1..));
    let lower = said.to_lowercase();
    let was_refused = has_crashed && REFUSALS.iter().any(|sign| lower.contains(sign));
    for (resource, option) in RESOURCES {
        let Some(ceiling) = getrlimit(resource).maximum else { continue };
        let may_be_cause = match resource {
            Resource::As | Resource::Data => ceiling < limits.memory.saturating_mul(2) || was_refused,
            Resource::Stack => ceiling < limits.memory && matches!(end, End::Signalled(_) | End::Exited(128..)),
            Resource::Cpu => ceiling <= limits.cpu.as_secs() && has_crashed,
            Resource::Fsize => ceiling < limits.output,
            Resource::Nofile => ceiling < MOST_OPEN_FILES && has_crashed,
            _ => ceiling < MOST_TASKS && has_crashed,
        };
        if may_be_cause && (was_refused || !mistakes::is_named(end, said)) {
            let what = format!("a program failed, perhaps because juror runs under a low `ulimit {option}`: it {end}");
            return Err(Fault::new(what).help("lift that limit, and grade again"));
        }
    }
    Ok(())
}
