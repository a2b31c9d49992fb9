//! One assignment's grades, as a score and an identity for each of its rows.

use super::identity::Identity;
use super::sources::Source;
use crate::classroom::matching::match_people;
use crate::classroom::people::Person;
use crate::model::{About, Bounds, Contestant, Points, Severity, System, TermCell, Verdict};
use crate::record::{Derivation, GradeOptions, ListedPerson, OpenAbsence, Record, Row, SubmissionRecord};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

pub struct Assignment {
    pub(super) source: Source,
    pub(super) max_score: Points,
    pub(super) entries: Vec<Entry>,
    /// Those whom its sheets do not show as simply absent, each with the reason.
    open_absences: Vec<(Identity, String)>,
    /// What it was graded with, as they would be given here.
    pub(super) options: GradeOptions,
    /// The sheets and settings that are newer than the grades.
    pub(super) changed_inputs: Vec<PathBuf>,
    /// Whether grading found an error in its tests or settings.
    pub(super) has_errors: bool,
}

/// One row of an assignment's grades.
pub struct Entry {
    /// As the assignment's reports have it.
    pub name: String,
    pub identity: Identity,
    pub cell: TermCell,
    /// What has to be settled before the cell is final.
    pub open_questions: Vec<String>,
    /// Whether the assignment's roster or gradebook has a row for it.
    pub is_listed: bool,
    /// Whether it stands for no upload, and for no score that a person gave.
    pub is_absent: bool,
    /// Whether it could be a group's upload, to which Canvas gives one member's id.
    pub may_be_canvas_group: bool,
}

/// A contestant's rows in the roster and the gradebook, the latter with its system.
type ListedRows<'a> = Vec<(&'a ListedPerson, Option<System>)>;

impl Assignment {
    /// `grades` is the table as it was reported.
    pub fn new(
        source: Source,
        grades: &Record,
        derivation: &Derivation,
        options: GradeOptions,
        changed_inputs: Vec<PathBuf>,
    ) -> Self {
        let (rows, known, with_work) = (grades.rows(), grades.contestants_by_name(), grades.contestants_with_work());
        let unnamed = Contestant::default();
        let mut contestants = Vec::new();
        for row in &rows {
            let contestant = known.get(row.contestant).copied().unwrap_or(&unnamed);
            contestants.push(Contestant { name: row.contestant.to_owned(), ..contestant.clone() });
        }
        let unjudged: HashSet<&str> = grades.unjudged().iter().map(|one| one.contestant.as_str()).collect();
        let mut entries = Vec::new();
        for ((row, contestant), listed) in
            rows.iter().zip(&contestants).zip(listed_rows(&rows, &contestants, derivation))
        {
            let submissions: Vec<&SubmissionRecord> = row.cells.iter().flatten().copied().collect();
            let is_absent = !with_work.contains(row.contestant)
                && submissions.iter().all(|one| !one.marking.overridden && one.score == Some(Points::ZERO));
            let is_coauthor = upload_of(row) != row.contestant;
            let is_listed = !listed.is_empty() || submissions.iter().any(|one| one.marking.roster_only);
            entries.push(Entry {
                name: contestant.name.clone(),
                identity: Identity::of_contestant(contestant, is_coauthor, &listed),
                cell: cell(row, grades, unjudged.contains(row.contestant), is_absent),
                open_questions: open_questions(&submissions),
                is_listed,
                is_absent,
                may_be_canvas_group: contestant.system == Some(System::Canvas) && !is_listed,
            });
        }
        add_uploads_without_results(&mut entries, grades);
        let has_errors = grades.findings.iter().any(|finding| finding.severity == Severity::Error);
        let open_absences = open_absences(derivation);
        Self { source, max_score: grades.max_total(), entries, open_absences, options, changed_inputs, has_errors }
    }

    /// What speaks against a 0 for someone who has no work in it.
    pub(super) fn doubt_about_absence(&self, identity: &Identity) -> Option<&str> {
        let found = self.open_absences.iter().find(|(listed, _)| listed.may_be(identity));
        found.map(|(_, reason)| reason.as_str())
    }
}

fn open_absences(derivation: &Derivation) -> Vec<(Identity, String)> {
    let mut absences = Vec::new();
    for OpenAbsence { row, question } in &derivation.gradebook_absences {
        let contestant = Contestant { name: row.name.clone(), ..Contestant::default() };
        let identity = Identity::of_contestant(&contestant, false, &[(row, derivation.gradebook_system)]);
        absences.push((identity, question.clone()));
    }
    for name in &derivation.unmatched_marks {
        let row = ListedPerson { name: name.clone(), ids: vec![name.clone()], ..ListedPerson::default() };
        absences.push((Identity::of_row(&row), "a row of the marks sheet may be theirs".to_owned()));
    }
    absences
}

fn upload_of<'a>(row: &Row<'a>) -> &'a str {
    row.cells.iter().flatten().find_map(|one| one.marking.upload_of.as_deref()).unwrap_or(row.contestant)
}

