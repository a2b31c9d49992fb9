//! Pascal: the dialects of Delphi and Lazarus.

use super::hooks::Layout;
use crate::model::code;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::Recipe;

pub const LAYOUT: Layout = Layout { extensions: &["pas", "pp", "dpr", "lpr"], adapt, ..Layout::PLAIN };

/// A dialect that is stated comes before the compiler's own, and one that the extension suggests comes after it.
fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    // The compiler looks for a unit in lower case, and as `uses` spells it.
    for unit in plan.sources() {
        let name = format!("{}{}", code::folder_of(&unit.name), unit.base_name().to_lowercase());
        recipe.files.entry(name).or_insert_with(|| unit.content.clone());
    }
    if !toolchain.language.has_built_in_compile {
        return;
    }
    let suggested = if plan.entry.ends_with(".dpr") { "delphi" } else { "objfpc" };
    let mode = format!("-M{}", plan.dialect.as_deref().unwrap_or(suggested));
    let attempts = recipe.changed_attempts(|command| command.insert(1, mode.clone()));
    if plan.dialect.is_some() {
        recipe.attempts.splice(..0, attempts);
    } else {
        recipe.attempts.extend(attempts);
    }
}
