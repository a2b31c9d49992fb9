//! Whom each row of a marks sheet is about, and which upload its marks were given for.

use super::history::{self, History, RowHistory};
use super::{MarkRow, Marks};
use crate::classroom::lookup::{NameLookup, spelling};
use crate::classroom::matching::exactly_one;
use crate::model::{Contestant, text};
use crate::record::{EarlierGrades, Record, SourceRecord};
use crate::sheet::is_digits;
use std::collections::{HashMap, HashSet};

/// Stands for an upload that had no digest, and has been replaced.
const REPLACED: &str = "u00000000000";

/// Finds whom the rows of a marks sheet are about, and for which uploads.
pub struct RowResolver<'a> {
    pub lookup: &'a NameLookup<'a>,
    history: &'a History,
    /// By name, the uploads in the reports that the teacher had before this run.
    earlier_uploads: HashMap<String, &'a Contestant>,
    /// By name and problem, the programs that are not those of these reports, where these have no digests.
    replaced: HashSet<(String, String)>,
    by_garbled_name: HashMap<String, Vec<usize>>,
    pub(super) authors_by_upload: HashMap<&'a str, Vec<usize>>,
}

/// Whom a row is about, as indices of the class's members.
pub(super) enum Owner {
    Person(usize),
    Team(Vec<usize>),
    OneOf(Vec<usize>),
    Nobody,
}

impl Owner {
    pub fn includes(&self, member: usize) -> bool {
        match self {
            Self::Person(index) => *index == member,
            Self::Team(members) => members.contains(&member),
            Self::OneOf(_) | Self::Nobody => false,
        }
    }
}

/// A row with its owner and their upload.
pub(super) struct ResolvedRow<'a> {
    pub row: &'a MarkRow,
    pub owner: Owner,
    /// The digest of the owner's upload, where the results have it.
    pub present_upload: Option<String>,
    /// The digest of the upload that was marked.
    pub marked_upload: Option<String>,
}

impl ResolvedRow<'_> {
    /// Whether the marks were given for another upload.
    pub fn is_stale(&self) -> bool {
        let (Some(marked), Some(present)) = (&self.marked_upload, &self.present_upload) else { return false };
        let (marked, marked_part) = split_digest(marked);
        let (present, present_part) = split_digest(present);
        marked != present && (marked_part.is_none() || marked_part != present_part)
    }
}

