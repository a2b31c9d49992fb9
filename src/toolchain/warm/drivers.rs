//! The servers' own code, in folders that the sandbox can show.

use super::runtime::Runtime;
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Limits, units::GIB};
use crate::sandbox::PlacedFile;
use crate::toolchain::compile::Compiler;
use crate::toolchain::{Builder, Memo, Toolchain, built_files, recipe};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

pub const SYNTAX_SERVER: &str = "syntax_server.py";

const PYTHON: [(&str, &str); 2] = [
    ("sitecustomize.py", include_str!("../../drivers/python/warm/fork_server.py")),
    (SYNTAX_SERVER, include_str!("../../drivers/python/warm/syntax_server.py")),
];
const JAVA: [(&str, &str); 3] = [
    ("JurorRequests.java", include_str!("../../drivers/java/JurorRequests.java")),
    ("JurorCompileServer.java", include_str!("../../drivers/java/JurorCompileServer.java")),
    ("JurorRunServer.java", include_str!("../../drivers/java/JurorRunServer.java")),
];

/// Each folder is made when it is first needed. Its path is the same in the sandbox.
#[derive(Default)]
pub struct ServerDrivers(Memo<Option<(PathBuf, Arc<TempDir>)>>);

impl ServerDrivers {
    pub fn folder(&self, runtime: Runtime, builder: &Builder, toolchain: &Toolchain) -> Option<PathBuf> {
        let make = || match runtime {
            Runtime::Python => built_files::install(&placed(&PYTHON)?, builder.work()).ok(),
            Runtime::Java => compile_java(builder, toolchain),
        };
        let with_path = |folder: TempDir| Some((folder.path().canonicalize().ok()?, Arc::new(folder)));
        self.0.get(&toolchain.language.name, || make().and_then(with_path)).map(|(path, _)| path)
    }
}

/// It has limits of its own, since it is no part of any contestant's work.
fn compile_java(builder: &Builder, toolchain: &Toolchain) -> Option<TempDir> {
    let limits = Limits::new(Duration::from_secs(60), 2 * GIB, GIB);
    let compiler = Compiler { builder, toolchain, limits, env: &BTreeMap::new(), prebuilt: None };
    let command = recipe::command(&toolchain.language.compile, &JAVA.map(|(name, _)| name), "");
    built_files::prebuild(&compiler, Key::of(("servers", toolchain.key())), &command, placed(&JAVA)?)
}

fn placed(sources: &[(&str, &str)]) -> Option<Vec<PlacedFile>> {
    let mut files = Vec::new();
    for (name, source) in sources {
        files.push(PlacedFile { name: (*name).to_owned(), content: buffer::sealed(source.as_bytes()).ok()? });
    }
    Some(files)
}
