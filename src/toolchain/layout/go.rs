//! Go: modules, and the standard library, which Go 1.20 and later ship as source.

use super::{Failure, asks_for_newer, captured, manifest, needs_libraries, version_in};
use crate::model::{Fault, code};
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::Recipe;
use crate::toolchain::{Toolchain, units};

/// What contest and course programs import. Any other package is compiled with the program.
const COMMON_PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring encoding/json errors fmt io \
    io/ioutil log maps math math/big math/bits math/cmplx math/rand os regexp slices sort strconv strings sync time \
    unicode unicode/utf8";

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let package = code::folder_of(&plan.entry);
    // Without this, Go looks for compiled standard packages in its cache alone.
    recipe.compile_env.insert("GODEBUG".to_owned(), "installgoroot=all".to_owned());
    match manifest(plan, "go.mod") {
        Some(module) if toolchain.language.has_built_in_compile => {
            recipe.compile_each(&[vec![&format!("./{package}")]], plan, toolchain);
            recipe.add_file("go.mod", without_patch_version(&module));
            // Go ignores a go.mod in the temporary folder itself.
            let variables = [("GO111MODULE", "on"), ("TMPDIR", "{scratch}/.tmp"), ("GOTMPDIR", "{scratch}")];
            recipe.compile_env.extend(variables.map(|(name, value)| (name.to_owned(), value.to_owned())));
        }
        _ => {
            let mut choices = units::choices(plan, &toolchain.language);
            for sources in &mut choices {
                sources.retain(|source| code::folder_of(source) == package);
            }
            recipe.compile_each(&choices, plan, toolchain);
        }
    }
}

/// The version in go.mod changes what loops mean, so under an older Go any failure is in doubt.
pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let module = manifest(plan, "go.mod")?;
    let wanted = captured(r"(?m)^\s*go\s+(\d+\.\d+)", &module);
    let libraries = captured(r"(?m)^\s*(?:require\s+)?(\S+\.\S+)\s+v\d", &module);
    let signs = ["go.sum", "GOPROXY=off", "go mod ", "no required module provides"];
    let newer = wanted.first().and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&libraries, &signs, failure))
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
