//! How each language lays out its projects, and what a project can need that this machine lacks.
//!
//! A layout goes by the extension of the sources, so it also serves a language that config.toml adds. It changes a
//! command only where that is the built-in one.

mod c;
mod c_headers;
mod cargo;
mod cargo_features;
mod csharp;
mod go;
mod haskell;
mod hooks;
pub mod java;
mod java_provided;
mod javascript;
mod kotlin;
mod pascal;
mod pypy;
mod python;
mod reading;
pub mod ruby;
mod rust;
mod shortfalls;

pub use go::standard_library_command;
pub use hooks::Failure;
pub use python::SITE_FOLDER;

use super::plan::{BuildPlan, PlannedFile};
use super::recipe::Recipe;
use super::{Toolchain, call_driver, instrument, rules};
use crate::config::Language;
use crate::model::{Fault, Profile};
use hooks::Layout;

/// A new language's layout is a module here, and an item of this list.
const LAYOUTS: &[Layout] = &[
    c::LAYOUT,
    csharp::LAYOUT,
    go::LAYOUT,
    haskell::LAYOUT,
    java::LAYOUT,
    javascript::LAYOUT,
    kotlin::LAYOUT,
    pascal::LAYOUT,
    python::LAYOUT,
    ruby::LAYOUT,
    rust::LAYOUT,
];

impl Recipe {
    /// The recipe for a plan, as its layout and its profile adapt it.
    pub fn new(plan: &BuildPlan, toolchain: &Toolchain) -> Self {
        let mut recipe = Self::plain(plan, toolchain);
        (layout_of(plan).adapt)(&mut recipe, plan, toolchain);
        if let Some(calls) = &plan.calls {
            call_driver::add_to(&mut recipe, plan, calls);
        }
        if plan.profile == Profile::Local {
            recipe.remove_judge_macro(&toolchain.language);
        }
        rules::apply(&mut recipe, plan, toolchain);
        if let Some(instrumentation) = plan.instrumentation {
            instrument::apply(&mut recipe, plan, instrumentation, &toolchain.language);
        }
        recipe
    }
}

/// Renames files where the language ties meaning to their names.
pub fn rename(files: &mut [PlannedFile], entry: &str, language: &Language) {
    for layout in LAYOUTS {
        if language.extensions.iter().any(|extension| extension == layout.extensions[0]) {
            (layout.rename)(files, entry);
        }
    }
}

/// What this machine lacks, where that may be why the program failed.
pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    // A build command does what juror's own builds fall short of.
    if plan.rules.command.is_some() {
        return None;
    }
    (layout_of(plan).shortfall)(plan, toolchain, failure).or_else(|| shortfalls::misses_own_file(plan, failure))
}

fn layout_of(plan: &BuildPlan) -> &'static Layout {
    let extension = plan.entry.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    LAYOUTS.iter().find(|layout| layout.extensions.contains(&extension.as_str())).unwrap_or(&Layout::PLAIN)
}
