//! C and C++: the standard and the macros that a project names, and helpers in C beside a C++ program.

use super::c_headers;
use super::hooks::{Failure, Layout};
use super::reading::captured;
use super::shortfalls::too_old;
use crate::model::{Fault, code, text};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, PlannedFile};
use crate::toolchain::recipe::Recipe;

pub const LAYOUT: Layout = Layout { extensions: &["c", "cpp", "cc", "cxx", "c++"], adapt, shortfall, ..Layout::PLAIN };

/// Standard headers that compilers in common use still lack.
const RECENT_HEADERS: [&str; 8] =
    ["format", "print", "expected", "generator", "mdspan", "flat_map", "flat_set", "stdbit.h"];

/// What compilers say of C23's keywords, where they know that standard only in part.
const C23_KEYWORDS: [&str; 5] = ["nullptr", "constexpr", "‘bool’", "'bool'", "typeof_unqual"];

fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if plan.files.len() > 1 {
        c_headers::add_forwarding_headers(recipe, plan, toolchain);
    }
    if !toolchain.language.has_built_in_compile {
        return;
    }
    if let Some(standard) = standard(plan) {
        try_standard(recipe, standard);
    }
    if plan.language == "cpp" {
        try_helpers_as_c(recipe, plan);
    }
    try_macros(recipe, plan);
}

/// Adds attempts with the project's own standard.
fn try_standard(recipe: &mut Recipe, standard: &str) {
    let mut attempts = recipe.changed_attempts(|command| {
        for word in command.iter_mut().filter(|word| word.starts_with("-std=")) {
            *word = format!("-std={standard}");
        }
    });
    attempts.retain(|attempt| !recipe.attempts.contains(attempt));
    // In the oldest C, a `main` without `return` ends with any status.
    if ["gnu89", "gnu90"].contains(&standard) {
        recipe.attempts.extend(attempts);
    } else {
        recipe.attempts.splice(..0, attempts);
    }
}

/// Adds attempts that compile `.c` files as C. g++ takes them for C++, which `extern "C"` does not link with.
fn try_helpers_as_c(recipe: &mut Recipe, plan: &BuildPlan) {
    if !plan.sources().any(is_in_c) {
        return;
    }
    let attempts = recipe.changed_attempts(|command| {
        let helpers: Vec<String> = command.extract_if(.., |word| plan.file(word).is_some_and(is_in_c)).collect();
        command.push("-xc".to_owned());
        command.extend(helpers);
    });
    recipe.attempts.extend(attempts);
}

fn is_in_c(file: &PlannedFile) -> bool {
    file.own_name.ends_with(".c")
}

/// Adds attempts with the macros of the project's build files.
fn try_macros(recipe: &mut Recipe, plan: &BuildPlan) {
    // A value with a variable in it is known to the build tool alone.
    let literals = macros(plan).into_iter().filter(|definition| !definition.contains(['$', '"', '\'', '\\']));
    let options: Vec<String> = literals.map(|definition| format!("-D{definition}")).collect();
    if !options.is_empty() {
        let attempts = recipe.changed_attempts(|command| command.extend(options.clone()));
        recipe.attempts.extend(attempts);
    }
}

fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let Failure::DoesNotCompile(log) = failure else { return None };
    if standard(plan).is_some_and(|standard| lacks_standard(log, standard)) {
        return Some(too_old(&format!("the program is written in {}", plan.dialect.as_ref()?), toolchain));
    }
    for definition in macros(plan) {
        let name = definition.split('=').next().unwrap_or_default();
        if has_error_with(log, &format!("‘{name}’")) || has_error_with(log, &format!("'{name}'")) {
            let fault = Fault::new(format!("the program needs {}, which its build tool defines", text::visible(name)));
            return Some(fault.help("define it in the language's `compile` command, or enter a score by hand"));
        }
    }
    let header = RECENT_HEADERS.iter().find(|header| log.contains(&format!("fatal error: {header}: No such file")))?;
    Some(too_old(&format!("the program includes <{header}>"), toolchain))
}

/// Whether the compiler's messages show that it does not know a standard, or only a part of it.
fn lacks_standard(log: &str, standard: &str) -> bool {
    has_error_with(log, &format!("-std={standard}"))
        || (standard == "gnu2x" && C23_KEYWORDS.iter().any(|keyword| has_error_with(log, keyword)))
}

fn has_error_with(log: &str, word: &str) -> bool {
    log.lines().any(|line| line.contains("error") && line.contains(word))
}

/// The project's standard. Recent ones go by their working names, which older and newer compilers know.
fn standard(plan: &BuildPlan) -> Option<&str> {
    Some(match plan.dialect.as_deref()? {
        "gnu23" => "gnu2x",
        "gnu++23" => "gnu++2b",
        standard => standard,
    })
}

/// What the project's build files define, as `NAME` or `NAME=value`.
fn macros(plan: &BuildPlan) -> Vec<String> {
    let mut definitions = Vec::new();
    for file in plan.files.iter().filter(|file| code::is_build_file(file.base_name())) {
        let settings = code::build_settings(&file.text());
        definitions.extend(captured(r#"(?:^|[\s=("])-D\s?([A-Za-z_]\w*(?:=[^\s)]*)?)"#, &settings));
        for list in captured(r"compile_definitions\s*\(([^)]*)", &settings) {
            definitions.extend(captured(r"(?:^|\s)([A-Z_][A-Z\d_]*(?:=\S*)?)", &list));
        }
    }
    definitions.retain(|definition| !["PRIVATE", "PUBLIC", "INTERFACE"].contains(&definition.as_str()));
    definitions
}
