//! Puts the totals into an exported sheet. A cell is filled only with a grade that is final.

use super::export::Export;
use super::people::{self, Person};
use super::sheet::{Sheet, number};
use crate::model::{Finding, Points, System, text};
use crate::record::Record;

/// For each of `class`, their place among the export's people.
pub fn pair(export: &Export, record: &Record, class: &[Person]) -> Vec<Option<usize>> {
    // Brightspace's downloads and exports number people differently.
    let shares_ids = |system| system == export.system && system != System::Brightspace;
    let is_known_by_id =
        |at: usize| record.contestant(&class[at].name).and_then(|one| one.system).is_some_and(shares_ids);
    people::pair(class, &export.people, |at| !is_known_by_id(at))
}

pub fn fill(export: &Export, record: &Record, class: &[Person], findings: &mut Vec<Finding>) -> Vec<u8> {
    let places = pair(export, record, class);
    let strangers: Vec<&str> = (class.iter().zip(&places))
        .filter(|(person, place)| place.is_none() && record.has_work_of(&person.name))
        .map(|(person, _)| person.name.as_str())
        .collect();
    let (results, mut rows) = (record.rows(), export.sheet.rows.clone());
    let (mut unsettled, mut doubtful, mut kept, mut zeros) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (place, (listed, &at)) in export.people.iter().zip(&export.places).enumerate() {
        let name = places.iter().position(|one| *one == Some(place)).map(|at| &class[at].name);
        let result = name.and_then(|name| results.iter().find(|row| row.contestant == name));
        let is_marked = result.is_some_and(|row| {
            record.has_work_of(row.contestant)
                || row.total() != Some(Points::ZERO)
                || row.cells.iter().flatten().any(|cell| cell.marking.overridden)
        });
        let old = rows[at].get(export.column);
        match result.map_or(Some(Points::ZERO), |row| row.total().filter(|_| !row.is_pending())) {
            _ if old.eq_ignore_ascii_case("EX") => {}
            None => unsettled.push(&listed.name),
            Some(_) if !is_marked && !strangers.is_empty() => doubtful.push(&listed.name),
            Some(_) if !is_marked && !["", "-"].contains(&old) => kept.push(&listed.name),
            Some(total) => {
                zeros.extend((!is_marked).then_some(&listed.name));
                rows[at].cells[export.column] = scaled(export, total, record.max_total());
            }
        }
    }
    let path = &export.sheet.path;
    let mut warn = |names: String, what: &str, help: &str| {
        findings
            .extend((!names.is_empty()).then(|| Finding::warning(format!("{what}: {names}")).file(path).help(help)));
    };
    let by_hand = "enter these by hand, or tie each upload to its author's id in a roster";
    warn(text::list(strangers, usize::MAX), "these uploads match no single row", by_hand);
    warn(text::list(doubtful, 10), "left as they were, since an unmatched upload may be theirs", by_hand);
    let settle = "fill in the marks sheet, then run `juror report`";
    warn(text::list(unsettled, 10), "left as they were, being pending or not judged", settle);
    warn(text::list(kept, 10), "left as they were, having a grade but no upload", "check that the download is whole");
    if !zeros.is_empty() {
        findings.push(Finding::note(format!("0 for handing in nothing: {}", text::list(zeros, 10))).file(path));
    }
    if export.maximum.is_none() {
        findings.push(Finding::warning("it states no maximum, so the totals are not scaled").file(path));
    }
    // An import needs the headings in the first row.
    let (header, separator) = (export.sheet.header.clone(), export.sheet.separator);
    Sheet { path: path.clone(), separator, titles: Vec::new(), header, rows }.to_csv()
}

fn scaled(export: &Export, total: Points, out_of: Points) -> String {
    let maximum = export.maximum.as_deref().unwrap_or_default();
    let grade = match number(maximum) {
        Some(most) if most != out_of => (total * most).divided_by(out_of).rounded_to(2),
        _ => total,
    };
    if maximum.contains(',') { grade.to_string().replace('.', ",") } else { grade.to_string() }
}
