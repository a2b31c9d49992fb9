//! The names that course systems give to the entries of a bulk download.

use crate::model::{Contestant, System};
use jiff::civil::DateTime;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// What one entry's name tells.
#[derive(Debug)]
pub struct Label {
    pub contestant: Contestant,
    /// The file's own name; empty for a folder or a receipt.
    pub file: String,
    /// Blackboard's word for an attempt, or Canvas's number for an attachment.
    pub token: String,
}

impl Label {
    pub fn is_from(&self, system: System) -> bool {
        self.contestant.system == Some(system)
    }
}

/// Matches a pattern that is compiled only once.
macro_rules! captures {
    ($pattern:literal, $text:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));
        PATTERN.captures($text)
    }};
}

/// Reads a name by the first system that it fits. A plain file's name may fit too, which `Naming` tells apart.
pub fn parse(name: &str) -> Option<Label> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| brightspace(name)).or_else(|| canvas(name))
}

fn label(system: System, name: &str, id: &str, file: &str) -> Label {
    let ids = if id.is_empty() { Vec::new() } else { vec![id.to_owned()] };
    let contestant = Contestant { name: name.to_owned(), system: Some(system), ids, ..Contestant::default() };
    Label { contestant, file: file.to_owned(), token: String::new() }
}

/// The text of a group, which is empty if the group took no part.
fn optional<'a>(found: &Captures<'a>, group: usize) -> &'a str {
    found.get(group).map_or("", |part| part.as_str())
}

/// Reads `PERSON_ID_assignsubmission_KIND_FILE`. The id is a participant's or a group's. The default group has none.
fn moodle(name: &str) -> Option<Label> {
    let found = captures!(r"^(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$", name)?;
    let (person, id, file) = (&found[1], optional(&found, 2), optional(&found, 4));
    let shown = if person == "Participant" && !id.is_empty() { format!("{person} {id}") } else { person.to_owned() };
    let mut label = label(System::Moodle, &shown, id, file);
    let underscore = if file.is_empty() && name.ends_with('_') { "_" } else { "" };
    let owner = if id.is_empty() { person.to_owned() } else { format!("{person}_{id}") };
    label.contestant.feedback_folder = Some(format!("{owner}_assignsubmission_file{underscore}"));
    Some(label)
}

/// Reads `ASSIGNMENT_USERNAME_attempt_TIME_FILE`.
///
/// The name is still `ASSIGNMENT_USERNAME`, since either part may hold underscores. The word before the time,
/// `attempt`, is translated.
fn blackboard(name: &str) -> Option<Label> {
    let found = captures!(r"^(.+?_.+?)_([^_\d]+)_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:\.txt|_(.+))$", name)?;
    let mut label = label(System::Blackboard, &found[1], &found[1], optional(&found, 7));
    label.token = found[2].to_owned();
    label.contestant.submitted = Some(format!("{}T{}:{}:{}", &found[3], &found[4], &found[5], &found[6]));
    Some(label)
}

/// The user name in a Blackboard receipt, whose first line is `Name: Ada Example (ada)`.
pub fn user_in_receipt(receipt: &str) -> Option<String> {
    let first_line = receipt.lines().next()?;
    let found = captures!(r"\(([^()]+)\)\s*$", first_line)?;
    Some(found[1].to_owned())
}

/// Reads `ID-ASSIGNMENT - PERSON - TIME - FILE`.
fn brightspace(name: &str) -> Option<Label> {
    let found = captures!(r"^(\d+)-\d+ - (.+?) - ([^-]*\d{4}[^-]*?)(?: - (.+))?$", name)?;
    let mut label = label(System::Brightspace, &found[2], &found[1], optional(&found, 4));
    label.contestant.submitted = brightspace_time(&found[3]);
    Some(label)
}

/// Turns `Oct 1, 2025 922 AM` into `2025-10-01T09:22:00`.
fn brightspace_time(time: &str) -> Option<String> {
    let found = captures!(r"^(\w{3})\w* (\d\d?, \d{4}) (\d\d?)[:_]?(\d\d)\W?([AP])M$", time)?;
    // `%I` would refuse `005 AM` and `1305 PM`.
    let hour = found[3].parse::<u8>().ok()? % 12 + if &found[5] == "P" { 12 } else { 0 };
    let plain = format!("{} {} {hour}:{}", &found[1], &found[2], &found[4]);
    Some(DateTime::strptime("%b %d, %Y %H:%M", plain).ok()?.to_string())
}

