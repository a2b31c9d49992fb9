//! The class list, which gives a row to those who handed in nothing.

use super::people::{self, Person};
use super::sheet::{Row, Sheet};
use crate::model::{Contestant, Finding, Points, Result, Verdict, text};
use crate::record::{Record, SubmissionRecord};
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

pub struct Roster {
    path: PathBuf,
    people: Vec<Person>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let is_header = |rows: &[Row]| [FULL_NAME, LAST_NAME, ID].iter().any(|kind| rows[0].column(kind).is_some());
        let help = "head the columns `name` (or `first name` and `last name`), `id`, `username` or `email`";
        let sheet = Sheet::read(path, is_header, help)?;
        let mut people: Vec<Person> = Vec::new();
        for person in sheet.rows.iter().map(|row| person(&sheet.header, row)) {
            let is_repeated = !person.ids.is_empty()
                && people.iter().any(|other| other.ids == person.ids && other.name == person.name);
            if person.name.contains(char::is_alphanumeric)
                && !is_repeated
                && text::simplified(&person.name) != "pointspossible"
            {
                people.push(person);
            }
        }
        if people.is_empty() {
            return Err(sheet.fault(&sheet.header, "nobody is listed below the headings").help("add a row a person"));
        }
        Ok(Self { path: path.to_owned(), people })
    }

    /// Adds the absent to `record` and to `class`, which lists its contestants.
    pub fn enrol(&self, record: &mut Record, class: &mut Vec<Person>) -> Vec<Finding> {
        let places = people::pair(class, &self.people, |_| true);
        let mut strangers = Vec::new();
        for (person, place) in class.iter_mut().zip(&places) {
            match place {
                Some(place) => person.learn(&self.people[*place]),
                None => strangers.push(person.clone()),
            }
        }
        let mut absent = Vec::new();
        for (_, listed) in self.people.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at))) {
            let name = self.unique_name(listed, class);
            let alike: Vec<_> = strangers.iter().filter(|one| one.resembles(listed)).map(|one| &one.name).collect();
            for problem in &record.problems {
                let mut row = SubmissionRecord::new(
                    &name,
                    &problem.name,
                    Verdict::Missing,
                    Some(Points::ZERO),
                    problem.max_score,
                );
                row.marking.roster_only = true;
                if !alike.is_empty() {
                    row.marking.pending.push(format!("whether the upload of {} is theirs", text::list(&alike, 3)));
                }
                record.submissions.push(row);
            }
            record.contestants.push(Contestant {
                name: name.clone(),
                ids: listed.ids.clone(),
                ..Contestant::default()
            });
            let mut person = listed.clone();
            person.name.clone_from(&name);
            class.push(person);
            absent.push(name);
        }
        if strangers.is_empty() {
            return Vec::new();
        }
        let names = text::list(strangers.iter().map(|one| &one.name), usize::MAX);
        let mut message = format!("no single row matches the upload of {names}");
        if !absent.is_empty() {
            message += &format!("; no upload was found for {}", text::list(absent, usize::MAX));
        }
        vec![Finding::warning(message).file(&self.path).help("put the upload's name or id in its author's `id` column")]
    }

    fn unique_name(&self, listed: &Person, class: &[Person]) -> String {
        let has_namesake = self.people.iter().filter(|other| other.name == listed.name).count() > 1;
        let suffixes = listed.ids.iter().cloned().chain((1..).map(|number: usize| number.to_string()));
        let plain = (!has_namesake).then(|| listed.name.clone());
        let mut names = plain.into_iter().chain(suffixes.map(|suffix| format!("{} ({suffix})", listed.name)));
        names.find(|name| class.iter().all(|other| other.name != *name)).expect("the numbers never end")
    }
}

/// Whom a row of a roster or a gradebook is about. Without a name, they go by their first id.
pub fn person(header: &Row, row: &Row) -> Person {
    let ids: Vec<&str> = header.columns(ID).into_iter().map(|at| row.get(at)).filter(|id| !id.is_empty()).collect();
    let [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map(|kind| row.get(header.column(kind)));
    // Beside a column for one half of the name, `Name` is the other half.
    let parts = match (first, last) {
        ("", _) if !full.contains(last) => [full, last],
        (_, "") if !full.contains(first) => [first, full],
        _ if !full.is_empty() => [full, ""],
        _ => [first, last],
    };
    let words: Vec<&str> = parts.iter().flat_map(|part| part.split_whitespace()).collect();
    let name = if words.is_empty() { ids.first().copied().unwrap_or_default().to_owned() } else { words.join(" ") };
    let mut person = Person::new(&name, ids);
    person.submitted = Some(row.get(header.column(&["submitted"])).to_owned()).filter(|time| !time.is_empty());
    person
}
