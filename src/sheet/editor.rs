//! Changes some cells of a sheet, and leaves all others as they were saved: their bytes, quotes and line ends.

use super::{Row, Sheet, Storage, delimited};
use crate::model::{Fault, Result};
use std::iter;

/// A sheet as its bytes, split into cells that can be changed one by one.
pub struct SheetEditor {
    separator: u8,
    /// Whether new cells have to do without letters beyond ASCII, as the sheet's encoding is not known.
    is_legacy: bool,
    /// The empty lines before the first record.
    leading_lines: Vec<u8>,
    records: Vec<RawRecord>,
}

#[derive(Default)]
struct RawRecord {
    /// The cells with their quotes.
    cells: Vec<Vec<u8>>,
    /// Its line end, and the empty lines after it.
    end: Vec<u8>,
}

impl SheetEditor {
    /// The sheet in its own encoding, for writing it back in its place.
    pub fn as_saved(sheet: &Sheet) -> Result<Self> {
        let editor = match &sheet.storage {
            Storage::Unicode(source) => Self::split(source.as_bytes(), sheet.separator),
            Storage::Legacy { bytes, .. } => Self { is_legacy: true, ..Self::split(bytes, sheet.separator) },
            Storage::Workbook => return Err(Fault::at(&sheet.path, "this is a workbook").help("save it as CSV")),
        };
        // In some encodings a part of a letter looks like a separator.
        for row in sheet.rows.iter().chain([&sheet.header]) {
            if editor.records.get(row.index).is_none_or(|record| record.cells.len() != row.cells.len()) {
                return Err(sheet.fault(row, "its encoding hides where the cells end").help("save it as CSV in UTF-8"));
            }
        }
        Ok(editor)
    }

    /// The header and the rows in UTF-8, with only these columns. `new_cells` has a place for each row, and goes
    /// into `column`.
    pub fn extract(sheet: &Sheet, columns: &[usize], column: usize, new_cells: &[Option<String>]) -> Vec<u8> {
        let source = match &sheet.storage {
            Storage::Unicode(source) | Storage::Legacy { decoded: source, .. } => source.as_str(),
            Storage::Workbook => "",
        };
        let editor = Self::split(source.as_bytes(), sheet.separator);
        let mut table = Vec::new();
        let header = iter::once((&sheet.header, &None));
        for (row, new_cell) in header.chain(sheet.rows.iter().zip(new_cells)) {
            let saved = editor.records.get(row.index);
            let mut cells = Vec::new();
            for &index in columns {
                let old = saved.and_then(|record| record.cells.get(index));
                cells.push(match (new_cell, old) {
                    (Some(new), _) if index == column => {
                        editor.encode(new, old.is_some_and(|old| old.starts_with(b"\"")))
                    }
                    (_, Some(old)) => old.clone(),
                    (_, None) => editor.encode(row.cells.get(index).map_or("", String::as_str), false),
                });
            }
            table.extend(cells.join(&sheet.separator));
            table.push(b'\n');
        }
        table
    }

    fn split(mut source: &[u8], separator: u8) -> Self {
        while let [rest @ .., b'\x1a' | b'\0'] = source {
            source = rest;
        }
        let mut starts = Vec::new();
        for record in delimited::reader(source, separator).into_byte_records().flatten() {
            let position = record.position().map_or(0, |start| start.byte() as usize).min(source.len());
            starts.push(position + source[position..].iter().take_while(|byte| is_line_end(byte)).count());
        }
        starts.push(source.len());
        let mut records = Vec::new();
        for span in starts.windows(2) {
            let line = &source[span[0]..span[1]];
            let end_length = line.iter().rev().take_while(|byte| is_line_end(byte)).count();
            let (body, end) = line.split_at(line.len() - end_length);
            records.push(RawRecord { cells: split_cells(body, separator), end: end.to_vec() });
        }
        Self { separator, is_legacy: false, leading_lines: source[..starts[0]].to_vec(), records }
    }

