//! The runtimes that juror has servers for.

use crate::toolchain::Toolchain;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Runtime {
    Python,
    Java,
}

impl Runtime {
    /// The servers stand in for the built-in commands alone.
    pub fn of(toolchain: &Toolchain) -> Option<Self> {
        let language = &toolchain.language;
        if !language.has_built_in_compile || !language.has_built_in_run || language.processes {
            return None;
        }
        let folder_of = |command: &[String]| Path::new(command.first()?).parent().map(Path::to_owned);
        match language.name.as_str() {
            "python" => Some(Self::Python),
            "java" if folder_of(&language.compile) == folder_of(&language.run) => Some(Self::Java),
            _ => None,
        }
    }
}
