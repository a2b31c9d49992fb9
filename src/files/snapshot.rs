//! Programs' files as they were when first read, so that what was hashed is what runs.

use super::stamp::changed_during_run;
use crate::files::regular_file;
use crate::model::units::{MIB, Size};
use crate::model::{Context, Fault, NamedFile, Result};
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

/// The most bytes that a program may have.
pub const LARGEST_PROGRAM: u64 = 128 * MIB;

/// Files beyond this much memory are read again, and have to match their first digest.
const MOST_KEPT: u64 = 256 * MIB;

/// The content of every program file that was read so far.
#[derive(Default)]
pub struct Snapshot(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    digests: HashMap<PathBuf, blake3::Hash>,
    kept: HashMap<blake3::Hash, Arc<[u8]>>,
    kept_bytes: u64,
}

impl Snapshot {
    /// Reads a file. Gives the same bytes every time, or fails.
    pub fn read(&self, file: &NamedFile) -> Result<Arc<[u8]>> {
        if let Some(content) = self.contents().kept_for(&file.path) {
            return Ok(content);
        }
        // The path may be a temporary one, which would mean nothing to the reader.
        let shown = Path::new(&file.name);
        let content: Arc<[u8]> = read_whole(&file.path, shown)?.into();
        let digest = blake3::hash(&content);
        let mut contents = self.contents();
        if *contents.digests.entry(file.path.clone()).or_insert(digest) != digest {
            return Err(changed_during_run(shown));
        }
        if contents.kept_bytes + content.len() as u64 <= MOST_KEPT && !contents.kept.contains_key(&digest) {
            contents.kept_bytes += content.len() as u64;
            contents.kept.insert(digest, content.clone());
        }
        Ok(content)
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().expect("no holder panics")
    }
}

impl Contents {
    fn kept_for(&self, path: &Path) -> Option<Arc<[u8]>> {
        self.kept.get(self.digests.get(path)?).cloned()
    }
}

fn read_whole(path: &Path, shown: &Path) -> Result<Vec<u8>> {
    let metadata = regular_file(path, shown, Some("replace it with the program"))?;
    if metadata.len() > LARGEST_PROGRAM {
        return Err(too_large(shown));
    }
    let mut content = Vec::new();
    let file = File::open(path).cannot("read", shown)?;
    file.take(LARGEST_PROGRAM + 1).read_to_end(&mut content).cannot("read", shown)?;
    Ok(content)
}

/// The fault for a program beyond [`LARGEST_PROGRAM`].
pub fn too_large(shown: &Path) -> Fault {
    Fault::at(shown, format!("the program is larger than {}", Size(LARGEST_PROGRAM)))
}
