//! Sheets that are text, with any of the usual separators between their cells.

use super::{HeaderTest, MAX_HEADER_ROW, Row, Sheet, SizeBudget};
use crate::model::Result;
use std::path::Path;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A last line that is added to the text. A quote that is never closed swallows it.
const SENTINEL: &str = "\u{1}end";
/// The line that ends a table which was copied from Markdown.
const CODE_FENCE: &str = "```";

/// Splits a text into a sheet. `None` if no separator gives a row of headings.
pub fn read(path: &Path, source: &str, is_header: HeaderTest) -> Result<Option<Sheet>> {
    let source = if source.contains('\n') { source.to_owned() } else { source.replace('\r', "\n") };
    let source = format!("{}\n{SENTINEL}", source.trim_end_matches(['\x1a', '\0']));
    let Some(separator) = separator_of(path, &source, is_header)? else { return Ok(None) };
    let mut rows = split(path, &source, separator, usize::MAX)?;
    let unclosed = rows.pop().filter(|last| last.cells != [SENTINEL]);
    rows.retain(|row| row.cells.len() > 1 || row.get(0) != CODE_FENCE);
    let Some(sheet) = Sheet::of_rows(path, separator, rows, is_header) else { return Ok(None) };
    if let Some(row) = unclosed {
        return Err(sheet.fault(&row, "a quote is never closed").help("close or remove the quote"));
    }
    Ok(Some(sheet))
}

/// The separator that gives the most headings. Among equals, the more usual one.
fn separator_of(path: &Path, source: &str, is_header: HeaderTest) -> Result<Option<u8>> {
    let mut best = None;
    for separator in SEPARATORS {
        let start = split(path, source, separator, MAX_HEADER_ROW + 1)?;
        let Some(sheet) = Sheet::of_rows(path, separator, start, is_header) else { continue };
        let width = sheet.header.cells.len();
        // One column is best left unsplit by commas.
        let rank = (width, width == 1 && separator == b'\t');
        if best.is_none_or(|(highest, _)| rank > highest) {
            best = Some((rank, separator));
        }
    }
    Ok(best.map(|(_, separator)| separator))
}

pub fn reader(source: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// The first `max_rows` rows that are not blank.
fn split(path: &Path, source: &str, separator: u8, max_rows: usize) -> Result<Vec<Row>> {
    let mut budget = SizeBudget::new(path);
    let mut rows = Vec::new();
    for (index, record) in reader(source.as_bytes(), separator).into_records().flatten().enumerate() {
        if rows.len() == max_rows {
            break;
        }
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        budget.spend(record.len(), 0)?;
        // A record's position lies before the empty lines that lead up to it.
        let (line, byte) = record.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        let gap = source.bytes().skip(byte).take_while(|byte| b"\r\n".contains(byte));
        let line = line + gap.filter(|&byte| byte == b'\n').count();
        rows.push(Row { line, index, cells: record.iter().map(String::from).collect() });
    }
    Ok(rows)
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
            let mut lines = vec![["", "Class 9b, autumn", "sep=;", "```csv"][random.usize(..4)].to_owned()];
            lines.push(["NAME ", "id", "note"].join(&separator));
            for row in &table {
                let quoted: Vec<_> = row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect();
                lines.push(quoted.join(&separator));
                lines.extend(random.bool().then(|| separator.repeat(random.usize(..3))));
            }
            lines.extend(random.bool().then(|| CODE_FENCE.to_owned()));
            let saved = lines.join(["\n", "\r\n"][random.usize(..2)]);
            let sheet = read(Path::new("x"), &saved, |row, _| row.column(&["name"]).is_some());
            let found: Vec<_> = sheet.unwrap().unwrap().rows.into_iter().map(|row| row.cells).collect();
            assert_eq!(found, table, "{saved:?}");
        }
    }
}
