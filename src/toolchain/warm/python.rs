//! Which Python programs may run in a forked interpreter, and what it imports for them beforehand.

use crate::model::code;
use crate::syntax::python;
use crate::toolchain::layout::SITE_FOLDER;
use crate::toolchain::plan::PlannedFile;
use crate::toolchain::{BuildPlan, call_driver};
use regex_lite::Regex;
use std::sync::LazyLock;

/// With these a program sees that it was forked, what was imported for it, or how it is ended.
#[rustfmt::skip]
const TELLING_WORDS: [&str; 18] = [
    "getpid", "getppid", "getpgid", "getpgrp", "getsid", "kill", "killpg", "proc", "resource", "fcntl", "ctypes",
    "modules", "orig_argv", "sitecustomize", "gc", "tracemalloc", "weakref", "__del__",
];

/// Standard modules that do nothing but define things when they are imported. `random` seeds itself anew at each fork.
#[rustfmt::skip]
const HARMLESS_MODULES: [&str; 28] = [
    "array", "bisect", "calendar", "cmath", "collections", "copy", "csv", "dataclasses", "datetime", "decimal", "enum",
    "fractions", "functools", "heapq", "itertools", "json", "math", "operator", "pathlib", "pprint", "queue", "random",
    "re", "statistics", "string", "textwrap", "typing", "unicodedata",
];

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(?:from +(\w+) +import|import +([\w, ]+))").expect("a valid pattern"));

static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*class\s.*").expect("a valid pattern"));

pub fn can_run_warm(plan: &BuildPlan) -> bool {
    let preludes = plan.calls.iter().flat_map(|calls| &calls.preludes);
    let files: Vec<&PlannedFile> = plan.sources().chain(preludes).collect();
    let has_telling_word = |text: &str| TELLING_WORDS.iter().any(|word| code::has_word(text, word));
    !may_replace_standard_modules(plan)
        && !files.iter().any(|file| has_telling_word(&file.text()))
        && !may_depend_on_addresses(plan, &files)
}

/// A set of plain objects has the order of their addresses, which are others in a fork.
fn may_depend_on_addresses(plan: &BuildPlan, files: &[&PlannedFile]) -> bool {
    let defines_objects = |file: &PlannedFile| {
        let holds_tests = plan.suite.as_ref().is_some_and(|suite| suite.test_files.contains(&file.name));
        CLASS.captures_iter(&file.text()).any(|class| !(holds_tests && class[0].contains("Test")))
    };
    files.iter().any(|file| defines_objects(file)) && files.iter().any(|file| python::may_make_sets(&file.text()))
}

/// Whether the upload has a folder that is searched while the interpreter starts. The server would then run its code.
fn may_replace_standard_modules(plan: &BuildPlan) -> bool {
    plan.suite.is_none()
        && (plan.entry.contains('/') || plan.files.iter().any(|file| file.name.starts_with(SITE_FOLDER)))
}

/// The modules that every run imports. In an upload of several files, one may have the name of a standard module.
pub fn imports(plan: &BuildPlan) -> Vec<String> {
    if plan.suite.is_some() {
        return vec!["juror_unit_tests.gradescope".to_owned()];
    }
    let [only] = &plan.files[..] else { return Vec::new() };
    let mut modules = if plan.calls.is_some() { call_driver::python_modules() } else { Vec::new() };
    for found in IMPORT.captures_iter(&only.text()) {
        let list = found.get(1).or(found.get(2)).map_or("", |list| list.as_str());
        let names = list.split(',').filter_map(|item| item.split_whitespace().next());
        modules.extend(names.filter(|name| HARMLESS_MODULES.contains(name)).map(String::from));
    }
    modules
}

/// The module of the driver that runs a unit test with these arguments.
pub fn framework_module(arguments: &[String]) -> Option<String> {
    Some(format!("juror_unit_tests.with_{}", arguments.first()?))
}
