//! What every report is written from.

use crate::record::{Record, Standings};
use serde::Serialize;
use std::path::Path;

/// All that a report gets. Each reads the same record, so no two can disagree.
pub struct ReportInput<'a> {
    /// A class's table of grades, or the results of `verify`.
    pub record: &'a Record,
    pub standings: Option<&'a Standings>,
    pub steps: Option<&'a MarkingSteps>,
    /// Whether warnings fail `verify`.
    pub strict: bool,
    /// The folder to write to.
    pub out: &'a Path,
}

/// The two ways to enter marks, as shell commands that have the options of this run.
#[derive(Serialize)]
pub struct MarkingSteps {
    pub mark_command: String,
    /// The sheet to fill in before `report_command`.
    pub sheet: String,
    pub report_command: String,
}
