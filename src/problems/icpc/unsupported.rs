//! Refuses packages that need a way of judging which we lack.

use super::data::Folder;
use super::package::Package;
use super::{domjudge_ini, names};
use crate::compare;
use crate::model::{Case, Fault, Result};

pub fn check_static_validator(package: &mut Package, data: &Folder) -> Result<()> {
    let folder = package.source.folder;
    let has_program = !names::entries_if_present(&folder.join("static_validator"))?.is_empty();
    if has_program || data.any(|keys| keys.static_validation_score.is_some()) {
        let fault = Fault::at(folder, "static validators are not supported");
        package.refuse(fault.help("to judge without it, remove static_validator/ and `static_validation_score`"));
    }
    Ok(())
}

/// Checks that the default output validator is meant, and that it knows the flags of each case.
pub fn check_default_validator(package: &mut Package, cases: &[Case]) {
    if let Some(fault) = domjudge_ini::server_program(package.source.folder) {
        package.refuse(fault);
    }
    for case in cases {
        if let Err(why) = compare::parse_flags(&case.extras.checker_flags) {
            let fault = Fault::at(&case.input, format!("the default output validator: {why}"));
            package.refuse(fault.help("correct the flags in problem.yaml or in the group's settings"));
        }
    }
}
