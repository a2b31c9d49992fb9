//! results.json, written and read back.

use crate::files::{write_atomically, write_bytes_atomically};
use crate::model::{Context, Fault, Finding, Result, text};
use crate::record::{Command, Record, SCHEMA, Shard};
use serde::Deserialize;
use std::{fs, io::Write, path::Path};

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

pub fn write(record: &Record, out: &Path) -> Result<()> {
    write_atomically(&out.join(FILE_NAME), |file| {
        serde_json::to_writer(&mut *file, record)?;
        writeln!(file)
    })
}

/// The record of a class, from its file or the folder that holds it.
pub fn read(path: &Path) -> Result<Record> {
    let record = read_part(path)?;
    let Some(shard) = record.shard else { return Ok(record) };
    Err(Fault::at(path, format!("it holds only shard {shard}, not a class")).help("join all shards with `juror merge`"))
}

/// The latest record of a class in `out`, even if `verify` or a shard has put it aside.
pub fn earlier(out: &Path) -> Result<Option<Record>> {
    let is_other = |bytes: Vec<u8>| serde_json::from_slice::<Label>(&bytes).is_ok_and(|label| !label.is_of_class());
    let path = out.join(if fs::read(out.join(FILE_NAME)).is_ok_and(is_other) { GRADE_COPY } else { FILE_NAME });
    path.exists().then(|| read(&path)).transpose()
}

/// As [`read`], but a shard will do.
pub fn read_part(path: &Path) -> Result<Record> {
    let path = &if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    let bytes = fs::read(path).cannot("read", path)?;
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes);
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
    Ok(record)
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
