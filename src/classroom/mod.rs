//! From a run's results to grades: the roster, teams, people's marks, the deadline and the gradebook.

mod deadline;
mod derive;
mod directory;
mod export;
mod gradebook;
mod marks;
mod matching;
mod people;
mod roll;
mod roster;
mod score;
mod sheet;
mod time;

pub use marks::Markable;
pub use sheet::as_text;

use crate::config::DeadlineSettings;
use crate::files::{same_place, write_bytes_atomically};
use crate::model::{Contestant, Fault, Finding, Result, text};
use crate::record::{Derivation, EarlierGrades, Grades, MatchedRow, Record};
use deadline::Deadline;
use directory::Directory;
use export::Export;
use marks::{Assignments, History, Marks};
use roll::{List, Roll};
use roster::Roster;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const MARKS_FILE: &str = "marks.csv";
const GRADEBOOK_FILE: &str = "gradebook.csv";

pub struct Sources<'a> {
    pub roster: Option<&'a Path>,
    pub marks: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub gradebook_column: Option<&'a str>,
    pub deadline: Option<&'a DeadlineSettings>,
    pub out: &'a Path,
}

/// Everything is checked on reading, so that deriving grades from a finished run cannot fail.
pub struct Classroom {
    roster: Option<Roster>,
    marks: Option<Marks>,
    export: Option<Export>,
    deadline: Option<Deadline>,
    history: History,
    findings: Vec<Finding>,
}

/// The grades, and what is to be written beside them.
pub struct Graded<'a> {
    pub grades: Grades,
    classroom: &'a Classroom,
    earlier: &'a EarlierGrades,
    roll: Roll<'a>,
    history: History,
    gradebook: Option<Vec<u8>>,
}

impl Classroom {
    pub fn read(sources: &Sources, problems: &[Markable]) -> Result<Self> {
        for path in [sources.roster, sources.marks, sources.gradebook].into_iter().flatten() {
            let replaced = [GRADEBOOK_FILE, "grades.csv", "grades.xlsx", "totals.csv"];
            if replaced.iter().any(|name| same_place(path, &sources.out.join(name))) {
                return Err(
                    Fault::at(path, "a report would replace this file").help("rename it, or choose another --out")
                );
            }
        }
        let mut findings = Vec::new();
        let marks = read_marks(sources, problems, &mut findings)?;
        let names: Vec<&str> = problems.iter().map(|problem| problem.name).collect();
        let export = sources.gradebook.map(|path| Export::read(path, sources.gradebook_column, &names)).transpose()?;
        let filled = sources.out.join(GRADEBOOK_FILE);
        match &export {
            Some(export) => findings.extend(export.findings.iter().cloned()),
            None if filled.exists() => findings.push(
                Finding::warning("this is from an earlier run").file(&filled).help("give --gradebook to fill it again"),
            ),
            None => {}
        }
        Ok(Self {
            roster: sources.roster.map(Roster::read).transpose()?,
            marks,
            export,
            deadline: sources.deadline.map(Deadline::new).transpose().map_err(|fault| fault.within("[deadline]"))?,
            history: History::read(sources.out)?,
            findings,
        })
    }

    /// Works out every score afresh. Of the `earlier` grades it takes only what is known about the uploads.
    pub fn grade<'a>(&'a self, results: &Record, earlier: &'a EarlierGrades) -> Graded<'a> {
        let mut own_findings = self.findings.clone();
        let roll = self.roll(results, &earlier.derivation, &mut own_findings);
        let directory = Directory::new(&roll.members);
        let mut history = self.history.clone();
        let marks = match &self.marks {
            Some(marks) => {
                let context = marks::Context::new(&directory, &self.history, earlier, results);
                marks::assign(marks, &context, &mut history, &mut own_findings)
            }
            None => Assignments::new(),
        };
        let timeliness = match &self.deadline {
            Some(deadline) => deadline.timeliness(&roll, &directory, &mut own_findings),
            None => {
                own_findings.extend(dropped_deadline(earlier));
                Vec::new()
            }
        };
        let mut table = derive::table(results, &roll, &marks, &timeliness, earlier);
        let gradebook = match (&self.export, &roll.gradebook) {
            (Some(export), Some(list)) => Some(gradebook::fill(export, list, &roll, &table, &mut own_findings)),
            _ => None,
        };
        table.findings = [derive::findings(results, &roll), own_findings].concat();
        let derivation = Derivation {
            run_findings: (table.findings != results.findings).then(|| results.findings.clone()),
            team_uploads: roll.team_uploads.clone(),
            roster_rows: roll.matched_rows(roll.roster.as_ref()),
            gradebook_rows: roll.matched_rows(roll.gradebook.as_ref()),
            gradebook_system: roll.gradebook.as_ref().and_then(|list| list.system),
        };
        Graded { grades: Grades { table, derivation }, classroom: self, earlier, roll, history, gradebook }
    }

