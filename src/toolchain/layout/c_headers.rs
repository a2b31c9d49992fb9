//! C and C++: headers in other folders, or in another letter case.

use crate::model::code;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, PlannedFile, Role, Supplier};
use crate::toolchain::recipe::Recipe;

/// Searched for `#include <name>`. The author's own folders are not, since they may hold a `time.h`.
const ANGLED_FOLDER: &str = "__include__";

/// The stems of the C library's headers. Those of C++ have no extension.
const SYSTEM_HEADERS: &str = "assert complex ctype dirent endian errno fcntl features fenv float getopt inttypes limits \
    locale malloc math memory pthread regex sched semaphore setjmp signal stdarg stdatomic stdbool stddef stdint stdio \
    stdlib string strings termios threads time unistd wchar wctype";

/// Where an `#include` would find nothing, adds a file of that name that includes the one that was meant.
pub fn add_forwarding_headers(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let has_headers = plan.files.iter().any(|file| file.role == Role::Header);
    for file in plan.code_files() {
        let outline = toolchain.language.outline(file.text());
        forward_quoted(recipe, plan, file, outline.quoted_includes());
        if has_headers {
            forward_angled(recipe, plan, toolchain, outline.angled_includes());
        }
    }
}

fn forward_quoted(recipe: &mut Recipe, plan: &BuildPlan, file: &PlannedFile, names: &[String]) {
    let folder = code::folder_of(&file.name);
    for name in names {
        let Some(meant) = meant_file(plan, name).or_else(|| provided_namesake(plan, name)) else { continue };
        let is_near = code::folder_of(&meant.name) == folder || meant.name.to_lowercase().contains("inc");
        let is_included_too = names.iter().any(|other| other == meant.base_name());
        // Beside one's own String.h, "string.h" is the system's.
        let is_other_file = !meant.name.ends_with(name) && (is_included_too || (is_system_header(name) && !is_near));
        if meant.name != file.name && !is_other_file {
            forward(recipe, folder, name, meant);
        }
    }
}

fn forward_angled(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain, names: &[String]) {
    for name in names.iter().filter(|name| !is_system_header(name)) {
        if let Some(meant) = meant_file(plan, name).filter(|meant| meant.role == Role::Header) {
            forward(recipe, ANGLED_FOLDER, name, meant);
            // A variable works with any compile command, which an option would not.
            let others = toolchain.language.env.get("CPATH").map_or(String::new(), |path| format!(":{path}"));
            recipe.compile_env.insert("CPATH".to_owned(), format!("{ANGLED_FOLDER}{others}"));
        }
    }
}

/// The provided header that has replaced the author's, in whatever folder that lay.
fn provided_namesake<'a>(plan: &'a BuildPlan, name: &str) -> Option<&'a PlannedFile> {
    if !plan.rules.has_provided || name.starts_with("sys/") {
        return None;
    }
    meant_file(plan, code::included_file_name(name)).filter(|file| file.supplier == Supplier::Jury)
}

fn is_system_header(name: &str) -> bool {
    name.strip_suffix(".h").is_some_and(|stem| SYSTEM_HEADERS.split_whitespace().any(|known| known == stem))
}

/// Adds the file `name` in `folder`, which includes `meant`, unless there is one.
fn forward(recipe: &mut Recipe, folder: &str, name: &str, meant: &PlannedFile) {
    let Some(place) = code::resolve(folder, name) else { return };
    if !name.ends_with('/') && !recipe.files.contains_key(&place) {
        let up = "../".repeat(place.matches('/').count());
        recipe.add_file(&place, format!("#include \"{up}{}\"\n", meant.name));
    }
}

/// The only file whose path ends as `name` does: in the same letter case, or else in any, as on Windows and macOS.
fn meant_file<'a>(plan: &'a BuildPlan, name: &str) -> Option<&'a PlannedFile> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect();
    let ending = format!("/{}", parts.join("/"));
    let paths: Vec<_> = plan.files.iter().map(|file| (file, format!("/{}", file.name))).collect();
    let mut found: Vec<_> = paths.iter().filter(|(_, path)| path.ends_with(&ending)).collect();
    if found.is_empty() {
        found = paths.iter().filter(|(_, path)| path.to_lowercase().ends_with(&ending.to_lowercase())).collect();
    }
    match found[..] {
        [(only, _)] => Some(only),
        _ => None,
    }
}
