//! The sheets of marks and of comments: what people have entered in them.

mod assign;
pub mod comments;
pub mod edit;
mod extend;
mod history;
mod owner;

pub use assign::{Assigned, Assignments, assign};
pub use extend::extend;
pub use history::History;
pub use owner::RowResolver;

use super::lookup::spelling;
use crate::model::{Fault, FaultKind, Finding, HandIn, NO_UPLOAD, Points, Result, RubricItem, text};
use crate::record::ProblemRecord;
use crate::sheet::{self, Row, Sheet, SheetEditor};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// How often a sheet is read and written before juror gives up on one that others keep saving.
const MOST_TRIES: usize = 3;

const CONTESTANT: &[&str] = &["contestant", "name", "student"];
/// The columns that juror fills in.
const DESCRIPTIVE: [&str; 4] = ["problem", "documents", "outof", "upload"];

/// As much of a problem as marks and deadlines are checked against.
pub struct Markable<'a> {
    pub name: &'a str,
    pub rubric: &'a [RubricItem],
    pub test_points: Points,
    pub hand_in: &'a HandIn,
}

impl Markable<'_> {
    /// What the tests and the rubric give together.
    pub fn full_score(&self) -> Points {
        (self.test_points + self.rubric.iter().map(|item| item.points).sum()).rounded()
    }
}

impl<'a> From<&'a ProblemRecord> for Markable<'a> {
    fn from(problem: &'a ProblemRecord) -> Self {
        Self {
            name: &problem.name,
            rubric: &problem.rubric,
            test_points: problem.test_points,
            hand_in: &problem.hand_in,
        }
    }
}

/// What a person entered for one contestant and problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub points: BTreeMap<String, Points>,
    pub score: Option<Points>,
    pub comment: Option<String>,
}

/// A marks sheet whose entries have been checked.
pub struct Marks {
    pub sheet: Sheet,
    /// The rows that name a problem that was graded.
    rows: Vec<MarkRow>,
    pub findings: Vec<Finding>,
}

/// A row of a marks sheet, which is about one contestant and problem.
struct MarkRow {
    /// Its index among the sheet's rows.
    sheet_row: usize,
    line: usize,
    name: String,
    problem: String,
    /// The digest of the upload that it is about.
    upload: Option<String>,
    /// Whether juror wrote the name, which is then exact.
    is_generated: bool,
    entry: Entry,
}

/// A sheet's columns, by their simplified headings.
struct Columns {
    contestant: Option<usize>,
    by_heading: HashMap<String, usize>,
}

impl Columns {
    fn of(header: &Row) -> Self {
        let by_heading = header.cells.iter().enumerate().rev().map(|(index, heading)| (heading_key(heading), index));
        Self {
            contestant: header.column(&["contestant"]).or(header.column(CONTESTANT)),
            by_heading: by_heading.collect(),
        }
    }

    /// Adds the `headings` that the sheet lacks, and returns its columns with their number.
    fn add_missing(editor: &mut SheetEditor, sheet: &Sheet, headings: &[&str]) -> (Self, usize) {
        let mut header = sheet.header.clone();
        for &heading in headings {
            if Self::of(&header).get(heading).is_none() {
                editor.set(&header, header.cells.len(), &sheet::as_text(heading));
                header.cells.push(heading.to_owned());
            }
        }
        let width = header.cells.len();
        if width > sheet.header.cells.len() {
            for row in &sheet.rows {
                editor.widen(row, width);
            }
        }
        (Self::of(&header), width)
    }

    fn get(&self, heading: &str) -> Option<usize> {
        self.by_heading.get(&text::simplified(heading)).copied()
    }
}

impl Entry {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Marks {
    pub fn read(path: &Path, problems: &[Markable]) -> Result<Self> {
        let help = "keep the row of headings that starts with `contestant`, as in the marks.csv that juror writes";
        Self::of_sheet(Sheet::read(path, |row, _| row.column(CONTESTANT).is_some(), help)?, problems)
    }

    fn of_sheet(sheet: Sheet, problems: &[Markable]) -> Result<Self> {
        let mut entered = vec!["override".to_owned(), "comment".to_owned()];
        entered.extend(problems.iter().flat_map(|problem| problem.rubric).map(|item| text::simplified(&item.name)));
        let columns = Columns::of(&sheet.header);
        let mut findings = check_columns(&sheet, &columns, &entered, "no rubric item")?;
        let upload = columns.get(upload_heading(problems));
        let mut rows = Vec::new();
        for (sheet_row, row) in sheet.rows.iter().enumerate() {
            let Some(problem) = problem_of(row.get(columns.get("problem")), problems) else {
                if entered.iter().any(|heading| !row.get(columns.get(heading)).is_empty()) {
                    findings.push(names_no_problem(&sheet, row, problems));
                }
                continue;
            };
            rows.push(MarkRow {
                sheet_row,
                line: row.line,
                name: row.get(columns.contestant).to_owned(),
                problem: problem.name.to_owned(),
                upload: digest_in(row, upload),
                is_generated: row.get(columns.get("out of")).contains("override "),
                entry: entry(&sheet, &columns, row, problem)?,
            });
        }
        Ok(Self::of_rows(sheet, rows, findings))
    }

    fn of_rows(sheet: Sheet, rows: Vec<MarkRow>, mut findings: Vec<Finding>) -> Self {
        let mut comments = rows.iter().filter_map(|row| row.entry.comment.as_ref());
        if sheet.is_legacy() && comments.any(|comment| !comment.is_ascii()) {
            let warning = Finding::warning("it is not in UTF-8, so the feedback may show its accents wrongly");
            findings.push(warning.file(&sheet.path).help("save it as \"CSV UTF-8\""));
        }
        Self { sheet, rows, findings }
    }