impl<'a> RowResolver<'a> {
    pub fn new(lookup: &'a NameLookup<'a>, history: &'a History, earlier: &'a EarlierGrades, results: &Record) -> Self {
        let everyone = earlier.derivation.team_uploads.iter().chain(&earlier.contestants);
        let earlier_uploads = everyone.map(|one| (spelling(&one.name), one)).collect();
        let mut by_garbled_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut authors_by_upload: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, member) in lookup.members.iter().enumerate() {
            if let Some(upload) = member.shared_upload() {
                authors_by_upload.entry(upload).or_default().push(index);
            }
            let name = spelling(&member.contestant.name);
            by_garbled_name.entry(garbled_key(&name, None)).or_default().push(index);
            if let Some(upload) = &member.contestant.upload {
                by_garbled_name.entry(garbled_key(&name, Some(upload))).or_default().push(index);
            }
        }
        Self {
            lookup,
            history,
            earlier_uploads,
            replaced: replaced(earlier, results),
            by_garbled_name,
            authors_by_upload,
        }
    }

    /// All who share an upload with the owner. What is said about a program is for each of its authors.
    pub(super) fn authors(&self, owner: &Owner) -> Vec<usize> {
        match owner {
            Owner::Person(index) => match self.lookup.members[*index].shared_upload() {
                Some(upload) => self.authors_by_upload[upload].clone(),
                None => vec![*index],
            },
            Owner::Team(members) => members.clone(),
            Owner::OneOf(_) | Owner::Nobody => Vec::new(),
        }
    }

    pub(super) fn resolve<'b>(&self, marks: &'b Marks) -> Vec<ResolvedRow<'b>> {
        let mut resolved = Vec::new();
        let named: HashSet<usize> = marks.rows.iter().filter_map(|row| self.named_exactly(&row.name)).collect();
        for (row, history) in marks.rows.iter().zip(self.history.of(marks)) {
            let owner = match self.owner(row, history) {
                Owner::Nobody => match self.owner_of_garbled(row, marks) {
                    Some(index) if !named.contains(&index) => Owner::Person(index),
                    _ => Owner::Nobody,
                },
                owner => owner,
            };
            let first = match &owner {
                Owner::Person(index) => Some(*index),
                Owner::Team(members) => members.first().copied(),
                _ => None,
            };
            let contestant = first.map(|index| &self.lookup.members[index].contestant);
            let present_upload = contestant.and_then(|contestant| contestant.upload_for(&row.problem));
            let marked_upload = self.marked_upload(row, history, contestant.map(|one| one.name.as_str()));
            let marked_upload = marked_upload.or(present_upload.clone());
            resolved.push(ResolvedRow { row, owner, present_upload, marked_upload });
        }
        resolved
    }

    /// Puts in `history` what the next run needs to know about the rows that have marks.
    pub(super) fn remember(&self, marks: &Marks, resolved: &[ResolvedRow], history: &mut History) {
        let mut rows = Vec::new();
        for (resolved_row, known) in resolved.iter().zip(self.history.of(marks)) {
            if resolved_row.row.entry.is_empty() {
                continue;
            }
            let contestant = match (&resolved_row.owner, known) {
                (Owner::Person(index), _) => self.lookup.members[*index].contestant.name.clone(),
                (Owner::Team(_), _) => resolved_row.row.name.clone(),
                (_, Some(earlier)) => earlier.contestant.clone(),
                (_, None) if self.was_contestant(resolved_row.row) => resolved_row.row.name.clone(),
                (_, None) => continue,
            };
            let upload = if resolved_row.row.upload.is_none() { resolved_row.marked_upload.clone() } else { None };
            rows.push((
                resolved_row.row,
                RowHistory { contestant, entry: history::entry_digest(resolved_row.row), upload },
            ));
        }
        history.replace(marks, rows);
    }

    fn named_exactly(&self, name: &str) -> Option<usize> {
        exactly_one(self.lookup.named(name).iter().copied())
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
        self.lookup.find(&row.name).map_or(Owner::Nobody, Owner::Person)
    }

    /// The bearer of just this name. Among namesakes, the row's upload tells.
    fn owner_named(&self, name: &str, row: &MarkRow) -> Owner {
        let candidates = match (self.lookup.named(name), self.lookup.team(name)) {
            ([], []) => self.lookup.also_named(name),
            ([], team) => return Owner::Team(team.to_vec()),
            (named, _) => named.to_vec(),
        };
        let members = self.lookup.members;
        let uploaders = candidates
            .iter()
            .copied()
            .filter(|&index| members[index].contestant.upload.as_deref() == whole_upload(row));
        match (&candidates[..], exactly_one(uploaders)) {
            ([], _) => Owner::Nobody,
            (&[index], _) => Owner::Person(index),
            (_, Some(index)) if row.upload.is_some() => Owner::Person(index),
            _ => Owner::OneOf(candidates),
        }
    }

    /// The owner of a name that a spreadsheet has changed: `007` to `7`, or a letter to `?` or to another.
    fn owner_of_garbled(&self, row: &MarkRow, marks: &Marks) -> Option<usize> {
        if !marks.sheet.is_legacy() && !row.name.contains('?') && !is_digits(&row.name) {
            return None;
        }
        let candidates = self.by_garbled_name.get(&garbled_key(&spelling(&row.name), whole_upload(row)))?;
        let index = exactly_one(candidates.iter().copied())?;
        let name = text::simplified(&self.lookup.members[index].contestant.name);
        let is_confirmed = row.upload.is_some() || is_digits(&row.name) || name == text::simplified(&row.name);
        if is_confirmed { Some(index) } else { None }
    }

    /// The upload that a row's marks are for. Where it names none, the one that was there when they were entered.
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
fn split_digest(digest: &str) -> (&str, Option<&str>) {
    digest.split_once('-').map_or((digest, None), |(whole, part)| (whole, Some(part)))
}

fn whole_upload(row: &MarkRow) -> Option<&str> {
    row.upload.as_deref().map(|digest| split_digest(digest).0)
}

/// The names and problems whose programs have changed since results of an older version, which have no digests but
/// quote the programs.
fn replaced(earlier: &EarlierGrades, results: &Record) -> HashSet<(String, String)> {
    let without_digest: HashSet<_> =
        earlier.contestants.iter().filter(|person| person.upload.is_none()).map(|person| &person.name).collect();
    let mut old_grades = HashMap::new();
    for old in &earlier.submissions {
        if without_digest.contains(&old.contestant) {
            old_grades.insert((&old.contestant, &old.problem), old);
        }
    }
    let mut replaced = HashSet::new();
    for new in &results.submissions {
        if new.marking.upload_of.is_some() || new.sources.is_empty() {
            continue;
        }
        if let Some(old) = old_grades.get(&(&new.contestant, &new.problem))
            && (old.marking.roster_only || differ(&old.sources, &new.sources))
        {
            replaced.insert((new.contestant.clone(), new.problem.clone()));
        }
    }
    replaced
}

/// Whether a file was edited, or none is in common. Versions of juror may choose other helper files, and quote less.
fn differ(old: &[SourceRecord], new: &[SourceRecord]) -> bool {
    let mut is_any_kept = false;
    for file in old {
        let start = file.text.strip_suffix('…');
        if new.iter().any(|other| other.text == file.text || start.is_some_and(|start| other.text.starts_with(start))) {
            is_any_kept = true;
        } else if new.iter().any(|other| other.name == file.name) {
            return true;
        }
    }
    !old.is_empty() && !is_any_kept
}

/// What is left of a name whatever a spreadsheet does to it, with the upload that confirms it.
fn garbled_key(name: &str, upload: Option<&str>) -> String {
    let name = if is_digits(name) { name.trim_start_matches('0') } else { name };
    let mut letters: Vec<char> = name.chars().map(|c| if c.is_ascii() { c } else { '?' }).collect();
    letters.dedup_by(|a, b| *a == '?' && *b == '?');
    format!("{}/{}", upload.unwrap_or_default(), String::from_iter(letters))
}
