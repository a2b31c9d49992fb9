//! JavaScript: what package.json asks for. Node reads the rest of that file itself.

use super::{Failure, asks_for_newer, manifest, needs_libraries};
use crate::model::Fault;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use serde_json::Value;

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if matches!(failure, Failure::Other) {
        return None;
    }
    let package: Value = serde_json::from_str(&manifest(plan, "package.json")?).ok()?;
    let dependencies = package.get("dependencies").and_then(Value::as_object);
    let libraries: Vec<String> = dependencies.into_iter().flat_map(|table| table.keys()).cloned().collect();
    let wanted = package.pointer("/engines/node").and_then(Value::as_str);
    let newer = wanted.and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&libraries, &["MODULE_NOT_FOUND", "Cannot find"], failure))
}
