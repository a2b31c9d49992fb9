//! Unit tests get all of an upload's sources, among them drafts and the author's own trials. Those cost no mark unseen.

use crate::model::{Inspection, code, text};
use crate::toolchain::{BuildPlan, PlannedFile, Supplier};
use std::collections::HashSet;

/// Keeps the remarks on files that the tests lead to. If all are on other files, a person has to look.
pub fn set_aside(inspection: Inspection, plan: &BuildPlan) -> Inspection {
    let Inspection::Failed(mut kept) = inspection else { return inspection };
    let unused: Vec<String> = unused(plan).map(|file| text::visible(&file.name)).collect();
    kept.retain(|remark| remark.place.as_ref().is_none_or(|place| !unused.contains(&place.file)));
    if kept.is_empty() {
        return Inspection::Undecided("it would be lost only for a file that the tests may not use".to_owned());
    }
    Inspection::Failed(kept)
}

/// The author's files whose names occur neither in the tests, nor in a file that those name in turn.
fn unused(plan: &BuildPlan) -> impl Iterator<Item = &PlannedFile> {
    let (mut reached, mut others): (Vec<_>, Vec<_>) =
        plan.files.iter().partition(|file| file.supplier == Supplier::Jury);
    while let Some(file) = reached.pop() {
        let source = file.text();
        let words: HashSet<&str> = code::words(&source).collect();
        let is_named =
            |other: &mut &PlannedFile| other.base_name().split('.').next().is_some_and(|stem| words.contains(stem));
        reached.extend(others.extract_if(.., is_named));
    }
    others.into_iter()
}
