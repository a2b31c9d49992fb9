//! What juror knows about the rows of marks sheets beyond their cells: whom a loosely typed name was taken for, and
//! which upload a mark was given for where the sheet does not say.

use super::{MarkRow, Marks};
use crate::files::write_bytes_atomically;
use crate::model::{Context, Fault, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::{fs, io, path::Path};

const FILE_NAME: &str = ".marks-history.json";

/// By the sheet's file name, then by a row's problem and name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct History(BTreeMap<String, BTreeMap<String, RowHistory>>);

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
                return Ok(Self::default());
            }
            other => other.cannot("read", &path)?,
        };
        serde_json::from_slice(&bytes).map_err(|error| {
            Fault::at(&path, format!("it is damaged: {error}"))
                .help("delete it, and check that the marks are for the present uploads")
        })
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        let path = out.join(FILE_NAME);
        if self.0.is_empty() && !path.exists() {
            return Ok(());
        }
        write_bytes_atomically(&path, &serde_json::to_vec(self).cannot("write", &path)?)
    }

    pub(super) fn of(&self, marks: &Marks, row: &MarkRow) -> Option<&RowHistory> {
        self.0.get(&sheet_key(marks))?.get(&row_key(row))
    }

    pub(super) fn replace(&mut self, marks: &Marks, rows: Vec<(&MarkRow, RowHistory)>) {
        if rows.is_empty() {
            self.0.remove(&sheet_key(marks));
        } else {
            self.0.insert(sheet_key(marks), rows.into_iter().map(|(row, history)| (row_key(row), history)).collect());
        }
    }

    /// Once the sheet itself names the uploads, emptying a cell has to confirm its marks.
    pub(super) fn forget_uploads(&mut self, marks: &Marks) {
        for row in self.0.get_mut(&sheet_key(marks)).into_iter().flat_map(BTreeMap::values_mut) {
            row.upload = None;
        }
    }
}

pub(super) fn entry_digest(row: &MarkRow) -> String {
    let entered = serde_json::json!([row.entry.points, row.entry.score, row.entry.comment]);
    blake3::hash(entered.to_string().as_bytes()).to_hex()[..16].to_owned()
}

fn sheet_key(marks: &Marks) -> String {
    marks.sheet.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn row_key(row: &MarkRow) -> String {
    format!("{}/{}", row.problem, row.name)
}
