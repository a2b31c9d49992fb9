//! Builds a whole upload with its problem's own command.

use super::compile::{Compiled, Compiler, Rejection};
use super::recipe::Recipe;
use super::{BuildPlan, Toolchain, own_main};
use crate::config::Language;
use crate::model::{BuildCommand, Fault, Result, Tier, code, text};
use regex_lite::Regex;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// Runs the line. A command that is absent is told by the log, since exit code 127 would pass for a breakdown.
/// Links do not leave the sandbox, so one to a script becomes a script that starts that.
const SHELL_SCRIPT: &str = r#"/bin/sh -ec "$0"; status=$?
for link in *; do
    [ -L "$link" ] && [ -f "$link" ] && [ "$(head -c 2 "./$link")" = '#!' ] || continue
    target=$(readlink "./$link") && rm "./$link"
    printf '#!/bin/sh\nexec "${0%%/*}/%s" "$@"\n' "${target#"$PWD"/}" >"./$link"
done
case $status in 126|127) exit 1;; esac
exit $status"#;

const MOST_RETRIES: usize = 6;

/// What a shell, make and the linker say of a program or a library that is not there.
static ABSENT: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        r"sh: (?:line )?\d+: (/[\w./+-]+|[\w.+-]+): (?:(?:command )?not found|No such file or directory)$",
        r"^g?make(?:\[\d+\])?: (/[\w./+-]+|[\w.+-]+): (?:No such file or directory|Command not found)\n.*Error 127$",
        r"ld: cannot find (-l[\w.+-]+)",
    ];
    Regex::new(&format!("(?m){}", signs.join("|"))).expect("a valid pattern")
});

/// What compilers say when the folder of their output is not there.
static ABSENT_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:can't create|cannot open output file|opening dependency file) (\S+/)[^\s/]+: No such file")
        .expect("a valid pattern")
});

/// What `rm` says of a file that is not there.
static ABSENT_PRODUCT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^rm: cannot remove ['‘]([^'’\n]+)['’]: No such file").expect("a valid pattern"));

/// The toolchain of a language, with the programs that the command calls. What it builds is started as it is.
pub fn toolchain(base: &Toolchain, line: &str) -> Result<Toolchain> {
    let steps = line.split(['&', '|', ';', '\n', '(']);
    let called = steps.filter_map(|step| step.split_whitespace().find(|word| !word.contains('=')));
    let installed = called.filter(|name| !name.contains('/') && which::which(name).is_ok());
    let needs = installed.map(|name| behind_shim(name, base).unwrap_or_else(|| name.to_owned())).collect();
    let language = Language {
        tool: Vec::new(),
        needs,
        compile: vec!["/bin/sh".to_owned()],
        precompile: None,
        run: vec!["{program}/{entry}".to_owned()],
        preferred: None,
        has_built_in_compile: false,
        has_built_in_run: false,
        ..base.language.clone()
    };
    Toolchain::locate(&language, &[base])
}

/// The real path of a program that lies on the PATH beside the language's tool. Both may be a version manager's shims,
/// which cannot run in the sandbox.
fn behind_shim(name: &str, base: &Toolchain) -> Option<String> {
    let tool_on_path = base.language.tool.iter().find_map(|tool| which::which(tool).ok())?;
    if which::which(name).ok()?.parent() != tool_on_path.parent() {
        return None;
    }
    let real = which::which(base.programs.first()?.with_file_name(name)).ok()?;
    Some(real.to_string_lossy().into_owned())
}

pub fn recipe(plan: &BuildPlan, command: &BuildCommand, toolchain: &Toolchain) -> Recipe {
    let mut recipe = Recipe {
        attempts: vec![vec![["/bin/sh", "-c", SHELL_SCRIPT, &command.line].map(str::to_owned).into()]],
        files: plan.files.iter().map(|file| (file.name.clone(), file.content.clone())).collect(),
        compile_env: BTreeMap::new(),
        run_env: BTreeMap::new(),
        run: toolchain.language.run.clone(),
        start: String::new(),
    };
    if plan.rules.replaces_main {
        own_main::rename(&mut recipe, plan);
    }
    recipe
}

/// Runs the command, and again where it failed for a reason that is not the author's. The messages are the first.
pub fn run(compiler: &Compiler, plan: &BuildPlan, recipe: &Recipe) -> Result<Compiled> {
    let mut recipe = recipe.clone();
    let mut first_rejection = None;
    for _ in 0..=MOST_RETRIES {
        let rejection = match compiler.run_attempt(&recipe.attempts[0], &recipe)? {
            Ok(products) => return Ok(Ok(products)),
            Err(rejection) => rejection,
        };
        rule_out_absent_program(&rejection)?;
        rule_out_sandbox(compiler, &rejection)?;
        let can_retry = mend(&mut recipe, plan, &rejection.log);
        first_rejection.get_or_insert(rejection);
        if !can_retry {
            break;
        }
    }
    Ok(Err(first_rejection.expect("the command has run")))
}

/// The program or library that a command's log says is not there.
pub fn absent_program(log: &str) -> Option<&str> {
    Some(ABSENT.captures(log)?.iter().skip(1).flatten().next()?.as_str())
}

fn rule_out_absent_program(rejection: &Rejection) -> Result<()> {
    let Some(name) = absent_program(&rejection.log) else { return Ok(()) };
    let said = text::excerpt(rejection.log.as_bytes(), 1000);
    Err(Fault::new(format!("the build needs `{name}`, which is not installed\n{said}"))
        .help("install it and grade again; if it is a slip in the contestant's own Makefile, enter a score by hand"))
}

/// Under Landlock no file can be made executable, and there is no /tmp.
fn rule_out_sandbox(compiler: &Compiler, rejection: &Rejection) -> Result<()> {
    let denial = rejection.log.lines().find(|line| line.ends_with(": Permission denied"));
    let (Some(denial), Tier::Landlock) = (denial, compiler.builder.sandbox.tier()) else { return Ok(()) };
    let what = "in the `landlock` sandbox, a build cannot run a program that it made, or write to /tmp";
    Err(Fault::new(format!("{what}\n{denial}"))
        .help("grade it in the `namespaces` sandbox; `juror doctor` says how to get that"))
}

/// Changes the files to suit what the log says, and tells whether there was anything to change.
fn mend(recipe: &mut Recipe, plan: &BuildPlan, log: &str) -> bool {
    let before = recipe.files.clone();
    // An empty folder, or one that held only object files, does not reach the build.
    for found in ABSENT_FOLDER.captures_iter(log) {
        if let Some(folder) = code::resolve("", &found[1]).filter(|folder| !before.contains_key(folder)) {
            recipe.add_file(&format!("{folder}/"), "");
        }
    }
    // A `clean` step may insist on removing what an earlier build left, and that does not reach the build either.
    for found in ABSENT_PRODUCT.captures_iter(log) {
        if let Some(name) = code::resolve("", &found[1]).filter(|name| is_free(name, &before)) {
            recipe.add_file(&name, "");
        }
    }
    if log.contains("multiple definition of `main'") && plan.rules.has_provided_main {
        own_main::rename(recipe, plan);
    }
    recipe.files != before
}

/// Whether a file of this name would clash with none of `files`, nor with their folders.
fn is_free(name: &str, files: &BTreeMap<String, Arc<[u8]>>) -> bool {
    let clashes = |other: &String| {
        Path::new(other).starts_with(name) || (Path::new(name).starts_with(other) && !other.ends_with('/'))
    };
    !name.is_empty() && !files.keys().any(clashes)
}
