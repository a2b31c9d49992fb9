//! Dates as course systems and people write them.

use crate::model::text::simplified;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, civil::DateTime};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Simplified, in English, German, French, Spanish, Italian, Portuguese, Dutch and Hungarian.
const MONTHS: [&str; 12] = [
    "jan january januar janvier enero gennaio janeiro januari",
    "feb february februar fevrier febrero febbraio fevereiro februari",
    "mar march marz mars marzo marco maart marcius",
    "apr april avril abril aprile aprilis",
    "may mai mayo maggio maio mei majus",
    "jun june juni juin junio giugno junho junius",
    "jul july juli juillet julio luglio julho julius",
    "aug august aout agosto augustus augusztus",
    "sep sept september septembre septiembre settembre setembro szeptember",
    "oct october oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dezember decembre diciembre dicembre dezembro",
];

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)T?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\b\.?)?\s*(?:(Z|UTC|GMT)?([+-]\d\d):?(\d\d)?|(Z|UTC|GMT)\b)?")
        .expect("a valid pattern")
});

/// `zone` counts where the text has no offset. The error completes a sentence about the text.
pub fn parse(written: &str, zone: Option<&TimeZone>) -> Result<Timestamp, &'static str> {
    let written = written.replace(['\u{a0}', '\u{202f}'], " ");
    let clock = CLOCK.captures(&written).ok_or("has no time of day")?;
    let part = |at| clock.get(at).map_or("", |part| part.as_str());
    let number = |at| part(at).parse::<i8>().unwrap_or(0);
    let hour = match part(4) {
        "" => number(1),
        "a" | "A" => number(1) % 12,
        _ => number(1) % 12 + 12,
    };
    let (year, month, day) = date(&written.replacen(part(0), " ", 1))?;
    let civil = DateTime::new(year, month, day, hour, number(2), number(3), 0).map_err(|_| "does not exist")?;
    let zone = if part(6).is_empty() && part(8).is_empty() {
        zone.ok_or("has no time zone")?.clone()
    } else {
        let seconds = i32::from(number(6).abs()) * 3600 + i32::from(number(7)) * 60;
        let seconds = if part(6).starts_with('-') { -seconds } else { seconds };
        TimeZone::fixed(Offset::from_seconds(seconds).map_err(|_| "has an impossible offset")?)
    };
    zone.to_timestamp(civil).map_err(|_| "does not exist")
}

fn date(written: &str) -> Result<(i16, i8, i8), &'static str> {
    let numbers: Vec<i16> = written.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect();
    let month_of = |word: &str| MONTHS.iter().position(|names| names.split(' ').any(|name| name == simplified(word)));
    let named = written.split(|c: char| !c.is_alphabetic()).filter_map(month_of).next_back().map(|at| at as i16 + 1);
    let (year, month, day) = match (named, &numbers[..]) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year @ 1000..=9999])
        | (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (None, &[day, month, year @ 1000..=9999]) if written.contains('.') || day > 12 || day == month => {
            (year, month, day)
        }
        (None, &[month, day @ 13..=31, year @ 1000..=9999]) => (year, month, day),
        (None, &[_, _, 1000..=9999]) => return Err("could have the day or the month first"),
        _ => return Err("is not a date with a year of four digits"),
    };
    i8::try_from(month).ok().zip(i8::try_from(day).ok()).map(|(month, day)| (year, month, day)).ok_or("does not exist")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_moment_agree_and_doubtful_ones_are_refused() {
        let zone = TimeZone::get("Europe/Budapest").unwrap();
        for written in [
            "2024-06-11T20:50:00",
            "2024-06-11 11:50:00.25 -07:00",
            "Tuesday, 11 June 2024, 8:50 PM",
            "2024. június 11., kedd, 20:50",
            "martes, 11 de junio de 2024, 20:50",
            "11.06.2024 20:50",
        ] {
            assert_eq!(parse(written, Some(&zone)), parse("2024-06-11T18:50Z", None), "{written}");
        }
        assert_eq!(parse("11/06/2024 20:50", Some(&zone)), Err("could have the day or the month first"));
    }
}
