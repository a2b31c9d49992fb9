//! From the tests' scores to grades: the roster, people's marks, the deadline and the gradebook.

mod deadline;
mod export;
mod gradebook;
mod marks;
mod people;
mod roster;
mod score;
mod sheet;
mod time;

pub use marks::Markable;
pub use sheet::as_text;

use crate::config::DeadlineSettings;
use crate::files::{same_place, write_bytes_atomically};
use crate::model::{Contestant, Fault, Finding, Points, Result, Verdict, text};
use crate::record::{Marking, Record};
use std::collections::HashSet;
use std::path::Path;
use {deadline::Deadline, export::Export, marks::Marks, people::Person, roster::Roster};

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

/// Everything is checked on reading, so that applying it to a finished run cannot fail.
pub struct Classroom {
    roster: Option<Roster>,
    marks: Option<Marks>,
    export: Option<Export>,
    deadline: Option<Deadline>,
    findings: Vec<Finding>,
}

/// What marking leaves beside the record.
pub struct Marked {
    pub findings: Vec<Finding>,
    class: Vec<Person>,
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
        let own = Some(sources.out.join(MARKS_FILE)).filter(|path| path.exists());
        let marks = sources.marks.or(own.as_deref()).map(|path| Marks::read(path, problems)).transpose()?;
        let mut findings: Vec<Finding> = marks.iter().flat_map(|marks| marks.findings.clone()).collect();
        match (&own, sources.marks) {
            (Some(own), None) if marks.as_ref().is_some_and(|marks| !marks.is_blank()) => {
                findings.push(Finding::note("the marks entered here are applied").file(own));
            }
            (Some(own), Some(named))
                if !same_place(own, named) && Marks::read(own, problems).is_ok_and(|own| !own.is_blank()) =>
            {
                findings
                    .push(Finding::warning(format!("its marks do not count, as {} does", text::path(named))).file(own));
            }
            _ => {}
        }
        let filled = sources.out.join(GRADEBOOK_FILE);
        if sources.gradebook.is_none() && filled.exists() {
            findings.push(
                Finding::warning("this is from an earlier run").file(&filled).help("give --gradebook to fill it again"),
            );
        }
        let names: Vec<&str> = problems.iter().map(|problem| problem.name).collect();
        Ok(Self {
            roster: sources.roster.map(Roster::read).transpose()?,
            marks,
            export: sources.gradebook.map(|path| Export::read(path, sources.gradebook_column, &names)).transpose()?,
            deadline: sources.deadline.map(Deadline::new).transpose().map_err(|fault| fault.within("[deadline]"))?,
            findings,
        })
    }

    /// Works out every score afresh, so nothing remains of an earlier roster or earlier marks.
    pub fn apply(&self, record: &mut Record) -> Marked {
        unmark(record);
        let mut findings = self.findings.clone();
        let named = |name: &str| Contestant { name: name.to_owned(), ..Contestant::default() };
        let contestant = |name| record.contestant(name).cloned().unwrap_or_else(|| named(name));
        let contestants: Vec<Contestant> = record.rows().iter().map(|row| contestant(row.contestant)).collect();
        let authors: Vec<&Contestant> = contestants.iter().filter(|one| record.has_work_of(&one.name)).collect();
        let mut class: Vec<Person> = contestants.iter().map(Person::of).collect();
        if let Some(roster) = &self.roster {
            // A download's ids are seldom a roster's. The export has both, and so tells namesakes apart.
            if let Some(export) = &self.export {
                let places = gradebook::pair(export, record, &class);
                for (person, place) in class.iter_mut().zip(places) {
                    place.inspect(|&place| person.learn_ids(&export.people[place]));
                }
            }
            findings.extend(roster.enrol(record, &mut class));
        }
        // The worksheet lends its times and ids to marks and extensions, without changing who is who in it.
        let mut informed = class.clone();
        if let Some(export) = &self.export {
            for (person, place) in informed.iter_mut().zip(gradebook::pair(export, record, &class)) {
                place.inspect(|&place| person.learn(&export.people[place]));
            }
        }
        let entries = self.marks.as_ref().map(|marks| marks.assign(&informed, &mut findings)).unwrap_or_default();
        let late = self.deadline.as_ref().map(|one| one.late(&informed, &authors, &mut findings)).unwrap_or_default();
        for submission in &mut record.submissions {
            let Some(problem) = record.problems.iter().find(|one| one.name == submission.problem) else { continue };
            let name = submission.contestant.clone();
            let entry = entries.get(&(name.clone(), problem.name.clone())).cloned().unwrap_or_default();
            // A program for another problem leaves nothing to mark in this one, but a document or typed text may.
            let may_have_text = |author: &&Contestant| !author.documents.is_empty() || author.submitted.is_some();
            let has_work = submission.verdict != Verdict::Missing
                || authors.iter().find(|author| author.name == name).is_some_and(may_have_text);
            submission.max_score = problem.max_score;
            score::settle(submission, &problem.rubric, &entry, late.get(&name), has_work);
        }
        let gradebook = self.export.as_ref().map(|export| gradebook::fill(export, record, &class, &mut findings));
        Marked { findings, class: informed, gradebook }
    }

    /// The sheet that pending marks go in.
    pub fn marks_path(&self, out: &Path) -> std::path::PathBuf {
        self.marks.as_ref().map_or_else(|| out.join(MARKS_FILE), |marks| marks.path.clone())
    }
}

impl Marked {
    pub fn write_gradebook(&self, out: &Path) -> Result<()> {
        self.gradebook.iter().try_for_each(|filled| write_bytes_atomically(&out.join(GRADEBOOK_FILE), filled))
    }

    pub fn extend_marks_sheet(&self, record: &Record, out: &Path) -> Result<()> {
        marks::extend(&out.join(MARKS_FILE), record, &self.class).map_err(|fault| fault.within("left untouched"))
    }
}

fn unmark(record: &mut Record) {
    let enrolled = record.submissions.extract_if(.., |submission| submission.marking.roster_only);
    let enrolled: HashSet<String> = enrolled.map(|submission| submission.contestant).collect();
    record.contestants.retain(|contestant| !enrolled.contains(&contestant.name));
    record.submissions.iter_mut().for_each(|submission| submission.marking = Marking::default());
    for problem in &mut record.problems {
        problem.max_score =
            (problem.test_points + problem.rubric.iter().map(|item| item.points).sum::<Points>()).rounded();
    }
}
