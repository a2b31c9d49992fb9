//! Measuring the cache, and keeping it within its limit.

use super::Cache;
use crate::model::{Context, Result};
use std::os::unix::fs::MetadataExt;
use std::{fs, path::PathBuf, sync::atomic::Ordering, time::SystemTime};

pub struct Usage {
    pub entries: usize,
    pub bytes: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    last_used: SystemTime,
    size_on_disk: u64,
    path: PathBuf,
}

impl Cache {
    pub fn usage(&self) -> Usage {
        let entries = self.entries();
        Usage { entries: entries.len(), bytes: entries.iter().map(|entry| entry.size_on_disk).sum() }
    }

    /// If anything was added, drops the entries that have gone unused the longest until the rest fits.
    pub fn trim(&self) {
        if self.written.swap(0, Ordering::Relaxed) == 0 {
            return;
        }
        let mut entries = self.entries();
        entries.sort();
        let mut kept = 0;
        for entry in entries.into_iter().rev() {
            kept += entry.size_on_disk;
            if kept > self.limit {
                let _ = fs::remove_file(entry.path);
            }
        }
    }

    pub fn clear(&self) -> Result<()> {
        for Entry { path, .. } in self.entries() {
            let removed = fs::remove_file(&path);
            // Another juror may have been quicker.
            if path.exists() {
                removed.cannot("remove", &path)?;
            }
        }
        Ok(())
    }

    fn entries(&self) -> Vec<Entry> {
        let Some(Ok(listing)) = self.store.as_ref().map(fs::read_dir) else { return Vec::new() };
        listing.flatten().filter_map(|listed| describe(&listed)).collect()
    }
}

fn describe(listed: &fs::DirEntry) -> Option<Entry> {
    let file = listed.metadata().ok()?;
    if file.is_dir() {
        return None;
    }
    Some(Entry {
        last_used: file.modified().ok()?,
        size_on_disk: file.len().max(file.blocks() * 512),
        path: listed.path(),
    })
}
