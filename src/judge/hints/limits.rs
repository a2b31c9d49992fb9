//! Which limit a program broke, and how high it is.

use super::Hint;
use crate::model::units::{Size, Time};
use crate::model::{End, HintKind, Limits, Resource, Verdict};

pub fn for_limit(verdict: Verdict, end: End, limits: Limits) -> Option<Hint> {
    let (kind, hint) = match (verdict, end) {
        (Verdict::TimeLimit, End::Stopped(Resource::Wall)) => {
            let limit = Time(limits.wall);
            (
                HintKind::Waiting,
                format!("the program was still sleeping or waiting at the limit of {limit} for one case"),
            )
        }
        (Verdict::TimeLimit, End::Stopped(_)) => {
            let limit = Time(limits.cpu);
            let cure = "look for a loop that never ends, or for a faster method";
            (
                HintKind::TimeLimit,
                format!("the program was still computing at the limit of {limit} for one case; {cure}"),
            )
        }
        (Verdict::TimeLimit, _) => {
            let limit = Time(limits.cpu);
            (
                HintKind::TimeLimit,
                format!("the program ended, but took a little more than the limit of {limit} for one case"),
            )
        }
        (Verdict::MemoryLimit, _) => {
            let (limit, cure) = (Size(limits.memory), "look for very large arrays, or for recursion that never ends");
            (HintKind::MemoryLimit, format!("the program needed more memory than the limit of {limit}; {cure}"))
        }
        (Verdict::OutputLimit, End::Stopped(Resource::Disk)) => return None,
        (Verdict::OutputLimit, _) => {
            let (limit, cure) = (Size(limits.output), "look for a loop that prints and never ends");
            (HintKind::OutputLimit, format!("the program wrote more than the limit of {limit}; {cure}"))
        }
        _ => return None,
    };
    Some(Hint::new(kind, hint))
}
