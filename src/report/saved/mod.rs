//! results.json, written and read back.

mod schema;

use crate::files::{encoding, write_atomically, write_bytes_atomically};
use crate::model::{Context, Fault, Finding, Result, text};
use crate::record::{Command, EarlierGrades, Grades, Record, SCHEMA, Shard};
use schema::GradesFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io::Write};

pub const FILE_NAME: &str = "results.json";
/// Where a class's file is kept when `verify` or a shard writes to the same folder.
const GRADE_COPY: &str = "results-grade.json";

/// A results.json that has been read.
pub struct Saved {
    /// The grades, as they were reported.
    pub table: Record,
    pub earlier: EarlierGrades,
}

impl Saved {
    /// The run's results, and what else the next grades may take from the file.
    pub fn into_results(self) -> (Record, EarlierGrades) {
        (schema::results_of(self.table, &self.earlier.derivation), self.earlier)
    }
}

/// The fields that every version of the file has.
#[derive(Deserialize)]
struct Header {
    schema: u32,
    command: Option<String>,
    shard: Option<Shard>,
}

impl Header {
    fn of(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    fn is_of_class(&self) -> bool {
        self.command.as_deref() == Some("grade") && self.shard.is_none()
    }
}

/// Saves results that have no grades: a shard's, or those of `verify`.
pub fn write(record: &Record, out: &Path) -> Result<()> {
    write_json(record, out)
}

pub(super) fn write_grades(grades: &Grades, out: &Path) -> Result<()> {
    write_json(&GradesFile::from(grades), out)
}

fn write_json(content: &impl Serialize, out: &Path) -> Result<()> {
    write_atomically(&out.join(FILE_NAME), |file| {
        serde_json::to_writer(&mut *file, content)?;
        writeln!(file)
    })
}

/// Reads the record of a class, from its file or the folder that holds it.
pub fn read(path: &Path) -> Result<Saved> {
    let saved = read_part(path)?;
    if let Some(shard) = saved.table.shard {
        let what = format!("it holds only shard {shard}, not a class");
        return Err(Fault::at(path, what).help("join all shards with `juror merge`"));
    }
    Ok(saved)
}

/// Reads the record of a class or of a shard.
pub fn read_part(path: &Path) -> Result<Saved> {
    let path = &if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    let bytes = fs::read(path).cannot("read", path)?;
    let json = encoding::without_bom(&bytes);
    let Header { schema, .. } = parse(json, path)?;
    if schema > SCHEMA {
        return Err(Fault::at(path, format!("a newer juror wrote it (schema {schema}; this one reads {SCHEMA})"))
            .help("upgrade juror, or grade again"));
    }
    let table: Record = parse(json, path)?;
    if table.command == Command::Verify {
        return Err(Fault::at(path, "it holds the results of `verify`, which has no grades")
            .help(format!("name the results of `grade`; if `verify` replaced them, they are in {GRADE_COPY}")));
    }
    Ok(Saved { table, earlier: parse(json, path)? })
}

fn parse<T: DeserializeOwned>(json: &[u8], path: &Path) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        Fault::at(path, format!("it is damaged, or is not juror's results: {error}"))
            .help("name the results.json that `juror grade` wrote, or grade again")
    })
}

/// Reads the latest record of a class in `out`, if there is one.
pub fn earlier(out: &Path) -> Result<Option<Saved>> {
    let path = latest_class_path(out);
    if !path.exists() {
        return Ok(None);
    }
    read(&path).map(Some)
}

/// Reads the latest grades in `out` for a run that replaces all results, and so can do without a damaged file.
pub fn earlier_grades(out: &Path) -> EarlierGrades {
    let bytes = fs::read(latest_class_path(out)).unwrap_or_default();
    serde_json::from_slice(encoding::without_bom(&bytes)).unwrap_or_default()
}

/// Where the latest record of a class is, even if `verify` or a shard has put it aside.
fn latest_class_path(out: &Path) -> PathBuf {
    let bytes = fs::read(out.join(FILE_NAME)).unwrap_or_default();
    match Header::of(&bytes) {
        Some(header) if !header.is_of_class() => out.join(GRADE_COPY),
        _ => out.join(FILE_NAME),
    }
}

/// Copies a class's record aside before `next_writer` replaces it, and notes whose the reports beside it are.
pub fn keep_grades(out: &Path, next_writer: &str) -> Result<Option<Finding>> {
    let old = fs::read(out.join(FILE_NAME)).unwrap_or_default();
    let copy = out.join(GRADE_COPY);
    if Header::of(&old).is_some_and(|header| header.is_of_class()) {
        write_bytes_atomically(&copy, &old)?;
    }
    if !copy.exists() {
        return Ok(None);
    }
    let message = format!("the grades and feedback here are from an earlier `grade`, kept in {}", text::path(&copy));
    Ok(Some(Finding::note(message).file(out).help(format!("give {next_writer} a folder of its own with --out"))))
}
