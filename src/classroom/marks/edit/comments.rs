//! Changes to the comments sheet.

use super::{Target, TypedWording, cells, check_text};
use crate::classroom::marks::comments::{self, Comments, ENTERED};
use crate::classroom::marks::extend::Layout;
use crate::classroom::marks::owner::ResolvedRow;
use crate::model::{Fault, Result, SourceLine};
use crate::record::{Deduction, LineComment, Wording};
use crate::sheet::{self, SheetEditor};

pub fn add(target: &Target, place: Option<&SourceLine>, typed: &TypedWording) -> Result<()> {
    let comments = Comments::read_or_blank(target.comments_path, target.problems)?;
    let sheet = &comments.table.sheet;
    let new = LineComment { place: place.cloned(), wording: checked(typed, target, &comments)? };
    check_equal_cost(&new.wording, target, &comments)?;
    let resolved = target.resolver.resolve(&comments.table);
    if rows_about(target, &resolved, &comments).any(|(row, comment)| *comment == new && !row.is_stale()) {
        return Err(Fault::new("this comment is there already"));
    }
    let (file, line) = place.map(|place| (place.file.as_str(), place.line.to_string())).unwrap_or_default();
    check_text(file, sheet)?;
    let wording = wording_cells(&new.wording, target, &comments)?;
    let mut cells = vec![("file", file), ("line", &line)];
    cells.extend(wording.iter().map(|(heading, content)| (*heading, content.as_str())));

    let (mut editor, layout) = with_all_columns(&comments)?;
    editor.push(&layout.new_row(target.contestant(), target.problem.name, &cells));
    sheet.save(&editor)
}

pub fn remove(target: &Target, unwanted: &LineComment) -> Result<()> {
    let comments = Comments::read_or_blank(target.comments_path, target.problems)?;
    let sheet = &comments.table.sheet;
    let resolved = target.resolver.resolve(&comments.table);
    let rows: Vec<_> = rows_about(target, &resolved, &comments).filter(|(_, comment)| *comment == unwanted).collect();
    if rows.is_empty() {
        return Err(changed_elsewhere());
    }
    let mut editor = SheetEditor::as_saved(sheet)?;
    for (resolved, _) in rows {
        editor.remove(&sheet.rows[resolved.row.sheet_row]);
    }
    sheet.save(&editor)
}

pub fn revise(target: &Target, was: &Wording, typed: &TypedWording) -> Result<()> {
    let comments = Comments::read_or_blank(target.comments_path, target.problems)?;
    let sheet = &comments.table.sheet;
    if !comments.wordings(target.problem.name).contains_key(was) {
        return Err(changed_elsewhere());
    }
    let now = checked(typed, target, &comments)?;
    if now.text != was.text {
        check_equal_cost(&now, target, &comments)?;
    }
    let cells = wording_cells(&now, target, &comments)?;
    let (mut editor, layout) = with_all_columns(&comments)?;
    for (row, comment) in comments.table.rows.iter().zip(&comments.comments) {
        if row.problem == target.problem.name && comment.wording == *was {
            for (heading, content) in &cells {
                let column = layout.columns.get(heading).expect("the column was added");
                editor.set(&sheet.rows[row.sheet_row], column, &sheet::as_text(content));
            }
        }
    }
    sheet.save(&editor)
}

pub fn confirm(target: &Target) -> Result<()> {
    if !target.comments_path.exists() {
        return Ok(());
    }
    let Some(comments) = Comments::read(target.comments_path, target.problems)? else { return Ok(()) };
    let resolved = target.resolver.resolve(&comments.table);
    let rows: Vec<&ResolvedRow> = rows_about(target, &resolved, &comments).map(|(row, _)| row).collect();
    target.confirm_rows(&comments.table, &rows, "upload")
}

/// The rows about the target's work, each with its comment.
fn rows_about<'a>(
    target: &'a Target,
    resolved: &'a [ResolvedRow],
    comments: &'a Comments,
) -> impl Iterator<Item = (&'a ResolvedRow<'a>, &'a LineComment)> {
    resolved.iter().zip(&comments.comments).filter(|(one, _)| {
        one.row.problem == target.problem.name && target.resolver.authors(&one.owner).contains(&target.member)
    })
}

fn with_all_columns(comments: &Comments) -> Result<(SheetEditor, Layout)> {
    let mut editor = SheetEditor::as_saved(&comments.table.sheet)?;
    let layout = Layout::with(&mut editor, &comments.table.sheet, &[&["problem"][..], &ENTERED].concat(), "upload");
    Ok((editor, layout))
}

/// The wording as the sheet will give it back.
fn checked(typed: &TypedWording, target: &Target, comments: &Comments) -> Result<Wording> {
    check_text(&typed.text, &comments.table.sheet)?;
    comments::wording_of(sheet::content(&typed.text), &typed.item, typed.deduction.trim(), target.problem)
}

/// Refuses to let one text cost some more than others.
fn check_equal_cost(wording: &Wording, target: &Target, comments: &Comments) -> Result<()> {
    let known = comments.wordings(target.problem.name);
    match known.keys().find(|other| other.text == wording.text) {
        Some(other) if !known.contains_key(wording) => {
            let cost = other.deduction.as_ref().map_or_else(|| "none".to_owned(), Deduction::to_string);
            let fault = Fault::new(format!("this comment is in use with another deduction ({cost})"));
            Err(fault.help("use it as it is, change it for everyone, or word this one otherwise"))
        }
        _ => Ok(()),
    }
}

fn wording_cells(wording: &Wording, target: &Target, comments: &Comments) -> Result<[(&'static str, String); 3]> {
    let (mut item, mut points) = (String::new(), String::new());
    if let Some(deduction) = &wording.deduction {
        let sheet = &comments.table.sheet;
        check_text(&deduction.item, sheet)?;
        item.clone_from(&deduction.item);
        points = cells::points_cell(Some(deduction.points), "deduction", target.problem.full_score(), sheet)?;
    }
    Ok([("comment", wording.text.clone()), ("item", item), ("deduction", points)])
}

fn changed_elsewhere() -> Fault {
    Fault::new("this comment was changed or removed elsewhere").help("look at it as it is now")
}
