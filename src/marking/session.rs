//! The class as its files have it now.

use super::undone::{Contents, SavedChanges};
use crate::classroom::{Change, Classroom, Entries};
use crate::files::Stamp;
use crate::model::{Fault, Result};
use crate::record::{EarlierGrades, Grades, Record};
use crate::report::saved;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Reads the settings and the sheets, and checks them against what results.json holds.
pub type SheetReader = Box<dyn Fn(&Record, &EarlierGrades) -> Result<Classroom> + Send>;

/// What results.json holds.
pub(super) struct Run {
    pub results: Record,
    pub earlier: EarlierGrades,
}

/// The results, the sheets, and the grades that follow from them.
pub struct Session {
    pub(super) out: PathBuf,
    read_sheets: SheetReader,
    pub(super) run: Arc<Run>,
    pub(super) classroom: Arc<Classroom>,
    pub(super) grades: Grades,
    pub(super) entries: Entries,
    contents: Contents,
    saved_changes: SavedChanges,
    /// Names the people and the work in `grades`, whatever their marks are.
    pub(super) edition: String,
    results_stamp: Option<Stamp>,
    /// Empty before the first look.
    sheet_stamps: Vec<Option<Stamp>>,
    /// Why the files cannot be read. The rest is then as it last could be.
    pub(super) read_fault: Option<Fault>,
    pub(super) reports: Reports,
}

/// How far the reports have followed the sheets.
#[derive(Default)]
pub(super) struct Reports {
    /// When the sheets last changed, unless the reports have that change.
    pub behind_since: Option<Instant>,
    pub are_being_written: bool,
    pub write_fault: Option<Fault>,
    /// Whether they have been written for the last time.
    pub are_final: bool,
}

impl Session {
    pub fn open(out: PathBuf, read_sheets: SheetReader) -> Result<Self> {
        let results_stamp = Stamp::at(&out.join(saved::FILE_NAME));
        let run = Run::read(&out)?;
        let classroom = read_sheets(&run.results, &run.earlier)?;
        let grades = classroom.grade(&run.results, &run.earlier).grades;
        let mut session = Self {
            out,
            read_sheets,
            run: Arc::new(run),
            classroom: Arc::new(classroom),
            grades,
            entries: Entries::new(),
            contents: Contents::default(),
            saved_changes: SavedChanges::default(),
            edition: String::new(),
            results_stamp,
            sheet_stamps: Vec::new(),
            read_fault: None,
            reports: Reports::default(),
        };
        session.refresh();
        Ok(session)
    }

    pub fn grades(&self) -> &Grades {
        &self.grades
    }

    /// Reads again whatever has changed on the disk.
    pub(super) fn refresh(&mut self) {
        let sheet_stamps: Vec<_> = self.classroom.input_paths(&self.out).iter().map(|path| Stamp::at(path)).collect();
        let results_stamp = if self.reports.are_being_written { self.results_stamp } else { self.results_stamp_now() };
        let has_new_results = results_stamp != self.results_stamp;
        if sheet_stamps != self.sheet_stamps {
            self.reports.behind_since = Some(Instant::now());
        } else if !has_new_results {
            return;
        }
        (self.sheet_stamps, self.results_stamp) = (sheet_stamps, results_stamp);
        self.read_fault = self.read(has_new_results || self.read_fault.is_some()).err();
    }

    fn read(&mut self, with_results: bool) -> Result<()> {
        let run = if with_results { Arc::new(Run::read(&self.out)?) } else { self.run.clone() };
        let classroom = (self.read_sheets)(&run.results, &run.earlier)?;
        self.grades = classroom.grade(&run.results, &run.earlier).grades;
        self.entries = classroom.entries(&run.results, &run.earlier);
        let (contents, edition) = (Contents::new(&self.grades.table, &self.entries), edition_of(&self.grades.table));
        if edition != self.edition {
            self.saved_changes.forget_differences(&self.contents, &contents);
        }
        (self.contents, self.edition) = (contents, edition);
        (self.run, self.classroom) = (run, Arc::new(classroom));
        Ok(())
    }

    /// Saves a change to the submission at this place in the grades.
    pub(super) fn save(&mut self, at: usize, change: &Change) -> Result<()> {
        if self.reports.are_final {
            return Err(Fault::new("`juror mark` is stopping").help("start it again"));
        }
        if let Some(fault) = &self.read_fault {
            return Err(fault.clone());
        }
        let before = self.contents.clone();
        let saved = self.classroom.save(&self.run.results, &self.run.earlier, self.cell_at(at), change, &self.out);
        self.refresh();
        saved.inspect(|()| self.saved_changes.note(&before, &self.contents))
    }

    /// The changes that were saved here, and that the sheets lack now.
    pub(super) fn undone_changes(&self) -> Vec<String> {
        self.saved_changes.undone(&self.contents)
    }

    /// The row and the column of a submission in the grades, which have one for each.
    pub(super) fn cell_at(&self, at: usize) -> (usize, usize) {
        let width = self.grades.table.problems.len();
        (at / width, at % width)
    }

    /// Takes the results.json that is there for one that this session wrote.
    pub(super) fn note_own_results(&mut self) {
        self.results_stamp = self.results_stamp_now();
    }

    fn results_stamp_now(&self) -> Option<Stamp> {
        Stamp::at(&self.out.join(saved::FILE_NAME))
    }
}

impl Run {
    fn read(out: &Path) -> Result<Self> {
        let (results, earlier) = saved::read(&out.join(saved::FILE_NAME))?.into_results();
        Ok(Self { results, earlier })
    }
}

fn edition_of(table: &Record) -> String {
    let problems: Vec<_> = table.problems.iter().map(|one| (&one.name, &one.rubric, one.cases.len())).collect();
    let people: Vec<_> = table.contestants.iter().map(|one| (&one.name, &one.upload)).collect();
    let work: Vec<_> =
        table.submissions.iter().map(|one| (&one.entry, &one.attempt, one.verdict, one.test_score)).collect();
    blake3::hash(serde_json::json!([problems, people, work]).to_string().as_bytes()).to_hex()[..16].to_owned()
}

/// The session, for the server's thread and the one that writes the reports.
#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub fn new(session: Session) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    /// A panic harms nothing, since the files are the truth.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
