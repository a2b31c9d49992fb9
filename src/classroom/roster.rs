//! The class list, and the columns that say who a row of any sheet is about.

use super::sheet::{Row, Sheet};
use crate::model::{LONGEST_NAME, Result, text};
use crate::record::Listing;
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
const NOTHING: [&str; 3] = ["", "na", "none"];

pub struct Roster {
    pub path: PathBuf,
    pub rows: Vec<Listing>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let help = "head the columns `name` (or `first name` and `last name`), `id`, `username` or `email`";
        let sheet = Sheet::read(path, is_header, help)?;
        let columns = PersonColumns::of(&sheet.header);
        let team = sheet.header.column(TEAM);
        let mut rows: Vec<Listing> = Vec::new();
        let mut places = HashMap::new();
        for row in &sheet.rows {
            let mut listing = columns.read(row);
            listing.team =
                row.value(team).filter(|team| !is_placeholder(team) && !NO_TEAM.contains(&&*text::simplified(team)));
            check_lengths(&sheet, row, &listing)?;
            if !listing.name.contains(char::is_alphanumeric) || text::simplified(&listing.name) == "pointspossible" {
                continue;
            }
            let first = *places.entry((listing.name.clone(), listing.ids.clone())).or_insert(rows.len());
            match rows.get(first) {
                Some(earlier) if !listing.ids.is_empty() => check_repetition(&sheet, row, earlier, &listing)?,
                _ => rows.push(listing),
            }
        }
        if rows.is_empty() {
            return Err(sheet.fault(&sheet.header, "nobody is listed below the headings").help("add a row a person"));
        }
        Ok(Self { path: path.to_owned(), rows })
    }
}

fn is_header(row: &Row, _next: Option<&Row>) -> bool {
    [FULL_NAME, LAST_NAME, ID].iter().any(|kind| row.column(kind).is_some())
}

fn is_placeholder(cell: &str) -> bool {
    cell.is_ascii() && NOTHING.contains(&text::simplified(cell).as_str())
}

/// Someone may be listed twice, but not in two teams or with two times.
fn check_repetition(sheet: &Sheet, row: &Row, earlier: &Listing, again: &Listing) -> Result<()> {
    let is_same_team = again.team.is_none() || again.team == earlier.team;
    if is_same_team && (again.submitted.is_none() || again.submitted == earlier.submitted) {
        return Ok(());
    }
    let what = format!("an earlier row gives {} another team or time", text::name(&again.name));
    Err(sheet.fault(row, what).help("keep one of the rows"))
}

pub fn check_lengths(sheet: &Sheet, row: &Row, listing: &Listing) -> Result<()> {
    let mut texts = listing.ids.iter().chain([&listing.name]).chain(&listing.team).chain(&listing.submitted);
    if texts.any(|text| text.chars().count() > LONGEST_NAME) {
        let what = format!("a name, id, team or time is longer than {LONGEST_NAME} characters");
        return Err(sheet.fault(row, what).help("give each person a row of their own"));
    }
    Ok(())
}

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

    /// Someone without a name goes by their first id.
    pub fn read(&self, row: &Row) -> Listing {
        let ids: Vec<String> = self.ids.iter().filter_map(|&at| row.value(at)).collect();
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
        Listing { name, ids, has_submitted: submitted.is_some(), submitted, ..Listing::default() }
    }
}

fn says_no(cell: &str) -> bool {
    is_placeholder(cell) || ["no", "false", "0", "never", "missing"].contains(&text::simplified(cell).as_str())
}
