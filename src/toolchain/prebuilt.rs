//! What many programs need and is compiled once: C++'s common header, and Go's standard library.

use super::compile::Compiler;
use super::recipe::Attempt;
use super::{BuildPlan, Toolchain, built_files, layout};
use crate::cache::Key;
use crate::config::Language;
use crate::files::buffer;
use crate::model::{Limits, units::GIB};
use crate::sandbox::PlacedFile;
use crate::syntax;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use tempfile::TempDir;

/// Precompiling a header costs about three compiles, and saves three quarters of each later one.
const FEWEST_USERS: usize = 5;

/// An attempt that uses the prebuilt files in `folder`.
pub struct Shortcut<'a> {
    pub folder: &'a Path,
    pub attempt: Attempt,
    /// Whether the attempt would fail alike without them. Go checks that its packages fit, and a header is taken on trust.
    pub is_failure_final: bool,
}

pub fn shortcut<'a>(compiler: &Compiler<'a>, plan: &BuildPlan, attempt: &Attempt) -> Option<Shortcut<'a>> {
    let (sandbox, toolchain) = (&compiler.builder.sandbox, compiler.toolchain);
    let mut attempt = attempt.clone();
    let command = attempt.last_mut()?;
    if let Some(library_command) = layout::standard_library_command(toolchain) {
        let folder =
            toolchain.prebuilt.folder.get_or_init(|| build_library(compiler, &library_command)).as_ref()?.path();
        command.insert(2, format!("-pkgdir={}", sandbox.program_folder(folder).join("std").display()));
        return Some(Shortcut { folder, attempt, is_failure_final: true });
    }
    let header = toolchain.language.precompile.as_ref()?;
    if !starts_with_header(plan, &toolchain.language) {
        return None;
    }
    let folder = header_folder(compiler, header)?;
    command.push(format!("-I{}", sandbox.program_folder(folder).display()));
    Some(Shortcut { folder, attempt, is_failure_final: false })
}

/// Only where nothing but comments comes before the `#include` can nothing have changed what the header means.
pub fn starts_with_header(plan: &BuildPlan, language: &Language) -> bool {
    let (Some(header), [only], None) = (&language.precompile, &plan.files[..], &plan.dialect) else { return false };
    // The macro that olympiad tasks define occurs in no header of the library.
    plan.instrumentation.is_none()
        && plan.rules.flags.iter().all(|flag| flag == "-DEVAL")
        && syntax::first_include(&only.content).is_some_and(|included| included == *header)
}

/// Nobody waits for a header that is still being made: compiling without it is quicker.
fn header_folder<'a>(compiler: &Compiler<'a>, header: &str) -> Option<&'a Path> {
    let (builder, prebuilt) = (compiler.builder, &compiler.toolchain.prebuilt);
    let key = Key::of(("header", compiler.toolchain.key(), compiler.limits, builder.sandbox.tier()));
    let has_enough_users = prebuilt.users.load(Relaxed) >= FEWEST_USERS;
    if builder.cache.contains(key) || (has_enough_users && !prebuilt.is_claimed.swap(true, Relaxed)) {
        prebuilt.folder.get_or_init(|| build_header(compiler, key, header));
    }
    prebuilt.folder.get()?.as_ref().map(TempDir::path)
}

fn build_header(compiler: &Compiler, key: Key, header: &str) -> Option<TempDir> {
    let content = buffer::sealed(format!("#include <{header}>\n").as_bytes()).ok()?;
    let source = PlacedFile { name: "header.h".to_owned(), content };
    let files = recall_or_compile(compiler, key, &header_command(compiler.toolchain), vec![source])?;
    let compiled = files.into_iter().find(|file| file.name == "header.gch")?;
    built_files::install(&[PlacedFile { name: format!("{header}.gch"), ..compiled }], compiler.builder.work()).ok()
}

/// It has limits of its own, since it is no part of any contestant's work.
fn build_library(compiler: &Compiler, command: &[String]) -> Option<TempDir> {
    let compiler = Compiler { limits: Limits::new(Duration::from_secs(600), 2 * GIB, GIB), ..*compiler };
    let key = Key::of(("library", compiler.toolchain.key(), compiler.builder.sandbox.tier()));
    built_files::install(&recall_or_compile(&compiler, key, command, Vec::new())?, compiler.builder.work()).ok()
}

fn recall_or_compile(
    compiler: &Compiler,
    key: Key,
    command: &[String],
    files: Vec<PlacedFile>,
) -> Option<Vec<PlacedFile>> {
    if let Some(compiled) = built_files::recall(compiler.builder, key) {
        return Some(compiled.ok()?.files);
    }
    let compiled = Ok(compiler.run(command, files).ok()?.ok()?);
    built_files::remember(compiler.builder, key, &compiled);
    Some(compiled.ok()?.files)
}

/// The compile command, turned to make `header.gch` from `header.h` with the same options.
fn header_command(toolchain: &Toolchain) -> Vec<String> {
    let mut words = toolchain.language.compile.iter();
    let mut command = Vec::new();
    while let Some(word) = words.next() {
        if word == "-o" {
            words.next();
        } else if !["{sources}", "{entry}"].contains(&word.as_str())
            && !word.starts_with("-l")
            && !word.starts_with("-Wl,")
        {
            command.push(word.clone());
        }
    }
    command.extend(["-x", "c++-header", "header.h", "-o", "header.gch"].map(String::from));
    command
}