    /// The sheet at `path`, or a blank one that is to go there.
    fn read_or_blank(path: &Path, problems: &[Markable]) -> Result<Self> {
        if path.symlink_metadata().is_ok() {
            Self::read(path, problems)
        } else {
            Self::of_sheet(Sheet::blank(path, &["contestant"]), problems)
        }
    }

    pub fn is_blank(&self) -> bool {
        self.rows.iter().all(|row| row.entry.is_empty())
    }
}

/// Runs `read_and_save` again if someone saved the sheet between its reading and its writing.
fn until_saved(mut read_and_save: impl FnMut() -> Result<()>) -> Result<()> {
    for _ in 1..MOST_TRIES {
        match read_and_save() {
            Err(fault) if fault.kind == FaultKind::SavedMeanwhile => {}
            outcome => return outcome,
        }
    }
    read_and_save()
}

fn names_no_problem(sheet: &Sheet, row: &Row, problems: &[Markable]) -> Finding {
    let names = text::list(problems.iter().map(|problem| problem.name), 10);
    let finding = Finding::warning("this row names no problem that was graded, so it does not count");
    finding.file(&sheet.path).line(row.line).help(format!("the `problem` column takes {names}"))
}

fn digest_in(row: &Row, column: Option<usize>) -> Option<String> {
    row.value(column).map(|digest| digest.to_lowercase()).filter(|cell| is_digest(cell))
}

fn heading_key(heading: &str) -> String {
    text::simplified(&spelling(heading))
}

/// The heading of the column of digests, which gives way to a rubric item of its name.
fn upload_heading(problems: &[Markable]) -> &'static str {
    let mut items = problems.iter().flat_map(|problem| problem.rubric);
    if items.any(|item| text::simplified(&item.name) == "upload") { "upload digest" } else { "upload" }
}

/// Whether a cell in the `upload` column is a digest, even a mistyped one, and not a teacher's own note.
fn is_digest(cell: &str) -> bool {
    cell == NO_UPLOAD
        || cell
            .strip_prefix('u')
            .is_some_and(|rest| rest.len() > 5 && rest.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-'))
}

/// Refuses a heading that stands twice, and notes the columns that do not count, since they are `unknown`.
fn check_columns(sheet: &Sheet, columns: &Columns, entered: &[String], unknown: &str) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (index, heading) in sheet.header.cells.iter().enumerate() {
        let heading = heading_key(heading);
        if entered.contains(&heading) || DESCRIPTIVE.contains(&heading.as_str()) || heading == "uploaddigest" {
            if columns.get(&heading) != Some(index) {
                return Err(sheet
                    .fault(&sheet.header, format!("two columns are headed `{heading}`"))
                    .help("rename one"));
            }
        } else if Some(index) != columns.contestant && sheet.rows.iter().any(|row| !row.get(index).is_empty()) {
            let message = format!("the column {:?} is {unknown}, so it does not count", sheet.header.get(index));
            findings.push(Finding::note(message).file(&sheet.path));
        }
    }
    Ok(findings)
}

/// The problem that a cell names. A sheet for one problem can do without the column.
fn problem_of<'a, 'b>(named: &str, problems: &'a [Markable<'b>]) -> Option<&'a Markable<'b>> {
    if let ("", [problem]) = (named, problems) {
        return Some(problem);
    }
    let name = spelling(named);
    let simplified = text::simplified(&name);
    let exact = problems.iter().find(|problem| problem.name == name);
    exact.or_else(|| problems.iter().find(|problem| text::simplified(problem.name) == simplified))
}

fn entry(sheet: &Sheet, columns: &Columns, row: &Row, problem: &Markable) -> Result<Entry> {
    let mut entry = Entry::default();
    let comment = row.get(columns.get("comment"));
    if !comment.is_empty() {
        entry.comment = Some(comment.replace("\r\n", "\n"));
    }
    entry.score = points(sheet, row, columns, "override", problem.full_score())?;
    for item in problem.rubric {
        if let Some(points) = points(sheet, row, columns, &item.name, item.points)? {
            entry.points.insert(item.name.clone(), points);
        }
    }
    Ok(entry)
}

/// Reads the points under `heading`, which are `None` if the cell is empty.
fn points(sheet: &Sheet, row: &Row, columns: &Columns, heading: &str, max_points: Points) -> Result<Option<Points>> {
    let read = points_in(row.get(columns.get(heading)), heading, max_points);
    read.map_err(|fault| sheet.located(row, fault))
}

fn points_in(written: &str, heading: &str, max_points: Points) -> Result<Option<Points>> {
    if written.is_empty() {
        return Ok(None);
    }
    let (what, help) = match sheet::number(written) {
        Some(points) if may_be_thousands(written) && points * Points::from(1000) <= max_points => {
            ("could have thousands or decimals".to_owned(), "write it like 1250 or 1.25")
        }
        Some(points) if (Points::ZERO..=max_points).contains(&points) => return Ok(Some(points)),
        _ => (format!("is not a number from 0 to {max_points}"), "correct it, or leave it empty"),
    };
    Err(Fault::new(format!("{written:?} under `{heading}` {what}")).help(help))
}

fn may_be_thousands(written: &str) -> bool {
    written.split_once([',', '.']).is_some_and(|(whole, rest)| rest.len() == 3 && whole.starts_with(|c| c > '0'))
}
