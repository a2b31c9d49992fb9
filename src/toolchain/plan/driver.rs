//! Finds the jury's driver: a source of the problem's that calls the contestant's code.

use super::{PlannedFile, Role, Supplier};
use crate::config::Language;

/// A jury's file of one of these names that has a `main` is where every program starts.
const DRIVER_NAMES: [&str; 4] = ["grader", "stub", "driver", "runner"];

/// The name of the jury's source where the program starts, if it starts in one.
pub fn find(files: &[PlannedFile], language: &Language) -> Option<String> {
    let sources = files.iter().filter(|file| file.role == Role::Source);
    let (supplied, own): (Vec<_>, Vec<_>) = sources.partition(|file| file.supplier == Supplier::Jury);
    let driver = if language.syntax.needs_main() {
        with_main(supplied, &own, language)?
    } else {
        calling_script(&supplied, &own, language)?
    };
    Some(driver.own_name.clone())
}

/// The jury's one source with a `main`, if it is named as a driver or the author has no `main`.
fn with_main<'a>(
    mut supplied: Vec<&'a PlannedFile>,
    own: &[&PlannedFile],
    language: &Language,
) -> Option<&'a PlannedFile> {
    supplied.retain(|file| language.outline(file.text()).has_main());
    let [driver] = supplied[..] else { return None };
    let is_driver = is_named_as_driver(driver) || !own.iter().any(|file| language.outline(file.text()).has_main());
    is_driver.then_some(driver)
}

/// Where any file can start: the jury's one source, if it names one of the author's and none of those names it.
fn calling_script<'a>(
    supplied: &[&'a PlannedFile],
    own: &[&PlannedFile],
    language: &Language,
) -> Option<&'a PlannedFile> {
    let [driver] = *supplied else { return None };
    let is_driver = is_named_as_driver(driver)
        && own.iter().any(|file| mentions(driver, file, language))
        && !own.iter().any(|file| mentions(file, driver, language));
    is_driver.then_some(driver)
}

fn is_named_as_driver(file: &PlannedFile) -> bool {
    DRIVER_NAMES.iter().any(|name| file.base_name().to_lowercase().contains(name))
}

fn mentions(user: &PlannedFile, used: &PlannedFile, language: &Language) -> bool {
    let stem = used.base_name().split('.').next().unwrap_or_default();
    language.outline(user.text()).code().contains(stem)
}
