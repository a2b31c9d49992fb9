//! Who was late, and what that costs.

use super::people::{self, Person};
use super::{sheet, time};
use crate::config::{DeadlineSettings, Period};
use crate::model::{Contestant, Fault, Finding, Points, Result, text};
use jiff::{Timestamp, tz::TimeZone};
use std::collections::{BTreeMap, HashMap};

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

    /// The late among `authors`, by name. Where the time is not known, there is a warning and no penalty.
    pub fn late(
        &self,
        class: &[Person],
        authors: &[&Contestant],
        findings: &mut Vec<Finding>,
    ) -> HashMap<String, Lateness> {
        let mut extended = HashMap::new();
        for (who, until) in &self.extensions {
            match people::find(who, class) {
                Some(at) => drop(extended.insert(&class[at].name, *until)),
                None => findings.push(
                    Finding::warning(format!("the extension for {who:?} matches no single contestant"))
                        .help("write the name as grades.csv has it, or an id"),
                ),
            }
        }
        let (mut late, mut unknown) = (HashMap::new(), BTreeMap::<String, Vec<&str>>::new());
        for author in authors {
            let written = class.iter().find(|one| one.name == author.name).and_then(|one| one.submitted.as_ref());
            let submitted = match written {
                Some(written) => time::parse(written, self.zone.as_ref()).map_err(|why| format!("the time {why}")),
                None if author.flagged_late => Err("the upload is flagged late, but has no time".to_owned()),
                None => Err("the upload has no time".to_owned()),
            };
            let due = extended.get(&author.name).unwrap_or(&self.time);
            match submitted.map(|submitted| submitted.as_second() - due.as_second()) {
                Ok(seconds @ 1..) => drop(late.insert(author.name.clone(), self.lateness(seconds as usize))),
                Ok(_) => {}
                Err(why) => unknown.entry(why).or_default().push(&author.name),
            }
        }
        findings.extend(unknown.into_iter().map(|(why, names)| {
            let shown = if why.contains("flagged") { usize::MAX } else { 10 };
            Finding::warning(format!(
                "lateness is unknown, so no penalty applies, for {}: {why}",
                text::list(names, shown)
            ))
            .help("give times like 2026-03-01 23:59 in the roster's `submitted` column, and set the deadline's `zone`")
        }));
        late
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
