//! feedback-moodle.zip: a text for each folder of the download. All members of a team read the one in theirs.

use super::plain;
use crate::files::write_atomically;
use crate::model::Result;
use crate::record::{Marking, Record, Row, SubmissionRecord};
use crate::report::letter::Letter;
use std::collections::BTreeMap;
use std::{io::Write, path::Path};

pub fn write_zip(record: &Record, rows: &[Row], path: &Path) -> Result<()> {
    let contestants = record.contestants_by_name();
    let mut readers: BTreeMap<&String, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(folder) = contestants.get(row.contestant).and_then(|one| one.feedback_folder.as_ref()) {
            readers.entry(folder).or_default().push(row);
        }
    }
    if readers.is_empty() {
        return super::remove(path);
    }
    write_atomically(path, |file| {
        let mut zip = zip::ZipWriter::new(file);
        // Rendered again, so that a whole class's letters are never in memory at once.
        for (folder, rows) in readers {
            let text = match rows[..] {
                [row] => plain::render(&Letter::new(record, row)),
                _ => team_text(record, &rows),
            };
            zip.start_file(format!("{folder}/feedback.txt"), zip::write::SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish().map(drop)?)
    })
}

/// Leaves out what is not the same for all of `rows`, since one member's comment or override is not for the others.
fn team_text(record: &Record, rows: &[&Row]) -> String {
    let mut shared: Vec<Option<SubmissionRecord>> = Vec::new();
    for column in 0..record.problems.len() {
        let own: Vec<&SubmissionRecord> = rows.iter().filter_map(|row| row.cells[column]).collect();
        shared.push(own.first().map(|first| in_common(first, &own)));
    }
    let team = shared.iter().flatten().find_map(|submission| submission.marking.team.as_deref());
    let row = Row { contestant: team.unwrap_or("your team"), cells: shared.iter().map(Option::as_ref).collect() };
    plain::render(&Letter::new(record, &row))
}

fn in_common(first: &SubmissionRecord, all: &[&SubmissionRecord]) -> SubmissionRecord {
    let mut common = first.clone();
    if all.iter().any(|one| !is_scored_alike(one, first)) {
        common.score = first.test_score;
        common.marking = Marking {
            team: first.marking.team.clone(),
            pending: vec!["each member's own grade".to_owned()],
            ..Marking::default()
        };
    }
    let has_one_comment = all.iter().all(|one| one.marking.comment == first.marking.comment);
    common.marking.comment = if has_one_comment { first.marking.comment.clone() } else { None };
    common
}

fn is_scored_alike(a: &SubmissionRecord, b: &SubmissionRecord) -> bool {
    a.score == b.score && Marking { comment: b.marking.comment.clone(), ..a.marking.clone() } == b.marking
}
