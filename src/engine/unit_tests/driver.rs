//! Starts one of our drivers, and reads its report.

use super::{LONGEST_MESSAGE, report_name};
use crate::files::buffer;
use crate::model::{Limits, Points, Result, text};
use crate::toolchain::{Call, Launcher, Outcome};

const LONGEST_REPORT: usize = 16 << 20;

/// How one test ended, by its driver's word.
pub struct DriverReport {
    pub ending: Ending,
    pub message: String,
    /// The share of its points that the test gave itself.
    pub share: Option<Points>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Passed,
    /// An assertion failed.
    Failed,
    /// Something else was raised.
    Error,
    /// That happened while the student's file was being imported.
    ErrorOnImport,
    OutOfMemory,
    Skipped,
    /// The framework did not get to the test.
    Unreported,
    /// A teacher's file imports the module that the message names, and there is none.
    AbsentModule,
    /// The test or the framework is at fault.
    Broken,
}

/// The run, and its report unless it ended before writing one.
pub fn run(launcher: &mut Launcher, arguments: Vec<String>, limits: Limits) -> Result<(Outcome, Option<Vec<u8>>)> {
    let name = report_name::unguessable("report");
    let stdin = Some(buffer::sealed(name.as_bytes())?);
    let outcome = launcher.run(Call { arguments, stdin, collect: vec![name.clone()], ..Call::new(limits) })?;
    let report = outcome.files.iter().find(|(found, _)| *found == name);
    let report = report.map(|(_, file)| buffer::head(file, LONGEST_REPORT)).transpose()?;
    Ok((outcome, report))
}

impl DriverReport {
    /// A report is a word, a line for the share, and the message.
    pub fn parse(report: &[u8]) -> Option<Self> {
        let mut parts = report.splitn(3, |&byte| byte == b'\n');
        let ending = match parts.next()? {
            b"passed" => Ending::Passed,
            b"failed" => Ending::Failed,
            b"error" => Ending::Error,
            b"error_on_import" => Ending::ErrorOnImport,
            b"memory" => Ending::OutOfMemory,
            b"skipped" => Ending::Skipped,
            b"unreported" => Ending::Unreported,
            b"absent" => Ending::AbsentModule,
            b"broken" => Ending::Broken,
            _ => return None,
        };
        let share = match parts.next()? {
            b"" => None,
            share => Some(str::from_utf8(share).ok()?.parse().ok()?),
        };
        Some(Self { ending, share, message: text::excerpt(parts.next()?.trim_ascii(), LONGEST_MESSAGE) })
    }
}
