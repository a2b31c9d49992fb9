//! Adds to the marks sheet what it lacks, and leaves what a person typed byte for byte.

use super::owner::{Owner, ResolvedRow, RowResolver};
use super::{Columns, History, Markable, Marks, until_saved, upload_heading};
use crate::model::{Contestant, Marker, Result, RubricItem};
use crate::record::Record;
use crate::sheet::{self, Sheet, SheetEditor};
use std::collections::HashSet;
use std::path::Path;

/// Adds the missing columns, digests and rows. The sheet is read afresh, since someone may have saved it meanwhile.
pub fn extend(path: &Path, grades: &Record, resolver: &RowResolver, history: &mut History) -> Result<()> {
    let problems: Vec<Markable> = grades.problems.iter().map(Markable::from).collect();
    until_saved(|| {
        rewrite(&Marks::read_or_blank(path, &problems)?, resolver, history, |editor, sheet, resolved| {
            let layout = add_columns(editor, sheet, &problems);
            note_uploads(editor, sheet, &layout, resolver, resolved);
            update_limits(editor, sheet, &layout, &problems, resolved);
            add_rows(editor, &layout, &problems, resolver, resolved);
        })
    })
}

/// Saves what `edit` changes, which has to note the upload of every row.
pub(super) fn rewrite(
    marks: &Marks,
    resolver: &RowResolver,
    history: &mut History,
    edit: impl FnOnce(&mut SheetEditor, &Sheet, &[ResolvedRow]),
) -> Result<()> {
    let resolved = resolver.resolve(marks);
    resolver.remember(marks, &resolved, history);
    let mut editor = SheetEditor::as_saved(&marks.sheet)?;
    let before = editor.to_bytes();
    edit(&mut editor, &marks.sheet, &resolved);
    if editor.to_bytes() != before {
        marks.sheet.save(&editor)?;
    }
    history.forget_uploads(marks);
    Ok(())
}

/// The columns of a sheet once the missing ones are added.
pub(super) struct Layout {
    pub columns: Columns,
    width: usize,
    pub upload: Option<usize>,
}

impl Layout {
    /// Adds the `headings` that the sheet lacks. `upload` is the one of the digests.
    pub fn with(editor: &mut SheetEditor, sheet: &Sheet, headings: &[&str], upload: &str) -> Self {
        let (columns, width) = Columns::add_missing(editor, sheet, &[headings, &[upload]].concat());
        Self { upload: columns.get(upload), columns, width }
    }

    /// The cells of a new row about a contestant's work, with `more` of them by their headings.
    pub fn new_row(&self, contestant: &Contestant, problem: &str, more: &[(&str, &str)]) -> Vec<String> {
        let upload = contestant.upload_for(problem).unwrap_or_default();
        let mut contents = vec![
            (self.columns.contestant, contestant.name.as_str()),
            (self.columns.get("problem"), problem),
            (self.upload, &upload),
        ];
        contents.extend(more.iter().map(|&(heading, content)| (self.columns.get(heading), content)));
        let mut cells = vec![String::new(); self.width];
        for (column, content) in contents {
            if let Some(column) = column {
                cells[column] = sheet::as_text(content);
            }
        }
        cells
    }
}

fn add_columns(editor: &mut SheetEditor, sheet: &Sheet, problems: &[Markable]) -> Layout {
    let mut headings = vec!["problem", "documents", "out of"];
    headings.extend(problems.iter().flat_map(marked_by_hand).map(|item| item.name.as_str()));
    headings.extend(["override", "comment"]);
    Layout::with(editor, sheet, &headings, upload_heading(problems))
}

/// Fills in the `upload` column. A row whose marks are for another upload keeps that digest.
pub(super) fn note_uploads(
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

/// Keeps the `out of` cells that juror wrote in step with the rubric and the tests.
fn update_limits(
    editor: &mut SheetEditor,
    sheet: &Sheet,
    layout: &Layout,
    problems: &[Markable],
    resolved: &[ResolvedRow],
) {
    let Some(column) = layout.columns.get("out of") else { return };
    for ResolvedRow { row, .. } in resolved.iter().filter(|resolved_row| resolved_row.row.is_generated) {
        let Some(problem) = problems.iter().find(|problem| problem.name == row.problem) else { continue };
        let (cells, limits) = (&sheet.rows[row.sheet_row], sheet::as_text(&limits(problem)));
        if cells.get(Some(column)) != limits {
            editor.set(cells, column, &limits);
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
            let (documents, limits) = (member.contestant.documents.join("; "), limits(problem));
            let more = [("documents", documents.as_str()), ("out of", &limits)];
            editor.push(&layout.new_row(&member.contestant, problem.name, &more));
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
