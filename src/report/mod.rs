//! Turns a record into files and terminal text.
//!
//! A new report is a module with a function `write(&ReportInput) -> Result<()>`, and a line in [`REPORTS`].

mod analysis;
pub mod annotations;
pub mod class_hints;
pub mod documents;
mod feedback;
mod grade;
mod gradescope;
pub mod html;
mod input;
mod junit;
mod markdown;
pub mod saved;
mod side_by_side;
pub mod similarity;
mod spreadsheets;
mod standings;
mod subtasks;
pub mod term;
pub mod terminal;
pub mod wording;

pub use feedback::check::render as check_text;
pub use input::MarkingSteps;

use crate::model::Result;
use crate::record::Command::{Grade, Verify};
use crate::record::{Command, Grades, Record};
use input::ReportInput;
use std::path::Path;

struct Report {
    /// The commands whose records it is written for. `report` and `merge` have records of `grade`.
    commands: &'static [Command],
    write: fn(&ReportInput) -> Result<()>,
}

/// Every report, in the order of writing. results.json comes before them, since all can be made from it.
const REPORTS: &[Report] = &[
    Report { commands: &[Grade], write: spreadsheets::write },
    Report { commands: &[Grade], write: standings::write },
    Report { commands: &[Grade], write: similarity::write },
    Report { commands: &[Grade], write: gradescope::write },
    Report { commands: &[Grade], write: feedback::write },
    Report { commands: &[Grade], write: documents::remove_stale },
    Report { commands: &[Grade, Verify], write: html::write },
    Report { commands: &[Grade, Verify], write: markdown::write },
    Report { commands: &[Grade, Verify], write: junit::write },
];

/// Writes results.json and the reports of a class.
pub fn write_grades(grades: &Grades, steps: &MarkingSteps, out: &Path) -> Result<()> {
    saved::write_grades(grades, out)?;
    let (record, standings) = (&grades.table, grades.standings.as_ref());
    write_reports(&ReportInput { record, standings, steps: Some(steps), strict: false, out })
}

/// Writes results.json and the reports of `verify`.
pub fn write_check(record: &Record, strict: bool, out: &Path) -> Result<()> {
    saved::write(record, out)?;
    write_reports(&ReportInput { record, standings: None, steps: None, strict, out })
}

fn write_reports(input: &ReportInput) -> Result<()> {
    for report in REPORTS {
        if report.commands.contains(&input.record.command) {
            (report.write)(input)?;
        }
    }
    Ok(())
}
