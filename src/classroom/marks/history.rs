//! What juror knows about the rows of marks sheets beyond their cells: whom a loosely typed name was taken for, and
//! which upload a mark was given for where the sheet does not say.

use super::{MarkRow, Marks};
use crate::classroom::{COMMENTS_FILE, MARKS_FILE};
use crate::files::{same_place, write_bytes_atomically};
use crate::model::{Context, Fault, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FILE_NAME: &str = ".marks-history.json";

/// The content of `.marks-history.json` in the output folder.
#[derive(Clone)]
pub struct History {
    out: PathBuf,
    /// By sheet, then by a row's problem and name.
    sheets: BTreeMap<String, BTreeMap<String, RowHistory>>,
}

/// What is remembered about a row that has marks.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RowHistory {
    pub contestant: String,
    /// A digest of what was entered.
    pub entry: String,
    pub upload: Option<String>,
}

impl History {
    pub fn read(out: &Path) -> Result<Self> {
        let path = out.join(FILE_NAME);
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Self { out: out.to_owned(), sheets: BTreeMap::new() });
            }
            other => other.cannot("read", &path)?,
        };
        let sheets = serde_json::from_slice(&bytes).map_err(|error| {
            Fault::at(&path, format!("it is damaged: {error}"))
                .help("delete it, and check that the marks are for the present uploads")
        })?;
        Ok(Self { out: out.to_owned(), sheets })
    }

    pub fn write(&self) -> Result<()> {
        let path = self.out.join(FILE_NAME);
        if self.sheets.is_empty() && !path.exists() {
            return Ok(());
        }
        write_bytes_atomically(&path, &serde_json::to_vec(&self.sheets).cannot("write", &path)?)
    }

    /// What is known about each row of a sheet.
    pub(super) fn of(&self, marks: &Marks) -> Vec<Option<&RowHistory>> {
        let known = self.sheets.get(&sheet_key(marks, &self.out));
        marks.rows.iter().map(|row| known?.get(&row_key(row))).collect()
    }

    pub(super) fn replace(&mut self, marks: &Marks, rows: Vec<(&MarkRow, RowHistory)>) {
        if rows.is_empty() {
            self.sheets.remove(&sheet_key(marks, &self.out));
        } else {
            self.sheets.insert(
                sheet_key(marks, &self.out),
                rows.into_iter().map(|(row, history)| (row_key(row), history)).collect(),
            );
        }
    }

    /// Forgets which uploads were marked. Once the sheet itself names them, emptying a cell has to confirm its marks.
    pub(super) fn forget_uploads(&mut self, marks: &Marks) {
        for row in self.sheets.get_mut(&sheet_key(marks, &self.out)).into_iter().flat_map(BTreeMap::values_mut) {
            row.upload = None;
        }
    }
}

pub(super) fn entry_digest(row: &MarkRow) -> String {
    let entered = serde_json::json!([row.entry.points, row.entry.score, row.entry.comment]);
    blake3::hash(entered.to_string().as_bytes()).to_hex()[..16].to_owned()
}

/// The name that a sheet is remembered by. It holds no folder, so that a course's files can be moved.
fn sheet_key(marks: &Marks, out: &Path) -> String {
    let path = &marks.sheet.path;
    for own in [MARKS_FILE, COMMENTS_FILE] {
        if *path == out.join(own) || same_place(path, &out.join(own)) {
            return own.to_owned();
        }
    }
    format!("--marks {}", path.file_name().unwrap_or_default().display())
}

fn row_key(row: &MarkRow) -> String {
    format!("{}/{}", row.problem, row.name)
}
