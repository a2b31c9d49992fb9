//! How each language lays out its projects, and what a project can need that this machine lacks.
//!
//! A layout goes by the extension of the sources, so it also serves a language that config.toml adds. It changes a
//! command only where that is the built-in one.

mod c;
mod c_headers;
mod cargo;
mod cargo_features;
mod csharp;
mod go;
pub mod java;
mod javascript;
mod pascal;
mod python;
mod rust;

pub use go::standard_library_command;

use super::Toolchain;
use super::plan::{BuildPlan, PlannedFile, Role, Supplier};
use super::recipe::{Recipe, is_own_test};
use crate::config::Language;
use crate::model::{Fault, text};
use regex_lite::Regex;

/// How a program failed.
#[derive(Clone, Copy)]
pub enum Failure<'a> {
    /// With the compiler's messages.
    DoesNotCompile(&'a str),
    /// With its standard error.
    Crashes(&'a str),
    Other,
}

/// Renames files where the language ties meaning to their names.
pub fn rename(files: &mut [PlannedFile], entry: &str, language: &Language) {
    if language.extensions.iter().any(|extension| extension == "java") {
        java::name_after_classes(files);
    } else if language.extensions.iter().any(|extension| extension == "py") {
        python::wrap_loose_package(files);
    } else if language.extensions.iter().any(|extension| extension == "go") {
        go::move_jury_files_to_package(files, entry);
    }
}

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    match extension(plan).as_str() {
        "c" | "cpp" | "cc" | "cxx" | "c++" => c::adapt(recipe, plan, toolchain),
        "cs" => csharp::adapt(recipe, plan, toolchain),
        "go" => go::adapt(recipe, plan, toolchain),
        "java" => java::adapt(recipe, plan),
        "pas" | "pp" | "dpr" | "lpr" => pascal::adapt(recipe, plan, toolchain),
        "py" | "py3" => python::adapt(recipe, plan, toolchain),
        "rs" => rust::adapt(recipe, plan, toolchain),
        _ => {}
    }
}

/// What this machine lacks, where that may be why the program failed.
pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let of_language = match extension(plan).as_str() {
        "c" | "cpp" | "cc" | "cxx" | "c++" => c::shortfall(plan, toolchain, failure),
        "cs" => csharp::shortfall(plan, toolchain, failure),
        "go" => go::shortfall(plan, toolchain, failure),
        "java" => java::shortfall(plan, toolchain, failure),
        "js" | "mjs" | "cjs" => javascript::shortfall(plan, toolchain, failure),
        "py" | "py3" => python::shortfall(plan, toolchain, failure),
        "rs" => rust::shortfall(plan, toolchain, failure),
        _ => None,
    };
    of_language.or_else(|| misses_own_file(plan, failure))
}

/// A fault if a file that the author handed in was not found, since their tools may have put it elsewhere.
fn misses_own_file(plan: &BuildPlan, failure: Failure) -> Option<Fault> {
    const SIGNS: [&str; 5] = ["No such file", "no such file", "Could not find", "NoSuchFile", "NotFoundE"];
    let (said, role) = match failure {
        Failure::DoesNotCompile(said) => (said, Role::Header),
        Failure::Crashes(said) => (said, Role::Data),
        Failure::Other => return None,
    };
    let complaints = said.lines().filter(|line| SIGNS.iter().any(|sign| line.contains(sign)));
    let words = complaints.filter_map(|line| line.rsplit("fatal error").next()).flat_map(str::split_whitespace);
    let names: Vec<&str> = words.flat_map(|word| word.split(['/', '\\', '\'', '"', ':'])).collect();
    let mut own = plan.files.iter().filter(|file| (file.supplier, file.role) == (Supplier::Author, role));
    let file = own.find(|file| names.contains(&file.base_name()) && !is_own_test(file.base_name()))?;
    let fault = Fault::new(format!("the program does not find its own file {}", text::visible(&file.own_name)));
    Some(fault.help("move the file to where the program looks for it and grade again, or enter a score by hand"))
}

fn extension(plan: &BuildPlan) -> String {
    plan.entry.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

impl Failure<'_> {
    /// Whether the compiler or the runtime said one of these.
    fn says(self, signs: &[&str]) -> bool {
        match self {
            Self::DoesNotCompile(said) | Self::Crashes(said) => signs.iter().any(|sign| said.contains(sign)),
            Self::Other => false,
        }
    }

    fn is_compile_error(self) -> bool {
        matches!(self, Self::DoesNotCompile(_))
    }
}

/// The text of the project file whose name ends like this.
fn manifest(plan: &BuildPlan, ending: &str) -> Option<String> {
    plan.files.iter().find(|file| file.name.ends_with(ending)).map(|file| file.text().into_owned())
}

/// The first group of each match.
fn captured(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).expect("a valid pattern");
    pattern.captures_iter(text).filter_map(|found| found.get(1)).map(|group| group.as_str().to_owned()).collect()
}

/// The major and minor number of the first version in `text`.
fn version_in(text: &str) -> Option<(u32, u32)> {
    let version = captured(r"(\d+(?:\.\d+)?)", text).into_iter().next()?;
    let (major, minor) = version.split_once('.').unwrap_or((&version, "0"));
    Some((major.parse().ok()?, minor.parse().ok()?))
}

/// A fault if the project asks for a later version than the toolchain has.
fn asks_for_newer(wanted: &str, toolchain: &Toolchain) -> Option<Fault> {
    if version_in(wanted)? <= version_in(toolchain.version()?)? {
        return None;
    }
    Some(too_old(&format!("the project asks for {} {}", toolchain.language.name, text::visible(wanted)), toolchain))
}

/// A fault if the failure matches a pattern whose version is later than the toolchain's.
fn uses_later_feature(signs: &[(&str, &str)], toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let (Failure::DoesNotCompile(said) | Failure::Crashes(said)) = failure else { return None };
    let mut matched = signs.iter().filter(|(_, sign)| Regex::new(sign).expect("a valid pattern").is_match(said));
    let (version, _) = matched.find(|(version, _)| asks_for_newer(version, toolchain).is_some())?;
    Some(too_old(&format!("the program seems to use a feature of {} {version}", toolchain.language.name), toolchain))
}

fn too_old(reason: &str, toolchain: &Toolchain) -> Fault {
    let installed = text::visible(toolchain.version().unwrap_or("of an unknown version"));
    Fault::new(format!("{reason}, and the toolchain here is older: {installed}")).help(format!(
        "install a newer one, put it first on the PATH or name it as `tool` under [language.{}], and grade again",
        toolchain.language.name
    ))
}

/// A fault if the project depends on `libraries`, and the failure has one of the `signs` of an absent one.
fn needs_libraries(libraries: &[String], signs: &[&str], failure: Failure) -> Option<Fault> {
    if libraries.is_empty() || !failure.says(signs) {
        return None;
    }
    let fault = Fault::new(format!(
        "the project depends on {}, and nothing is downloaded or built for it",
        text::list(libraries, 5)
    ));
    Some(fault.help("make them available through the language's settings, or enter a score by hand"))
}
