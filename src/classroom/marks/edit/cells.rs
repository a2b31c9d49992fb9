//! Changes to the marks sheet.

use super::{Field, Target, check_text, note_present_upload};
use crate::classroom::marks::extend::Layout;
use crate::classroom::marks::owner::{Owner, ResolvedRow};
use crate::classroom::marks::{Entry, Marks, points_in, upload_heading};
use crate::model::{Fault, Points, Result, text};
use crate::sheet::{self, Sheet, SheetEditor};

impl Field {
    fn heading(&self) -> &str {
        match self {
            Self::Item(name) => name,
            Self::Override => "override",
            Self::Comment => "comment",
        }
    }

    /// Takes what an entry has in this field, as the page shows it.
    fn take_from(&self, entry: &mut Entry) -> String {
        let taken = match self {
            Self::Item(name) => entry.points.remove(name).map(|points| points.to_string()),
            Self::Override => entry.score.take().map(|points| points.to_string()),
            Self::Comment => entry.comment.take(),
        };
        taken.unwrap_or_default()
    }
}

pub fn set(target: &Target, field: &Field, was: &str, now: &str) -> Result<()> {
    let marks = Marks::read_or_blank(target.marks_path, target.problems)?;
    let sheet = &marks.sheet;
    let content = content_of(field, now.trim(), target, sheet)?;
    let resolved = target.resolver.resolve(&marks);
    let own = own_row(&resolved, target, sheet)?;

    let mut others = own.map(|own| own.row.entry.clone()).unwrap_or_default();
    let present = field.take_from(&mut others);
    if present != was {
        let present = if present.is_empty() { "empty".to_owned() } else { format!("\"{present}\"") };
        let what = format!("`{}` was changed elsewhere, and is now {present}", field.heading());
        return Err(Fault::new(what).help("press Enter to replace that, or Escape to keep it"));
    }

    let mut editor = SheetEditor::as_saved(sheet)?;
    let layout = Layout::with(&mut editor, sheet, &["problem", field.heading()], upload_heading(target.problems));
    let Some(own) = own else {
        editor.push(&layout.new_row(target.contestant(), target.problem.name, &[(field.heading(), &content)]));
        return sheet.save(&editor);
    };
    let row = &sheet.rows[own.row.sheet_row];
    let column = layout.columns.get(field.heading()).expect("the column was added");
    editor.set(row, column, &sheet::as_text(&content));
    // One new mark does not vouch for the others that were given for an earlier upload.
    let is_teachers_note = own.row.upload.is_none() && row.value(layout.upload).is_some();
    if (others.is_empty() || !own.is_stale()) && !is_teachers_note {
        note_present_upload(&mut editor, sheet, &layout, own);
    }
    sheet.save(&editor)
}

pub fn confirm(target: &Target) -> Result<()> {
    let marks = Marks::read_or_blank(target.marks_path, target.problems)?;
    let resolved = target.resolver.resolve(&marks);
    let is_theirs = |one: &&ResolvedRow| one.row.problem == target.problem.name && one.owner.includes(target.member);
    let rows: Vec<&ResolvedRow> = resolved.iter().filter(is_theirs).collect();
    target.confirm_rows(&marks, &rows, upload_heading(target.problems))
}

/// The row that has the contestant's own entries, or else a blank one of theirs.
fn own_row<'a>(rows: &'a [ResolvedRow], target: &Target, sheet: &Sheet) -> Result<Option<&'a ResolvedRow<'a>>> {
    let is_own = |one: &&ResolvedRow| {
        one.row.problem == target.problem.name && matches!(one.owner, Owner::Person(index) if index == target.member)
    };
    let (blank, filled): (Vec<_>, Vec<_>) = rows.iter().filter(is_own).partition(|one| one.row.entry.is_empty());
    if filled.len() > 1 {
        let lines = text::list(filled.iter().map(|one| one.row.line.to_string()), 5);
        let fault = Fault::at(&sheet.path, format!("lines {lines} all have marks for this work"));
        return Err(fault.help("keep one of them"));
    }
    Ok(filled.first().or(blank.first()).copied())
}

/// What goes into the cell for what was typed.
fn content_of(field: &Field, typed: &str, target: &Target, sheet: &Sheet) -> Result<String> {
    let max_points = match field {
        Field::Comment => return check_text(typed, sheet).map(|()| typed.to_owned()),
        Field::Override => target.problem.full_score(),
        Field::Item(name) => {
            let item = target.problem.rubric.iter().find(|item| item.name == *name);
            item.ok_or_else(|| Fault::new(format!("{name:?} is no item of the rubric")))?.points
        }
    };
    points_cell(points_in(typed, field.heading(), max_points)?, field.heading(), max_points, sheet)
}

/// Points as a cell that is sure to be read back.
pub fn points_cell(points: Option<Points>, heading: &str, max_points: Points, sheet: &Sheet) -> Result<String> {
    let cell = points.map(|points| sheet.points_cell(points)).unwrap_or_default();
    points_in(&cell, heading, max_points)?;
    Ok(cell)
}
