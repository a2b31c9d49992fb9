//! Python: packages, which have to be started as `python -m` starts them.

use super::hooks::{Failure, Layout};
use super::pypy;
use super::reading::{captured, manifest};
use super::shortfalls::{asks_for_newer, needs_libraries, uses_later_feature};
use crate::model::{Fault, code};
use crate::syntax::python::{imports_package, levels_up};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, PlannedFile, Role};
use crate::toolchain::recipe::Recipe;

pub const LAYOUT: Layout = Layout { extensions: &["py", "py3"], rename: wrap_loose_package, adapt, shortfall };

const STARTER: &str = "__start__.py";

/// Holds a sitecustomize.py, which can put folders after the standard library. PYTHONPATH puts them before it.
pub const SITE_FOLDER: &str = "__site__";

/// Projects list these, but their programs do not import them.
const DEVELOPMENT_TOOLS: [&str; 9] =
    ["pytest", "coverage", "flake8", "pylint", "black", "mypy", "ruff", "tox", "python"];

/// What an older interpreter says of later additions.
const LATER_FEATURES: [(&str, &str); 4] = [
    ("3.10", r"(?m)^\s*match .*:\n.*\nSyntaxError|'(pairwise|bit_count)'|for \|: 'type' and"),
    ("3.11", r"'(tomllib|StrEnum|Self|cbrt|exp2)'"),
    ("3.12", r"'(batched|override|sumprod)'|SyntaxError: f-string(: unmatched|: expecting| expression part cannot)"),
    ("3.12", r"(?m)^\s*(type \w+(\[.*\])? =|(def|class) \w+\[).*\n.*\nSyntaxError"),
];

/// Gives a package's files a folder, where they were handed in without it.
fn wrap_loose_package(files: &mut [PlannedFile], _entry: &str) {
    if files.len() > 1 && files.iter().any(imports_from_above_top) {
        for file in files {
            file.name = format!("solution/{}", file.name);
        }
    }
}

/// Whether a relative import leads out of the outermost folder.
fn imports_from_above_top(file: &PlannedFile) -> bool {
    file.role == Role::Source && levels_up(&file.text()) > file.name.matches('/').count()
}

fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if plan.files.len() == 1 {
        return;
    }
    let package_root = package_root(plan);
    if plan.files.iter().any(|file| file.name.contains('/')) {
        extend_search_path(recipe, plan, toolchain, package_root);
    }
    if toolchain.language.has_built_in_run
        && let Some(starter) = starter(plan, package_root)
    {
        recipe.add_file(STARTER, starter);
        recipe.start = STARTER.to_owned();
    }
}

/// Lets imports start at the package's root, the top, `src` and the entry's folder.
fn extend_search_path(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain, package_root: Option<&str>) {
    let further = serde_json::json!(["", "src", code::folder_of(&plan.entry)]);
    let root = "os.path.dirname(os.path.dirname(__file__))";
    let site = format!("import os, sys\nsys.path += [os.path.join({root}, name) for name in {further}]\n");
    recipe.add_file(&format!("{SITE_FOLDER}/sitecustomize.py"), site);
    let mut search_path = Vec::new();
    if let Some(folder) = package_root {
        search_path.push(format!("{{program}}/{folder}"));
    }
    search_path.push(format!("{{program}}/{SITE_FOLDER}"));
    if let Some(others) = toolchain.language.env.get("PYTHONPATH") {
        search_path.push(others.clone());
    }
    recipe.run_env.insert("PYTHONPATH".to_owned(), search_path.join(":"));
}

fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if let Some(fault) = pypy::shortfall(plan, toolchain, failure) {
        return Some(fault);
    }
    if !failure.says(&["SyntaxError", "ImportError", "ModuleNotFoundError", "AttributeError", "TypeError"]) {
        return None;
    }
    if !failure.says(&["TypeError"])
        && let Some(toml::Value::String(wanted)) = project_setting(plan, "requires-python")
        && !wanted.starts_with('<')
        && let Some(fault) = asks_for_newer(&wanted, toolchain)
    {
        return Some(fault);
    }
    uses_later_feature(&LATER_FEATURES, toolchain, failure)
        .or_else(|| needs_libraries(&declared_libraries(plan), &["ModuleNotFoundError"], failure))
}

/// What requirements.txt and pyproject.toml list for the program itself.
fn declared_libraries(plan: &BuildPlan) -> Vec<String> {
    let mut libraries = captured(r"(?m)^([A-Za-z][\w.-]*)", &manifest(plan, "requirements.txt").unwrap_or_default());
    match project_setting(plan, "dependencies") {
        Some(toml::Value::Array(list)) => {
            libraries.extend(list.iter().filter_map(toml::Value::as_str).map(String::from));
        }
        Some(toml::Value::Table(table)) => libraries.extend(table.keys().cloned()),
        _ => {}
    }
    libraries.retain(|library| !DEVELOPMENT_TOOLS.contains(&library.as_str()) && !library.starts_with("pytest"));
    libraries
}

/// The source of a file that starts the entry as a module, where starting it as a script would not work.
fn starter(plan: &BuildPlan, package_root: Option<&str>) -> Option<String> {
    let entry = plan.file(&plan.entry)?.text();
    let path = plan.entry.rsplit_once('.')?.0;
    if let Some((module, function)) = declared_script(plan, path, &entry) {
        return Some(format!(
            "import sys, importlib\nsys.exit(getattr(importlib.import_module({module:?}), {function:?})())\n"
        ));
    }
    if package_root.is_none() && levels_up(&entry) == 0 {
        return None;
    }
    let module = path.strip_prefix(package_root.unwrap_or_default())?.replace('/', ".");
    let module = serde_json::to_string(&module).ok()?;
    Some(format!("import runpy\nrunpy.run_module({module}, run_name='__main__', alter_sys=True)\n"))
}

/// The module and the function of a script in pyproject.toml, where the entry file itself calls nothing.
fn declared_script(plan: &BuildPlan, path: &str, entry: &str) -> Option<(String, String)> {
    let scripts = project_setting(plan, "scripts")?;
    for script in scripts.as_table()?.values() {
        let (module, function) = script.as_str()?.split_once(':')?;
        let is_called = entry.contains("__main__") || entry.lines().any(|line| line.starts_with(function));
        // A lone file has been renamed.
        let module = if plan.file(&plan.entry)?.own_name == format!("{module}.py") { path } else { module };
        if path.ends_with(&module.replace('.', "/")) && !is_called {
            return Some((module.to_owned(), function.to_owned()));
        }
    }
    None
}

/// The folder that holds the entry's package, if the sources import that package by its name.
fn package_root(plan: &BuildPlan) -> Option<&str> {
    let mut start = 0;
    for folder in code::folder_of(&plan.entry).split_terminator('/') {
        let has_namesake = plan.sources().any(|file| file.base_name() == format!("{folder}.py"));
        if plan.sources().any(|file| imports_package(&file.text(), folder, has_namesake)) {
            return Some(&plan.entry[..start]);
        }
        start += folder.len() + 1;
    }
    None
}

/// A key of pyproject.toml, from `[project]` or from Poetry's table.
fn project_setting(plan: &BuildPlan, key: &str) -> Option<toml::Value> {
    let file: toml::Table = manifest(plan, "pyproject.toml")?.parse().ok()?;
    let tables = [file.get("project"), file.get("tool").and_then(|tools| tools.get("poetry"))];
    tables.into_iter().find_map(|table| table?.get(key)).cloned()
}
