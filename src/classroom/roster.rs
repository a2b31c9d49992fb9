//! The class list, and the columns that say who a row of any sheet is about.

use crate::model::{LONGEST_NAME, Result, text};
use crate::record::ListedPerson;
use crate::sheet::{Row, Sheet};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
pub const FULL_NAME: &[&str] = &[
    "name", "fullname", "student", "studentname", "contestant", "nev", "teljesnev", "vollstandigername", "nom",
    "nomcomplet", "nombre", "nombrecompleto",
];
const FIRST_NAME: &[&str] = &["firstname", "first", "givenname", "forename", "keresztnev", "vorname", "prenom"];
const LAST_NAME: &[&str] = &["lastname", "last", "surname", "familyname", "vezeteknev", "nachname", "apellidos"];
#[rustfmt::skip]
const ID: &[&str] = &[
    "id", "identifier", "idnumber", "studentid", "studentnumber", "sid", "userid", "sisuserid", "sisloginid",
    "orgdefinedid", "username", "login", "handle", "githubusername", "email", "emailaddress", "neptun", "neptunkod",
    "matrikelnummer",
];
/// Not `group`, which in a class list is as often a section or a lab.
const TEAM: &[&str] = &["team", "teamname", "csapat", "equipe", "equipo"];
/// What a `team` cell may say of someone who has none, simplified.
const NO_TEAM: [&str; 7] = ["noteam", "nogroup", "alone", "solo", "individual", "unassigned", "tbd"];
/// What teachers enter for someone who works alone or has no id, simplified.
const PLACEHOLDERS: [&str; 3] = ["", "na", "none"];

/// The people in the sheet that `--roster` names.
pub struct Roster {
    pub path: PathBuf,
    pub rows: Vec<ListedPerson>,
    pub sheet: Sheet,
    /// For each of `rows`, its index among the sheet's.
    pub sheet_rows: Vec<usize>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let help = "head the columns `name` (or `first name` and `last name`), `id`, `username` or `email`";
        let sheet = Sheet::read(path, is_header, help)?;
        let columns = PersonColumns::of(&sheet.header);
        let team = sheet.header.column(TEAM);
        let mut rows: Vec<ListedPerson> = Vec::new();
        let mut first_rows = HashMap::new();
        let mut sheet_rows = Vec::new();
        for (sheet_row, row) in sheet.rows.iter().enumerate() {
            let mut listed = columns.read(row);
            listed.team = row.value(team).filter(|team| names_a_team(team));
            check_lengths(&sheet, row, &listed)?;
            if !listed.name.contains(char::is_alphanumeric) || text::simplified(&listed.name) == "pointspossible" {
                continue;
            }
            let first = *first_rows.entry((listed.name.clone(), listed.ids.clone())).or_insert(rows.len());
            match rows.get(first) {
                Some(earlier) if !listed.ids.is_empty() => check_repetition(&sheet, row, earlier, &listed)?,
                _ => {
                    rows.push(listed);
                    sheet_rows.push(sheet_row);
                }
            }
        }
        if rows.is_empty() {
            return Err(sheet.fault(&sheet.header, "nobody is listed below the headings").help("add a row a person"));
        }
        Ok(Self { path: path.to_owned(), rows, sheet, sheet_rows })
    }
}

fn is_header(row: &Row, _next: Option<&Row>) -> bool {
    [FULL_NAME, LAST_NAME, ID].iter().any(|kind| row.column(kind).is_some())
}

fn names_a_team(cell: &str) -> bool {
    !is_placeholder(cell) && !NO_TEAM.contains(&text::simplified(cell).as_str())
}

fn is_placeholder(cell: &str) -> bool {
    cell.is_ascii() && PLACEHOLDERS.contains(&text::simplified(cell).as_str())
}

/// Refuses a second row for someone that gives another team or time.
fn check_repetition(sheet: &Sheet, row: &Row, earlier: &ListedPerson, again: &ListedPerson) -> Result<()> {
    let is_same_team = again.team.is_none() || again.team == earlier.team;
    if is_same_team && (again.submitted.is_none() || again.submitted == earlier.submitted) {
        return Ok(());
    }
    let what = format!("an earlier row gives {} another team or time", text::name(&again.name));
    Err(sheet.fault(row, what).help("keep one of the rows"))
}

/// Refuses a row whose texts are too long to be about one person.
pub fn check_lengths(sheet: &Sheet, row: &Row, listed: &ListedPerson) -> Result<()> {
    let mut texts = listed.ids.iter().chain([&listed.name]).chain(&listed.team).chain(&listed.submitted);
    if texts.any(|text| text.chars().count() > LONGEST_NAME) {
        let what = format!("a name, id, team or time is longer than {LONGEST_NAME} characters");
        return Err(sheet.fault(row, what).help("give each person a row of their own"));
    }
    Ok(())
}

/// The columns of a sheet that say who a row is about.
pub struct PersonColumns {
    ids: Vec<usize>,
    full_name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
    submitted: Option<usize>,
}

impl PersonColumns {
    pub fn of(header: &Row) -> Self {
        Self {
            // A sheet has no more kinds of id than there are headings for.
            ids: header.columns(ID).into_iter().take(ID.len()).collect(),
            full_name: header.column(FULL_NAME),
            first_name: header.column(FIRST_NAME),
            last_name: header.column(LAST_NAME),
            submitted: header.column(&["submitted"]),
        }
    }

    /// Reads the person in a row. Someone without a name goes by their first id.
    pub fn read(&self, row: &Row) -> ListedPerson {
        let ids: Vec<String> = self.ids.iter().filter_map(|&index| row.value(index)).collect();
        let (full, first, last) = (row.get(self.full_name), row.get(self.first_name), row.get(self.last_name));
        // Beside a column for one half of the name, `Name` is the other half.
        let parts = match (first, last) {
            ("", _) if !full.contains(last) => [full, last],
            (_, "") if !full.contains(first) => [first, full],
            _ if !full.is_empty() => [full, ""],
            _ => [first, last],
        };
        let words: Vec<&str> = parts.iter().flat_map(|part| part.split_whitespace()).collect();
        let name = if words.is_empty() { ids.first().cloned().unwrap_or_default() } else { words.join(" ") };
        let submitted = row.value(self.submitted).filter(|cell| !says_no(cell));
        ListedPerson { name, ids, has_submitted: submitted.is_some(), submitted, ..ListedPerson::default() }
    }
}

fn says_no(cell: &str) -> bool {
    is_placeholder(cell) || ["no", "false", "0", "never", "missing"].contains(&text::simplified(cell).as_str())
}
