//! From a run's results to grades: the roster, teams, people's marks, the deadline and the gradebook.

mod attempts;
mod contest;
mod deadline;
mod derive;
mod export;
mod gradebook;
mod lookup;
mod marks;
mod matching;
#[cfg(test)]
mod matching_properties;
mod membership;
mod people;
mod roster;
mod score;
mod teammates;
pub mod term;
mod terms;
mod timeliness;

pub use marks::Markable;
pub use marks::edit::{Change, Entered, Entries};

use crate::config::{self, Config};
use crate::files::{same_place, write_bytes_atomically};
use crate::model::{Contestant, Fault, Finding, Result, text};
use crate::record::{Derivation, EarlierGrades, GradeOptions, Grades, MatchedRow, Record, Wording};
use crate::standings;
use export::GradebookExport;
use lookup::NameLookup;
use marks::comments::{self, Comments};
use marks::edit::{self, Target};
use marks::{Assignments, History, Marks, RowResolver};
use membership::{Membership, PeopleList};
use roster::Roster;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use terms::Terms;

const MARKS_FILE: &str = "marks.csv";
const COMMENTS_FILE: &str = "comments.csv";
const GRADEBOOK_FILE: &str = "gradebook.csv";
/// The sheets that juror writes into a reports folder, and never reads.
const REPORT_SHEETS: [&str; 7] =
    [GRADEBOOK_FILE, "grades.csv", "grades.xlsx", "totals.csv", "standings.csv", "differences.csv", "similarity.csv"];

/// The sheets and settings that grades are derived with.
pub struct Sources<'a> {
    pub roster: Option<&'a Path>,
    pub marks: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub gradebook_column: Option<&'a str>,
    /// Has the deadlines, and the rules for attempts.
    pub config: &'a Config,
    pub out: &'a Path,
}

/// The sheets and the deadline of a class. All is checked on reading, so that deriving grades cannot fail.
pub struct Classroom {
    roster: Option<Roster>,
    marks: Option<Marks>,
    comments: Option<Comments>,
    export: Option<GradebookExport>,
    /// For each problem.
    terms: Vec<Terms>,
    /// Where the settings are, or would be.
    config_path: PathBuf,
    history: History,
    findings: Vec<Finding>,
}

/// The grades, and what is to be written beside them.
pub struct Graded<'a> {
    pub grades: Grades,
    classroom: &'a Classroom,
    earlier: &'a EarlierGrades,
    membership: Membership<'a>,
    history: History,
    gradebook: Option<Vec<u8>>,
}

impl Classroom {
    /// Reads the sheets, and checks the marks against `problems`.
    pub fn read(sources: &Sources, problems: &[Markable]) -> Result<Self> {
        check_none_is_a_report(sources)?;
        let mut findings = Vec::new();
        let marks = read_marks(sources, problems, &mut findings)?;
        let comments = read_comments(sources, problems, &mut findings)?;
        let export = read_export(sources, problems, &mut findings)?;
        Ok(Self {
            roster: sources.roster.map(Roster::read).transpose()?,
            marks,
            comments,
            export,
            terms: terms::read(sources.config, problems, &mut findings)?,
            config_path: sources.config.path.clone().unwrap_or_else(|| config::FILE_NAME.into()),
            history: History::read(sources.out)?,
            findings,
        })
    }

    /// Works out every score afresh. Of the `earlier` grades it takes only what is known about the uploads.
    pub fn grade<'a>(&'a self, results: &Record, earlier: &'a EarlierGrades) -> Graded<'a> {
        let mut own_findings = self.findings.clone();
        let membership = self.membership(results, &earlier.derivation, &mut own_findings);
        let lookup = NameLookup::new(&membership.members);
        let mut history = self.history.clone();
        let resolver = RowResolver::new(&lookup, &self.history, earlier, results);
        let (mut marks, unmatched_marks) = match &self.marks {
            Some(marks) => marks::assign(marks, &resolver, &mut history, &mut own_findings),
            None => (Assignments::new(), Vec::new()),
        };
        if let Some(comments) = &self.comments {
            comments::assign(comments, &resolver, &mut history, &mut marks, &mut own_findings);
        }
        warn_of_dropped_deadline(results, &self.terms, earlier, &mut own_findings);
        let mut table = derive::table(results, &membership, &marks, &self.terms, &lookup, earlier, &mut own_findings);
        own_findings.extend(self.comments.as_ref().and_then(|comments| comments::misplaced(comments, &table)));
        contest::add_best_subtasks(&mut table);
        let standings = standings::derive(&table, &mut own_findings);
        let (gradebook, gradebook_absences) = match (&self.export, &membership.gradebook) {
            (Some(export), Some(list)) => {
                let (sheet, absences) = gradebook::fill(export, list, &membership, &table, &mut own_findings);
                (Some(sheet), absences)
            }
            _ => (None, earlier.derivation.gradebook_absences.clone()),
        };
        table.findings = [derive::findings(results, &membership), own_findings].concat();
        let derivation = Derivation {
            run_findings: if table.findings == results.findings { None } else { Some(results.findings.clone()) },
            team_uploads: membership.team_uploads.clone(),
            roster_rows: membership.matched_rows(membership.roster.as_ref()),
            gradebook_rows: membership.matched_rows(membership.gradebook.as_ref()),
            gradebook_system: membership.gradebook.as_ref().and_then(|list| list.system),
            gradebook_absences,
            unmatched_marks,
            options: GradeOptions::default(),
        };
        Graded {
            grades: Grades { table, standings, derivation },
            classroom: self,
            earlier,
            membership,
            history,
            gradebook,
        }
    }

