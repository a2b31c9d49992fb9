//! Writes the reports again after the sheets have changed, without holding up the next change.

use super::session::Shared;
use crate::classroom::Classroom;
use crate::files::FolderLock;
use crate::model::{Fault, Result};
use crate::record::{EarlierGrades, Record};
use std::time::Duration;

/// A burst of marks is followed once, and a spreadsheet has time to finish saving.
const QUIET: Duration = Duration::from_secs(1);

/// Derives the grades, and writes all reports.
pub type ReportWriter<'a> = &'a dyn Fn(&Record, &EarlierGrades, &Classroom) -> Result<()>;

pub fn when_quiet(shared: &Shared, write: ReportWriter) -> Result<()> {
    let is_due = {
        let mut session = shared.lock();
        session.refresh();
        session.read_fault.is_none() && session.reports.behind_since.is_some_and(|since| since.elapsed() > QUIET)
    };
    if is_due { write_if_free(shared, write).map(drop) } else { Ok(()) }
}

pub fn for_the_last_time(shared: &Shared, write: ReportWriter) -> Result<()> {
    {
        let mut session = shared.lock();
        session.refresh();
        session.reports.are_final = true;
        if session.reports.behind_since.is_none() && session.reports.write_fault.is_none() {
            return Ok(());
        }
    }
    if write_if_free(shared, write)? { Ok(()) } else { Err(Fault::new("another run is writing to the folder")) }
}

/// False if another run holds the folder. The reports then stay behind, and are written from that run's results.
fn write_if_free(shared: &Shared, write: ReportWriter) -> Result<bool> {
    let mut session = shared.lock();
    let lock = FolderLock::try_acquire(&session.out);
    if matches!(lock, Ok(None)) {
        return Ok(false);
    }
    session.refresh();
    if let Some(fault) = &session.read_fault {
        return Err(fault.clone());
    }
    session.reports.behind_since = None;
    session.reports.are_being_written = true;
    let (run, classroom) = (session.run.clone(), session.classroom.clone());
    drop(session);

    let written = lock.as_ref().map_err(Fault::clone).and_then(|_| write(&run.results, &run.earlier, &classroom));

    let mut session = shared.lock();
    session.note_own_results();
    session.reports.are_being_written = false;
    session.reports.write_fault = written.clone().err();
    written.map(|()| true)
}