    /// Gives the row at least `width` cells.
    pub fn widen(&mut self, row: &Row, width: usize) {
        if let Some(record) = self.records.get_mut(row.index) {
            record.cells.resize(record.cells.len().max(width), Vec::new());
        }
    }

    pub fn set(&mut self, row: &Row, column: usize, content: &str) {
        self.widen(row, column + 1);
        let cell = self.encode(content, false);
        if let Some(record) = self.records.get_mut(row.index) {
            record.cells[column] = cell;
        }
    }

    pub fn remove(&mut self, row: &Row) {
        if let Some(record) = self.records.get_mut(row.index) {
            *record = RawRecord::default();
        }
    }

    /// Adds a row, with the line end of the first.
    pub fn push(&mut self, cells: &[String]) {
        let end: &[u8] = match self.records.first().map(|first| &first.end[..]) {
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        if let Some(last) = self.records.last_mut()
            && last.end.is_empty()
        {
            last.end = end.to_vec();
        }
        let cells = cells.iter().map(|cell| self.encode(cell, false)).collect();
        self.records.push(RawRecord { cells, end: end.to_vec() });
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.leading_lines.clone();
        for record in &self.records {
            bytes.extend(record.cells.join(&self.separator));
            bytes.extend(&record.end);
        }
        if self.is_legacy || bytes.is_ascii() {
            return bytes;
        }
        // Without the mark, Excel garbles accents, and saves them garbled.
        ["\u{feff}".as_bytes(), &bytes].concat()
    }

    /// The bytes of a new cell.
    fn encode(&self, content: &str, is_quoted: bool) -> Vec<u8> {
        let mut cell = String::new();
        for c in content.chars() {
            match c {
                '"' => cell.push_str("\"\""),
                _ if self.is_legacy && !c.is_ascii() => cell.extend(c.escape_unicode()),
                _ => cell.push(c),
            }
        }
        if is_quoted || cell.contains(['"', '\r', '\n', char::from(self.separator)]) {
            cell = format!("\"{cell}\"");
        }
        cell.into_bytes()
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Splits a record as the csv crate does, which does not tell where in the source a cell lies.
fn split_cells(record: &[u8], separator: u8) -> Vec<Vec<u8>> {
    let mut cells = Vec::new();
    let mut cell = Vec::new();
    let (mut is_in_quotes, mut may_open_quotes) = (false, true);
    for &byte in record {
        if byte == separator && !is_in_quotes {
            cells.push(std::mem::take(&mut cell));
            may_open_quotes = true;
            continue;
        }
        cell.push(byte);
        if byte == b'"' && (is_in_quotes || may_open_quotes) {
            // A doubled quote closes and opens again.
            is_in_quotes = !is_in_quotes;
            may_open_quotes = true;
        } else {
            may_open_quotes = false;
        }
    }
    cells.push(cell);
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_unchanged_and_split_as_the_reader_splits_them() {
        let mut random = fastrand::Rng::with_seed(11);
        let pieces: [&[u8]; 8] = [b"a", b"\xf5", b",", b"\"", b"\"\"", b"\n", b"\r\n", b" "];
        for _ in 0..3000 {
            let mut source: Vec<u8> =
                (0..random.usize(..14)).flat_map(|_| pieces[random.usize(..8)]).copied().collect();
            source.push(b'z');
            let editor = SheetEditor { is_legacy: true, ..SheetEditor::split(&source, b',') };
            assert_eq!(editor.to_bytes(), source);
            let read = delimited::reader(&source, b',').into_byte_records().map(|record| record.unwrap().len());
            let widths: Vec<usize> = editor.records.iter().map(|record| record.cells.len()).collect();
            assert_eq!(widths, read.collect::<Vec<_>>(), "{:?}", String::from_utf8_lossy(&source));
        }
    }
}
