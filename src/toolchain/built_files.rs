//! Keeps what a compiler made: in the cache, and in a folder from which it runs.

use super::Builder;
use super::compile::{Compiled, Compiler, Products, Rejection};
use crate::cache::Key;
use crate::sandbox::{self, PlacedFile};
use std::fs::{self, File, Permissions};
use std::io::{self, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::TempDir;

pub fn recall(builder: &Builder, key: Key) -> Option<Compiled> {
    let ((is_built, log), files) = builder.cache.get::<(bool, String)>(key)?;
    let files = files.into_iter().map(|(name, content)| PlacedFile { name, content }).collect();
    Some(if is_built { Ok(Products { files, log }) } else { Err(Rejection { log, is_timeout: false }) })
}

pub fn remember(builder: &Builder, key: Key, compiled: &Compiled) {
    let (log, files) = match compiled {
        Ok(products) => (&products.log, &products.files[..]),
        Err(rejection) => (&rejection.log, &[][..]),
    };
    builder.cache.put(key, &(compiled.is_ok(), log), files.iter().map(|file| (file.name.as_str(), &file.content)));
}

/// A folder with what a command of ours makes of `files`, for many builds or runs to use. `None` if that fails.
pub fn prebuild(compiler: &Compiler, key: Key, command: &[String], files: Vec<PlacedFile>) -> Option<TempDir> {
    let compiled = match recall(compiler.builder, key) {
        Some(compiled) => compiled,
        None => {
            let compiled = Ok(compiler.run(command, files).ok()?.ok()?);
            remember(compiler.builder, key, &compiled);
            compiled
        }
    };
    install(&compiled.ok()?.files, compiler.builder.work()).ok()
}

/// Saves built files in a new folder.
///
/// Everything is open to all, since root's programs run as `nobody`. The folder above keeps other users out.
pub fn install(files: &[PlacedFile], work: &Path) -> io::Result<TempDir> {
    let home = tempfile::Builder::new().prefix("build-").tempdir_in(work)?;
    let folder = home.path();
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut content = &file.content;
        content.rewind()?;
        sandbox::without_forks(|| io::copy(&mut content, &mut File::create(&path)?))?;
        for created in path.ancestors().take_while(|created| created.starts_with(folder)) {
            fs::set_permissions(created, Permissions::from_mode(0o755))?;
        }
    }
    Ok(home)
}
