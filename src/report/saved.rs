//! results.json, written and read back.

use crate::files::{encoding::without_bom, write_atomically, write_bytes_atomically};
use crate::model::{Context, Fault, Finding, Result, text};
use crate::record::{Command, EarlierGrades, Record, SCHEMA, Shard};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io::Write};

const FILE_NAME: &str = "results.json";
const GRADE_COPY: &str = "results-grade.json";

/// What every version of the file has.
#[derive(Deserialize)]
struct Label {
    schema: u32,
    command: Option<String>,
    shard: Option<Shard>,
}

impl Label {
    fn is_of_class(&self) -> bool {
        self.command.as_deref() == Some("grade") && self.shard.is_none()
    }
}

pub fn write(record: &impl Serialize, out: &Path) -> Result<()> {
    write_atomically(&out.join(FILE_NAME), |file| {
        serde_json::to_writer(&mut *file, record)?;
        writeln!(file)
    })
}

/// A results.json.
pub struct Saved {
    /// The grades, as they were reported.
    pub table: Record,
    pub earlier: EarlierGrades,
}

impl Saved {
    /// The run's results, and what else the next grades may take from the file.
    pub fn into_results(self) -> (Record, EarlierGrades) {
        (Record::from_saved(self.table, &self.earlier.derivation), self.earlier)
    }
}

/// The record of a class, from its file or the folder that holds it.
pub fn read(path: &Path) -> Result<Saved> {
    let saved = read_part(path)?;
    let Some(shard) = saved.table.shard else { return Ok(saved) };
    Err(Fault::at(path, format!("it holds only shard {shard}, not a class")).help("join all shards with `juror merge`"))
}

/// The latest record of a class in `out`.
pub fn earlier(out: &Path) -> Result<Option<Saved>> {
    let path = latest_class(out);
    path.exists().then(|| read(&path)).transpose()
}

/// As [`earlier`], for a run that replaces all results and so can do without the file.
pub fn earlier_grades(out: &Path) -> EarlierGrades {
    let bytes = fs::read(latest_class(out)).unwrap_or_default();
    serde_json::from_slice(without_bom(&bytes)).unwrap_or_default()
}

/// Where the latest record of a class is, even if `verify` or a shard has put it aside.
fn latest_class(out: &Path) -> PathBuf {
    let bytes = fs::read(out.join(FILE_NAME)).unwrap_or_default();
    let is_other = serde_json::from_slice::<Label>(&bytes).is_ok_and(|label| !label.is_of_class());
    out.join(if is_other { GRADE_COPY } else { FILE_NAME })
}

/// As [`read`], but a shard will do.
pub fn read_part(path: &Path) -> Result<Saved> {
    let path = &if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    let bytes = fs::read(path).cannot("read", path)?;
    let bytes = without_bom(&bytes);
    let damaged = |error| {
        Fault::at(path, format!("it is damaged, or is not juror's results: {error}"))
            .help("name the results.json that `juror grade` wrote, or grade again")
    };
    let Label { schema, .. } = serde_json::from_slice(bytes).map_err(damaged)?;
    if schema > SCHEMA {
        return Err(Fault::at(path, format!("a newer juror wrote it (schema {schema}; this one reads {SCHEMA})"))
            .help("upgrade juror, or grade again"));
    }
    let record: Record = serde_json::from_slice(bytes).map_err(damaged)?;
    if record.command == Command::Verify {
        return Err(Fault::at(path, "it holds the results of `verify`, which has no grades")
            .help(format!("name the results of `grade`; if `verify` replaced them, they are in {GRADE_COPY}")));
    }
    Ok(Saved { table: record, earlier: serde_json::from_slice(bytes).map_err(damaged)? })
}

/// Copies a `grade` run's record out of the way of `intruder`, and says whose the reports beside it are.
pub fn keep_grades(out: &Path, intruder: &str) -> Result<Option<Finding>> {
    let (old, copy) = (fs::read(out.join(FILE_NAME)).unwrap_or_default(), out.join(GRADE_COPY));
    if serde_json::from_slice::<Label>(&old).is_ok_and(|label| label.is_of_class()) {
        write_bytes_atomically(&copy, &old)?;
    }
    let message = format!("the grades and feedback here are from an earlier `grade`, kept in {}", text::path(&copy));
    Ok(copy
        .exists()
        .then(|| Finding::note(message).file(out).help(format!("give {intruder} a folder of its own with --out"))))
}
