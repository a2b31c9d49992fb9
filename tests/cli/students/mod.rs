//! What students get and do.

mod causes;
mod check;
mod counterexamples;
mod feedback;
mod handout;
mod machine_marks;

use crate::support::Folder;

/// A contestant's feedback as text.
fn letter(folder: &Folder, name: &str) -> String {
    folder.read(&format!("reports/feedback/{name}.txt"))
}

#[track_caller]
fn assert_told(folder: &Folder, name: &str, piece: &str) {
    let letter = letter(folder, name);
    assert!(letter.contains(piece), "{piece:?} is not in\n{letter}");
}

#[track_caller]
fn assert_not_told(folder: &Folder, name: &str, piece: &str) {
    let letter = letter(folder, name);
    assert!(!letter.contains(piece), "{piece:?} is in\n{letter}");
}
