//! Adds our driver to a build whose functions are to be called, and makes the build start there.
//!
//! The driver's folder has a list, `files`, of what to load. Its items are separated by NUL, and each is a role
//! (`prelude`, `entry` or `other`), a space and a path in the build.

use super::plan::{BuildPlan, CallPlan, PlannedFile, Supplier};
use super::recipe::Recipe;
use crate::config::Language;
use crate::model::{CallLanguage, code, defined_names};

const FOLDER: &str = "__call__";

/// Each driver's files. It starts in the first.
const PYTHON: &[(&str, &str)] = &[
    ("call.py", include_str!("../drivers/python/call.py")),
    ("juror_call/__init__.py", include_str!("../drivers/python/juror_call/__init__.py")),
    ("juror_call/case_input.py", include_str!("../drivers/python/juror_call/case_input.py")),
    ("juror_call/faulty_input.py", include_str!("../drivers/python/juror_call/faulty_input.py")),
    ("juror_call/files.py", include_str!("../drivers/python/juror_call/files.py")),
    ("juror_call/loader.py", include_str!("../drivers/python/juror_call/loader.py")),
    ("juror_call/modules.py", include_str!("../drivers/python/juror_call/modules.py")),
    ("juror_call/notation.py", include_str!("../drivers/python/juror_call/notation.py")),
    ("juror_call/report.py", include_str!("../drivers/python/juror_call/report.py")),
    ("juror_call/traces.py", include_str!("../drivers/python/juror_call/traces.py")),
];
const JAVASCRIPT: &[(&str, &str)] = &[
    ("call.cjs", include_str!("../drivers/javascript/call.cjs")),
    ("given.cjs", include_str!("../drivers/javascript/given.cjs")),
    ("input.cjs", include_str!("../drivers/javascript/input.cjs")),
    ("load.cjs", include_str!("../drivers/javascript/load.cjs")),
    ("notation.cjs", include_str!("../drivers/javascript/notation.cjs")),
];

/// As in load.cjs. It stays on the first line, so that line numbers hold.
const OPEN_SCOPE: &str = "globalThis.jurorScope = (jurorCode) => eval(jurorCode);";

pub fn add_to(recipe: &mut Recipe, plan: &BuildPlan, calls: &CallPlan) {
    let driver = match calls.language {
        CallLanguage::Python => PYTHON,
        CallLanguage::JavaScript => JAVASCRIPT,
    };
    for (name, source) in driver {
        recipe.add_file(&format!("{FOLDER}/{name}"), source);
    }
    recipe.start = format!("{FOLDER}/{}", driver[0].0);

    let mut list = Vec::new();
    for (at, prelude) in calls.preludes.iter().enumerate() {
        let name = format!("{FOLDER}/prelude{}/{}", at + 1, prelude.name);
        recipe.add_file(&name, &prelude.content);
        list.push(format!("prelude {name}"));
    }
    for file in plan.sources().filter(|file| file.name == plan.entry || file.supplier == Supplier::Author) {
        list.push(format!("{} {}", if file.name == plan.entry { "entry" } else { "other" }, file.name));
        if calls.language == CallLanguage::JavaScript {
            add_open_copy(recipe, file);
        }
    }
    recipe.add_file(&format!("{FOLDER}/files"), list.join("\0"));
}

/// Node has no way into the scope of an ES module, so the driver imports a copy that hands one out.
fn add_open_copy(recipe: &mut Recipe, file: &PlannedFile) {
    let text = file.text();
    let comment = if text.starts_with("#!") { "//" } else { "" };
    let name = format!("{}{FOLDER}.{}.mjs", code::folder_of(&file.name), file.base_name());
    recipe.add_file(&name, format!("{OPEN_SCOPE}{comment}{text}"));
}

/// The names of the functions and classes in the author's sources. Empty unless the plan's functions are called.
pub fn own_definitions(plan: &BuildPlan, language: &Language) -> Vec<String> {
    if plan.calls.is_none() {
        return Vec::new();
    }
    let own = plan.sources().filter(|file| file.supplier == Supplier::Author);
    own.flat_map(|file| defined_names(language.outline(file.text()).code())).collect()
}

/// The modules of the Python driver.
pub fn python_modules() -> Vec<String> {
    let files = PYTHON[1..].iter().map(|(name, _)| name.trim_end_matches(".py").trim_end_matches("/__init__"));
    files.map(|name| name.replace('/', ".")).collect()
}
