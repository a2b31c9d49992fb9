//! Who was late, and what that costs.

use super::directory::Directory;
use super::roll::{Member, Roll};
use super::{sheet, time};
use crate::config::{DeadlineSettings, Period};
use crate::model::{Fault, Finding, Points, Result, text};
use jiff::{Timestamp, tz::TimeZone};
use std::collections::{BTreeMap, HashMap};

const FLAGGED: &str = "the upload is flagged late, but has no time";

pub struct Deadline {
    time: Timestamp,
    zone: Option<TimeZone>,
    penalty: Penalty,
    per: Option<Period>,
    extensions: Vec<(String, Timestamp)>,
}

#[derive(Clone, Copy)]
enum Penalty {
    Points(Points),
    Percent(Points),
}

pub enum Timeliness {
    InTime,
    Late(Lateness),
    Unknown,
}

pub struct Lateness {
    pub in_words: String,
    penalty: Penalty,
    periods: Points,
}

impl Lateness {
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
        let unknown = |name| Fault::new(format!("{name:?} is no time zone")).help("write it like \"Europe/Budapest\"");
        let zone = settings.zone.as_ref().map(|name| TimeZone::get(name).map_err(|_| unknown(name))).transpose()?;
        let moment = |written: &str| {
            time::parse(written, zone.as_ref()).map_err(|why| {
                Fault::new(format!("{written:?} {why}"))
                    .help("write times like \"2026-03-01 23:59\", and set a zone like zone = \"Europe/Budapest\"")
            })
        };
        let written = settings.penalty.as_ref().map_or("0", |penalty| penalty.0.trim());
        let penalty = match (written.ends_with('%'), sheet::number(written.trim_end_matches('%'))) {
            (true, Some(percent)) if percent >= Points::ZERO => Penalty::Percent(percent),
            (false, Some(points)) if points >= Points::ZERO => Penalty::Points(points),
            _ => {
                return Err(
                    Fault::new(format!("{written:?} is no penalty")).help("write points, or a share like \"10%\"")
                );
            }
        };
        let extensions = settings.extensions.iter().map(|(who, until)| Ok((who.clone(), moment(&until.0)?)));
        let (time, extensions) = (moment(&settings.time.0)?, extensions.collect::<Result<_>>()?);
        Ok(Self { time, zone, penalty, per: settings.per, extensions })
    }

    /// How each of the class stands. Where the time is not known, there is a warning and no penalty.
    pub fn timeliness(&self, roll: &Roll, directory: &Directory, findings: &mut Vec<Finding>) -> Vec<Timeliness> {
        let extended = self.extended(directory, findings);
        let mut unknown = BTreeMap::<String, Vec<&str>>::new();
        let mut all = Vec::new();
        for (at, member) in roll.members.iter().enumerate() {
            let due = extended.get(&at).unwrap_or(&self.time);
            all.push(match self.time_of(member).map(|time| time.as_second() - due.as_second()) {
                _ if !member.has_work => Timeliness::InTime,
                Ok(seconds @ 1..) => Timeliness::Late(self.lateness(seconds as usize)),
                Ok(_) => Timeliness::InTime,
                Err(why) => {
                    unknown.entry(why).or_default().push(&member.contestant.name);
                    Timeliness::Unknown
                }
            });
        }
        for (why, names) in unknown {
            let names = text::names(names, if why == FLAGGED { usize::MAX } else { 10 });
            let help = "give times like 2026-03-01 23:59 or 2026-03-01 23:59 -05:00 in the roster's `submitted` \
                        column, and set the deadline's `zone`";
            findings.push(
                Finding::warning(format!("lateness is unknown, so no penalty applies, for {names}: {why}")).help(help),
            );
        }
        all
    }

    /// The later deadlines, by their owners' places in the class. Of two for one person, the later counts.
    fn extended(&self, directory: &Directory, findings: &mut Vec<Finding>) -> HashMap<usize, Timestamp> {
        let mut extended = HashMap::new();
        for (who, until) in &self.extensions {
            let owners = match directory.find(who) {
                Some(at) => vec![at],
                None => directory.team(who).to_vec(),
            };
            if owners.is_empty() {
                findings.push(
                    Finding::warning(format!("the extension for \"{}\" matches no single contestant", text::name(who)))
                        .help("write the name as grades.csv has it, or an id"),
                );
            }
            for at in owners {
                let latest = extended.entry(at).or_insert(*until);
                *latest = (*until).max(*latest);
            }
        }
        extended
    }

    /// The error says why it is not known.
    fn time_of(&self, member: &Member) -> Result<Timestamp, String> {
        match &member.submitted {
            Some(written) => time::parse(written, self.zone.as_ref()).map_err(|why| format!("the time {why}")),
            None if member.contestant.flagged_late => Err(FLAGGED.to_owned()),
            None => Err("the upload has no time".to_owned()),
        }
    }

    fn lateness(&self, seconds: usize) -> Lateness {
        let minutes = seconds.div_ceil(60);
        let parts = [(minutes / 1440, "day"), (minutes / 60 % 24, "hour"), (minutes % 60, "minute")];
        let parts = parts.into_iter().filter(|(number, _)| *number > 0).map(|(number, unit)| text::count(number, unit));
        let periods = match self.per {
            None => 1,
            Some(Period::Hour) => minutes.div_ceil(60),
            Some(Period::Day) => minutes.div_ceil(1440),
        };
        Lateness { in_words: format!("{} late", text::list(parts, 3)), penalty: self.penalty, periods: periods.into() }
    }
}
