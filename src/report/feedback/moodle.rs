//! feedback-moodle.zip: a page and a text for each folder of the download. All members of a team read those in theirs.

use super::{content::Feedback, folder::remove_if_present, page, plain};
use crate::files::write_atomically;
use crate::model::Result;
use crate::record::{Marking, Record, Row, SubmissionRecord};
use std::collections::BTreeMap;
use std::{io::Write, path::Path};

pub fn write_zip(record: &Record, rows: &[Row], path: &Path) -> Result<()> {
    let contestants = record.contestants_by_name();
    let mut rows_by_folder: BTreeMap<&String, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(folder) = contestants.get(row.contestant).and_then(|one| one.feedback_folder.as_ref()) {
            rows_by_folder.entry(folder).or_default().push(row);
        }
    }
    if rows_by_folder.is_empty() {
        return remove_if_present(path);
    }
    write_atomically(path, |file| {
        let mut zip = zip::ZipWriter::new(file);
        // Rendered again, so that a whole class's feedback is never in memory at once.
        for (folder, rows) in rows_by_folder {
            let files = match rows[..] {
                [row] => rendered(record, row),
                _ => rendered_for_team(record, &rows),
            };
            for (name, content) in files {
                zip.start_file(format!("{folder}/{name}"), zip::write::SimpleFileOptions::default())?;
                zip.write_all(content.as_bytes())?;
            }
        }
        zip.finish()?;
        Ok(())
    })
}

/// The names and the contents of the files in one folder.
type Files = [(&'static str, String); 2];

fn rendered(record: &Record, row: &Row) -> Files {
    let feedback = Feedback::new(record, row);
    [("feedback.html", page::render(&feedback)), ("feedback.txt", plain::render(&feedback))]
}

/// The feedback in a team's folder leaves out what is not the same for all of `rows`, since one member's comment
/// or override is not for the others.
fn rendered_for_team(record: &Record, rows: &[&Row]) -> Files {
    let mut shared: Vec<Option<SubmissionRecord>> = Vec::new();
    for column in 0..record.problems.len() {
        let own: Vec<&SubmissionRecord> = rows.iter().filter_map(|row| row.cells[column]).collect();
        shared.push(own.first().map(|first| in_common(first, &own)));
    }
    let team = shared.iter().flatten().find_map(|submission| submission.marking.team.as_deref());
    let row = Row { contestant: team.unwrap_or("your team"), cells: shared.iter().map(Option::as_ref).collect() };
    rendered(record, &row)
}

/// As much of `first` as holds for `all`.
fn in_common(first: &SubmissionRecord, all: &[&SubmissionRecord]) -> SubmissionRecord {
    let mut common = first.clone();
    if all.iter().any(|one| !is_scored_alike(one, first)) {
        common.score = first.test_score;
        common.marking = Marking {
            team: first.marking.team.clone(),
            line_comments: first.marking.line_comments.clone(),
            pending: vec!["each member's own grade".to_owned()],
            ..Marking::default()
        };
    }
    let has_one_comment = all.iter().all(|one| one.marking.comment == first.marking.comment);
    common.marking.comment = if has_one_comment { first.marking.comment.clone() } else { None };
    common.marking.line_comments.retain(|comment| all.iter().all(|one| one.marking.line_comments.contains(comment)));
    common
}

/// Whether two grades differ at most in their comments.
fn is_scored_alike(a: &SubmissionRecord, b: &SubmissionRecord) -> bool {
    a.score == b.score && Marking { comment: b.marking.comment.clone(), ..a.marking.clone() } == b.marking
}
