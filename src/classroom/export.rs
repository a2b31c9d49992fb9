//! Recognises a course system's exported sheet: who is in it, where the grade goes, and out of how much.

use super::people::Person;
use super::roster;
use super::sheet::{Row, Sheet, number};
use crate::model::{Fault, Points, Result, System, text};
use std::path::Path;

// Moodle's headings in English, German, French and Spanish. In other languages the order of the columns tells.
const IDENTIFIER: &[&str] = &["identifier", "id", "identifiant", "identificador"];
const GRADE: &[&str] = &["grade", "bewertung", "note", "calificacion"];
const MAXIMUM: &[&str] = &["maximumgrade", "bestwertung", "notemaximale", "calificacionmaxima"];
const SUBMITTED: &[&str] = &[
    "lastmodifiedsubmission",
    "zuletztgeandertabgabe",
    "dernieremodificationtravailremis",
    "ultimamodificacionentrega",
];

pub struct Export {
    pub sheet: Sheet,
    pub system: System,
    pub column: usize,
    /// As it is written, which shows the decimal mark.
    pub maximum: Option<String>,
    /// The rows that are people, and who they are.
    pub places: Vec<usize>,
    pub people: Vec<Person>,
}

impl Export {
    pub fn read(path: &Path, chosen: Option<&str>, problems: &[&str]) -> Result<Self> {
        let help = "use Moodle's grading worksheet, or a gradebook export of Canvas, Blackboard or Brightspace that \
                    has the assignment's column, with its columns in their order";
        let sheet = Sheet::read(path, |rows| system(&rows[0], rows.get(1)).is_some(), help)?;
        let system = system(&sheet.header, sheet.rows.first()).expect("the header was found by it");
        let column = grade_column(&sheet, system, chosen, problems)?;
        let heading = sheet.header.get(column);
        // Canvas's rows of settings have no id, and its headings are translated.
        let is_person = |row: &Row| system != System::Canvas || !row.get(sheet.header.column(&["id"])).is_empty();
        let maximum = match system {
            System::Moodle => sheet.rows.first().map(|row| row.get(sheet.header.column(MAXIMUM).unwrap_or(column + 1))),
            System::Canvas => sheet
                .rows
                .iter()
                .filter(|row| !is_person(row))
                .map(|row| row.get(column))
                .find(|cell| cell.contains(char::is_numeric)),
            System::Blackboard => heading.rsplit_once('[').and_then(|(_, rest)| first_number(rest)),
            _ => heading.rsplit_once('<').and_then(|(_, rest)| first_number(rest)),
        };
        if let Some(written) = maximum.filter(|cell| number(cell).is_none()) {
            return Err(Fault::at(path, format!("the maximum grade, {written:?}, is not a number"))
                .help("give the assignment a grade in points, and export the sheet again"));
        }
        let maximum = maximum.filter(|cell| number(cell).is_some_and(|most| most > Points::ZERO)).map(String::from);
        let places: Vec<usize> = (0..sheet.rows.len()).filter(|&at| is_person(&sheet.rows[at])).collect();
        let person = |&at: &usize| match system {
            System::Moodle => moodle_person(&sheet, &sheet.rows[at], column),
            _ => roster::person(&sheet.header, &sheet.rows[at]),
        };
        let people = places.iter().map(person).collect();
        Ok(Self { sheet, system, column, maximum, places, people })
    }
}

fn system(header: &Row, next: Option<&Row>) -> Option<System> {
    let has = |headings| header.column(headings).is_some();
    let has_grades = |system| header.cells.iter().any(|heading| title(heading.trim(), system).is_some());
    let is_moodle = header.cells.iter().filter(|cell| !cell.trim().is_empty()).count() >= 3
        && participant(header.get(identifier_column(header))).is_none()
        && next.is_some_and(|row| participant(row.get(identifier_column(header))).is_some());
    match () {
        () if has(&["orgdefinedid", "username"]) && has_grades(System::Brightspace) => Some(System::Brightspace),
        () if has_grades(System::Blackboard) && header.cells.len() > 1 => Some(System::Blackboard),
        () if has(&["id"]) && has(&["student", "section", "sisloginid"]) => Some(System::Canvas),
        () => is_moodle.then_some(System::Moodle),
    }
}

/// Moodle's is the first, and may be elsewhere only if the headings also tell where the grade is.
fn identifier_column(header: &Row) -> usize {
    let named = IDENTIFIER.iter().find_map(|heading| header.column(&[heading]));
    named.filter(|_| header.column(GRADE).is_some()).unwrap_or(0)
}

