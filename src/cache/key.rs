//! Names for things by all that they depend on.

use serde::{Deserialize, Serialize};
use std::{fmt, fs, sync::LazyLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u128);

/// Any change to juror itself may change any result.
static BINARY: LazyLock<blake3::Hash> = LazyLock::new(|| {
    let mut hasher = blake3::Hasher::new();
    let _ = fs::File::open("/proc/self/exe").and_then(|binary| hasher.update_reader(binary).map(drop));
    hasher.update(env!("CARGO_PKG_VERSION").as_bytes()).finalize()
});

impl Key {
    /// `parts` must print all that they hold.
    pub fn of(parts: impl fmt::Debug) -> Self {
        let hash = blake3::keyed_hash(BINARY.as_bytes(), format!("{parts:?}").as_bytes());
        Self(u128::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// What timings depend on. Alike nodes of a cluster get the same text.
pub fn machine() -> &'static str {
    static MACHINE: LazyLock<String> = LazyLock::new(|| {
        let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let field = |name: &str| {
            processors
                .lines()
                .filter_map(|line| line.split_once(':'))
                .find(|(key, _)| key.trim() == name)
                .map(|(_, value)| value.trim())
        };
        // Virtual machines give many processors one name, so their numbers come along.
        let numbers: Vec<_> =
            ["cpu family", "model", "CPU implementer", "CPU part"].into_iter().filter_map(field).collect();
        let name = field("model name").unwrap_or(std::env::consts::ARCH);
        format!("{name} ({}), Linux {}", numbers.join("/"), rustix::system::uname().release().to_string_lossy())
    });
    &MACHINE
}
