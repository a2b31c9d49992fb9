//! The builds that are still to come, so that work which several share is done only where it pays.

use super::precompiled::WantedHeaders;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct UpcomingBuild {
    pub language: String,
    /// The headers that could be precompiled for it.
    pub headers: Option<WantedHeaders>,
}

/// By the digests of their plans.
#[derive(Default)]
pub struct UpcomingBuilds(Mutex<HashMap<blake3::Hash, UpcomingBuild>>);

impl UpcomingBuilds {
    pub fn add(&self, digest: blake3::Hash, build: UpcomingBuild) {
        self.builds().insert(digest, build);
    }

    pub fn remove(&self, digest: &blake3::Hash) {
        self.builds().remove(digest);
    }

    pub fn contains(&self, digest: &blake3::Hash) -> bool {
        self.builds().contains_key(digest)
    }

    pub fn count(&self, language: &str) -> usize {
        self.builds().values().filter(|build| build.language == language).count()
    }

    pub fn wanted_headers(&self) -> Vec<WantedHeaders> {
        self.builds().values().filter_map(|build| build.headers).collect()
    }

    fn builds(&self) -> MutexGuard<'_, HashMap<blake3::Hash, UpcomingBuild>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
