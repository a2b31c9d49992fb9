//! What a run graded and where, so that records are joined only where they belong together.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, str::FromStr};

/// Digests of what a run graded, which hold no paths and nothing of the machine, and the machines it ran on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Batch {
    /// By problem, a digest of its tests and settings.
    pub problems: BTreeMap<String, String>,
    /// A digest of the whole class's programs, with the settings of their languages.
    pub submissions: String,
    pub machines: BTreeSet<String>,
}

impl Batch {
    /// The problems that differ, or that only one of the two has.
    pub fn changed_problems<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a String> {
        let names = self.problems.keys().chain(other.problems.keys());
        names.filter(|name| self.problems.get(*name) != other.problems.get(*name)).collect()
    }
}

/// One of several parts of a class, which are graded apart and then merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shard {
    /// The shard's number, from 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Whether this shard grades a program. The answer is the same on every machine and in every build of juror.
    pub fn holds(self, problem: &str, identity: &[u8]) -> bool {
        let hash = blake3::Hasher::new().update(problem.as_bytes()).update(b"\0").update(identity).finalize();
        let number = u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"));
        number % u64::from(self.count) + 1 == u64::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let (Ok(index), Ok(count)) = (index.parse(), count.parse())
            && (1..=count).contains(&index)
        {
            return Ok(Self { index, count });
        }
        Err("write I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
