//! Whom each row of a marks sheet is about, and which upload its marks were given for.

use super::history::{self, History, RowHistory};
use super::{MarkRow, Marks};
use crate::classroom::directory::{Directory, spelling};
use crate::classroom::matching::only;
use crate::classroom::sheet::is_digits;
use crate::model::{Contestant, text};
use crate::record::{EarlierGrades, Record, SourceRecord};
use std::collections::{HashMap, HashSet};

/// Stands for an upload that had no digest, and has been replaced.
const REPLACED: &str = "u00000000000";

/// What rows are traced with.
pub struct Context<'a> {
    pub directory: &'a Directory<'a>,
    history: &'a History,
    /// By name, the uploads in the reports that the teacher had before this run.
    earlier_uploads: HashMap<String, &'a Contestant>,
    /// By name and problem, the programs that are not those of these reports, where these have no digests.
    replaced: HashSet<(String, String)>,
    by_garbled_name: HashMap<String, Vec<usize>>,
}

/// By places in the class.
pub(super) enum Owner {
    Person(usize),
    Team(Vec<usize>),
    OneOf(Vec<usize>),
    Nobody,
}

pub(super) struct Traced<'a> {
    pub row: &'a MarkRow,
    pub owner: Owner,
    /// The digest of the owner's upload, where the results have it.
    pub present_upload: Option<String>,
    /// The digest of the upload that was marked.
    pub marked_upload: Option<String>,
}

impl Traced<'_> {
    /// Whether the marks were given for another upload.
    pub fn is_stale(&self) -> bool {
        let (Some(marked), Some(present)) = (&self.marked_upload, &self.present_upload) else { return false };
        let ((marked, marked_part), (present, present_part)) = (split(marked), split(present));
        marked != present && (marked_part.is_none() || marked_part != present_part)
    }
}

impl<'a> Context<'a> {
    pub fn new(
        directory: &'a Directory<'a>,
        history: &'a History,
        earlier: &'a EarlierGrades,
        results: &Record,
    ) -> Self {
        let everyone = earlier.derivation.team_uploads.iter().chain(&earlier.contestants);
        let earlier_uploads = everyone.map(|one| (spelling(&one.name), one)).collect();
        let mut by_garbled_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, member) in directory.members.iter().enumerate() {
            let name = spelling(&member.contestant.name);
            for upload in [member.contestant.upload.as_deref(), None].into_iter().collect::<HashSet<_>>() {
                by_garbled_name.entry(garbled_key(&name, upload)).or_default().push(at);
            }
        }
        Self { directory, history, earlier_uploads, replaced: replaced(earlier, results), by_garbled_name }
    }

    pub(super) fn trace<'b>(&self, marks: &'b Marks) -> Vec<Traced<'b>> {
        let mut traced = Vec::new();
        let named: HashSet<usize> = marks.rows.iter().filter_map(|row| self.named_exactly(&row.name)).collect();
        for (row, history) in marks.rows.iter().zip(self.history.of(marks)) {
            let owner = match self.owner(row, history) {
                Owner::Nobody => match self.owner_of_garbled(row, marks) {
                    Some(at) if !named.contains(&at) => Owner::Person(at),
                    _ => Owner::Nobody,
                },
                owner => owner,
            };
            let first = match &owner {
                Owner::Person(at) => Some(*at),
                Owner::Team(members) => members.first().copied(),
                _ => None,
            };
            let contestant = first.map(|at| &self.directory.members[at].contestant);
            let present_upload = contestant.and_then(|contestant| contestant.upload_for(&row.problem));
            let marked_upload = self.marked_upload(row, history, contestant.map(|one| one.name.as_str()));
            let marked_upload = marked_upload.or(present_upload.clone());
            traced.push(Traced { row, owner, present_upload, marked_upload });
        }
        traced
    }

    /// What the next run needs to know about the rows that have marks.
    pub(super) fn remember(&self, marks: &Marks, traced: &[Traced], history: &mut History) {
        let mut rows = Vec::new();
        for (one, known) in traced.iter().zip(self.history.of(marks)).filter(|(one, _)| !one.row.entry.is_empty()) {
            let contestant = match (&one.owner, known) {
                (Owner::Person(at), _) => self.directory.members[*at].contestant.name.clone(),
                (Owner::Team(_), _) => one.row.name.clone(),
                (_, Some(earlier)) => earlier.contestant.clone(),
                (_, None) if self.was_contestant(one.row) => one.row.name.clone(),
                (_, None) => continue,
            };
            let upload = if one.row.upload.is_none() { one.marked_upload.clone() } else { None };
            rows.push((one.row, RowHistory { contestant, entry: history::entry_digest(one.row), upload }));
        }
        history.replace(marks, rows);
    }

    fn named_exactly(&self, name: &str) -> Option<usize> {
        only(self.directory.named(name).iter().copied())
    }

    fn was_contestant(&self, row: &MarkRow) -> bool {
        self.earlier_uploads.contains_key(&spelling(&row.name))
    }

    fn owner(&self, row: &MarkRow, history: Option<&RowHistory>) -> Owner {
        let owner = self.owner_named(&row.name, row);
        if !matches!(owner, Owner::Nobody) {
            return owner;
        }
        // A name that once stood for someone never passes to another who is called much the same.
        if let Some(history) = history {
            return self.owner_named(&history.contestant, row);
        }
        if row.is_generated || self.was_contestant(row) {
            return Owner::Nobody;
        }
        self.directory.find(&row.name).map_or(Owner::Nobody, Owner::Person)
    }

    /// The bearer of just this name. Among namesakes, the row's upload tells.
    fn owner_named(&self, name: &str, row: &MarkRow) -> Owner {
        let bearers = match (self.directory.named(name), self.directory.team(name)) {
            ([], []) => self.directory.also_named(name),
            ([], team) => return Owner::Team(team.to_vec()),
            (named, _) => named.to_vec(),
        };
        let members = self.directory.members;
        let uploaders =
            bearers.iter().copied().filter(|&at| members[at].contestant.upload.as_deref() == whole_upload(row));
        match (&bearers[..], only(uploaders)) {
            ([], _) => Owner::Nobody,
            (&[at], _) => Owner::Person(at),
            (_, Some(at)) if row.upload.is_some() => Owner::Person(at),
            _ => Owner::OneOf(bearers),
        }
    }

    /// For a name that a spreadsheet has changed: `007` to `7`, or a letter to `?` or to a byte of some code page.
    fn owner_of_garbled(&self, row: &MarkRow, marks: &Marks) -> Option<usize> {
        if !marks.sheet.is_legacy() && !row.name.contains('?') && !is_digits(&row.name) {
            return None;
        }
        let bearers = self.by_garbled_name.get(&garbled_key(&spelling(&row.name), whole_upload(row)))?;
        let at = only(bearers.iter().copied())?;
        let name = text::simplified(&self.directory.members[at].contestant.name);
        (row.upload.is_some() || is_digits(&row.name) || name == text::simplified(&row.name)).then_some(at)
    }

    /// A row that names no upload is about the one that was there when its marks were entered.
    fn marked_upload(&self, row: &MarkRow, history: Option<&RowHistory>, owner: Option<&str>) -> Option<String> {
        if row.upload.is_some() {
            return row.upload.clone();
        }
        if let Some(history) = history
            && history.upload.is_some()
            && history.entry == history::entry_digest(row)
        {
            return history.upload.clone();
        }
        let mut names = [Some(row.name.as_str()), owner].into_iter().flatten();
        let earlier = names.find_map(|name| self.earlier_uploads.get(&spelling(name)))?;
        if self.replaced.contains(&(earlier.name.clone(), row.problem.clone())) {
            return Some(REPLACED.to_owned());
        }
        earlier.upload_for(&row.problem)
    }
}

