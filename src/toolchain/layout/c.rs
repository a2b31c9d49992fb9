//! C and C++: the standard and the macros that a project names, and helpers in C beside a C++ program.

use super::{Failure, c_headers, captured, too_old};
use crate::model::{Fault, code, text};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::Recipe;

/// Standard headers that compilers in common use still lack.
const RECENT_HEADERS: [&str; 8] =
    ["format", "print", "expected", "generator", "mdspan", "flat_map", "flat_set", "stdbit.h"];

/// What compilers say of C23's keywords, where they know that standard only in part.
const C23_KEYWORDS: [&str; 5] = ["nullptr", "constexpr", "‘bool’", "'bool'", "typeof_unqual"];

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if plan.files.len() > 1 {
        c_headers::add_forwarding_headers(recipe, plan, toolchain);
    }
    if !toolchain.language.has_built_in_compile {
        return;
    }
    if let Some(standard) = standard(plan) {
        let mut attempts = recipe.changed_attempts(|command| {
            for word in command.iter_mut().filter(|word| word.starts_with("-std=")) {
                *word = format!("-std={standard}");
            }
        });
        attempts.retain(|attempt| !recipe.attempts.contains(attempt));
        // In the oldest C, a `main` without `return` ends with any status.
        let place = if ["gnu89", "gnu90"].contains(&standard) { recipe.attempts.len() } else { 0 };
        recipe.attempts.splice(place..place, attempts);
    }
    // g++ takes them for C++, which `extern "C"` in a header does not link with.
    let is_in_c = |word: &String| plan.file(word).is_some_and(|file| file.own_name.ends_with(".c"));
    if plan.language == "cpp" && plan.sources().any(|file| is_in_c(&file.name)) {
        let attempts = recipe.changed_attempts(|command| {
            let helpers: Vec<String> = command.extract_if(.., |word| is_in_c(word)).collect();
            command.push("-xc".to_owned());
            command.extend(helpers);
        });
        recipe.attempts.extend(attempts);
    }
    // A value with a variable in it is known to the build tool alone.
    let literals = macros(plan).into_iter().filter(|definition| !definition.contains(['$', '"', '\'', '\\']));
    let options: Vec<String> = literals.map(|definition| format!("-D{definition}")).collect();
    if !options.is_empty() {
        let attempts = recipe.changed_attempts(|command| command.extend(options.clone()));
        recipe.attempts.extend(attempts);
    }
}

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let Failure::DoesNotCompile(log) = failure else { return None };
    let has_error_with = |word: &str| log.lines().any(|line| line.contains("error") && line.contains(word));
    if let Some(standard) = standard(plan)
        && (has_error_with(&format!("-std={standard}"))
            || (standard == "gnu2x" && C23_KEYWORDS.into_iter().any(has_error_with)))
    {
        return Some(too_old(&format!("the program is written in {}", plan.dialect.as_ref()?), toolchain));
    }
    let definitions = macros(plan);
    let mut names = definitions.iter().filter_map(|definition| definition.split('=').next());
    if let Some(name) = names.find(|name| has_error_with(&format!("‘{name}’")) || has_error_with(&format!("'{name}'")))
    {
        let fault = Fault::new(format!("the program needs {}, which its build tool defines", text::visible(name)));
        return Some(fault.help("define it in the language's `compile` command, or enter a score by hand"));
    }
    let header = RECENT_HEADERS.iter().find(|header| log.contains(&format!("fatal error: {header}: No such file")))?;
    Some(too_old(&format!("the program includes <{header}>"), toolchain))
}

/// Recent standards go by their working names, which older and newer compilers know.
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
