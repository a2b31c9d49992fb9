//! comments.csv: a row for each comment on someone's work, with the line that it is on and the points that it costs.

mod assign;

pub use assign::{assign, misplaced};

use super::extend::{self, Layout};
use super::{CONTESTANT, Columns, Entry, History, MarkRow, Markable, Marks, RowResolver};
use super::{check_columns, digest_in, names_no_problem, points_in, problem_of, until_saved};
use crate::model::{Fault, Finding, Points, Result, SourceLine, text};
use crate::record::{Deduction, LineComment, Record, Wording};
use crate::sheet::{self, Row, Sheet};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// The columns that a person fills in.
pub(super) const ENTERED: [&str; 5] = ["file", "line", "comment", "item", "deduction"];

/// A comments sheet whose rows have been checked.
pub struct Comments {
    /// The rows with their names and uploads, which are matched as those of marks are.
    pub(super) table: Marks,
    /// What each row of `table` says.
    pub(super) comments: Vec<LineComment>,
}

impl Comments {
    /// `None` if the file has other headings, and so is someone's own.
    pub fn read(path: &Path, problems: &[Markable]) -> Result<Option<Self>> {
        let Some(sheet) = Sheet::find(path, is_header)? else { return Ok(None) };
        sheet.check_widths()?;
        Self::of_sheet(sheet, problems).map(Some)
    }

    /// The sheet at `path`, or a blank one that is to go there.
    pub(super) fn read_or_blank(path: &Path, problems: &[Markable]) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            let headings = [&["contestant", "problem"][..], &ENTERED, &["upload"]].concat();
            return Self::of_sheet(Sheet::blank(path, &headings), problems);
        }
        Self::read(path, problems)?.ok_or_else(|| Fault::from(&foreign_file(path)))
    }

    fn of_sheet(sheet: Sheet, problems: &[Markable]) -> Result<Self> {
        let columns = Columns::of(&sheet.header);
        let mut findings = check_columns(&sheet, &columns, &ENTERED.map(str::to_owned), "none that juror knows")?;
        let (mut rows, mut comments) = (Vec::new(), Vec::new());
        for (sheet_row, row) in sheet.rows.iter().enumerate() {
            let [file, line, text, item, deduction] = ENTERED.map(|heading| row.get(columns.get(heading)));
            if text.is_empty() && deduction.is_empty() {
                continue;
            }
            let Some(problem) = problem_of(row.get(columns.get("problem")), problems) else {
                findings.push(names_no_problem(&sheet, row, problems));
                continue;
            };
            let place = place_of(file, line).map_err(|fault| sheet.located(row, fault))?;
            let wording = wording_of(text, item, deduction, problem).map_err(|fault| sheet.located(row, fault))?;
            if !item.is_empty() && deduction.is_empty() {
                let warning = Finding::warning("this row has an `item` but no `deduction`, so it costs nothing");
                findings.push(warning.file(&sheet.path).line(row.line).help("enter the points, or 0"));
            }
            let upload = digest_in(row, columns.get("upload"));
            rows.push(MarkRow {
                sheet_row,
                line: row.line,
                name: row.get(columns.contestant).to_owned(),
                problem: problem.name.to_owned(),
                is_generated: upload.is_some(),
                upload,
                entry: Entry { comment: Some(wording.text.clone()), ..Entry::default() },
            });
            comments.push(LineComment { place, wording });
        }
        findings.extend(unequal_deductions(&sheet, &rows, &comments));
        Ok(Self { table: Marks::of_rows(sheet, rows, findings), comments })
    }

    pub fn findings(&self) -> &[Finding] {
        &self.table.findings
    }

    /// Each wording that is used for a problem, with the number of its rows.
    pub fn wordings(&self, problem: &str) -> BTreeMap<&Wording, usize> {
        let mut uses = BTreeMap::new();
        for (_, comment) in self.table.rows.iter().zip(&self.comments).filter(|(row, _)| row.problem == problem) {
            *uses.entry(&comment.wording).or_default() += 1;
        }
        uses
    }
}

