//! Puts the totals into an exported sheet. A cell is filled only with a grade that is final.

use super::export::GradebookExport;
use super::membership::{Member, Membership, PeopleList, UploadSigns};
use crate::model::{Finding, Points, text};
use crate::record::{OpenAbsence, Record, Row};
use crate::sheet::SheetEditor;
use std::collections::{BTreeMap, HashMap};

const UNMATCHED_HELP: &str = "enter these by hand, or tie each upload to its author's id or team in a roster";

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

impl Outcome {
    /// Why the sheet itself speaks against a 0 for someone without work.
    fn open_question(self) -> Option<&'static str> {
        match self {
            Self::Excused => Some("the gradebook excuses them"),
            Self::MayHaveHandedIn => Some("they or their team may have handed in"),
            Self::GradedEarlier => Some("the gradebook has a grade, but there is no upload"),
            Self::NotAssigned => Some("the gradebook has it as not assigned"),
            Self::Graded | Self::MayOwnUnmatchedUpload | Self::Unsettled | Self::HandedInNothing => None,
        }
    }
}

/// Makes the sheet to import, and lists those without work whom it does not show as simply absent. `list` holds the people in `export`.
pub fn fill(
    export: &GradebookExport,
    list: &PeopleList,
    membership: &Membership,
    grades: &Record,
    findings: &mut Vec<Finding>,
) -> (Vec<u8>, Vec<OpenAbsence>) {
    let path = &export.sheet.path;
    let class = GradedClass::new(list, membership, grades);
    if !class.unmatched.is_empty() {
        let names = text::names(&class.unmatched, usize::MAX);
        findings.push(
            Finding::warning(format!("these uploads match no single row: {names}")).file(path).help(UNMATCHED_HELP),
        );
    }

    let out_of = grades.max_total();
    let mut cells = vec![None; export.sheet.rows.len()];
    let mut absences = Vec::new();
    let mut names_by_outcome: BTreeMap<Outcome, Vec<&str>> = BTreeMap::new();
    for (person, &sheet_row) in export.person_rows.iter().enumerate() {
        let if_absent = class.outcome_of_absence(person, export.sheet.rows[sheet_row].get(export.column));
        let has_work = class.matched.get(&person).is_some_and(|(member, _)| member.has_work);
        if let Some(question) = if_absent.open_question().filter(|_| !has_work) {
            absences.push(OpenAbsence { row: list.rows[person].clone(), question: question.to_owned() });
        }
        let outcome = class.outcome(person, if_absent);
        if matches!(outcome, Outcome::Graded | Outcome::HandedInNothing) {
            let total = class.matched.get(&person).and_then(|(_, row)| row.total()).unwrap_or(Points::ZERO);
            cells[sheet_row] = Some(match &export.maximum {
                Some(maximum) => maximum.scale(total, out_of),
                None => total.to_string(),
            });
        }
        names_by_outcome.entry(outcome).or_default().push(&list.rows[person].name);
    }
    for (outcome, names) in names_by_outcome {
        if let Some(finding) = finding(outcome, &text::names(names, 10)) {
            findings.push(finding.file(path));
        }
    }
    (SheetEditor::extract(&export.sheet, &export.columns_to_import(), export.column, &cells), absences)
}

/// The class and its grades, as the gradebook's rows see them.
struct GradedClass<'a> {
    list: &'a PeopleList<'a>,
    /// By row of `list`, the member and their grades.
    matched: HashMap<usize, (&'a Member, Row<'a>)>,
    /// The names of those who have something to grade, but no row.
    unmatched: Vec<&'a String>,
    upload_signs: UploadSigns<'a>,
}

impl<'a> GradedClass<'a> {
    fn new(list: &'a PeopleList, membership: &'a Membership, grades: &'a Record) -> Self {
        let mut matched = HashMap::new();
        let mut unmatched = Vec::new();
        for (member, row) in membership.members.iter().zip(grades.rows()) {
            if let Some(person) = member.gradebook_row {
                matched.insert(person, (member, row));
            } else if member.has_work || is_marked(&row) || row.is_pending() {
                unmatched.push(&member.contestant.name);
            }
        }
        Self { list, matched, unmatched, upload_signs: membership.upload_signs() }
    }

    fn outcome(&self, person: usize, if_absent: Outcome) -> Outcome {
        if if_absent == Outcome::Excused {
            return if_absent;
        }
        if let Some((member, row)) = self.matched.get(&person) {
            if row.is_pending() || row.total().is_none() {
                return Outcome::Unsettled;
            }
            if member.has_work || is_marked(row) {
                return Outcome::Graded;
            }
        }
        if self.unmatched.is_empty() { if_absent } else { Outcome::MayOwnUnmatchedUpload }
    }

    /// What it comes to if no upload is theirs.
    fn outcome_of_absence(&self, person: usize, old_cell: &str) -> Outcome {
        if old_cell.eq_ignore_ascii_case("EX") {
            Outcome::Excused
        } else if old_cell.eq_ignore_ascii_case("N/A") {
            Outcome::NotAssigned
        } else if !self.upload_signs.open_questions(self.list, person).is_empty() {
            Outcome::MayHaveHandedIn
        } else if !matches!(old_cell, "" | "-") {
            Outcome::GradedEarlier
        } else {
            Outcome::HandedInNothing
        }
    }
}

/// Whether a person gave them a score.
fn is_marked(row: &Row) -> bool {
    row.total() != Some(Points::ZERO) || row.cells.iter().flatten().any(|cell| cell.marking.overridden)
}

fn finding(outcome: Outcome, names: &str) -> Option<Finding> {
    let (reason, help) = match outcome {
        Outcome::Graded | Outcome::Excused => return None,
        Outcome::HandedInNothing => return Some(Finding::note(format!("0 for handing in nothing: {names}"))),
        Outcome::NotAssigned => return Some(Finding::note(format!("left as N/A, not being assigned: {names}"))),
        Outcome::MayOwnUnmatchedUpload => ("since an unmatched upload may be theirs", UNMATCHED_HELP),
        Outcome::MayHaveHandedIn => (
            "since they or their team may have handed in",
            "check that the download is whole, and name the teams in a roster's `team` column",
        ),
        Outcome::Unsettled => ("being pending or not judged", "fill in the marks sheet, then run `juror report`"),
        Outcome::GradedEarlier => ("having a grade but no upload", "check that the download is whole"),
    };
    Some(Finding::warning(format!("left as they were, {reason}: {names}")).help(help))
}
