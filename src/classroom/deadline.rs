//! Who was late, and what that costs.

use super::lookup::NameLookup;
use super::membership::{Member, Membership};
use super::{sheet, time};
use crate::config::{DeadlineSettings, Period};
use crate::model::{Fault, Finding, Points, Result, text};
use jiff::{Timestamp, tz::TimeZone};
use std::collections::{BTreeMap, HashMap};

const MINUTES_PER_DAY: usize = 24 * 60;

/// The `[deadline]` settings, with their times read.
pub struct Deadline {
    time: Timestamp,
    zone: Option<TimeZone>,
    penalty: Penalty,
    per: Option<Period>,
    extensions: Vec<(String, Timestamp)>,
}

/// What being late costs, once or for each period.
#[derive(Clone, Copy)]
enum Penalty {
    Points(Points),
    Percent(Points),
}

/// Whether an upload came in time.
pub enum Timeliness {
    InTime,
    Late(Lateness),
    Unknown,
}

pub struct Lateness {
    pub in_words: String,
    penalty: Penalty,
    /// How many times the penalty applies.
    periods: Points,
}

impl Lateness {
    /// The points to take from `earned`, which are never more than that.
    pub fn cost(&self, earned: Points) -> Points {
        let once = match self.penalty {
            Penalty::Points(points) => points,
            Penalty::Percent(percent) => (earned * percent).divided_by(100),
        };
        (once * self.periods).min(earned).rounded()
    }
}

impl Deadline {
    pub fn new(settings: &DeadlineSettings) -> Result<Self> {
        let zone = settings.zone.as_deref().map(parse_zone).transpose()?;
        let penalty = match &settings.penalty {
            Some(written) => parse_penalty(written.0.trim())?,
            None => Penalty::Points(Points::ZERO),
        };
        let time = parse_time(&settings.time.0, zone.as_ref())?;
        let mut extensions = Vec::new();
        for (who, until) in &settings.extensions {
            extensions.push((who.clone(), parse_time(&until.0, zone.as_ref())?));
        }
        Ok(Self { time, zone, penalty, per: settings.per, extensions })
    }

    /// The timeliness of each member of the class. Where the time is not known, there is a warning and no penalty.
    pub fn timeliness(
        &self,
        membership: &Membership,
        lookup: &NameLookup,
        findings: &mut Vec<Finding>,
    ) -> Vec<Timeliness> {
        let extended = self.extended(lookup, findings);
        let mut names_by_reason = BTreeMap::<UnknownTime, Vec<&str>>::new();
        let mut all = Vec::new();
        for (index, member) in membership.members.iter().enumerate() {
            if !member.has_work {
                all.push(Timeliness::InTime);
                continue;
            }
            let due = extended.get(&index).unwrap_or(&self.time);
            all.push(match self.time_of(member).map(|time| time.as_second() - due.as_second()) {
                Ok(seconds @ 1..) => Timeliness::Late(self.lateness(seconds as usize)),
                Ok(_) => Timeliness::InTime,
                Err(reason) => {
                    names_by_reason.entry(reason).or_default().push(&member.contestant.name);
                    Timeliness::Unknown
                }
            });
        }
        for (reason, names) in names_by_reason {
            findings.push(reason.warning(&names));
        }
        all
    }

    /// The later deadlines, by the members who have them. Of two for one person, the later counts.
    fn extended(&self, lookup: &NameLookup, findings: &mut Vec<Finding>) -> HashMap<usize, Timestamp> {
        let mut extended = HashMap::new();
        for (who, until) in &self.extensions {
            let owners = match lookup.find(who) {
                Some(index) => vec![index],
                None => lookup.team(who).to_vec(),
            };
            if owners.is_empty() {
                findings.push(
                    Finding::warning(format!("the extension for \"{}\" matches no single contestant", text::name(who)))
                        .help("write the name as grades.csv has it, or an id"),
                );
            }
            for index in owners {
                let latest = extended.entry(index).or_insert(*until);
                *latest = (*until).max(*latest);
            }
        }
        extended
    }

    /// When a member handed in.
    fn time_of(&self, member: &Member) -> Result<Timestamp, UnknownTime> {
        match &member.submitted {
            Some(written) => time::parse(written, self.zone.as_ref()).map_err(UnknownTime::Unreadable),
            None if member.contestant.flagged_late => Err(UnknownTime::OnlyFlaggedLate),
            None => Err(UnknownTime::Absent),
        }
    }

    fn lateness(&self, seconds: usize) -> Lateness {
        let minutes = seconds.div_ceil(60);
        let parts = [(minutes / MINUTES_PER_DAY, "day"), (minutes / 60 % 24, "hour"), (minutes % 60, "minute")];
        let parts = parts.into_iter().filter(|(number, _)| *number > 0).map(|(number, unit)| text::count(number, unit));
        let periods = match self.per {
            None => 1,
            Some(Period::Hour) => minutes.div_ceil(60),
            Some(Period::Day) => minutes.div_ceil(MINUTES_PER_DAY),
        };
        Lateness { in_words: format!("{} late", text::list(parts, 3)), penalty: self.penalty, periods: periods.into() }
    }
}

/// Why the time of an upload is not known.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum UnknownTime {
    /// With the end of a sentence about the time.
    Unreadable(&'static str),
    Absent,
    OnlyFlaggedLate,
}

impl UnknownTime {
    fn warning(&self, names: &[&str]) -> Finding {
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

fn parse_zone(name: &str) -> Result<TimeZone> {
    TimeZone::get(name)
        .map_err(|_| Fault::new(format!("{name:?} is no time zone")).help("write it like \"Europe/Budapest\""))
}

fn parse_time(written: &str, zone: Option<&TimeZone>) -> Result<Timestamp> {
    time::parse(written, zone).map_err(|why| {
        Fault::new(format!("{written:?} {why}"))
            .help("write times like \"2026-03-01 23:59\", and set a zone like zone = \"Europe/Budapest\"")
    })
}

fn parse_penalty(written: &str) -> Result<Penalty> {
    if let Some(amount) = sheet::number(written.trim_end_matches('%'))
        && amount >= Points::ZERO
    {
        return Ok(if written.ends_with('%') { Penalty::Percent(amount) } else { Penalty::Points(amount) });
    }
    Err(Fault::new(format!("{written:?} is no penalty")).help("write points, or a share like \"10%\""))
}
