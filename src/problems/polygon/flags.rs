//! The arguments that tell testlib's tools which group a case is in.

use super::testset::Test;
use crate::files::encoding;
use crate::model::{Case, Checker, Fault, Result, Tool};
use crate::problems::spec::TaskSpec;
use std::collections::HashMap;

/// Gives each case the flags for its validators, and for a checker that asks for them.
///
/// An older testlib takes further arguments of a checker for the name of a report, so other checkers get none.
pub fn add(tests: &[Test], task: &TaskSpec, validators: &[Tool], cases: &mut [Case]) -> Result<()> {
    let asking_checker = task.checker.iter().flat_map(Checker::tools).find(|checker| asks_for_group(checker));
    if let Some(checker) = asking_checker
        && task.interactor.is_some()
    {
        let what = "a checker that asks for the test's group is not supported beside an interactor";
        return Err(Fault::at(&checker.program.origin, what).help("have the interactor write it to its log"));
    }
    let groups: HashMap<_, _> = tests.iter().map(|test| (&test.case.input, test.group)).collect();
    for case in cases {
        let mut flags = vec!["--testset".to_owned(), "tests".to_owned()];
        if let Some(&Some(group)) = groups.get(&case.input) {
            flags.extend(["--group".to_owned(), group.to_owned()]);
        }
        case.extras.validator_flags = validators.iter().map(|tool| (tool.name.clone(), flags.clone())).collect();
        if asking_checker.is_some() {
            case.extras.checker_flags = flags;
        }
    }
    Ok(())
}

fn asks_for_group(checker: &Tool) -> bool {
    let source = encoding::read_text(&checker.program.origin).unwrap_or_default();
    source.contains("checker.group()") || source.contains("checker.testset()")
}
