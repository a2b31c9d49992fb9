//! The teams of a sheet of attempts: those of a teams.csv beside it, or else all that it names.

use super::sheet_files;
use crate::contests::log::{Log, Place, Team};
use crate::model::{Fault, Finding, Result, spelling, text};
use crate::sheet::{Row, Sheet};
use std::collections::HashMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const FILE_NAMES: [&str; 4] = ["teams.csv", "teams.tsv", "teams.xlsx", "teams.ods"];
const ID: &[&str] = &["team", "id", "teamid", "contestant", "user", "username"];
const NAME: &[&str] = &["name", "teamname"];

#[derive(Default)]
pub struct Teams {
    /// Whether a list says which teams there are.
    is_closed: bool,
    /// Indexes into the log's teams.
    by_id: HashMap<String, usize>,
    /// The first spelling of each simplified name.
    spellings: HashMap<String, String>,
}

impl Teams {
    pub fn read(folder: &Path, log: &mut Log) -> Result<Self> {
        let file = match &sheet_files::named(folder, &FILE_NAMES)[..] {
            [] => return Ok(Self::default()),
            [file] => file.clone(),
            [first, second, ..] => return Err(sheet_files::rivals(first, second)),
        };
        let is_header = |row: &Row, _: Option<&Row>| row.column(ID).or(row.column(NAME)).is_some();
        let sheet = Sheet::read(&file, is_header, "head a column team; name and hidden may follow")?;
        let (name, hidden) = (sheet.header.column(NAME), sheet.header.column(&["hidden"]));
        let mut teams = Self { is_closed: true, ..Self::default() };
        for row in &sheet.rows {
            let Some(id) = row.value(sheet.header.column(ID).or(name)).as_deref().map(evened) else {
                return Err(sheet.fault(row, "it names no team").help("fill it in, or remove the row"));
            };
            if teams.by_id.insert(id.clone(), log.teams.len()).is_some() {
                let what = format!("the team {} is listed twice", text::name(&id));
                return Err(sheet.fault(row, what).help("remove one of the rows"));
            }
            let is_ranked = !is_yes(row.get(hidden))
                .ok_or_else(|| sheet.fault(row, "`hidden` is neither yes nor no").help("write yes, or nothing"))?;
            log.teams.push(Team { name: row.value(name).as_deref().map_or_else(|| id.clone(), evened), id, is_ranked });
        }
        Ok(teams)
    }

    /// The team that a row names, as an index into the log's.
    pub fn find(&mut self, written: &str, place: &Place, log: &mut Log) -> Result<usize> {
        let written = &evened(written);
        if written.is_empty() {
            return Err(Fault::new("it names no team").help("fill it in, or remove the row"));
        }
        if let Some(&team) = self.by_id.get(written) {
            return Ok(team);
        }
        if self.is_closed {
            return by_name(written, &log.teams);
        }
        let first = self.spellings.entry(text::simplified(written)).or_insert_with(|| written.to_owned());
        if first != written && !text::simplified(written).is_empty() {
            let message = format!("{} and {} count as two teams", text::name(first), text::name(written));
            log.findings.push(place.finding(Finding::warning(message).help("if they are one, spell them alike")));
        }
        self.by_id.insert(written.to_owned(), log.teams.len());
        log.teams.push(Team { id: written.to_owned(), name: written.to_owned(), is_ranked: true });
        Ok(log.teams.len() - 1)
    }
}

/// A name without what cannot be seen: the kind and number of its spaces, and how its accents are stored.
fn evened(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

fn by_name(written: &str, teams: &[Team]) -> Result<usize> {
    let named: Vec<usize> = (0..teams.len()).filter(|&at| teams[at].name == written).collect();
    let shown = text::excerpt(text::name(written).as_bytes(), 100);
    match named[..] {
        [team] => Ok(team),
        [] => {
            let known = teams.iter().flat_map(|team| [team.id.as_str(), team.name.as_str()]);
            let mut known: Vec<&str> = known.collect();
            known.dedup();
            let meant = spelling::suggestion(&shown, known, "teams");
            Err(Fault::new(format!("no team is called {shown}"))
                .help(format!("correct it, or add it to the list of teams; {meant}")))
        }
        _ => Err(Fault::new(format!("several teams are called {shown}")).help("write the team's id")),
    }
}

fn is_yes(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Some(true),
        "no" | "n" | "false" | "-" | "0" | "" => Some(false),
        _ => None,
    }
}
