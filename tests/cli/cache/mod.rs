//! Regrading only what changed, and losing nothing.

mod edits;
mod header;
mod interruption;
mod reuse;

use crate::support::Results;
use serde_json::Value;

/// `+` for each case that came from the cache, and `-` for each that did not.
fn cached(results: &Results, who: &str) -> String {
    results.of(who)["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| if case["cached"] == true { '+' } else { '-' })
        .collect()
}

/// The submissions without what differs from run to run.
fn outcomes(results: &Results) -> Vec<Value> {
    let mut submissions = results.submissions().to_vec();
    submissions.iter_mut().for_each(|submission| submission["repeat"] = Value::Null);
    for case in submissions.iter_mut().flat_map(|submission| submission["cases"].as_array_mut().unwrap()) {
        case.as_object_mut()
            .unwrap()
            .retain(|key, _| !["cpu_us", "wall_us", "memory_bytes", "cached", "warm"].contains(&key.as_str()));
    }
    submissions
}
