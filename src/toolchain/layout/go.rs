//! Go: modules, and the standard library, which Go 1.20 and later ship as source.

use super::hooks::{Failure, Layout};
use super::reading::{captured, manifest, version_in};
use super::shortfalls::{asks_for_newer, needs_libraries, uses_later_feature};
use crate::model::{Fault, code};
use crate::syntax::go::imported_paths;
use crate::toolchain::plan::{BuildPlan, PlannedFile, Role, Supplier};
use crate::toolchain::recipe::Recipe;
use crate::toolchain::{Toolchain, units};
use std::cmp::Reverse;

pub const LAYOUT: Layout = Layout { extensions: &["go"], rename: move_jury_files_to_package, adapt, shortfall };

/// What contest and course programs import. Any other package is compiled with the program.
const COMMON_PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring encoding/json errors fmt io \
    io/ioutil log maps math math/big math/bits math/cmplx math/rand os regexp slices sort strconv strings sync time \
    unicode unicode/utf8";

/// The GOPATH of a project that imports its folders by their own names.
const GOPATH_FOLDER: &str = "__gopath__";

/// What an older compiler says of later additions.
const LATER_FEATURES: [(&str, &str); 3] = [
    ("1.21", r#"undefined: (min|max|clear)\b|package "?(slices|maps|cmp|log/slog)\b"#),
    ("1.22", r#"cannot range over .*\bint(8|16|32|64)?\b|package "?math/rand/v2"#),
    ("1.23", r#"package "?(iter|unique)\b|undefined: (slices\.(Sorted|Collect|Chunk|Repeat)|maps\.(Keys|Values))"#),
];

/// Moves the jury's sources beside the author's main file, since a package is a folder.
fn move_jury_files_to_package(files: &mut [PlannedFile], entry: &str) {
    let supplied = files.iter_mut().filter(|file| (file.supplier, file.role) == (Supplier::Jury, Role::Source));
    for file in supplied.filter(|file| !file.name.contains('/')) {
        file.name.insert_str(0, code::folder_of(entry));
    }
}

fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let package = code::folder_of(&plan.entry);
    let whole_package = format!("./{package}");
    let mut choices = units::choices(plan, &toolchain.language);
    for sources in &mut choices {
        sources.retain(|source| code::folder_of(source) == package);
    }
    // Without this, Go looks for compiled standard packages in its cache alone.
    recipe.compile_env.insert("GODEBUG".to_owned(), "installgoroot=all".to_owned());
    if toolchain.language.has_built_in_compile {
        let stated_module = manifest(plan, "go.mod").filter(|module| module.contains("module"));
        if let Some(module) = stated_module.or_else(|| implied_module(plan, toolchain)) {
            choices.insert(0, vec![&whole_package]);
            build_as_module(recipe, &module);
        } else {
            build_in_gopath(recipe, plan, toolchain);
        }
    }
    recipe.compile_each(&choices, plan, toolchain);
}

fn build_as_module(recipe: &mut Recipe, module: &str) {
    recipe.add_file("go.mod", without_patch_version(module));
    // Go ignores a go.mod in the temporary folder itself.
    for (name, value) in [("GO111MODULE", "on"), ("TMPDIR", "{scratch}/.tmp"), ("GOTMPDIR", "{scratch}")] {
        recipe.compile_env.insert(name.to_owned(), value.to_owned());
    }
}

/// Copies the other packages to a GOPATH, so that `import "util"` finds `src/util` or `util`.
fn build_in_gopath(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let main_package = code::folder_of(&plan.entry);
    for file in plan.sources().filter(|file| code::folder_of(&file.name) != main_package) {
        let name = format!("/{}", file.name);
        let below_src = name.split_once("/src/").map_or(file.name.as_str(), |(_, inner)| inner);
        recipe.add_file(&format!("{GOPATH_FOLDER}/src/{below_src}"), &file.content);
        let others = toolchain.language.env.get("GOPATH").map_or(String::new(), |path| format!(":{path}"));
        recipe.compile_env.insert("GOPATH".to_owned(), format!("{{scratch}}/{GOPATH_FOLDER}{others}"));
    }
}

/// A go.mod for a project from before modules, which imports its own folders by their path below GOPATH.
fn implied_module(plan: &BuildPlan, toolchain: &Toolchain) -> Option<String> {
    let mut folders: Vec<&str> =
        plan.sources().filter_map(|file| code::folder_of(&file.name).strip_suffix('/')).collect();
    if folders.is_empty() {
        return None;
    }
    folders.sort_by_key(|folder| Reverse(folder.len()));
    let imports = imports_of_main_package(plan);
    // A module cannot have relative imports.
    let mut absolute = imports.iter().take_while(|path| !path.starts_with("./") && !path.starts_with("../"));
    let module = absolute.find_map(|path| module_of(path, &folders))?;
    // From 1.22 on loops mean something else, which code from before modules cannot rely on.
    let (major, minor) = version_in(toolchain.version()?)?.min((1, 21));
    Some(format!("module {module}\ngo {major}.{minor}\n"))
}

/// The paths that the files beside the entry import, those of the entry first.
fn imports_of_main_package(plan: &BuildPlan) -> Vec<String> {
    let package = code::folder_of(&plan.entry);
    let mut files: Vec<&PlannedFile> = plan.sources().filter(|file| code::folder_of(&file.name) == package).collect();
    files.sort_by_key(|file| file.name != plan.entry);
    files.iter().flat_map(|file| imported_paths(&file.text())).collect()
}

/// The start of an imported path that ends in one of the project's folders.
fn module_of<'a>(path: &'a str, folders: &[&str]) -> Option<&'a str> {
    if COMMON_PACKAGES.split_whitespace().any(|known| known == path) {
        return None;
    }
    folders.iter().find_map(|folder| path.strip_suffix(folder)?.strip_suffix('/'))
}