    /// The sheet that pending marks go in.
    pub fn marks_path(&self, out: &Path) -> PathBuf {
        self.marks.as_ref().map_or_else(|| out.join(MARKS_FILE), |marks| marks.sheet.path.clone())
    }

    /// In place of a sheet that is not given, its rows that were matched earlier still tell times and teams.
    fn roll(&self, results: &Record, earlier: &Derivation, findings: &mut Vec<Finding>) -> Roll<'_> {
        let mut uploads: Vec<Contestant> = derive::uploads(results);
        // A class list would take those whom `--only` passed over for people who handed in nothing.
        if self.roster.is_some() || self.export.is_some() {
            uploads.extend(results.ungraded.iter().cloned());
        }
        let gradebook = match &self.export {
            Some(export) => Some(List::new(Some(&export.sheet.path), Some(export.system), export.people(&uploads))),
            None => List::remembered(&earlier.gradebook_rows, earlier.gradebook_system, &uploads),
        };
        let roster = match &self.roster {
            Some(roster) => Some(List::new(Some(&roster.path), None, roster.rows.clone())),
            None => List::remembered(&earlier.roster_rows, None, &uploads),
        };
        for (list, sheet) in [(&gradebook, "gradebook"), (&roster, "roster")] {
            let Some(List { path: None, rows, .. }) = list else { continue };
            if rows.iter().any(|row| row.submitted.is_some() || row.team.is_some()) {
                let note = Finding::note(format!("times and teams are from the {sheet} of an earlier run"));
                findings.push(note.help(format!("give --{sheet} to read them again")));
            }
        }
        if self.export.is_none() {
            findings.extend(forgotten_teams(&earlier.gradebook_rows, &uploads, "gradebook"));
        }
        if self.roster.is_none() {
            findings.extend(forgotten_teams(&earlier.roster_rows, &uploads, "roster"));
        }
        Roll::new(results, &uploads, gradebook, roster, findings)
    }
}

impl Graded<'_> {
    pub fn write_gradebook(&self, out: &Path) -> Result<()> {
        self.gradebook.iter().try_for_each(|filled| write_bytes_atomically(&out.join(GRADEBOOK_FILE), filled))
    }

    /// Brings the output folder's marks sheet up to date, and notes which uploads the marks are for.
    pub fn write_marks_sheet(&self, out: &Path) -> Result<()> {
        let directory = Directory::new(&self.roll.members);
        let context = marks::Context::new(&directory, &self.classroom.history, self.earlier, &self.grades.table);
        let mut history = self.history.clone();
        let extended = marks::extend(&out.join(MARKS_FILE), &self.grades.table, &context, &mut history);
        history.write()?;
        extended.map_err(|fault| fault.within("left untouched"))
    }
}

/// The sheet that is named, or else the one in the output folder.
fn read_marks(sources: &Sources, problems: &[Markable], findings: &mut Vec<Finding>) -> Result<Option<Marks>> {
    let own = sources.out.join(MARKS_FILE);
    let marks = match sources.marks {
        Some(named) => Marks::read(named, problems)?,
        None if own.exists() => Marks::read(&own, problems)?,
        None => return Ok(None),
    };
    findings.extend(marks.findings.iter().cloned());
    match sources.marks {
        None if !marks.is_blank() => findings.push(Finding::note("the marks entered here are applied").file(&own)),
        Some(named) if !same_place(&own, named) && Marks::read(&own, problems).is_ok_and(|own| !own.is_blank()) => {
            let message = format!("its marks do not count, as {} does", text::path(named));
            findings.push(Finding::warning(message).file(&own));
        }
        _ => {}
    }
    Ok(Some(marks))
}

/// A new upload may have other authors, so those of the earlier one lose their share in it.
fn forgotten_teams(matched: &[MatchedRow], uploads: &[Contestant], sheet: &str) -> Option<Finding> {
    let digests: HashMap<_, _> = uploads.iter().map(|one| (&one.name, &one.upload)).collect();
    let is_changed = |one: &&MatchedRow| {
        one.upload_of.as_ref().and_then(|upload| digests.get(upload)).is_some_and(|digest| **digest != one.digest)
    };
    let authors = matched.iter().filter(|one| one.row.team.is_some()).filter(is_changed);
    let names = text::names(authors.map(|one| &one.row.name), 10);
    let message = format!("their team's upload has changed, so it is no longer shared among {names}");
    (!names.is_empty()).then(|| Finding::warning(message).help(format!("give --{sheet} to read the teams again")))
}

fn dropped_deadline(earlier: &EarlierGrades) -> Option<Finding> {
    if earlier.submissions.iter().all(|one| one.marking.penalty.is_none()) {
        return None;
    }
    let warning = Finding::warning("no deadline is set, so the earlier late penalties no longer apply");
    Some(warning.help("if they should, name the settings with --config"))
}
