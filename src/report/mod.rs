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
use crate::record::{Grades, Record};
use std::{io::Write, path::Path};

/// results.json comes first, since all the others can be made from it.
pub fn write_grades(grades: &Grades, out: &Path) -> Result<()> {
    saved::write(grades, out)?;
    let table = &grades.table;
    write_atomically(&out.join("grades.csv"), |file| grades::write(table, file))?;
    write_atomically(&out.join("grades.xlsx"), |file| grades::write_workbook(table, file))?;
    write_atomically(&out.join("totals.csv"), |file| grades::write_totals(table, file))?;
    let autograder = out.join("gradescope.json");
    match &table.rows()[..] {
        [row] => write_atomically(&autograder, |file| writeln!(file, "{}", gradescope::results(table, row)))?,
        // One left from an earlier run would be about someone else.
        _ => drop(std::fs::remove_file(autograder)),
    }
    feedback::write(table, out)?;
    write_overviews(table, false, out)
}

/// The reports of `verify`.
pub fn write_check(record: &Record, strict: bool, out: &Path) -> Result<()> {
    saved::write(record, out)?;
    write_overviews(record, strict, out)
}

fn write_overviews(record: &Record, strict: bool, out: &Path) -> Result<()> {
    write_atomically(&out.join("index.html"), |file| html::write_index(record, strict, file))?;
    files::replace(&out.join("summary.md"), markdown::summary(record, strict).as_bytes())?;
    write_atomically(&out.join("junit.xml"), |file| junit::write(record, strict, file))
}
