//! The JSON that the page gets. script/marking/server.js has the same types.

use super::session::Session;
use crate::classroom::Entered;
use crate::files;
use crate::model::{Contestant, Fault, Finding, Inspection, Points, Severity, text};
use crate::record::{LineComment, Mark, SourceRecord, SubmissionRecord, Wording};
use crate::report::documents::{self, Document};
use crate::report::wording;
use crate::syntax::highlight::{self, Category};
use crate::syntax::token_grammar_named;
use serde::Serialize;
use std::path::Path;

const MOST_TEXT_OF_DOCUMENTS: usize = 1 << 20;

/// What the page needs from the start, beside the report.
#[derive(Serialize)]
pub struct Setup<'a> {
    edition: &'a str,
    hides_names: bool,
    /// In the order of the report's contestants.
    people: Vec<Person<'a>>,
    open: Vec<bool>,
}

#[derive(Serialize)]
struct Person<'a> {
    /// Stands for the name in addresses, and puts the class in an order that tells nothing of the names.
    lot: String,
    /// What has to be hidden with the name, which includes teammates' names.
    identifiers: Vec<&'a str>,
}

/// What one submission has to read.
#[derive(Serialize)]
pub struct Work<'a> {
    documents: Vec<Document<'a>>,
    sources: Vec<Source<'a>>,
}

#[derive(Serialize)]
struct Source<'a> {
    name: &'a str,
    pieces: Vec<(Category, &'a str)>,
}

/// How the marking of one submission stands.
#[derive(Serialize)]
pub struct Standing<'a> {
    /// Why the change that this answers was not saved.
    refusal: Option<Finding>,
    score: Option<Points>,
    pending: &'a [String],
    marks: &'a [Mark],
    /// Why a tool has not given its mark, by the name of the item.
    undecided: Vec<(&'a str, &'a str)>,
    is_overridden: bool,
    /// How the score comes about, but for the marks, which have their fields.
    #[serde(rename = "account")]
    breakdown: Vec<String>,
    entered: Entered,
    comments: &'a [LineComment],
    /// Each comment on this problem, with the number of its uses.
    reusable: Vec<(&'a Wording, usize)>,
    /// For each submission of the class, whether it waits for a person.
    open: Vec<bool>,
    /// What is wrong with the sheets or the reports.
    findings: Vec<Finding>,
    /// The changes that were saved here, and that the sheets lack now.
    undone: Vec<String>,
    are_reports_current: bool,
}

impl<'a> Setup<'a> {
    pub fn new(session: &'a Session, hides_names: bool) -> Self {
        let class = &session.grades.table.contestants;
        let people = class.iter().map(|contestant| Person::new(contestant, class)).collect();
        Self { edition: &session.edition, hides_names, people, open: open(session) }
    }
}

impl<'a> Person<'a> {
    fn new(contestant: &'a Contestant, class: &'a [Contestant]) -> Self {
        let is_author =
            |one: &&Contestant| one.name == contestant.name || (one.team.is_some() && one.team == contestant.team);
        let authors = class.iter().filter(is_author);
        let identifiers = authors.flat_map(|one| [&one.name].into_iter().chain(&one.ids)).chain(&contestant.team);
        Self {
            lot: blake3::hash(contestant.name.as_bytes()).to_hex()[..16].to_owned(),
            identifiers: identifiers.map(String::as_str).collect(),
        }
    }
}

impl<'a> Work<'a> {
    pub fn new(session: &'a Session, at: usize) -> Self {
        let table = &session.grades.table;
        let (contestant, submission) = (&table.contestants[session.cell_at(at).0], &table.submissions[at]);
        Self {
            documents: documents::shown(contestant, MOST_TEXT_OF_DOCUMENTS, &session.out),
            sources: submission.sources.iter().map(|source| Source::new(source, submission)).collect(),
        }
    }
}

impl<'a> Source<'a> {
    fn new(source: &'a SourceRecord, submission: &SubmissionRecord) -> Self {
        let grammar = submission.language.as_deref().and_then(token_grammar_named);
        let pieces = grammar.and_then(|grammar| highlight::pieces(grammar, &source.text));
        Self { name: &source.name, pieces: pieces.unwrap_or_else(|| vec![(Category::Plain, &source.text)]) }
    }
}

impl<'a> Standing<'a> {
    pub fn new(session: &'a Session, at: usize, refusal: Option<Fault>) -> Self {
        let (row, column) = session.cell_at(at);
        let (problem, grade) = (&session.grades.table.problems[column], &session.grades.table.submissions[at]);
        let reports = &session.reports;
        let mut breakdown = wording::score_breakdown(problem, grade);
        breakdown.retain(|line| grade.marking.marks.iter().all(|mark| wording::mark_line(mark) != *line));
        Self {
            refusal: refusal.map(Finding::from),
            score: grade.score,
            pending: &grade.marking.pending,
            marks: &grade.marking.marks,
            undecided: undecided(grade),
            is_overridden: grade.marking.overridden,
            breakdown,
            entered: session.entries.get(&(row, problem.name.clone())).cloned().unwrap_or_default(),
            comments: &grade.marking.line_comments,
            reusable: session.classroom.wordings(&problem.name).into_iter().collect(),
            open: open(session),
            findings: findings(session),
            undone: session.undone_changes(),
            are_reports_current: reports.behind_since.is_none()
                && !reports.are_being_written
                && reports.write_fault.is_none(),
        }
    }
}

fn undecided(grade: &SubmissionRecord) -> Vec<(&str, &str)> {
    let reasons = grade.inspections.iter().filter_map(|(item, inspection)| match inspection {
        Inspection::Undecided(reason) => Some((item.as_str(), reason.as_str())),
        Inspection::Passed | Inspection::Failed(_) => None,
    });
    reasons.collect()
}

fn open(session: &Session) -> Vec<bool> {
    let grades = session.grades.table.submissions.iter();
    grades.map(|grade| grade.score.is_none() || !grade.marking.pending.is_empty()).collect()
}

/// Those of the run itself are on the overview.
fn findings(session: &Session) -> Vec<Finding> {
    let faults = session.read_fault.iter().chain(&session.reports.write_fault);
    let mut findings: Vec<Finding> = faults.cloned().map(Finding::from).collect();
    for sheet in session.classroom.sheets_to_fill(&session.out) {
        if is_open_in_spreadsheet(&sheet) {
            let message =
                format!("{} is open in a spreadsheet, which may save over what you enter here", text::path(&sheet));
            findings.push(Finding::warning(message).help("close it there, or load it again before you save it"));
        }
    }
    let is_of_sheets = |one: &&Finding| one.severity > Severity::Note && !session.run.results.findings.contains(one);
    findings.extend(session.grades.table.findings.iter().filter(is_of_sheets).cloned());
    findings
}

/// Whether LibreOffice or Excel has left its lock beside the sheet.
fn is_open_in_spreadsheet(sheet: &Path) -> bool {
    let name = files::name_of(sheet);
    [format!(".~lock.{name}#"), format!("~${name}")].iter().any(|lock| sheet.with_file_name(lock).exists())
}
