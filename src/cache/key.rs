//! Names for things by all that they depend on.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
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
    /// The key of `parts` and of this binary, for what is cached.
    pub fn of(parts: impl Hash) -> Self {
        Self::with(blake3::Hasher::new_keyed(BINARY.as_bytes()), parts)
    }

    /// The key of `parts` alone, for what is compared between machines.
    pub fn portable(parts: impl Hash) -> Self {
        Self::with(blake3::Hasher::new(), parts)
    }

    fn with(hasher: blake3::Hasher, parts: impl Hash) -> Self {
        let mut hasher = WideHasher(hasher);
        parts.hash(&mut hasher);
        Self(u128::from_le_bytes(*hasher.0.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes")))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Feeds values to BLAKE3, since the standard hashers' 64 bits are too few to tell every result apart.
struct WideHasher(blake3::Hasher);

impl Hasher for WideHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(*self.0.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }
}
