//! Measuring the cache, and keeping it within its limit.

use super::Cache;
use crate::model::{Context, Result};
use std::os::unix::fs::MetadataExt;
use std::{fs, path::PathBuf, sync::atomic::Ordering, time::SystemTime};

pub struct Usage {
    pub entries: usize,
    pub bytes: u64,
}

impl Cache {
    pub fn usage(&self) -> Usage {
        let entries = self.entries();
        Usage { entries: entries.len(), bytes: entries.iter().map(|(_, size, _)| size).sum() }
    }

    /// If anything was added, drops the entries that have gone unused the longest until the rest fits.
    pub fn trim(&self) {
        if self.written.swap(0, Ordering::Relaxed) == 0 {
            return;
        }
        let mut entries = self.entries();
        entries.sort();
        let mut kept = 0;
        for (_, size, path) in entries.into_iter().rev() {
            kept += size;
            if kept > self.limit {
                let _ = fs::remove_file(path);
            }
        }
    }

    pub fn clear(&self) -> Result<()> {
        for (_, _, path) in self.entries() {
            // Another juror may have been quicker.
            fs::remove_file(&path)
                .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
                .cannot("remove", &path)?;
        }
        Ok(())
    }

    /// Last use, size on disk and path.
    fn entries(&self) -> Vec<(SystemTime, u64, PathBuf)> {
        let listed = self.store.iter().filter_map(|store| fs::read_dir(store).ok()).flatten().flatten();
        let describe = |entry: fs::DirEntry| {
            let file = entry.metadata().ok().filter(|file| !file.is_dir())?;
            Some((file.modified().ok()?, file.len().max(file.blocks() * 512), entry.path()))
        };
        listed.filter_map(describe).collect()
    }
}
