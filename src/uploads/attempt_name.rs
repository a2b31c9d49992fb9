//! The names of folders that hold one attempt each.

use crate::files::archive;
use jiff::civil::{Date, Time};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

const WORD: &str = "(?:attempt|submission|try|version|revision|upload|v)";

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:{WORD}[ _#.-]*)?(\d{{1,9}})$")));
static DATED: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"((?:19|20)\d\d)[._-]?(\d\d)[._-]?(\d\d)";
    let clock = r"(?:[ T_.-]*(\d\d)[:._h-]?(\d\d)(?:[:._-]?(\d\d))?(Z)?)?";
    pattern(&format!(r"^(?:{WORD}[ _#.-]*)?(?:\d{{1,3}}[ _-]+)?{date}{clock}$"))
});

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?i){text}")).expect("a valid pattern")
}

/// Where a folder's name puts it among the others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AttemptOrder {
    Number(u32),
    /// As text that sorts by time: `2026-03-01T20:50:00`, or only the day.
    Time(String),
}

impl AttemptOrder {
    /// Reads names such as `3`, `attempt 3`, `v3.zip` and `2026-03-01_20-50`.
    pub fn of(name: &str) -> Option<Self> {
        let name = archive::stem(name).unwrap_or(name);
        if let Some(time) = DATED.captures(name).and_then(|found| time_in(&found)) {
            return Some(Self::Time(time));
        }
        NUMBERED.captures(name)?[1].parse().ok().map(Self::Number)
    }
}

/// Whether it is an attempt's name that cannot stand for a person, as `101` and `submission_101` can.
pub fn is_unmistakable(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_dated = name.starts_with(|c: char| c.is_ascii_digit()) && name.contains(['-', '_', '.']);
    match AttemptOrder::of(&name) {
        Some(AttemptOrder::Time(_)) if is_dated => true,
        Some(_) => ["attempt", "try", "version", "revision"].iter().any(|word| name.starts_with(word)),
        None => false,
    }
}

fn time_in(found: &Captures) -> Option<String> {
    let number = |group: usize| found.get(group).and_then(|part| part.as_str().parse::<i8>().ok());
    let date = Date::new(found[1].parse().ok()?, number(2)?, number(3)?).ok()?;
    let Some(hour) = number(4) else { return Some(date.to_string()) };
    let time = Time::new(hour, number(5)?, number(6).unwrap_or(0), 0).ok()?;
    Some(format!("{date}T{time}{}", if found.get(7).is_some() { "Z" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_their_numbers_and_times_do() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..500 {
            let number = random.u32(..2000);
            let word = random.choice(["", "attempt", "Attempt ", "try_0", "v", "submission-"]).unwrap();
            let ending = random.choice(["", ".zip", ".tar.gz"]).unwrap();
            assert_eq!(AttemptOrder::of(&format!("{word}{number}{ending}")), Some(AttemptOrder::Number(number)));

            let date = Date::new(2026, random.i8(1..=12), random.i8(1..=28)).unwrap();
            let moment = date.at(random.i8(0..24), random.i8(0..60), 0, 0);
            let formats = ["%F %H:%M", "%F_%H-%M-%S", "%Y%m%d-%H%M%S", "%Y%m%d%H%M", "%FT%H%M", "attempt_2_%F-%H.%M"];
            let name = moment.strftime(random.choice(formats).unwrap()).to_string();
            assert_eq!(AttemptOrder::of(&name), Some(AttemptOrder::Time(moment.to_string())), "{name}");
        }
        for name in ["src", "hw1", "2026-02-30", "2026-03-01 25:00", "v1.c", "final", ""] {
            assert_eq!(AttemptOrder::of(name), None, "{name}");
        }
    }
}
