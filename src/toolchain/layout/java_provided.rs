//! Java beside provided classes: an author's package, and a class that both have.

use super::hooks::Failure;
use super::reading::captured;
use crate::model::{Fault, code, text};
use crate::toolchain::plan::{BuildPlan, PlannedFile, Supplier};
use crate::toolchain::recipe::Recipe;
use std::collections::BTreeSet;

/// Moves an author's classes out of the package that their IDE made up, where the provided ones have none.
pub fn remove_own_package(recipe: &mut Recipe, plan: &BuildPlan) {
    if !plan.rules.has_provided || packages_of(plan, Supplier::Jury) != [""] {
        return;
    }
    let [package] = &packages_of(plan, Supplier::Author)[..] else { return };
    if plan.sources().any(|file| file.text().contains(&format!("{package}."))) {
        return;
    }
    for file in sources_of(plan, Supplier::Author) {
        let mut source = file.text().into_owned();
        if let Some(package) = code::java_package(&source) {
            source.replace_range(package.declaration, "");
            recipe.add_file(&file.name, source);
        }
    }
}

/// Why an honest program may not compile together with the provided classes.
pub fn clash(plan: &BuildPlan, failure: Failure) -> Option<Fault> {
    if !plan.rules.has_provided {
        return None;
    }
    let log = failure.said()?;
    for class in captured(r"duplicate class: (?:\w+\.)*(\w+)", log) {
        if sources_of(plan, Supplier::Jury).any(|file| file.base_name() == format!("{class}.java")) {
            let what = format!("provided/ has a class {class}, and so has a file of another name in the upload");
            return Some(
                Fault::new(what).help("remove the contestant's class and grade again, or enter a score by hand"),
            );
        }
    }
    let provided = packages_of(plan, Supplier::Jury);
    let missed = captured(r"symbol: +(?:class|variable) (\w+)", log);
    let is_elsewhere = |file: &&PlannedFile| {
        missed.iter().any(|class| file.base_name() == format!("{class}.java")) && !provided.contains(&package_of(file))
    };
    let own = sources_of(plan, Supplier::Author).find(is_elsewhere)?;
    if !plan.is_located(log, Supplier::Jury) {
        return None;
    }
    let what =
        format!("the classes of provided/ do not find {}, which is in another package", text::visible(&own.own_name));
    Some(Fault::new(what).help("change its `package` line and grade again, or enter a score by hand"))
}

fn sources_of(plan: &BuildPlan, supplier: Supplier) -> impl Iterator<Item = &PlannedFile> {
    plan.sources().filter(move |file| file.supplier == supplier)
}

fn packages_of(plan: &BuildPlan, supplier: Supplier) -> Vec<String> {
    sources_of(plan, supplier).map(package_of).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Empty for the default package.
fn package_of(file: &PlannedFile) -> String {
    code::java_package(&file.text()).map(|package| package.name).unwrap_or_default()
}