/// The digests of the whole upload and of one problem's part.
fn split(digest: &str) -> (&str, Option<&str>) {
    digest.split_once('-').map_or((digest, None), |(whole, part)| (whole, Some(part)))
}

fn whole_upload(row: &MarkRow) -> Option<&str> {
    row.upload.as_deref().map(|digest| split(digest).0)
}

/// Results of older versions have no digests, but they quote the programs.
fn replaced(earlier: &EarlierGrades, results: &Record) -> HashSet<(String, String)> {
    let without_digest: HashSet<_> =
        earlier.contestants.iter().filter(|one| one.upload.is_none()).map(|one| &one.name).collect();
    let old = earlier.submissions.iter().filter(|one| without_digest.contains(&one.contestant));
    let old: HashMap<_, _> = old.map(|one| ((&one.contestant, &one.problem), one)).collect();
    let changed = results.submissions.iter().filter(|new| new.marking.upload_of.is_none()).filter(|new| {
        old.get(&(&new.contestant, &new.problem)).is_some_and(|old| {
            !new.sources.is_empty() && (old.marking.roster_only || differ(&old.sources, &new.sources))
        })
    });
    changed.map(|one| (one.contestant.clone(), one.problem.clone())).collect()
}

/// Versions may choose other helpers, so it takes a file that was edited, or none in common.
fn differ(old: &[SourceRecord], new: &[SourceRecord]) -> bool {
    let is_kept = |file: &SourceRecord| new.iter().any(|other| other.text == file.text);
    let is_edited = |file: &SourceRecord| !is_kept(file) && new.iter().any(|other| other.name == file.name);
    old.iter().any(is_edited) || !(old.is_empty() || old.iter().any(is_kept))
}

/// What is left of a name whatever a spreadsheet does to it, with the upload that confirms it.
fn garbled_key(name: &str, upload: Option<&str>) -> String {
    let name = if is_digits(name) { name.trim_start_matches('0') } else { name };
    let mut letters: Vec<char> = name.chars().map(|c| if c.is_ascii() { c } else { '?' }).collect();
    letters.dedup_by(|a, b| *a == '?' && *b == '?');
    format!("{}/{}", upload.unwrap_or_default(), String::from_iter(letters))
}