/// The number in `Participant 12`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let (word, id) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    (word.contains(char::is_alphabetic) && id.bytes().all(|byte| byte.is_ascii_digit())).then_some(id)
}

/// The assignment's name, if this is the heading of one.
fn title(heading: &str, system: System) -> Option<&str> {
    let is_id = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
    match system {
        System::Canvas => {
            heading.strip_suffix(')')?.rsplit_once('(').filter(|(_, id)| is_id(id)).map(|(title, _)| title)
        }
        System::Blackboard => {
            heading.rsplit_once('|').filter(|(_, id)| is_id(id))?.0.rsplit_once('[').map(|(title, _)| title)
        }
        System::Brightspace => heading.to_ascii_lowercase().find(" points grade").map(|at| &heading[..at]),
        _ => None,
    }
}

fn first_number(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').find(|part| number(part).is_some())
}

fn grade_column(sheet: &Sheet, system: System, chosen: Option<&str>, problems: &[&str]) -> Result<usize> {
    let header = &sheet.header;
    // In any language, Moodle's grade stands before the maximum, which is the same number in every row.
    let is_before_maximum = |at: usize| {
        let most = sheet.rows.first().and_then(|row| number(row.get(at + 1))).filter(|most| *most > Points::ZERO);
        let fits = |row: &Row| {
            number(row.get(at + 1)) == most && (matches!(row.get(at), "" | "-" | "EX") || number(row.get(at)).is_some())
        };
        most.is_some() && sheet.rows.iter().all(fits)
    };
    let columns = 0..header.cells.len();
    let candidates: Vec<usize> = match system {
        System::Moodle => {
            let named = GRADE.iter().find_map(|heading| header.column(&[heading]));
            // `Note` is a grade only in French, as the maximum's heading shows.
            let named = named.filter(|&at| header.column(MAXIMUM).is_some() || header.column(&["grade"]) == Some(at));
            named.or(columns.rev().find(|&at| is_before_maximum(at))).into_iter().collect()
        }
        _ => columns.filter(|&at| title(header.get(at), system).is_some()).collect(),
    };
    let called = |name: &str| -> Vec<usize> {
        let is_called = |at: &usize| {
            let spellings = [Some(header.get(*at)), title(header.get(*at), system)];
            spellings.into_iter().flatten().any(|spelling| text::simplified(spelling) == text::simplified(name))
        };
        candidates.iter().copied().filter(is_called).collect()
    };
    let meant = match (chosen, problems) {
        (Some(name), _) => called(name),
        (None, [problem]) if candidates.len() > 1 => called(problem),
        _ => candidates.clone(),
    };
    let choices = text::list(candidates.iter().map(|&at| format!("`{}`", header.get(at))), 30);
    let fault = |what: String| Fault::at(&sheet.path, what);
    match (&meant[..], chosen) {
        (&[column], _) => Ok(column),
        _ if candidates.is_empty() => Err(fault("no column takes a grade in points".to_owned())
            .help("create the assignment with a grade in points, and export the sheet again")),
        (_, Some(name)) => {
            Err(fault(format!("no single grade column is called {name:?}")).help(format!("it has {choices}")))
        }
        _ => Err(fault(format!("the grade could go in any of {choices}")).help("choose with --gradebook-column")),
    }
}

fn moodle_person(sheet: &Sheet, row: &Row, grade: usize) -> Person {
    let general = roster::person(&sheet.header, row);
    let identifier = identifier_column(&sheet.header);
    let addresses = (1..grade).map(|at| row.get(at)).filter(|cell| cell.contains('@'));
    let ids =
        participant(row.get(identifier)).into_iter().chain(addresses).chain(general.ids.iter().map(String::as_str));
    // A blind worksheet has only the status between the identifier and the grade.
    let by_order = if identifier == 0 && grade > 2 { 1 } else { identifier };
    let mut person = Person::new(row.get(sheet.header.column(roster::FULL_NAME).unwrap_or(by_order)), ids);
    // `Last modified (submission)` is the first of two headings with brackets.
    let dated: Vec<usize> = (grade..row.cells.len()).filter(|&at| sheet.header.get(at).contains(['(', '（'])).collect();
    let column = sheet.header.column(SUBMITTED).or(dated.first().copied().filter(|_| dated.len() > 1));
    person.submitted = Some(row.get(column).to_owned()).filter(|time| !["", "-"].contains(&time.as_str()));
    person
}