/// The listed rows of each contestant. The results keep them by upload, which a team shares.
fn listed_rows<'a>(rows: &[Row], contestants: &[Contestant], derivation: &'a Derivation) -> Vec<ListedRows<'a>> {
    let mut authors_by_upload: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, row) in rows.iter().enumerate() {
        authors_by_upload.entry(upload_of(row)).or_default().push(index);
    }
    let mut found = vec![Vec::new(); rows.len()];
    for (list, system) in [(&derivation.roster_rows, None), (&derivation.gradebook_rows, derivation.gradebook_system)] {
        let mut listed_by_upload: HashMap<&str, Vec<&ListedPerson>> = HashMap::new();
        for matched in list {
            if let Some(upload) = &matched.upload_of {
                listed_by_upload.entry(upload).or_default().push(&matched.row);
            }
        }
        for (upload, listed) in listed_by_upload {
            let Some(authors) = authors_by_upload.get(upload) else { continue };
            let people: Vec<Person> = authors.iter().map(|&index| Person::of_contestant(&contestants[index])).collect();
            for (&author, row) in authors.iter().zip(rows_of_authors(&people, &listed)) {
                found[author].extend(row.map(|row| (listed[row], system)));
            }
        }
    }
    found
}

/// For each author of one upload, their row in `listed`, which has only the rows of that upload.
fn rows_of_authors(authors: &[Person], listed: &[&ListedPerson]) -> Vec<Option<usize>> {
    let people: Vec<Person> = listed.iter().map(|row| Person::of_row(row)).collect();
    let mut rows = match_people(&authors.iter().collect::<Vec<_>>(), &people.iter().collect::<Vec<_>>());
    let free: Vec<usize> = (0..listed.len()).filter(|&row| !rows.contains(&Some(row))).collect();
    // The uploader may go by a name that is not in their row.
    if let [row] = free[..]
        && authors.len() == listed.len()
        && let Some(unmatched) = rows.iter_mut().find(|row| row.is_none())
    {
        *unmatched = Some(row);
    }
    rows
}

fn cell(row: &Row, grades: &Record, has_judge_error: bool, is_absent: bool) -> TermCell {
    let mut bounds = Bounds::exactly(Points::ZERO);
    for (submission, problem) in row.cells.iter().zip(&grades.problems) {
        let part = submission.map_or(Bounds::up_to(problem.max_score), bounds_of);
        bounds = Bounds { least: bounds.least + part.least, most: bounds.most + part.most };
    }
    match row.total() {
        Some(_) if has_judge_error || row.cells.iter().any(Option::is_none) => {
            TermCell::Unjudged(Bounds { most: bounds.most.max(grades.max_total()), ..bounds })
        }
        None => TermCell::Unjudged(bounds),
        Some(so_far) if row.is_pending() => TermCell::Pending { so_far, bounds },
        Some(_) if is_absent => TermCell::Missing,
        Some(points) => TermCell::Final(points),
    }
}

/// A mark to come can only add its points. Any other question, as of lateness, can also take some away.
fn bounds_of(submission: &SubmissionRecord) -> Bounds {
    let Some(score) = submission.score else { return Bounds::up_to(submission.max_score) };
    let mut bounds = Bounds::exactly(score);
    for question in &submission.marking.pending {
        match submission.marking.marks.iter().find(|mark| mark.name == *question) {
            Some(mark) => bounds.most = bounds.most + mark.max_points,
            None => return Bounds::up_to(submission.max_score.max(score)),
        }
    }
    bounds
}

fn open_questions(submissions: &[&SubmissionRecord]) -> Vec<String> {
    let mut questions = Vec::new();
    for submission in submissions {
        if submission.score.is_none() && submission.verdict == Verdict::JudgeError {
            questions.push(format!("JE in {}", submission.problem));
        }
        for pending in &submission.marking.pending {
            let question = format!("pending ({pending})");
            if !questions.contains(&question) {
                questions.push(question);
            }
        }
    }
    questions
}

/// Adds those whom `--only` passed over, and those whose uploads the download lists but does not hold. Without a
/// roster they have no row, and would pass for absent.
fn add_uploads_without_results(entries: &mut Vec<Entry>, grades: &Record) {
    let bounds = Bounds::up_to(grades.max_total());
    let entry = |name: &str, identity, cell, question: &str| Entry {
        name: name.to_owned(),
        identity,
        cell,
        open_questions: vec![question.to_owned()],
        is_listed: false,
        is_absent: false,
        may_be_canvas_group: false,
    };
    let uploads: HashSet<&str> = grades.rows().iter().map(upload_of).collect();
    for contestant in grades.ungraded.iter().filter(|one| !uploads.contains(one.name.as_str())) {
        let identity = Identity::of_contestant(contestant, false, &[]);
        entries.push(entry(&contestant.name, identity, TermCell::Unjudged(bounds), "not graded yet"));
    }
    let mut authors = Vec::new();
    for finding in &grades.findings {
        if let Some(About::AbsentUploads(listed)) = finding.about.as_deref() {
            authors.extend(listed.iter().map(|one| (&one.name, Identity::of_contestant(one, false, &[]))));
        }
    }
    for (name, identity) in authors {
        if !entries.iter().any(|one| one.identity.may_be(&identity)) {
            let cell = TermCell::Pending { so_far: Points::ZERO, bounds };
            entries.push(entry(name, identity, cell, "pending (where their upload is)"));
        }
    }
}
