//! Recalls a build from the cache, and decides which builds may go into it.

use super::build::{Build, compile_any, finish, key, recipe_for, uncached};
use super::built_files::{recall, remember};
use super::{BuildPlan, Builder, TrialResult, layout};
use crate::model::{Fault, Limits, Result};

/// Builds, or recalls a build. A compile error is kept only once the toolchain is proven to work.
pub fn build(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Build> {
    let toolchain = builder.toolchain_for(plan)?;
    if toolchain.language.compile.is_empty() {
        return uncached(builder, plan, limits);
    }
    let (key, recipe) = (key(builder, plan, limits)?, recipe_for(plan, &toolchain));
    if let Some(compiled) = recall(builder, key) {
        return finish(builder, plan, recipe, limits, compiled);
    }
    let compiled = compile_any(builder, &toolchain, plan, &recipe, limits)?;
    if compiled.as_ref().is_err_and(|rejection| rejection.is_timeout)
        && layout::standard_library_command(&toolchain).is_some()
    {
        let fault =
            Fault::new("the compiler ran out of time, in which it had to compile parts of the standard library too");
        return Err(fault.help("raise `compile_time_limit`"));
    }
    let is_certain = match &compiled {
        Ok(_) => true,
        Err(rejection) => {
            matches!(builder.check_toolchain(&plan.language, limits)?, TrialResult::Works) && !rejection.is_timeout
        }
    };
    if is_certain {
        remember(builder, key, &compiled);
    }
    finish(builder, plan, recipe, limits, compiled)
}
