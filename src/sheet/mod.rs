//! Tables as spreadsheets really save them: any separator and encoding, under title rows, or as a workbook.

mod delimited;
mod editor;
pub mod time;
mod workbook;
mod workbook_size;

pub use editor::SheetEditor;

use crate::files::{self, Stamp, encoding};
use crate::model::{Context, Fault, FaultKind, Points, Result, text, units};
use encoding_rs::{Encoding, UTF_8};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read};

/// How many rows at the top are searched for the headings.
const MAX_HEADER_ROW: usize = 30;
const MAX_CELLS: usize = 4_000_000;
/// The largest size of the file, of a workbook when it is unpacked, and of the text in its cells.
const MAX_BYTES: u64 = 64 * units::MIB;

/// A table with a row of headings.
pub struct Sheet {
    pub path: PathBuf,
    pub separator: u8,
    pub header: Row,
    /// The rows below the header. None is blank, but one may be shorter than the header.
    pub rows: Vec<Row>,
    pub storage: Storage,
    /// That of the file before it was read.
    stamp: Option<Stamp>,
}

/// How a sheet is stored.
pub enum Storage {
    Workbook,
    /// Text that was read without loss.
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
    /// Its index among the records of a text file.
    index: usize,
    pub cells: Vec<String>,
}

/// Whether the first row is the header, given the one after it.
pub type HeaderTest = fn(&Row, Option<&Row>) -> bool;

impl Sheet {
    /// Reads a text file or a workbook. `help` describes the header, for when there is none.
    pub fn read(path: &Path, is_header: HeaderTest, help: &str) -> Result<Self> {
        let found = Self::find(path, is_header)?;
        let sheet = found.ok_or_else(|| Fault::at(path, "no row has the expected headings").help(help))?;
        sheet.check_widths()?;
        Ok(sheet)
    }

    pub fn check_widths(&self) -> Result<()> {
        for row in &self.rows {
            self.check_width(row).map_err(|fault| self.located(row, fault))?;
        }
        Ok(())
    }

