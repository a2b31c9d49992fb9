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
    pub fn portable(parts: impl fmt::Debug) -> Self {
        Self::of(parts)
    }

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
