//! Tables as spreadsheets really save them: any separator and encoding, under title rows, or as a workbook.

mod delimited;
mod extent;
mod verbatim;
mod workbook;

pub use verbatim::Verbatim;

use crate::files::encoding;
use crate::model::{Context, Fault, Points, Result, text, units};
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read};

/// The headings have to be among so many first rows.
const MOST_TITLES: usize = 30;
const MOST_CELLS: usize = 4_000_000;
/// For the file, for a workbook when it is unpacked, and for the text in its cells.
const MOST_BYTES: u64 = 64 * units::MIB;

pub struct Sheet {
    pub path: PathBuf,
    pub separator: u8,
    pub header: Row,
    /// None is blank. A row may be shorter than the header.
    pub rows: Vec<Row>,
    pub form: Form,
}

/// How a sheet is stored.
pub enum Form {
    Workbook,
    Unicode(String),
    /// Text in an encoding that the file does not state, so that its letters beyond ASCII are not known for sure.
    Legacy {
        bytes: Vec<u8>,
        decoded: String,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: usize,
    /// Its place among the records of a text file.
    index: usize,
    pub cells: Vec<String>,
}

/// Whether the first row is the header, given the one after it.
pub type HeaderTest = fn(&Row, Option<&Row>) -> bool;

impl Sheet {
    /// `help` describes the header, for when there is none.
    pub fn read(path: &Path, is_header: HeaderTest, help: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).cannot("read", path)?;
        Budget::new(path).spend(0, bytes.len())?;
        let found = if workbook::is_workbook(&bytes) {
            workbook::read(path, &bytes, is_header)?
        } else {
            Self::of_text(path, bytes, is_header)?
        };
        let sheet = found.ok_or_else(|| Fault::at(path, "no row has the expected headings").help(help))?;
        Budget::new(path).spend(sheet.rows.len().saturating_mul(sheet.header.cells.len()), 0)?;
        Ok(sheet)
    }

    /// A sheet with just this heading.
    pub fn blank(path: &Path, heading: &str) -> Self {
        let header = Row { line: 1, index: 0, cells: vec![heading.to_owned()] };
        let form = Form::Unicode(format!("{heading}\n"));
        Self { path: path.to_owned(), separator: b',', header, rows: Vec::new(), form }
    }

    fn of_text(path: &Path, bytes: Vec<u8>, is_header: HeaderTest) -> Result<Option<Self>> {
        let decoded = encoding::decode(&bytes).into_owned();
        encoding::check_document(path, &decoded)?;
        let Some(sheet) = delimited::read(path, &decoded, is_header)? else { return Ok(None) };
        // A sheet with zero bytes has readable headings only if it is UTF-16.
        let is_unicode = str::from_utf8(&bytes).is_ok() || bytes.iter().take(64).any(|&byte| byte == 0);
        let form = if is_unicode { Form::Unicode(decoded) } else { Form::Legacy { bytes, decoded } };
        Ok(Some(Self { form, ..sheet }))
    }

    fn of_rows(path: &Path, separator: u8, mut rows: Vec<Row>, is_header: HeaderTest) -> Option<Self> {
        let start = (0..rows.len().min(MOST_TITLES)).find(|&at| is_header(&rows[at], rows.get(at + 1)))?;
        let header = rows.drain(..=start).next_back()?;
        rows.retain(|row| row.cells != header.cells);
        Some(Self { path: path.to_owned(), separator, header, rows, form: Form::Workbook })
    }

    pub fn is_legacy(&self) -> bool {
        matches!(self.form, Form::Legacy { .. })
    }

    pub fn fault(&self, row: &Row, what: impl std::fmt::Display) -> Fault {
        Fault::at(&self.path, format!("line {}: {what}", row.line))
    }
}

impl Row {
    /// Without the spaces around it, and without the apostrophe that marks it as text.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|at| self.cells.get(at)).map_or("", |cell| content(cell))
    }

    /// As [`Row::get`], but `None` for an empty cell or a dash.
    pub fn value(&self, column: impl Into<Option<usize>>) -> Option<String> {
        match self.get(column) {
            "" | "-" => None,
            cell => Some(cell.to_owned()),
        }
    }

    /// The columns with one of these headings, which are given simplified.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| headings.contains(&text::simplified(&self.cells[at]).as_str())).collect()
    }

    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        self.columns(headings).first().copied()
    }
}

/// Counts what a sheet takes in memory, which the size of its file does not tell.
struct Budget<'a> {
    path: &'a Path,
    cells: usize,
    bytes: usize,
}

impl<'a> Budget<'a> {
    fn new(path: &'a Path) -> Self {
        Self { path, cells: 0, bytes: 0 }
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MOST_CELLS {
            return Err(Fault::at(self.path, format!("it spans more than {MOST_CELLS} cells"))
                .help("delete stray cells far from the table, or copy the table to a new file"));
        }
        if self.bytes as u64 > MOST_BYTES {
            return Err(Fault::at(self.path, format!("it holds more than {}", units::Size(MOST_BYTES)))
                .help("check the path, or copy the table to a new file"));
        }
        Ok(())
    }
}

/// A cell without the spaces around it, and without the apostrophe that marks it as text.
pub fn content(cell: &str) -> &str {
    let cell = cell.trim();
    match cell.strip_prefix('\'') {
        Some(rest) if rest.trim_start().starts_with(['=', '+', '-', '@']) => rest.trim_start(),
        _ => cell,
    }
}

pub fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// With a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<Points> {
    cell.replace(',', ".").parse().ok()
}

/// A leading apostrophe keeps spreadsheets from taking text for a formula.
pub fn as_text(cell: &str) -> String {
    let cell = text::prose(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