/// Reads `PERSON_LATE_ID_ATTACHMENT_FILE`. Typed text and a link have no attachment's number.
fn canvas(name: &str) -> Option<Label> {
    if let Some(found) = captures!(r"^(LATE_)?anon_([[:alnum:]]+)_(?:\d+_(.+)|(text\.html|link\.html))$", name) {
        let file = found.get(3).or(found.get(4))?.as_str();
        let mut label = label(System::Canvas, &format!("anon ({})", &found[2]), &found[2], file);
        label.contestant.flagged_late = found.get(1).is_some();
        return Some(label);
    }
    // A name may hold underscores, but then only long numbers tell it from a file such as `lab_a_1_2_ada.c`.
    let found = captures!(r"^([^_ A-Z]+)(_LATE|_late)?_(\d+)_(\d+)_(.+)$", name)
        .or_else(|| captures!(r"^([^ A-Z]+?)(_LATE|_late)?_(\d{3,})_(\d{3,})_(.+)$", name))
        .or_else(|| captures!(r"^([^ A-Z]+?)(_LATE|_late)?_(\d+)_()(text\.html|link\.html)$", name))?;
    let mut label = label(System::Canvas, &found[1], &found[3], &found[5]);
    label.token = found[4].to_owned();
    label.contestant.flagged_late = found.get(2).is_some();
    Some(label)
}

/// The name without its counter, if it has one.
///
/// Canvas adds a number, or from the eighth time a UUID, to a name that its owner has used before: `Sum-1.java` was
/// handed in as `Sum.java`, and `hw-1.tar.gz` as `hw.tar.gz`.
pub fn without_canvas_counter(file: &str) -> Option<String> {
    let found = captures!(r"^(.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}((?:\.[[:alnum:]+]+)*)$", file)
        .or_else(|| captures!(r"^(.+)-[1-9]\d?((?:\.[[:alpha:]][[:alnum:]+]*)*|\.7z)$", file))?;
    Some(format!("{}{}", &found[1], &found[2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brightspace_times_are_read_on_either_clock() {
        for (clock, expected) in
            [("1205 AM", "00:05"), ("005 AM", "00:05"), ("12:05 PM", "12:05"), ("1305 PM", "13:05")]
        {
            assert_eq!(brightspace_time(&format!("March 1, 2026 {clock}")), Some(format!("2026-03-01T{expected}:00")));
        }
    }

    #[test]
    fn every_system_gives_back_the_name_id_and_file_that_went_in() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..1000 {
            let mut word = |letters: &str| -> String {
                let letters: Vec<char> = letters.chars().collect();
                (0..random.usize(1..12)).map(|_| letters[random.usize(..letters.len())]).collect()
            };
            let (person, login, id) = (word("aBő ,'=+.é"), word("abő-"), word("0123456789"));
            let file = word("aZ 19_-.(é") + ".c";
            let user = format!("HW 1_{login}");
            for (name, system, person, id) in [
                (format!("{person}_{id}_assignsubmission_file_{file}"), System::Moodle, &person, &id),
                (format!("{login}_LATE_{id}_77_{file}"), System::Canvas, &login, &id),
                (format!("{user}_attempt_2024-06-11-20-50-44_{file}"), System::Blackboard, &user, &user),
                (format!("{user}_poging_2024-06-11-20-50-44_{file}"), System::Blackboard, &user, &user),
                (format!("{id}-5 - {person} - Oct 1, 2025 922 AM - {file}"), System::Brightspace, &person, &id),
            ] {
                let Label { contestant, file: own, .. } = parse(&name).expect(&name);
                assert_eq!((contestant.system, &contestant.name, &contestant.ids[0]), (Some(system), person, id));
                assert_eq!(own, file);
            }
            assert!(parse(&format!("{login}.c")).is_none());
        }
    }
}
