//! A class of 200, from a download to a gradebook in one command.

use super::invented::{self, MOST, SECRET, Student, Upload};
use crate::support::*;
use crate::uploads::zip;
use std::collections::BTreeMap;
use std::{fs::File, io};
use unicode_normalization::UnicodeNormalization;

type Table = Vec<Vec<String>>;

const DEADLINE: &str =
    "[deadline]\ntime = \"2026-03-01 23:59\"\nzone = \"Europe/Budapest\"\npenalty = 1\nper = \"day\"\n";

#[test]
fn a_moodle_download_becomes_a_worksheet_and_feedback() {
    let class = invented::class();
    let place = |one: &Student| format!("{}_{}_assignsubmission_file", one.name(), one.id);
    // Moodle keeps only the last file of a name.
    let files =
        |one| Student::files(one).into_iter().map(move |(name, bytes)| (format!("{}/{name}", place(one)), bytes));
    let folder = folder_with(class.iter().flat_map(files).collect());
    let worksheet = |grade: &dyn Fn(&Student) -> String| {
        let mut table = vec![cells(
            "Identifier|Full name|Email address|Status|Grade|Maximum Grade|Last modified (submission)|Last modified (grade)",
        )];
        for one in &class {
            let time = one.day().map_or("-".to_owned(), |day| format!("{day} March 2026, 8:50 PM"));
            let (id, name, grade) = (one.id, one.name(), grade(one));
            table.push(cells(&format!("Participant {id}|{name}|s{id}@example.org|Open; new|{grade}|12,50|{time}|-")));
        }
        table
    };
    folder.write("export.csv", saved_by_excel(&worksheet(&|_| String::new())));

    folder.juror("grade download.zip --problem tests.zip --gradebook export.csv").exits(3);

    assert_gradebook(&folder, b';', &worksheet(&|one| scaled(one, 12.5).replace('.', ",")));
    let mut letters = zip::ZipArchive::new(File::open(folder.path("reports/feedback-moodle.zip")).unwrap()).unwrap();
    let authors: Vec<_> = class.iter().filter(|one| one.upload != Upload::Nothing).collect();
    assert_eq!(letters.len(), 2 * authors.len());
    for one in authors {
        assert!(letters.by_name(&format!("{}/feedback.html", place(one))).is_ok());
        let letter = io::read_to_string(letters.by_name(&format!("{}/feedback.txt", place(one))).unwrap()).unwrap();
        let (greeting, body) = letter.split_once('\n').unwrap();
        let score = one.points().map_or("not a zero".to_owned(), |points| format!(" {points} of {MOST} points"));
        assert!(greeting.contains(&one.name()) && body.contains(&score), "{score:?} is not in\n{letter}");
        assert_eq!(body.contains("undeclared"), one.upload == Upload::DoesNotCompile, "{letter}");
        assert!(!body.contains(SECRET), "{letter}");
        assert!(class.iter().all(|other| other.id == one.id || !body.contains(&other.name())), "{letter}");
    }
    assert!(folder.read("reports/grades.csv").contains("\n'=1+1,"));
}

#[test]
fn a_canvas_download_becomes_a_gradebook() {
    let class = invented::class();
    let mut entries = BTreeMap::new();
    for one in &class {
        let sorted = format!("{}{}", one.last, one.first).to_lowercase();
        let login: String = sorted.nfd().filter(|c| c.is_alphanumeric()).collect();
        let late = if one.days_late > 0 { "_LATE" } else { "" };
        // Only the current attempt is in the download.
        for (name, bytes) in one.files().into_iter().skip(usize::from(one.upload == Upload::Resubmitted)) {
            let name = if one.upload == Upload::Resubmitted { name.replace('.', "-1.") } else { name.into() };
            entries.insert(format!("{login}{late}_{}_{}_{name}", one.id, 90_000 + entries.len()), bytes);
        }
    }
    let folder = folder_with(entries);
    let export = |grade: &dyn Fn(&Student) -> String| {
        let mut table = vec![
            cells("Student|ID|SIS User ID|SIS Login ID|Section|Quiz (17)|Week 1 (18)"),
            cells("    Points Possible|||||5.00|20.00"),
        ];
        for one in &class {
            let name = if one.first.is_empty() { one.name() } else { format!("{}, {}", one.last, one.first) };
            // The registry's numbers overlap with Canvas's own.
            let (id, number, grade) = (one.id, one.id + 7, grade(one));
            table.push(cells(&format!("{name}|{id}|{number}|s{id}|CS 1|0{}.50|{grade}", id % 5)));
        }
        table
    };
    folder.write("export.csv", ["\u{feff}".as_bytes(), &csv_of(&export(&|_| String::new()), b',')].concat());
    // Only the roster knows how late an upload is.
    let mut roster = vec![cells("CS 1, spring||"), cells("||"), cells("NAME|Login|Submitted")];
    for one in &class {
        let time = one.day().map(|day| format!("2026. 03. 0{day}. 20:50")).unwrap_or_default();
        roster.push(cells(&format!("{}|s{}|{time}", one.name(), one.id)));
    }
    folder.write("roster.csv", saved_by_excel(&roster));

    folder
        .juror("grade download.zip -p tests.zip --roster roster.csv --gradebook export.csv --gradebook-column 'week 1'")
        .exits(3);

    let mut expected = export(&|one| scaled(one, 20.0));
    expected.iter_mut().for_each(|row| drop(row.remove(5)));
    assert_gradebook(&folder, b',', &expected);
    assert_eq!(folder.results().submissions().len(), class.len());
}

fn folder_with(download: BTreeMap<String, Vec<u8>>) -> Folder {
    let entries: Vec<(&str, &[u8])> = download.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let folder = Folder::new();
    folder
        .write("download.zip", zip(&entries))
        .write("tests.zip", invented::tests_zip())
        .write("config.toml", DEADLINE);
    folder
}

fn cells(row: &str) -> Vec<String> {
    row.split('|').map(String::from).collect()
}

fn scaled(student: &Student, maximum: f64) -> String {
    student.points().map(|points| (f64::from(points) * maximum / f64::from(MOST)).to_string()).unwrap_or_default()
}

fn csv_of(table: &Table, separator: u8) -> Vec<u8> {
    let mut csv = csv::WriterBuilder::new().delimiter(separator).terminator(csv::Terminator::CRLF).from_writer(vec![]);
    table.iter().for_each(|row| csv.write_record(row).unwrap());
    csv.into_inner().unwrap()
}

/// As in Central Europe: semicolons and Windows-1250.
fn saved_by_excel(table: &Table) -> Vec<u8> {
    let text = String::from_utf8(csv_of(table, b';')).unwrap();
    let (bytes, _, is_lossy) = encoding_rs::WINDOWS_1250.encode(&text);
    assert!(!is_lossy);
    bytes.into_owned()
}

#[track_caller]
fn assert_gradebook(folder: &Folder, separator: u8, expected: &Table) {
    let text = folder.read("reports/gradebook.csv");
    let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text.as_bytes());
    let found: Table = reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect();
    assert_eq!(found.len(), expected.len());
    let wrong: Vec<_> = found.iter().zip(expected).filter(|(found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "found and expected: {wrong:?}");
}
