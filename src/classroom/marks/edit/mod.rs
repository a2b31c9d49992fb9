//! Makes one change to the sheets, as `juror mark` asks for it.
//!
//! Every change says what it replaces, and is refused if the sheet has something else by now.

mod cells;
mod comments;
mod entered;

pub use entered::{Entered, Entries, entries};

use super::extend::Layout;
use super::owner::ResolvedRow;
use super::{Markable, Marks, RowResolver, until_saved};
use crate::model::{Contestant, Fault, Result, SourceLine};
use crate::record::{LineComment, Wording};
use crate::sheet::{Sheet, SheetEditor};
use serde::Deserialize;
use std::path::Path;

/// The most characters in a comment. A cell of a spreadsheet takes 32,767.
const LONGEST_COMMENT: usize = 10_000;

/// A change to what is entered for one contestant and problem.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    Cell {
        field: Field,
        was: String,
        now: String,
    },
    /// Makes the marks and comments for an earlier upload count for the present one.
    Confirm,
    AddComment {
        place: Option<SourceLine>,
        wording: TypedWording,
    },
    RemoveComment {
        comment: LineComment,
    },
    /// Changes a comment for all who have it on this problem.
    ReviseComment {
        was: Wording,
        now: TypedWording,
    },
}

/// A column of the marks sheet that a person fills in.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Item(String),
    Override,
    Comment,
}

/// A comment as it was typed, and not yet checked.
#[derive(Deserialize)]
pub struct TypedWording {
    text: String,
    item: String,
    deduction: String,
}

/// The work that a change is about.
pub struct Target<'a> {
    pub resolver: &'a RowResolver<'a>,
    /// The index of the member.
    pub member: usize,
    pub problem: &'a Markable<'a>,
    pub problems: &'a [Markable<'a>],
    pub marks_path: &'a Path,
    pub comments_path: &'a Path,
}

impl Target<'_> {
    /// Reads the sheet afresh, and saves it with the change.
    pub fn apply(&self, change: &Change) -> Result<()> {
        until_saved(|| match change {
            Change::Cell { field, was, now } => cells::set(self, field, was, now),
            Change::Confirm => cells::confirm(self).and_then(|()| comments::confirm(self)),
            Change::AddComment { place, wording } => comments::add(self, place.as_ref(), wording),
            Change::RemoveComment { comment } => comments::remove(self, comment),
            Change::ReviseComment { was, now } => comments::revise(self, was, now),
        })
    }

    fn contestant(&self) -> &Contestant {
        &self.resolver.lookup.members[self.member].contestant
    }

    /// Puts the present upload into those of `rows` that were entered for another.
    fn confirm_rows(&self, marks: &Marks, rows: &[&ResolvedRow], upload_heading: &str) -> Result<()> {
        let stale: Vec<_> = rows.iter().filter(|resolved| resolved.is_stale()).collect();
        if stale.is_empty() {
            return Ok(());
        }
        let mut editor = SheetEditor::as_saved(&marks.sheet)?;
        let layout = Layout::with(&mut editor, &marks.sheet, &[], upload_heading);
        for resolved in stale {
            note_present_upload(&mut editor, &marks.sheet, &layout, resolved);
        }
        marks.sheet.save(&editor)
    }
}

fn note_present_upload(editor: &mut SheetEditor, sheet: &Sheet, layout: &Layout, resolved: &ResolvedRow) {
    if let (Some(column), Some(digest)) = (layout.upload, &resolved.present_upload) {
        editor.set(&sheet.rows[resolved.row.sheet_row], column, digest);
    }
}

/// Refuses a text that the sheet would not give back as it is.
fn check_text(text: &str, sheet: &Sheet) -> Result<()> {
    if text.chars().count() > LONGEST_COMMENT {
        return Err(Fault::new(format!("the comment is longer than {LONGEST_COMMENT} characters")).help("shorten it"));
    }
    if sheet.is_legacy() && !text.is_ascii() {
        let fault = Fault::at(&sheet.path, "it is not in UTF-8, so it cannot take accents or other scripts");
        return Err(fault.help("save it as \"CSV UTF-8\""));
    }
    Ok(())
}
