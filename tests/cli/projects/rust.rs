use super::{all_pass, class_of, unjudged};
use crate::support::*;

const LET_CHAIN: &str = "fn main() { if let Some(n) = Some(3) && n > 0 { println!(\"{n}\"); } }";

fn cargo_toml(rest: &str) -> String {
    format!("[package]\nname = 'my-hw'\nversion = '0.1.0'\n{rest}")
}

#[test]
fn cargo_packages_build_in_their_edition_and_with_their_library() {
    if !has(&["rustc"]) {
        return;
    }
    all_pass(&class_of(&[
        ("edition/Cargo.toml", &cargo_toml("edition = '2024'")),
        ("edition/src/main.rs", LET_CHAIN),
        ("oldest/Cargo.toml", &cargo_toml("")),
        ("oldest/src/main.rs", "fn main() { let async = 3; println!(\"{}\", async); }"),
        ("lone.rs", LET_CHAIN),
        ("library/Cargo.toml", &cargo_toml("edition = '2021'\n[dev-dependencies]\nproptest = '1'")),
        ("library/src/main.rs", "fn main() { println!(\"{}\", my_hw::calc::three()); }"),
        ("library/src/lib.rs", "pub mod calc;"),
        ("library/src/calc/mod.rs", "pub fn three() -> u8 { 3 }"),
        ("library/tests/calc.rs", "#[test] fn fails() { panic!() }"),
        ("library/examples/main.rs", "fn main() {}"),
        ("library/target/debug/build/x/out/main.rs", "fn main() {}"),
    ]));
}

#[test]
fn a_package_that_needs_more_than_is_installed_is_unjudged() {
    if !has(&["rustc"]) {
        return;
    }
    let folder = class_of(&[
        ("library/Cargo.toml", &cargo_toml("edition = '2021'\n[dependencies]\nitertools = '0.12'")),
        ("library/src/main.rs", "use itertools::Itertools; fn main() {}"),
        ("newer/Cargo.toml", &cargo_toml("edition = '2099'")),
        ("newer/src/main.rs", "fn main() {}"),
        ("wrong/Cargo.toml", &cargo_toml("edition = '2021'")),
        ("wrong/src/main.rs", "fn main() { oops }"),
    ]);
    unjudged(&folder, &[("library", "itertools"), ("newer", "is older")]).expect("wrong", "CE");
}

#[test]
fn default_features_inherited_editions_and_modules_of_any_name_count() {
    if !has(&["rustc"]) {
        return;
    }
    all_pass(&class_of(&[
        ("features/Cargo.toml", &cargo_toml("[features]\ndefault = ['all']\nall = ['fast']\nfast = []")),
        ("features/src/main.rs", "mod testing;\nfn main() { testing::show() }"),
        ("features/src/testing/mod.rs", "#[cfg(feature = \"fast\")] pub fn show() { println!(\"3\") }"),
        ("inherited/Cargo.toml", &cargo_toml("edition.workspace = true")),
        ("inherited/src/main.rs", LET_CHAIN),
    ]));
}

#[test]
fn crates_in_the_upload_are_built_with_the_program() {
    if !has(&["rustc"]) {
        return;
    }
    let workspace = "[workspace]\nmembers = ['app', 'libs/*']\npackage.edition = '2024'\n\
        dependencies.calc-lib = { path = 'libs/calc' }";
    let library = |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    all_pass(&class_of(&[
        ("workspace/Cargo.toml", workspace),
        (
            "workspace/app/Cargo.toml",
            &cargo_toml("edition.workspace = true\n[dependencies]\ncalc-lib.workspace = true"),
        ),
        ("workspace/app/src/main.rs", &LET_CHAIN.replace('3', "calc_lib::three()")),
        (
            "workspace/libs/calc/Cargo.toml",
            &library("calc-lib", "[dependencies]\nnum = { path = '../base', package = 'base', features = ['two'] }"),
        ),
        ("workspace/libs/calc/src/lib.rs", "pub fn three() -> u8 { num::TWO + 1 }"),
        ("workspace/libs/base/Cargo.toml", &library("base", "[features]\ntwo = []")),
        ("workspace/libs/base/src/lib.rs", "#[cfg(feature = \"two\")] pub const TWO: u8 = 2;"),
        ("inner/Cargo.toml", &cargo_toml("edition = '2021'\n[dependencies]\ncalc = { path = 'calc' }")),
        ("inner/src/main.rs", "fn main() { println!(\"{}\", calc::THREE) }"),
        ("inner/calc/Cargo.toml", &library("calc", "")),
        ("inner/calc/src/lib.rs", "pub const THREE: u8 = 3;"),
    ]));
}

/// The program `app`, with this end to its manifest, and the libraries `util` and `middle` beside it.
fn write_workspace(folder: &Folder, student: &str, rest_of_manifest: &str) {
    let util = "[package]\nname = 'util'\n[features]\ndefault = ['more']\nmore = []\nthree = []";
    let three = "#[cfg(feature = \"three\")] pub fn three() -> u8 { if cfg!(feature = \"more\") { 4 } else { 3 } }";
    let middle = "[package]\nname = 'middle'\n[dependencies]\nutil = { path = '../util', default-features = false }";
    for (path, content) in [
        ("app/Cargo.toml", cargo_toml(&format!("edition = '2021'\n{rest_of_manifest}")).as_str()),
        ("app/src/main.rs", "fn main() { println!(\"{}\", util::three()) }"),
        ("util/Cargo.toml", util),
        ("util/src/lib.rs", three),
        ("middle/Cargo.toml", middle),
        ("middle/src/lib.rs", ""),
    ] {
        folder.write(&format!("class/{student}/{path}"), content);
    }
}

#[test]
fn features_are_resolved_as_cargo_resolves_them() {
    if !has(&["rustc"]) {
        return;
    }
    let bare = "util = { path = '../util', default-features = false }";
    let asking = "util = { path = '../util', default-features = false, features = ['three'] }";
    let folder = class_of(&[]);
    write_workspace(&folder, "forward", &format!("[dependencies]\n{bare}\n[features]\ndefault = ['util/three']"));
    write_workspace(&folder, "diamond", &format!("[dependencies]\nmiddle.path = '../middle'\n{asking}"));
    write_workspace(&folder, "target", &format!("[target.'cfg(unix)'.dependencies]\n{asking}"));
    all_pass(&folder);
}

#[test]
fn a_failure_is_unjudged_where_cargo_would_do_more() {
    if !has(&["rustc"]) {
        return;
    }
    let folder = class_of(&[
        ("script/Cargo.toml", &cargo_toml("")),
        ("script/build.rs", "fn main() { println!(\"cargo:rustc-cfg=built\") }"),
        ("script/src/main.rs", "fn main() { println!(\"{}\", if cfg!(built) { 3 } else { 0 }) }"),
        ("idle/Cargo.toml", &cargo_toml("")),
        ("idle/build.rs", "fn main() {}"),
        ("idle/src/main.rs", "fn main() { println!(\"3\") }"),
        ("lints/Cargo.toml", &cargo_toml("[lints.rust]\noverflowing_literals = 'allow'")),
        ("lints/src/main.rs", "fn main() { println!(\"{}\", 259u8) }"),
    ]);
    unjudged(&folder, &[("script", "build script build.rs"), ("lints", "does not follow lints")]).expect("idle", "AC");
}
