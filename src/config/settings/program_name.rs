//! `program`: the name by which commands call the program.

use serde::Deserialize;

/// A file name, without the `./` that commands put before it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct ProgramName(pub String);

impl TryFrom<String> for ProgramName {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let name = written.strip_prefix("./").unwrap_or(&written);
        if name.is_empty() || name.starts_with('.') || name.contains(|c: char| c == '/' || c.is_control()) {
            return Err(format!("{written:?} is not a file name, such as \"wcat\" for commands that call ./wcat"));
        }
        Ok(Self(name.to_owned()))
    }
}
