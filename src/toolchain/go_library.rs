//! Go's standard library, which ships as source and is compiled once.

use super::compile::{Compiled, Compiler};
use super::recipe::{Attempt, Recipe};
use super::{built_files, layout};
use crate::cache::Key;
use crate::model::{Limits, Result, units::GIB};
use std::time::Duration;
use tempfile::TempDir;

/// `None` if there is no such library. Go checks that its packages fit, so a failure would be the same without them.
pub fn compile_with(compiler: &Compiler, attempt: &Attempt, recipe: &Recipe) -> Option<Result<Compiled>> {
    let library_command = layout::standard_library_command(compiler.toolchain)?;
    let folder = compiler.toolchain.go_library.get_or_init(|| build(compiler, &library_command)).as_ref()?.path();
    let packages = compiler.builder.sandbox.program_folder(folder).join("std");
    let mut attempt = attempt.clone();
    attempt.last_mut()?.insert(2, format!("-pkgdir={}", packages.display()));
    Some(Compiler { prebuilt: Some(folder), ..*compiler }.run_attempt(&attempt, recipe))
}

/// It has limits of its own, since it is no part of any contestant's work.
fn build(compiler: &Compiler, command: &[String]) -> Option<TempDir> {
    let compiler = Compiler { limits: Limits::new(Duration::from_secs(600), 2 * GIB, GIB), ..*compiler };
    let key = Key::of(("library", compiler.toolchain.key(), compiler.builder.sandbox.tier()));
    built_files::prebuild(&compiler, key, command, Vec::new())
}
