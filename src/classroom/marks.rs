//! The marks sheet: what people have entered, and the rows that they have yet to fill.

use super::people::{self, Person};
use super::sheet::{self, Row, Sheet};
use crate::files::write_bytes_atomically;
use crate::model::{Finding, Marker, Points, Result, RubricItem, text};
use crate::record::Record;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

const CONTESTANT: &[&str] = &["contestant", "name", "student"];

/// As much of a problem as marks are checked against.
pub struct Markable<'a> {
    pub name: &'a str,
    pub rubric: &'a [RubricItem],
    pub test_points: Points,
}

#[derive(Clone, Default, PartialEq)]
pub struct Entry {
    pub points: BTreeMap<String, Points>,
    pub score: Option<Points>,
    pub comment: Option<String>,
    /// Whether two rows disagree about this submission.
    pub is_disputed: bool,
}

pub struct Marks {
    pub path: PathBuf,
    /// The line, the contestant, the problem, and what was entered.
    entries: Vec<(usize, String, String, Entry)>,
    pub findings: Vec<Finding>,
}

fn open(path: &Path) -> Result<Sheet> {
    let help = "keep the row of headings that starts with `contestant`, as in the marks.csv that juror writes";
    Sheet::read(path, |rows| rows[0].column(CONTESTANT).is_some(), help)
}

/// The name in a row's problem column, which a sheet for one problem can do without.
fn problem_of<'a>(sheet: &Sheet, row: &Row, names: &[&'a str]) -> Option<&'a str> {
    let named = row.get(sheet.header.column(&["problem"]));
    let is_meant =
        |name: &&&str| text::simplified(name) == text::simplified(named) || (named.is_empty() && names.len() == 1);
    names.iter().find(|name| **name == named).or_else(|| names.iter().find(is_meant)).copied()
}

impl Marks {
    pub fn read(path: &Path, problems: &[Markable]) -> Result<Self> {
        let sheet = open(path)?;
        let names: Vec<&str> = problems.iter().map(|problem| problem.name).collect();
        let mut known = ["problem", "documents", "outof", "override", "comment"].map(String::from).to_vec();
        known.extend(problems.iter().flat_map(|problem| problem.rubric).map(|item| text::simplified(&item.name)));
        if let Some(heading) = known.iter().find(|heading| sheet.header.columns(&[heading]).len() > 1) {
            return Err(sheet.fault(&sheet.header, format!("two columns are headed `{heading}`")).help("rename one"));
        }
        let mut marks = Self { path: path.to_owned(), entries: Vec::new(), findings: Vec::new() };
        let who = sheet.header.column(&["contestant"]).or(sheet.header.column(CONTESTANT));
        let is_extra = |&at: &usize| Some(at) != who && !known.contains(&text::simplified(sheet.header.get(at)));
        let is_used = |&at: &usize| sheet.rows.iter().any(|row| !row.get(at).is_empty());
        for at in (0..sheet.header.cells.len()).filter(is_extra).filter(is_used) {
            let message = format!("the column {:?} is no rubric item, so it does not count", sheet.header.get(at));
            marks.findings.push(Finding::note(message).file(path));
        }
        for row in &sheet.rows {
            let problem = problem_of(&sheet, row, &names).and_then(|name| problems.iter().find(|one| one.name == name));
            let Some(problem) = problem else {
                if known[3..].iter().any(|heading| !row.get(sheet.header.column(&[heading])).is_empty()) {
                    let finding = Finding::warning("this row names no problem that was graded, so it does not count");
                    let help = format!("the `problem` column takes {}", text::list(&names, 10));
                    marks.findings.push(finding.file(path).line(row.line).help(help));
                }
                continue;
            };
            let entry = entry(&sheet, row, problem)?;
            if entry != Entry::default() {
                marks.entries.push((row.line, row.get(who).to_owned(), problem.name.to_owned(), entry));
            }
        }
        Ok(marks)
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty()
    }

    /// By contestant and problem.
    pub fn assign(&self, class: &[Person], findings: &mut Vec<Finding>) -> HashMap<(String, String), Entry> {
        let mut assigned = HashMap::new();
        for (line, name, problem, entry) in &self.entries {
            let warning = |message: String| Finding::warning(message).file(&self.path).line(*line);
            let Some(at) = people::find(name, class) else {
                let finding = warning(format!("{name:?} matches no single contestant, so this row does not count"));
                findings.push(finding.help("write the name as grades.csv has it"));
                continue;
            };
            let earlier = assigned.entry((class[at].name.clone(), problem.clone())).or_insert_with(|| entry.clone());
            if earlier != entry {
                *earlier = Entry { is_disputed: true, ..Entry::default() };
                findings.push(warning(format!("an earlier row gives {name:?} other marks")).help("keep one of them"));
            }
        }
        assigned
    }
}

