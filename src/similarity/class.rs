//! Gathers the programs of one problem, from this year and earlier ones, and reads them.

use super::code::{Code, LONG, Language, Run};
use super::handed_out::GivenCode;
use crate::record::{HandedOut, Record, SourceRecord, SubmissionRecord};
use std::collections::{HashMap, HashSet};
use std::thread;

/// A program with fewer tokens of its author's is not compared. Adding two numbers in C takes 20.
const FEWEST_TOKENS: usize = 25;

pub struct Request<'a> {
    /// By their names.
    pub languages: &'a HashMap<String, Language>,
    /// By the names of this year's uploads.
    pub teams: &'a HashMap<String, String>,
    pub past: &'a [PastProgram],
    /// How many programs are parsed at once.
    pub threads: usize,
}

/// A program of an earlier year.
pub struct PastProgram {
    /// This year's name for its problem.
    pub problem: String,
    pub name: String,
    pub team: Option<String>,
    pub language: String,
    /// The entry file comes first.
    pub sources: Vec<SourceRecord>,
}

/// One attempt of one author.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a str,
    /// A number for the author. Those of earlier years come last.
    pub author: usize,
    pub team: Option<&'a str>,
    /// `None` for an earlier year.
    pub submission: Option<&'a SubmissionRecord>,
    pub sources: &'a [SourceRecord],
    language: &'a str,
}

impl Entry<'_> {
    pub fn attempt(&self) -> Option<usize> {
        Some(self.submission?.attempt.as_ref()?.number)
    }

    pub fn is_past(&self) -> bool {
        self.submission.is_none()
    }

    pub fn is_teammate_of(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team
    }
}

pub struct Program<'a> {
    pub entry: Entry<'a>,
    pub family: &'static str,
    /// Its author's own code.
    pub runs: Vec<Run>,
}

impl Program<'_> {
    pub fn long_sequences(&self) -> usize {
        self.runs.iter().map(|run| run.tokens.len().saturating_sub(LONG) + 1).sum()
    }
}

/// How many authors are compared, and how many are not since their code is too short or unread.
pub struct Coverage {
    pub compared: usize,
    pub too_short: usize,
    pub unread: usize,
}

#[derive(Default)]
pub struct Class<'a> {
    /// All programs, compared or not.
    pub entries: Vec<Entry<'a>>,
    /// Those that are compared, in the order of their authors.
    pub programs: Vec<Program<'a>>,
    /// This year's that are the starter code.
    pub untouched: Vec<Entry<'a>>,
    too_short: Vec<Entry<'a>>,
    unread: Vec<Entry<'a>>,
}

enum Reading<'a> {
    Program(Program<'a>),
    Untouched,
    TooShort,
    Unread,
}

/// All programs for a problem. An author's attempts follow each other, from the latest.
pub fn entries<'a>(record: &'a Record, problem: &str, request: &Request<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut author = 0;
    for submission in record.submissions.iter().filter(|submission| submission.problem == problem) {
        let name = submission.contestant.as_str();
        let team = request.teams.get(name).map(String::as_str);
        for attempt in submission.all_attempts().into_iter().rev() {
            let Some(language) = &attempt.language else { continue };
            entries.push(Entry { name, author, team, submission: Some(attempt), sources: &attempt.sources, language });
        }
        author += 1;
    }
    for PastProgram { name, team, language, sources, .. } in request.past.iter().filter(|one| one.problem == problem) {
        entries.push(Entry { name, author, team: team.as_deref(), submission: None, sources, language });
        author += 1;
    }
    entries
}

impl<'a> Class<'a> {
    pub fn read(entries: Vec<Entry<'a>>, handed_out: &HandedOut, request: &Request) -> Self {
        let unknown = Language::default();
        let mut languages = HashMap::new();
        for entry in &entries {
            let language = request.languages.get(entry.language).unwrap_or(&unknown);
            languages.entry(entry.language).or_insert_with(|| (language, GivenCode::read(handed_out, language)));
        }
        let readings = map_in_parallel(&entries, request.threads, |entry| {
            let (language, given) = &languages[entry.language];
            read_entry(*entry, language, given)
        });
        let mut class = Self::default();
        for (&entry, reading) in entries.iter().zip(readings) {
            match reading {
                Reading::Program(program) => class.programs.push(program),
                _ if entry.is_past() => {}
                Reading::Untouched => class.untouched.push(entry),
                Reading::TooShort => class.too_short.push(entry),
                Reading::Unread => class.unread.push(entry),
            }
        }
        Self { entries, ..class }
    }

    pub fn coverage(&self) -> Coverage {
        let mut counted: HashSet<usize> = self.programs.iter().map(|program| program.entry.author).collect();
        let compared = counted.len();
        let too_short = self.too_short.iter().filter(|entry| counted.insert(entry.author)).count();
        let unread = self.unread.iter().filter(|entry| counted.insert(entry.author)).count();
        Coverage { compared, too_short, unread }
    }
}

fn read_entry<'a>(entry: Entry<'a>, language: &Language, given: &GivenCode) -> Reading<'a> {
    let code = Code::read(entry.sources, entry.sources.first().map(|source| source.name.as_str()), language);
    // The author's work may be in what the record does not quote.
    if given.is_untouched(&code) && SourceRecord::are_whole(entry.sources) {
        return Reading::Untouched;
    }
    let runs = given.own_runs(code.runs);
    let is_long_enough = runs.iter().map(|run| run.tokens.len()).sum::<usize>() >= FEWEST_TOKENS;
    match language.family() {
        Some(family) if is_long_enough => Reading::Program(Program { entry, family, runs }),
        Some(_) if !code.has_unread_source => Reading::TooShort,
        _ => Reading::Unread,
    }
}

fn map_in_parallel<T: Sync, U: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    thread::scope(|scope| {
        let chunks = items.chunks(items.len().div_ceil(threads.max(1)).max(1));
        let workers: Vec<_> = chunks.map(|chunk| scope.spawn(|| chunk.iter().map(&work).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("reading a program does not panic")).collect()
    })
}