/// The version in go.mod changes what loops mean, so under an older Go any failure is in doubt.
fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let module = manifest(plan, "go.mod").unwrap_or_default();
    let wanted = captured(r"(?m)^\s*go\s+(\d+\.\d+)", &module);
    let mut libraries = captured(r"(?m)^\s*(?:require\s+)?(\S+\.\S+)\s+v\d", &module);
    if let Failure::DoesNotCompile(log) = failure {
        libraries.extend(captured(r#"cannot find package "([\w-]+\.[^"]+)""#, log));
    }
    let signs = ["go.sum", "GOPROXY=off", "go mod ", "no required module provides", "cannot find package"];
    let newer = wanted.first().and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer
        .or_else(|| uses_later_feature(&LATER_FEATURES, toolchain, failure))
        .or_else(|| needs_libraries(&libraries, &signs, failure))
}

/// `go 1.22.3` means the same language as `go 1.22`, but Go 1.22.1 refuses it and Go 1.19 cannot read it.
fn without_patch_version(module: &str) -> String {
    let mut lines = Vec::new();
    for line in module.lines().filter(|line| !line.trim_start().starts_with("toolchain ")) {
        match captured(r"^\s*go\s+(\d+\.\d+)", line).first() {
            Some(version) => lines.push(format!("go {version}\n")),
            None => lines.push(format!("{line}\n")),
        }
    }
    lines.concat()
}

/// The command that compiles the common packages into the folder `std`, for a Go that ships none compiled.
pub fn standard_library_command(toolchain: &Toolchain) -> Option<Vec<String>> {
    let language = &toolchain.language;
    if language.name != "go" || !language.has_built_in_compile || version_in(toolchain.version()?)? < (1, 20) {
        return None;
    }
    let list =
        format!("\"$0\" list -e -deps -f '{{{{if .Standard}}}}{{{{.ImportPath}}}}{{{{end}}}}' {COMMON_PACKAGES}");
    let script = format!("exec \"$0\" install -pkgdir \"$PWD/std\" $({list})");
    Some(vec!["/bin/sh".to_owned(), "-c".to_owned(), script, language.compile.first()?.clone()])
}
