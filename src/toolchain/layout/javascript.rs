//! JavaScript: what package.json asks for. Node reads the rest of that file itself.

use super::hooks::{Failure, Layout};
use super::reading::{captured, manifest};
use super::shortfalls::{asks_for_newer, needs_libraries};
use crate::model::Fault;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use serde_json::Value;

pub const LAYOUT: Layout = Layout { extensions: &["js", "mjs", "cjs"], shortfall, ..Layout::PLAIN };

fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let said = failure.said()?;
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