    /// The team of each upload that has one, by the download or the sheets.
    pub fn teams(&self, results: &Record, earlier: &EarlierGrades) -> HashMap<String, String> {
        teammates::team_by_upload(&self.membership(results, &earlier.derivation, &mut Vec::new()))
    }

    /// The sheet that pending marks go in.
    pub fn marks_path(&self, out: &Path) -> PathBuf {
        self.marks.as_ref().map_or_else(|| out.join(MARKS_FILE), |marks| marks.sheet.path.clone())
    }

    /// The sheets that marks and comments go in, whether or not they exist yet.
    pub fn sheets_to_fill(&self, out: &Path) -> [PathBuf; 2] {
        [self.marks_path(out), out.join(COMMENTS_FILE)]
    }

    /// The sheets and the settings that the grades depend on, whether or not they exist.
    pub fn input_paths(&self, out: &Path) -> Vec<PathBuf> {
        let lists =
            self.roster.iter().map(|roster| &roster.path).chain(self.export.iter().map(|export| &export.sheet.path));
        lists.chain([&self.config_path]).cloned().chain(self.sheets_to_fill(out)).collect()
    }

    /// Each wording that comments on a problem have, with the number of its uses.
    pub fn wordings(&self, problem: &str) -> BTreeMap<&Wording, usize> {
        self.comments.as_ref().map(|comments| comments.wordings(problem)).unwrap_or_default()
    }

    /// What the sheets hold, by the row of the table of grades and the problem.
    pub fn entries(&self, results: &Record, earlier: &EarlierGrades) -> Entries {
        self.with_resolver(results, earlier, |resolver| {
            edit::entries(self.marks.as_ref(), self.comments.as_ref(), resolver)
        })
    }

    /// Saves a change for one cell of the table of grades. It counts once the sheets are read again.
    pub fn save(
        &self,
        results: &Record,
        earlier: &EarlierGrades,
        cell: (usize, usize),
        change: &Change,
        out: &Path,
    ) -> Result<()> {
        let problems: Vec<Markable> = results.problems.iter().map(Markable::from).collect();
        let [marks_path, comments_path] = &self.sheets_to_fill(out);
        let (member, problem) = (cell.0, &problems[cell.1]);
        self.with_resolver(results, earlier, |resolver| {
            Target { resolver, member, problem, problems: &problems, marks_path, comments_path }.apply(change)
        })
    }

    fn with_resolver<T>(&self, results: &Record, earlier: &EarlierGrades, work: impl FnOnce(&RowResolver) -> T) -> T {
        let membership = self.membership(results, &earlier.derivation, &mut Vec::new());
        work(&RowResolver::new(&NameLookup::new(&membership.members), &self.history, earlier, results))
    }

    /// Works out who is in the class. In place of a sheet that is not given, its rows that were matched earlier
    /// still tell times and teams.
    fn membership(&self, results: &Record, earlier: &Derivation, findings: &mut Vec<Finding>) -> Membership<'_> {
        let mut uploads: Vec<Contestant> = derive::uploads(results);
        // A class list would take those whom `--only` passed over for people who handed in nothing.
        if self.roster.is_some() || self.export.is_some() {
            uploads.extend(results.ungraded.iter().cloned());
        }
        let gradebook = match &self.export {
            Some(export) => {
                Some(PeopleList::new(Some(&export.sheet.path), Some(export.system), export.people(&uploads)))
            }
            None => PeopleList::remembered(&earlier.gradebook_rows, earlier.gradebook_system, &uploads),
        };
        let roster = match &self.roster {
            Some(roster) => Some(PeopleList::new(Some(&roster.path), None, roster.rows.clone())),
            None => PeopleList::remembered(&earlier.roster_rows, None, &uploads),
        };
        for (list, sheet) in [(&gradebook, "gradebook"), (&roster, "roster")] {
            let Some(PeopleList { path: None, rows, .. }) = list else { continue };
            if rows.iter().any(|row| row.submitted.is_some() || row.team.is_some()) {
                let note = Finding::note(format!("times and teams are from the {sheet} of an earlier run"));
                findings.push(note.help(format!("give --{sheet} to read them again")));
            }
        }
        if self.export.is_none() {
            warn_of_changed_team_uploads(&earlier.gradebook_rows, &uploads, "gradebook", findings);
        }
        if self.roster.is_none() {
            warn_of_changed_team_uploads(&earlier.roster_rows, &uploads, "roster", findings);
        }
        Membership::new(results, &uploads, gradebook, roster, findings)
    }
}

