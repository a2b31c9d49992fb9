//! Turns a record into files and terminal text.

pub mod annotations;
mod feedback;
mod grades;
mod junit;
pub mod terminal;

use crate::files::write_atomically;
use crate::model::Result;
use crate::record::{Command, Record};
use std::{io::Write, path::Path};

/// results.json comes first, since all the others can be made from it.
pub fn write_all(record: &Record, strict: bool, out: &Path) -> Result<()> {
    write_atomically(&out.join("results.json"), |file| {
        serde_json::to_writer(&mut *file, record)?;
        writeln!(file)
    })?;
    if record.command == Command::Grade {
        write_atomically(&out.join("grades.csv"), |file| grades::write(record, file))?;
        feedback::write(record, out)?;
    }
    write_atomically(&out.join("junit.xml"), |file| junit::write(record, strict, file))
}
