//! Turns a record into files and terminal text.

pub mod annotations;
pub mod counterexample;
mod feedback;
mod fit;
mod grades;
mod gradescope;
mod html;
mod insight;
mod junit;
mod letter;
mod markdown;
pub mod saved;
pub mod terminal;

use crate::files::{self, write_atomically};
use crate::model::Result;
use crate::record::{Command, Record};
use std::{io::Write, path::Path};

/// results.json comes first, since all the others can be made from it.
pub fn write_all(record: &Record, strict: bool, out: &Path) -> Result<()> {
    saved::write(record, out)?;
    if record.command == Command::Grade {
        write_atomically(&out.join("grades.csv"), |file| grades::write(record, file))?;
        write_atomically(&out.join("grades.xlsx"), |file| grades::write_workbook(record, file))?;
        write_atomically(&out.join("totals.csv"), |file| grades::write_totals(record, file))?;
        let autograder = out.join("gradescope.json");
        match &record.rows()[..] {
            [row] => write_atomically(&autograder, |file| writeln!(file, "{}", gradescope::results(record, row)))?,
            // One left from an earlier run would be about someone else.
            _ => drop(std::fs::remove_file(autograder)),
        }
        feedback::write(record, out)?;
    }
    write_atomically(&out.join("index.html"), |file| html::write_index(record, strict, file))?;
    files::replace(&out.join("summary.md"), markdown::summary(record, strict).as_bytes())?;
    write_atomically(&out.join("junit.xml"), |file| junit::write(record, strict, file))
}
