//! Adds to the marks sheet what it lacks, and leaves what a person typed byte for byte.

use super::owner::{Owner, ResolvedRow, RowResolver};
use super::{Columns, History, Markable, Marks, upload_heading};
use crate::files::write_bytes_atomically;
use crate::model::{Marker, Result, RubricItem};
use crate::record::Record;
use crate::sheet::{self, Sheet, SheetEditor};
use std::collections::HashSet;
use std::path::Path;

/// Adds the missing columns, digests and rows. The sheet is read afresh, since someone may have saved it meanwhile.
pub fn extend(path: &Path, grades: &Record, resolver: &RowResolver, history: &mut History) -> Result<()> {
    let problems: Vec<Markable> = grades.problems.iter().map(Markable::from).collect();
    let marks = if path.symlink_metadata().is_ok() {
        Marks::read(path, &problems)?
    } else {
        Marks::of_sheet(Sheet::blank(path, "contestant"), &problems)?
    };
    let resolved = resolver.resolve(&marks);
    resolver.remember(&marks, &resolved, history);
    let mut editor = SheetEditor::as_saved(&marks.sheet)?;
    let before = editor.to_bytes();
    let layout = add_columns(&mut editor, &marks.sheet, &problems);
    note_uploads(&mut editor, &marks.sheet, &layout, resolver, &resolved);
    add_rows(&mut editor, &layout, &problems, resolver, &resolved);
    let after = editor.to_bytes();
    if after != before {
        write_bytes_atomically(path, &after)?;
    }
    history.forget_uploads(&marks);
    Ok(())
}

/// The columns of the sheet once the missing ones are added.
struct Layout {
    columns: Columns,
    width: usize,
    upload: Option<usize>,
}

fn add_columns(editor: &mut SheetEditor, sheet: &Sheet, problems: &[Markable]) -> Layout {
    let mut headings = vec!["problem", "documents", "out of"];
    headings.extend(problems.iter().flat_map(marked_by_hand).map(|item| item.name.as_str()));
    headings.extend(["override", "comment", upload_heading(problems)]);
    let mut header = sheet.header.clone();
    for heading in headings {
        if Columns::of(&header).get(heading).is_none() {
            editor.set(&header, header.cells.len(), &sheet::as_text(heading));
            header.cells.push(heading.to_owned());
        }
    }
    let (columns, width) = (Columns::of(&header), header.cells.len());
    if width > sheet.header.cells.len() {
        for row in &sheet.rows {
            editor.widen(row, width);
        }
    }
    Layout { upload: columns.get(upload_heading(problems)), columns, width }
}

/// Fills in the `upload` column. A row whose marks are for another upload keeps that digest.
fn note_uploads(
    editor: &mut SheetEditor,
    sheet: &Sheet,
    layout: &Layout,
    resolver: &RowResolver,
    resolved: &[ResolvedRow],
) {
    for resolved_row in resolved {
        let row = &sheet.rows[resolved_row.row.sheet_row];
        let is_for_present_upload =
            resolved_row.row.entry.is_empty() || (resolved_row.present_upload.is_some() && !resolved_row.is_stale());
        let digest = if is_for_present_upload { &resolved_row.present_upload } else { &resolved_row.marked_upload };
        let is_teachers_note = resolved_row.row.upload.is_none() && row.value(layout.upload).is_some();
        if let (Some(column), Some(digest)) = (layout.upload, digest)
            && resolved_row.row.upload.as_ref() != Some(digest)
            && !is_teachers_note
        {
            editor.set(row, column, digest);
            if let (Owner::Person(index), Some(column)) = (&resolved_row.owner, layout.columns.get("documents"))
                && resolved_row.row.is_generated
                && resolved_row.row.upload.is_some()
            {
                let documents = resolver.lookup.members[*index].contestant.documents.join("; ");
                editor.set(row, column, &sheet::as_text(&documents));
            }
        }
    }
}

fn add_rows(
    editor: &mut SheetEditor,
    layout: &Layout,
    problems: &[Markable],
    resolver: &RowResolver,
    resolved: &[ResolvedRow],
) {
    let mut present = HashSet::new();
    for resolved_row in resolved {
        match &resolved_row.owner {
            Owner::Person(index) => {
                present.insert((*index, resolved_row.row.problem.as_str()));
            }
            // A second row of the very same name would be no clearer.
            Owner::OneOf(_) => {
                present.extend(
                    resolver
                        .lookup
                        .named(&resolved_row.row.name)
                        .iter()
                        .map(|&index| (index, resolved_row.row.problem.as_str())),
                );
            }
            Owner::Team(_) | Owner::Nobody => {}
        }
    }
    for (index, member) in resolver.lookup.members.iter().enumerate() {
        for problem in problems.iter().filter(|problem| !present.contains(&(index, problem.name))) {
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
            editor.push(&cells);
        }
    }
}

/// An inspection may leave its item to a person, who can also overrule it.
fn marked_by_hand<'a>(problem: &Markable<'a>) -> impl Iterator<Item = &'a RubricItem> + use<'a> {
    problem.rubric.iter().filter(|item| item.given_by != Marker::Convention)
}

/// The text for the `out of` column.
fn limits(problem: &Markable) -> String {
    let mut limits: Vec<String> =
        marked_by_hand(problem).map(|item| format!("{} {}", item.name, item.points)).collect();
    limits.push(format!("override {}", problem.full_score()));
    limits.join("; ")
}