    /// As [`Self::read`], but `None` without a header, and it is left to the caller to check each row's width.
    pub fn find(path: &Path, is_header: HeaderTest) -> Result<Option<Self>> {
        let (mut bytes, stamp) = (Vec::new(), Stamp::at(path));
        File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)).cannot("read", path)?;
        SizeBudget::new(path).spend(0, bytes.len())?;
        let found = if workbook::is_workbook(&bytes) {
            workbook::read(path, &bytes, is_header)?
        } else {
            Self::of_text(path, bytes, is_header)?
        };
        let Some(sheet) = found else { return Ok(None) };
        SizeBudget::new(path).spend(sheet.rows.len().saturating_mul(sheet.header.cells.len()), 0)?;
        Ok(Some(Self { stamp, ..sheet }))
    }

    /// Puts the edited sheet in its file, unless someone has saved that since it was read.
    pub fn save(&self, edited: &SheetEditor) -> Result<()> {
        if files::replace_unchanged(&self.path, self.stamp, &edited.to_bytes())? {
            return Ok(());
        }
        let fault = Fault::at(&self.path, "it was saved by someone else meanwhile").help("try again");
        Err(fault.of_kind(FaultKind::SavedMeanwhile))
    }

    /// Points as this sheet writes them. Where semicolons part the cells, a spreadsheet takes `1.5` for a date.
    pub fn points_cell(&self, points: Points) -> String {
        if self.separator == b';' { points.to_string().replace('.', ",") } else { points.to_string() }
    }

    /// Refuses a row of text with too many cells: an unquoted `1,5` or `Doe, Jane` moves the rest of it into the wrong
    /// columns.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        let width = self.header.cells.len();
        if matches!(self.storage, Storage::Workbook) || row.cells.len() <= width {
            return Ok(());
        }
        let has_surplus = (width..row.cells.len()).any(|column| !row.get(column).is_empty());
        let has_split_number = row.cells.windows(2).any(|pair| pair.iter().all(|cell| is_digits(cell)));
        if has_surplus || (self.separator == b',' && has_split_number) {
            return Err(Fault::new(format!("{} cells stand under {width} headings", row.cells.len()))
                .help("give each column a heading, and put quotes around a cell that holds the separator"));
        }
        Ok(())
    }

    /// A sheet with just these headings, which need no quotes.
    pub fn blank(path: &Path, headings: &[&str]) -> Self {
        let header = Row { line: 1, index: 0, cells: headings.iter().map(|&heading| heading.to_owned()).collect() };
        let storage = Storage::Unicode(format!("{}\n", headings.join(",")));
        Self { path: path.to_owned(), separator: b',', header, rows: Vec::new(), storage, stamp: None }
    }

    fn of_text(path: &Path, bytes: Vec<u8>, is_header: HeaderTest) -> Result<Option<Self>> {
        let decoded = encoding::decode(&bytes).into_owned();
        encoding::check_document(path, &decoded)?;
        let Some(sheet) = delimited::read(path, &decoded, is_header)? else { return Ok(None) };
        let storage = if is_unicode(&bytes) { Storage::Unicode(decoded) } else { Storage::Legacy { bytes, decoded } };
        Ok(Some(Self { storage, ..sheet }))
    }

    /// Finds the header among `rows`, and drops what stands above it and its repetitions.
    fn of_rows(path: &Path, separator: u8, mut rows: Vec<Row>, is_header: HeaderTest) -> Option<Self> {
        let start =
            (0..rows.len().min(MAX_HEADER_ROW)).find(|&position| is_header(&rows[position], rows.get(position + 1)))?;
        let header = rows.drain(..=start).next_back()?;
        rows.retain(|row| row.cells != header.cells);
        Some(Self { path: path.to_owned(), separator, header, rows, storage: Storage::Workbook, stamp: None })
    }

    pub fn is_legacy(&self) -> bool {
        matches!(self.storage, Storage::Legacy { .. })
    }

    /// The fault with the place of `row` before it.
    pub fn located(&self, row: &Row, fault: Fault) -> Fault {
        Fault { what: self.fault(row, &fault.what).what, ..fault }
    }

    pub fn fault(&self, row: &Row, what: impl Display) -> Fault {
        Fault::at(&self.path, format!("line {}: {what}", row.line))
    }
}

impl Row {
    /// A cell without the spaces around it, and without the apostrophe that marks it as text.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|position| self.cells.get(position)).map_or("", |cell| content(cell))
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
        (0..self.cells.len())
            .filter(|&position| headings.contains(&text::simplified(&self.cells[position]).as_str()))
            .collect()
    }

    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        self.columns(headings).first().copied()
    }
}

/// Whether the bytes are valid UTF-8, or marked as UTF-16. Only then may their text be written back in their place.
fn is_unicode(bytes: &[u8]) -> bool {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) if marked != UTF_8 => true,
        _ => str::from_utf8(bytes).is_ok(),
    }
}

fn unreadable_workbook(path: &Path) -> Fault {
    Fault::at(path, "this is no workbook that can be opened").help("save it as CSV or .xlsx")
}

/// Counts what a sheet takes in memory, which the size of its file does not tell.
struct SizeBudget<'a> {
    path: &'a Path,
    cells: usize,
    bytes: usize,
}

impl<'a> SizeBudget<'a> {
    fn new(path: &'a Path) -> Self {
        Self { path, cells: 0, bytes: 0 }
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MAX_CELLS {
            return Err(Fault::at(self.path, format!("it spans more than {MAX_CELLS} cells"))
                .help("delete stray cells far from the table, or copy the table to a new file"));
        }
        if self.bytes as u64 > MAX_BYTES {
            return Err(Fault::at(self.path, format!("it holds more than {}", units::Size(MAX_BYTES)))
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

/// Reads a number with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<Points> {
    cell.replace(',', ".").parse().ok()
}

/// A text for a cell, with an apostrophe before what a spreadsheet would take for a formula.
pub fn as_text(cell: &str) -> String {
    let cell = text::prose(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
