//! Adds to the marks sheet what it lacks, and leaves what a person typed byte for byte.

use super::owner::{Context, Owner, Traced};
use super::{Columns, History, Markable, Marks, upload_heading};
use crate::classroom::sheet::{self, Sheet, Verbatim};
use crate::files::write_bytes_atomically;
use crate::model::{Marker, Result, RubricItem};
use crate::record::Record;
use std::collections::HashSet;
use std::path::Path;

/// The sheet is read afresh, since someone may have saved it while programs ran.
pub fn extend(path: &Path, grades: &Record, context: &Context, history: &mut History) -> Result<()> {
    let problems: Vec<Markable> = grades.problems.iter().map(Markable::from).collect();
    let marks = if path.symlink_metadata().is_ok() {
        Marks::read(path, &problems)?
    } else {
        Marks::of_sheet(Sheet::blank(path, "contestant"), &problems)?
    };
    let traced = context.trace(&marks);
    context.remember(&marks, &traced, history);
    let mut copy = Verbatim::as_saved(&marks.sheet)?;
    let before = copy.to_bytes();
    let layout = add_columns(&mut copy, &marks.sheet, &problems);
    note_uploads(&mut copy, &marks.sheet, &layout, context, &traced);
    add_rows(&mut copy, &layout, &problems, context, &traced);
    let after = copy.to_bytes();
    if after != before {
        write_bytes_atomically(path, &after)?;
    }
    history.forget_uploads(&marks);
    Ok(())
}

struct Layout {
    columns: Columns,
    width: usize,
    upload: Option<usize>,
}

fn add_columns(copy: &mut Verbatim, sheet: &Sheet, problems: &[Markable]) -> Layout {
    let mut headings = vec!["problem", "documents", "out of"];
    headings.extend(problems.iter().flat_map(marked_by_hand).map(|item| item.name.as_str()));
    headings.extend(["override", "comment", upload_heading(problems)]);
    let mut header = sheet.header.clone();
    for heading in headings {
        if Columns::of(&header).get(heading).is_none() {
            copy.set(&header, header.cells.len(), &sheet::as_text(heading));
            header.cells.push(heading.to_owned());
        }
    }
    let (columns, width) = (Columns::of(&header), header.cells.len());
    if width > sheet.header.cells.len() {
        for row in &sheet.rows {
            copy.widen(row, width);
        }
    }
    Layout { upload: columns.get(upload_heading(problems)), columns, width }
}

/// A row whose marks are for another upload keeps that one. Any other follows the present upload.
fn note_uploads(copy: &mut Verbatim, sheet: &Sheet, layout: &Layout, context: &Context, traced: &[Traced]) {
    for one in traced {
        let row = &sheet.rows[one.row.place];
        let follows = one.row.entry.is_empty() || (one.present_upload.is_some() && !one.is_stale());
        let digest = if follows { &one.present_upload } else { &one.marked_upload };
        let is_teachers_note = one.row.upload.is_none() && row.value(layout.upload).is_some();
        if let (Some(column), Some(digest)) = (layout.upload, digest)
            && one.row.upload.as_ref() != Some(digest)
            && !is_teachers_note
        {
            copy.set(row, column, digest);
            if let (Owner::Person(at), Some(column)) = (&one.owner, layout.columns.get("documents"))
                && one.row.is_generated
                && one.row.upload.is_some()
            {
                let documents = context.directory.members[*at].contestant.documents.join("; ");
                copy.set(row, column, &sheet::as_text(&documents));
            }
        }
    }
}

fn add_rows(copy: &mut Verbatim, layout: &Layout, problems: &[Markable], context: &Context, traced: &[Traced]) {
    let mut present = HashSet::new();
    for one in traced {
        match &one.owner {
            Owner::Person(at) => present.extend([(*at, one.row.problem.as_str())]),
            // A second row of the very same name would be no clearer.
            Owner::OneOf(_) => {
                present.extend(context.directory.named(&one.row.name).iter().map(|&at| (at, one.row.problem.as_str())));
            }
            Owner::Team(_) | Owner::Nobody => {}
        }
    }
    for (at, member) in context.directory.members.iter().enumerate() {
        for problem in problems.iter().filter(|problem| !present.contains(&(at, problem.name))) {
            let contestant = &member.contestant;
            let mut cells = vec![String::new(); layout.width];
            for (column, content) in [
                (layout.columns.contestant, contestant.name.as_str()),
                (layout.columns.get("problem"), problem.name),
                (layout.columns.get("documents"), &contestant.documents.join("; ")),
                (layout.columns.get("out of"), &limits(problem)),
                (layout.upload, &contestant.upload_for(problem.name).unwrap_or_default()),
            ] {
                if let Some(column) = column {
                    cells[column] = sheet::as_text(content);
                }
            }
            copy.push(&cells);
        }
    }
}

fn marked_by_hand<'a>(problem: &Markable<'a>) -> impl Iterator<Item = &'a RubricItem> + use<'a> {
    problem.rubric.iter().filter(|item| item.given_by == Marker::Person)
}

fn limits(problem: &Markable) -> String {
    let mut limits: Vec<String> =
        marked_by_hand(problem).map(|item| format!("{} {}", item.name, item.points)).collect();
    limits.push(format!("override {}", problem.full_score()));
    limits.join("; ")
}
