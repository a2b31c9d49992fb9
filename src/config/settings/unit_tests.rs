//! The table `[unit_tests]`.

use crate::model::code;
use serde::Deserialize;

/// What `report` says for a report that the command prints.
const STANDARD_OUTPUT: &str = "stdout";

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "UnitTestsTable"))]
#[serde(try_from = "UnitTestsTable")]
pub struct UnitTestsSetting {
    pub command: Option<String>,
    /// The file or folder of the command's report. `None` is standard output.
    pub report: Option<String>,
    pub run_disabled: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct UnitTestsTable {
    command: Option<String>,
    report: Option<String>,
    #[serde(default)]
    run_disabled: bool,
}

impl TryFrom<UnitTestsTable> for UnitTestsSetting {
    type Error = &'static str;

    fn try_from(UnitTestsTable { command, report, run_disabled }: UnitTestsTable) -> Result<Self, Self::Error> {
        let report = match (&command, report.as_deref()) {
            (Some(command), _) if command.trim().is_empty() => return Err("`command` is empty"),
            (Some(_), _) if run_disabled => {
                return Err("`run_disabled` is for Python and JUnit; give `command` the framework's own flag instead");
            }
            (Some(_), None) => {
                return Err("`command` needs a `report`: the file of JUnit XML or TAP that it writes, or \"stdout\"");
            }
            (None, Some(_)) => return Err("`report` needs the `command` that writes it"),
            (_, None | Some(STANDARD_OUTPUT | "-")) => None,
            (_, Some(path)) => {
                let inner = code::resolve("", path).filter(|inner| !inner.is_empty());
                Some(inner.ok_or("`report` is a path within the command's working folder, or \"stdout\"")?)
            }
        };
        Ok(Self { command, report, run_disabled })
    }
}