pub fn foreign_file(path: &Path) -> Finding {
    let warning = Finding::warning("it lacks the headings `contestant`, `line` and `comment`, so it does not count");
    warning.file(path).help("restore the headings, or move the file if it is not for juror")
}

/// Fills in the `upload` column, so that comments do not pass to a later upload unseen.
pub fn note_uploads(path: &Path, grades: &Record, resolver: &RowResolver, history: &mut History) -> Result<()> {
    let problems: Vec<Markable> = grades.problems.iter().map(Markable::from).collect();
    until_saved(|| {
        let Some(comments) = Comments::read(path, &problems)? else { return Ok(()) };
        extend::rewrite(&comments.table, resolver, history, |editor, sheet, resolved| {
            let layout = Layout::with(editor, sheet, &[], "upload");
            extend::note_uploads(editor, sheet, &layout, resolver, resolved);
        })
    })
}

fn is_header(row: &Row, _: Option<&Row>) -> bool {
    [CONTESTANT, &["line"], &["comment"]].iter().all(|headings| row.column(headings).is_some())
}

fn place_of(file: &str, line: &str) -> Result<Option<SourceLine>> {
    if file.is_empty() && line.is_empty() {
        return Ok(None);
    }
    let help = "give both a file and a line, or neither for a comment on the whole work";
    match line.strip_suffix(".0").unwrap_or(line).parse() {
        Ok(1..) if file.is_empty() => Err(Fault::new("the `file` is missing").help(help)),
        Ok(line @ 1..) => Ok(Some(SourceLine { file: text::name(file), line })),
        _ => Err(Fault::new(format!("{line:?} under `line` is not a line's number")).help(help)),
    }
}

/// Checks what was typed for a comment. A minus before the deduction makes no difference.
pub(super) fn wording_of(written: &str, item: &str, deduction: &str, problem: &Markable) -> Result<Wording> {
    if written.is_empty() {
        return Err(Fault::new("the comment has no text").help("say what the contestant is to read"));
    }
    let text = text::prose(&written.replace("\r\n", "\n"));
    let deduction = deduction.trim_start_matches(['-', '−']);
    if deduction.is_empty() || sheet::number(deduction) == Some(Points::ZERO) {
        return Ok(Wording { text, deduction: None });
    }
    let exact = problem.rubric.iter().find(|one| one.name == item);
    let alike = problem.rubric.iter().find(|one| text::simplified(&one.name) == text::simplified(item));
    let Some(item) = exact.or(alike) else {
        let help = match text::list(problem.rubric.iter().map(|one| &one.name), 10) {
            names if names.is_empty() => "add a [[rubric]] item to the problem, or enter an override".to_owned(),
            names => format!("the `item` column takes {names}"),
        };
        let what = format!("a deduction needs an item of the rubric of {}, and {item:?} is none", problem.name);
        return Err(Fault::new(what).help(help));
    };
    let points = points_in(deduction, "deduction", item.points)?;
    Ok(Wording { text, deduction: points.map(|points| Deduction { item: item.name.clone(), points }) })
}

/// Warns once of each text that costs some more than others, as after a change to just one of its rows.
fn unequal_deductions(sheet: &Sheet, rows: &[MarkRow], comments: &[LineComment]) -> Vec<Finding> {
    let mut firsts = HashMap::new();
    let mut warnings = Vec::new();
    for (row, LineComment { wording, .. }) in rows.iter().zip(comments) {
        let (line, deduction, is_reported) =
            firsts.entry((&row.problem, &wording.text)).or_insert((row.line, &wording.deduction, false));
        if **deduction != wording.deduction && !*is_reported {
            *is_reported = true;
            let warning = Finding::warning(format!("this comment has another deduction in line {line}"));
            warnings.push(warning.file(&sheet.path).line(row.line).help("each row counts as it stands, so check both"));
        }
    }
    warnings
}
