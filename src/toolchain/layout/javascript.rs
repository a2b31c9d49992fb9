//! JavaScript: what package.json asks for. Node reads the rest of that file itself.

use super::{Failure, asks_for_newer, captured, manifest, needs_libraries};
use crate::model::Fault;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use serde_json::Value;

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let (Failure::DoesNotCompile(said) | Failure::Crashes(said)) = failure else { return None };
    let package: Value = manifest(plan, "package.json").and_then(|text| text.parse().ok()).unwrap_or_default();
    let dependencies = package.get("dependencies").and_then(Value::as_object);
    let mut libraries: Vec<String> = dependencies.into_iter().flat_map(|table| table.keys()).cloned().collect();
    // node_modules is left out of an upload, and may have come without package.json.
    if libraries.is_empty() {
        libraries = captured(r"Cannot find (?:module|package) '([\w@][\w@/-]*)'", said);
    }
    let wanted = package.pointer("/engines/node").and_then(Value::as_str);
    let newer = wanted.and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&libraries, &["MODULE_NOT_FOUND", "Cannot find"], failure))
}
