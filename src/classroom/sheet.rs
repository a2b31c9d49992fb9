//! Tables as spreadsheets really save them: any separator and encoding, under title rows, or as a workbook.

use crate::files::encoding;
use crate::model::{Context, Fault, Points, Result, text};
use calamine::{Data, Reader};
use std::io::{self, Read};
use std::{fs::File, path::Path, path::PathBuf};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Put after the text. A quote that is never closed swallows it.
const END: &str = "\u{1}end";

pub struct Sheet {
    pub path: PathBuf,
    pub separator: u8,
    pub titles: Vec<Row>,
    pub header: Row,
    /// None is empty, and none is shorter than the header.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// Whether the first of these rows is the header.
pub type HeaderTest = fn(&[Row]) -> bool;

impl Sheet {
    /// `help` describes the header, for when there is none.
    pub fn read(path: &Path, is_header: HeaderTest, help: &str) -> Result<Self> {
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).cannot("read", path)?;
        let found = if start == b"PK\x03\x04" || start == b"\xD0\xCF\x11\xE0" {
            Self::of_workbook(path, is_header)?
        } else {
            Self::of_text(path, &encoding::read_text(path)?, is_header)?
        };
        found.ok_or_else(|| Fault::at(path, "no row has the expected headings").help(help))
    }

    fn of_workbook(path: &Path, is_header: HeaderTest) -> Result<Option<Self>> {
        let bytes = std::fs::read(path).cannot("read", path)?;
        let mut book = calamine::open_workbook_auto_from_rs(io::Cursor::new(bytes))
            .map_err(|_| Fault::at(path, "this is no workbook that can be opened").help("save it as CSV or .xlsx"))?;
        let mut sheets = book.worksheets().into_iter().filter_map(|(_, range)| {
            let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
            let row = |(line, cells): (usize, &[Data])| Row { line, cells: cells.iter().map(cell_text).collect() };
            Self::of_rows(path, b',', (first..).zip(range.rows()).map(row).collect(), is_header)
        });
        match (sheets.next(), sheets.next()) {
            (_, Some(_)) => Err(Fault::at(path, "several of its sheets could be meant").help("save that one as CSV")),
            (only, None) => Ok(only),
        }
    }

    fn of_text(path: &Path, source: &str, is_header: HeaderTest) -> Result<Option<Self>> {
        let source = if source.contains('\n') { source.to_owned() } else { source.replace('\r', "\n") };
        let source = format!("{}\n{END}", source.trim_end_matches(['\x1a', '\0']));
        let attempt = |&separator: &u8| {
            let mut rows = split(&source, separator);
            let unclosed = rows.pop().filter(|last| last.cells != [END]);
            Some((Self::of_rows(path, separator, rows, is_header)?, unclosed))
        };
        // Among equals the last wins, so the usual separators go last. One column is best left unsplit by commas.
        let Some((sheet, unclosed)) =
            SEPARATORS.iter().rev().filter_map(attempt).max_by_key(|(sheet, _)| match sheet.header.cells.len() {
                1 => (1, sheet.separator == b'\t'),
                width => (width, false),
            })
        else {
            return Ok(None);
        };
        if let Some(row) = unclosed {
            return Err(sheet.fault(&row, "a quote is never closed").help("close or remove the quote"));
        }
        sheet.check_widths()?;
        Ok(Some(sheet))
    }

    fn of_rows(path: &Path, separator: u8, mut titles: Vec<Row>, is_header: HeaderTest) -> Option<Self> {
        titles.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
        let mut rows = titles.split_off((0..titles.len().min(30)).find(|&at| is_header(&titles[at..]))?);
        let header = rows.remove(0);
        rows.retain(|row| row.cells != header.cells);
        rows.iter_mut().for_each(|row| row.cells.resize(row.cells.len().max(header.cells.len()), String::new()));
        Some(Self { path: path.to_owned(), separator, titles, header, rows })
    }

    /// An unquoted `1,5` or `Doe, Jane` moves the rest of its row into the wrong columns.
    fn check_widths(&self) -> Result<()> {
        let width = self.header.cells.len();
        let is_digits = |cell: &String| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_shifted = |row: &&Row| {
            let has_split_number = || row.cells.windows(2).any(|pair| pair.iter().all(is_digits));
            (width..row.cells.len()).any(|at| !row.get(at).is_empty() || (self.separator == b',' && has_split_number()))
        };
        self.rows.iter().find(is_shifted).map_or(Ok(()), |row| {
            Err(self
                .fault(row, format!("{} cells stand under {width} headings", row.cells.len()))
                .help("give each column a heading, and put quotes around a cell that holds the separator"))
        })
    }

    pub fn fault(&self, row: &Row, what: impl std::fmt::Display) -> Fault {
        Fault::at(&self.path, format!("line {}: {what}", row.line))
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut csv = csv::WriterBuilder::new().delimiter(self.separator).flexible(true).from_writer(Vec::new());
        for row in self.titles.iter().chain([&self.header]).chain(&self.rows) {
            csv.write_record(&row.cells).expect("memory takes any row");
        }
        csv.into_inner().expect("memory takes any row")
    }
}

impl Row {
    /// Without the spaces around it, and without the apostrophe that marks it as text.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|at| self.cells.get(at)).map_or("", |cell| cell.trim());
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
    }

    /// The columns with one of these headings, which are given simplified.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        (0..self.cells.len()).filter(|&at| headings.contains(&text::simplified(&self.cells[at]).as_str())).collect()
    }

    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        self.columns(headings).first().copied()
    }
}

/// With a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<Points> {
    cell.replace(',', ".").parse().ok()
}

/// A leading apostrophe keeps spreadsheets from taking text for a formula.
pub fn as_text(cell: &str) -> String {
    let cell = text::printable(cell.as_bytes());
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

fn split(source: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(source.as_bytes());
    let row = |record: csv::StringRecord| {
        // A record's position lies before the empty lines that lead up to it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let gap = source.as_bytes()[byte..].iter().take_while(|byte| b"\r\n".contains(byte));
        let line = line + gap.filter(|&&byte| byte == b'\n').count();
        Row { line, cells: record.iter().map(String::from).collect() }
    };
    reader.into_records().map(|record| row(record.expect("any text is flexible CSV"))).collect()
}

fn cell_text(cell: &Data) -> String {
    match cell {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_table_reads_the_same() {
        let mut random = fastrand::Rng::with_seed(4);
        let pieces = ["Kővári", "1,5", ";", "\t", "\"", "a\nb", " ", "|", "7"];
        for _ in 0..500 {
            let mut cell = || (0..random.usize(..4)).fold("x".to_owned(), |cell, _| cell + pieces[random.usize(..9)]);
            let table: Vec<Vec<String>> = (0..4).map(|_| vec![cell(), cell(), cell()]).collect();
            let separator = char::from(SEPARATORS[random.usize(..4)]).to_string();
            let mut lines = vec![["", "Class 9b, autumn", "sep=;"][random.usize(..3)].to_owned()];
            lines.push(["NAME ", "id", "note"].join(&separator));
            for row in &table {
                let quoted: Vec<_> = row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect();
                lines.push(quoted.join(&separator));
                lines.extend(random.bool().then(|| separator.repeat(random.usize(..3))));
            }
            let saved = lines.join(["\n", "\r\n"][random.usize(..2)]);
            let sheet = Sheet::of_text(Path::new("x"), &saved, |rows| rows[0].column(&["name"]).is_some());
            let read: Vec<_> = sheet.unwrap().unwrap().rows.into_iter().map(|row| row.cells).collect();
            assert_eq!(read, table, "{saved:?}");
        }
    }
}