fn entry(sheet: &Sheet, row: &Row, problem: &Markable) -> Result<Entry> {
    let cell = |heading: &str| row.get(sheet.header.column(&[&text::simplified(heading)]));
    let points = |heading: &str, most: Points| match (cell(heading), sheet::number(cell(heading))) {
        ("", _) => Ok(None),
        (_, Some(points)) if (Points::ZERO..=most).contains(&points) => Ok(Some(points)),
        (written, _) => Err(sheet
            .fault(row, format!("{written:?} under `{heading}` is not a number from 0 to {most}"))
            .help("correct it, or leave the cell empty")),
    };
    let comment = Some(cell("comment").replace("\r\n", "\n")).filter(|comment| !comment.is_empty());
    let most = (problem.test_points + problem.rubric.iter().map(|item| item.points).sum()).rounded();
    let mut entry = Entry { score: points("override", most)?, comment, ..Entry::default() };
    for item in problem.rubric {
        entry.points.extend(points(&item.name, item.points)?.map(|points| (item.name.clone(), points)));
    }
    Ok(entry)
}

/// Adds what the sheet lacks. It is read afresh, since someone may have saved it while programs ran.
pub fn extend(path: &Path, record: &Record, class: &[Person]) -> Result<()> {
    let blank = || {
        let header = Row { line: 1, cells: vec!["contestant".to_owned()] };
        Sheet { path: path.to_owned(), separator: b',', titles: Vec::new(), header, rows: Vec::new() }
    };
    let mut sheet = if path.symlink_metadata().is_ok() { open(path)? } else { blank() };
    let before = sheet.to_csv();
    let by_hand = |item: &&RubricItem| item.given_by == Marker::Person;
    let items = record.problems.iter().flat_map(|problem| &problem.rubric).filter(by_hand).map(|item| &*item.name);
    for heading in ["problem", "documents", "out of"].into_iter().chain(items).chain(["override", "comment"]) {
        if sheet.header.column(&[&text::simplified(heading)]).is_none() {
            sheet.header.cells.push(sheet::as_text(heading));
        }
    }
    let width = sheet.header.cells.len();
    sheet.rows.iter_mut().for_each(|row| row.cells.resize(row.cells.len().max(width), String::new()));
    let who = sheet.header.column(&["contestant"]).or(sheet.header.column(CONTESTANT));
    let names: Vec<&str> = record.problems.iter().map(|problem| &*problem.name).collect();
    let key = |row| Some((&*class[people::find(Row::get(row, who), class)?].name, problem_of(&sheet, row, &names)?));
    let present: HashSet<(&str, &str)> = sheet.rows.iter().filter_map(key).collect();
    for submission in record.submissions.iter().filter(|one| !present.contains(&(&*one.contestant, &*one.problem))) {
        let documents = record.contestant(&submission.contestant).map(|one| one.documents.join("; "));
        let rubric = record.problems.iter().filter(|one| one.name == submission.problem).flat_map(|one| &one.rubric);
        let limits = rubric.filter(by_hand).map(|item| format!("{} {}", item.name, item.points));
        let limits: Vec<_> = limits.chain([format!("override {}", submission.max_score)]).collect();
        let mut cells = vec![String::new(); width];
        for (column, content) in [
            (who, &submission.contestant),
            (sheet.header.column(&["problem"]), &submission.problem),
            (sheet.header.column(&["documents"]), &documents.unwrap_or_default()),
            (sheet.header.column(&["outof"]), &limits.join("; ")),
        ] {
            cells[column.expect("it was added above")] = sheet::as_text(content);
        }
        sheet.rows.push(Row { line: 0, cells });
    }
    match sheet.to_csv() {
        after if after == before => Ok(()),
        after if after.is_ascii() => write_bytes_atomically(path, &after),
        // Without the mark, Excel garbles accents, and saves them garbled.
        after => write_bytes_atomically(path, &["\u{feff}".as_bytes(), &after].concat()),
    }
}
