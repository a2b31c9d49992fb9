//! Who was late, with which attempt at which problem.

use super::deadline::{Deadline, Lateness};
use super::lookup::NameLookup;
use super::membership::Member;
use super::terms::Terms;
use super::time;
use crate::model::{AttemptLabel, Finding, text};
use jiff::Timestamp;
use std::collections::{BTreeMap, HashMap};

/// Whether work came in time.
pub enum Timeliness {
    InTime,
    Late(Lateness),
    Unknown(UnknownTime),
    /// An attempt has no time of its own, and one that came after it is late.
    BeforeLateAttempt,
}

/// Why the time of an upload is not known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnknownTime {
    /// With the end of a sentence about the time.
    Unreadable(&'static str),
    Absent,
    OnlyFlaggedLate,
}

/// When each member of a class had to hand in one problem.
pub struct DueTimes<'a> {
    deadline: Option<&'a Deadline>,
    /// The later times, by the members who have them.
    extended: HashMap<usize, Timestamp>,
}

impl<'a> DueTimes<'a> {
    /// Of two extensions for one person, the later counts.
    pub fn new(terms: &'a Terms, lookup: &NameLookup, findings: &mut Vec<Finding>) -> Self {
        let mut extended = HashMap::new();
        for (who, until) in terms.deadline.iter().flat_map(|deadline| &deadline.extensions) {
            let owners = match lookup.find(who) {
                Some(index) => vec![index],
                None => lookup.team(who).to_vec(),
            };
            if owners.is_empty() && !findings.contains(&unmatched_extension(who)) {
                findings.push(unmatched_extension(who));
            }
            for index in owners {
                let latest = extended.entry(index).or_insert(*until);
                *latest = (*until).max(*latest);
            }
        }
        Self { deadline: terms.deadline.as_ref(), extended }
    }

    /// The timeliness of the member with this index: of one of their attempts, or else of their upload.
    pub fn timeliness(&self, index: usize, member: &Member, attempt: Option<&AttemptLabel>) -> Timeliness {
        let Some(deadline) = self.deadline.filter(|_| member.has_work) else { return Timeliness::InTime };
        let due = *self.extended.get(&index).unwrap_or(&deadline.time);
        if let Some(written) = attempt.and_then(|attempt| attempt.time.as_deref()) {
            return of_attempt(written, deadline, due);
        }
        let of_upload = match &member.submitted {
            Some(written) => at(written, deadline, due),
            None if member.contestant.flagged_late => Timeliness::Unknown(UnknownTime::OnlyFlaggedLate),
            None => Timeliness::Unknown(UnknownTime::Absent),
        };
        match of_upload {
            Timeliness::Late(_) if attempt.is_some_and(|attempt| !attempt.is_final) => Timeliness::BeforeLateAttempt,
            other => other,
        }
    }
}

/// A day without a clock counts as its start, unless the deadline falls in the middle of it.
fn of_attempt(written: &str, deadline: &Deadline, due: Timestamp) -> Timeliness {
    if written.contains(':') {
        return at(written, deadline, due);
    }
    match ["00:00", "23:59"].map(|clock| at(&format!("{written} {clock}"), deadline, due)) {
        [Timeliness::InTime, Timeliness::Late(_)] => Timeliness::Unknown(UnknownTime::Unreadable("has no time of day")),
        [at_start, _] => at_start,
    }
}

fn at(written: &str, deadline: &Deadline, due: Timestamp) -> Timeliness {
    match time::parse(written, deadline.zone.as_ref()) {
        Ok(time) => deadline.lateness(time, due).map_or(Timeliness::InTime, Timeliness::Late),
        Err(why) => Timeliness::Unknown(UnknownTime::Unreadable(why)),
    }
}

fn unmatched_extension(who: &str) -> Finding {
    Finding::warning(format!("the extension for \"{}\" matches no single contestant", text::name(who)))
        .help("write the name as grades.csv has it, or an id")
}

/// The people whose lateness is not known, by the reason.
#[derive(Default)]
pub struct UnknownTimes<'a>(BTreeMap<UnknownTime, Vec<&'a str>>);

impl<'a> UnknownTimes<'a> {
    /// All of one person's notes have to follow each other.
    pub fn note(&mut self, reason: UnknownTime, name: &'a str) {
        let names = self.0.entry(reason).or_default();
        if names.last() != Some(&name) {
            names.push(name);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Finding> {
        self.0.iter().map(|(reason, names)| reason.warning(names))
    }
}

impl UnknownTime {
    fn warning(self, names: &[&str]) -> Finding {
        let (reason, names_shown) = match self {
            Self::Unreadable(why) => (format!("the time {why}"), 10),
            Self::Absent => ("the upload has no time".to_owned(), 10),
            Self::OnlyFlaggedLate => ("the upload is flagged late, but has no time".to_owned(), usize::MAX),
        };
        let names = text::names(names, names_shown);
        let help = "give times like 2026-03-01 23:59 or 2026-03-01 23:59 -05:00 in the roster's `submitted` column, \
                    and set the deadline's `zone`";
        Finding::warning(format!("lateness is unknown, so no penalty applies, for {names}: {reason}")).help(help)
    }
}
