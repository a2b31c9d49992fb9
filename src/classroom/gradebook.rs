//! Puts the totals into an exported sheet. A cell is filled only with a grade that is final.

use super::export::Export;
use super::roll::{List, Member, Roll};
use super::sheet::Verbatim;
use crate::model::{Finding, Points, text};
use crate::record::{Record, Row};
use std::collections::{BTreeMap, HashMap};

/// What becomes of a person's cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Graded,
    Excused,
    MayOwnUnmatchedUpload,
    MayHaveHandedIn,
    Unsettled,
    GradedEarlier,
    NotAssigned,
    HandedInNothing,
}

/// The sheet to import. `list` holds the people in `export`.
pub fn fill(export: &Export, list: &List, roll: &Roll, grades: &Record, findings: &mut Vec<Finding>) -> Vec<u8> {
    let path = &export.sheet.path;
    let mut matched: HashMap<usize, (&Member, Row)> = HashMap::new();
    let mut unmatched = Vec::new();
    for (member, row) in roll.members.iter().zip(grades.rows()) {
        match member.gradebook_row {
            Some(place) => drop(matched.insert(place, (member, row))),
            None if member.has_work || is_marked(&row) || row.is_pending() => unmatched.push(&member.contestant.name),
            None => {}
        }
    }
    if !unmatched.is_empty() {
        let names = text::names(&unmatched, usize::MAX);
        findings.push(Finding::warning(format!("these uploads match no single row: {names}")).file(path).help(TIE));
    }

    let (signs, out_of) = (roll.signs(), grades.max_total());
    let mut cells = vec![None; export.sheet.rows.len()];
    let mut outcomes: BTreeMap<Outcome, Vec<&str>> = BTreeMap::new();
    for (place, &at) in export.places.iter().enumerate() {
        let old = export.sheet.rows[at].get(export.column);
        let outcome = match matched.get(&place) {
            _ if old.eq_ignore_ascii_case("EX") => Outcome::Excused,
            Some((_, row)) if row.is_pending() || row.total().is_none() => Outcome::Unsettled,
            Some((member, row)) if member.has_work || is_marked(row) => Outcome::Graded,
            _ if !unmatched.is_empty() => Outcome::MayOwnUnmatchedUpload,
            _ if old.eq_ignore_ascii_case("N/A") => Outcome::NotAssigned,
            _ if !signs.doubts(list, place).is_empty() => Outcome::MayHaveHandedIn,
            _ if !["", "-"].contains(&old) => Outcome::GradedEarlier,
            _ => Outcome::HandedInNothing,
        };
        if matches!(outcome, Outcome::Graded | Outcome::HandedInNothing) {
            let total = matched.get(&place).and_then(|(_, row)| row.total()).unwrap_or(Points::ZERO);
            cells[at] = Some(export.maximum.as_ref().map_or(total.to_string(), |most| most.scale(total, out_of)));
        }
        outcomes.entry(outcome).or_default().push(&list.rows[place].name);
    }
    for (outcome, names) in outcomes {
        findings.extend(finding(outcome, &text::names(names, 10)).map(|finding| finding.file(path)));
    }
    Verbatim::extract(&export.sheet, &export.columns_to_import(), export.column, &cells)
}

const TIE: &str = "enter these by hand, or tie each upload to its author's id or team in a roster";

/// Whether a person gave them a score.
fn is_marked(row: &Row) -> bool {
    row.total() != Some(Points::ZERO) || row.cells.iter().flatten().any(|cell| cell.marking.overridden)
}

fn finding(outcome: Outcome, names: &str) -> Option<Finding> {
    let (reason, help) = match outcome {
        Outcome::Graded | Outcome::Excused => return None,
        Outcome::HandedInNothing => return Some(Finding::note(format!("0 for handing in nothing: {names}"))),
        Outcome::NotAssigned => return Some(Finding::note(format!("left as N/A, not being assigned: {names}"))),
        Outcome::MayOwnUnmatchedUpload => ("since an unmatched upload may be theirs", TIE),
        Outcome::MayHaveHandedIn => (
            "since they or their team may have handed in",
            "check that the download is whole, and name the teams in a roster's `team` column",
        ),
        Outcome::Unsettled => ("being pending or not judged", "fill in the marks sheet, then run `juror report`"),
        Outcome::GradedEarlier => ("having a grade but no upload", "check that the download is whole"),
    };
    Some(Finding::warning(format!("left as they were, {reason}: {names}")).help(help))
}
