//! Knows what an earlier build left in an upload. make would take it for up to date, and it would be graded.

use super::kind::start_of;
use crate::files::encoding;
use crate::model::{NamedFile, Result, code};

/// Only so much of a Makefile is read.
const SEARCHED: u64 = 1 << 16;

/// How ELF files, static libraries, Mach-O files and Java classes start.
const SIGNATURES: [&[u8]; 5] =
    [code::ELF_MAGIC, b"!<arch>\n", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

const EXTENSIONS: [&str; 9] = ["o", "obj", "exe", "dll", "gch", "pch", "pyc", "ppu", "rlib"];

/// The files that no build made. `jury_build` is the text of the jury's command and Makefile.
pub fn without(files: &[NamedFile], jury_build: &str) -> Result<Vec<NamedFile>> {
    let mut rules = jury_build.to_owned();
    for file in files.iter().filter(|file| code::is_makefile(file.base_name())) {
        rules.push('\n');
        rules += &encoding::decode(&start_of(&file.path, SEARCHED)?);
    }
    let generated_folders = cmake_folders(files);
    let mut kept = Vec::new();
    for file in files {
        if !generated_folders.iter().any(|folder| file.name.starts_with(folder)) && !is_product(file, &rules)? {
            kept.push(file.clone());
        }
    }
    Ok(kept)
}

fn is_product(file: &NamedFile, rules: &str) -> Result<bool> {
    let extension = file.extension().to_lowercase();
    let start = start_of(&file.path, 256)?;
    let is_dependency_list = extension == "d" && String::from_utf8_lossy(&start).contains(".o:");
    let is_own_jar = extension == "jar" && !code::folder_of(&file.name).split('/').any(|name| name.starts_with("lib"));
    // A script that the Makefile writes has no extension, as other executables.
    let is_made_script = start.starts_with(b"#!") && extension.is_empty() && has_rule_for(rules, file.base_name());
    Ok(EXTENSIONS.contains(&extension.as_str())
        || SIGNATURES.iter().any(|signature| start.starts_with(signature))
        || file.base_name() == "CMakeCache.txt"
        || is_dependency_list
        || is_own_jar
        || is_made_script)
}

/// Whether a line starts with this target, or gives its name to a variable, as `TARGET = sum` does.
fn has_rule_for(rules: &str, name: &str) -> bool {
    let is_target = |line: &str| line.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with(':'));
    let is_value = |line: &str| line.split_once('=').is_some_and(|(_, value)| value.trim() == name);
    rules.lines().any(|line| is_target(line) || is_value(line))
}

/// The folders that CMake made, which hold the paths of another machine.
fn cmake_folders(files: &[NamedFile]) -> Vec<&str> {
    let caches = files.iter().filter(|file| file.base_name() == "CMakeCache.txt");
    let mut folders: Vec<&str> = caches.map(|cache| code::folder_of(&cache.name)).collect();
    folders.retain(|folder| !files.iter().any(|file| file.name == format!("{folder}CMakeLists.txt")));
    folders
}
