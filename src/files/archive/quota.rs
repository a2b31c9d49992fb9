//! Limits on what archives may unpack to.

use crate::model::units::{GIB, MIB, Size};
use crate::model::{Fault, Result};

/// What may be unpacked, over all the archives that share it.
pub struct Quota {
    largest_file: u64,
    most_bytes: u64,
    most_entries: usize,
    bytes: u64,
    entries: usize,
}

impl Quota {
    /// The quota for the archive of a whole class.
    pub fn download() -> Self {
        Self::new(128 * MIB, 16 * GIB, 1_000_000)
    }

    /// The quota for all the archives of one contestant.
    pub fn contestant() -> Self {
        Self::new(128 * MIB, 256 * MIB, 20_000)
    }

    /// The quota for a packed problem.
    pub(super) fn package() -> Self {
        Self::new(8 * GIB, 32 * GIB, 1_000_000)
    }

    fn new(largest_file: u64, most_bytes: u64, most_entries: usize) -> Self {
        Self { largest_file, most_bytes, most_entries, bytes: 0, entries: 0 }
    }

    pub(super) fn largest_file(&self) -> u64 {
        self.largest_file
    }

    /// How long a tar stream may be: the bytes that are left, and headers for every entry.
    pub(super) fn longest_tar(&self) -> u64 {
        self.most_bytes.saturating_sub(self.bytes) + 2048 * self.most_entries as u64
    }

    /// Whether a large file is packed too well to be honest. A problem's tests may be, so its quota never says so.
    pub(super) fn is_bomb(&self, size: u64, packed_size: u64) -> bool {
        size > self.largest_file / 8 && size / packed_size.max(1) > 200 && self.largest_file < GIB
    }

    pub(super) fn count_bytes(&mut self, size: u64) -> Result<()> {
        self.bytes += size;
        if self.bytes > self.most_bytes {
            return Err(self.too_large());
        }
        Ok(())
    }

    pub(super) fn count_entry(&mut self) -> Result<()> {
        self.entries += 1;
        if self.entries > self.most_entries {
            return Err(Fault::new(format!("it has more than {} entries", self.most_entries)));
        }
        Ok(())
    }

    pub(super) fn too_large(&self) -> Fault {
        Fault::new(format!("it unpacks to more than {}", Size(self.most_bytes)))
    }
}