impl Graded<'_> {
    /// Writes the filled gradebook, if an export was given.
    pub fn write_gradebook(&self, out: &Path) -> Result<()> {
        match &self.gradebook {
            Some(filled) => write_bytes_atomically(&out.join(GRADEBOOK_FILE), filled),
            None => Ok(()),
        }
    }

    /// Brings the output folder's sheets up to date, and notes which uploads their rows are for.
    pub fn write_marks_sheet(&self, out: &Path) -> Result<()> {
        let lookup = NameLookup::new(&self.membership.members);
        let resolver = RowResolver::new(&lookup, &self.classroom.history, self.earlier, &self.grades.table);
        let mut history = self.history.clone();
        let mut extended = marks::extend(&out.join(MARKS_FILE), &self.grades.table, &resolver, &mut history);
        if self.classroom.comments.is_some() {
            let noted = comments::note_uploads(&out.join(COMMENTS_FILE), &self.grades.table, &resolver, &mut history);
            extended = extended.and(noted);
        }
        history.write()?;
        extended.map_err(|fault| fault.within("left untouched"))
    }
}

/// Reads the marks sheet that is named, or else the one in the output folder.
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

fn read_comments(sources: &Sources, problems: &[Markable], findings: &mut Vec<Finding>) -> Result<Option<Comments>> {
    let path = sources.out.join(COMMENTS_FILE);
    if !path.exists() || sources.marks.is_some_and(|named| same_place(named, &path)) {
        return Ok(None);
    }
    let comments = Comments::read(&path, problems)?;
    match &comments {
        Some(comments) => findings.extend_from_slice(comments.findings()),
        None => findings.push(comments::foreign_file(&path)),
    }
    Ok(comments)
}

fn read_export(
    sources: &Sources,
    problems: &[Markable],
    findings: &mut Vec<Finding>,
) -> Result<Option<GradebookExport>> {
    let Some(path) = sources.gradebook else {
        let filled = sources.out.join(GRADEBOOK_FILE);
        if filled.exists() {
            let warning = Finding::warning("this is from an earlier run");
            findings.push(warning.file(&filled).help("give --gradebook to fill it again"));
        }
        return Ok(None);
    };
    let names: Vec<&str> = problems.iter().map(|problem| problem.name).collect();
    let export = GradebookExport::read(path, sources.gradebook_column, &names)?;
    findings.extend_from_slice(&export.findings);
    Ok(Some(export))
}

/// Refuses a sheet that lies where a report is written.
fn check_none_is_a_report(sources: &Sources) -> Result<()> {
    for path in [sources.roster, sources.marks, sources.gradebook].into_iter().flatten() {
        if REPORT_SHEETS.iter().any(|name| same_place(path, &sources.out.join(name))) {
            let fault = Fault::at(path, "a report would replace this file");
            return Err(fault.help("rename it, or choose another --out"));
        }
    }
    Ok(())
}

/// Warns those who lose their share in a team's upload, since the new one may have other authors.
fn warn_of_changed_team_uploads(rows: &[MatchedRow], uploads: &[Contestant], sheet: &str, findings: &mut Vec<Finding>) {
    let digests: HashMap<_, _> = uploads.iter().map(|upload| (&upload.name, &upload.upload)).collect();
    let mut authors = Vec::new();
    for matched in rows {
        if let (Some(_), Some(upload)) = (&matched.row.team, &matched.upload_of)
            && digests.get(upload).is_some_and(|digest| **digest != matched.digest)
        {
            authors.push(&matched.row.name);
        }
    }
    let names = text::names(authors, 10);
    if !names.is_empty() {
        let message = format!("their team's upload has changed, so it is no longer shared among {names}");
        findings.push(Finding::warning(message).help(format!("give --{sheet} to read the teams again")));
    }
}

fn warn_of_dropped_deadline(results: &Record, terms: &[Terms], earlier: &EarlierGrades, findings: &mut Vec<Finding>) {
    let problems = results.problems.iter().zip(terms);
    let due: Vec<&String> = problems.filter(|(_, terms)| terms.deadline.is_some()).map(|(one, _)| &one.name).collect();
    let mut penalised = earlier.submissions.iter().filter(|grade| grade.marking.penalty.is_some());
    if due.len() < terms.len() && penalised.any(|grade| !due.contains(&&grade.problem)) {
        let warning = Finding::warning("no deadline is set, so the earlier late penalties no longer apply");
        findings.push(warning.help("if they should, name the settings with --config"));
    }
}
