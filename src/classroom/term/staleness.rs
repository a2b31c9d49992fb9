//! Finds the sheets and settings that changed after an assignment's grades were derived.
//!
//! It goes by the files' times. One that several assignments may share changes for the later ones, so it does not count.

use super::sources::Source;
use crate::classroom::{COMMENTS_FILE, MARKS_FILE, REPORT_SHEETS};
use crate::config::{self, Config};
use crate::files::{entries, name_of, same_place};
use crate::model::text;
use crate::record::GradeOptions;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The sheets in a reports folder that people fill in.
const INPUTS: [&str; 2] = [MARKS_FILE, COMMENTS_FILE];
const SHEET_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];
/// Words in the name of a sheet that grades may have been derived with.
const INPUT_WORDS: [&str; 5] = ["marks", "comments", "roster", "gradebook", "export"];

/// The files that the grades may rest on, and that are newer than the results.
pub fn changed_inputs(source: &Source, options: &GradeOptions) -> Vec<PathBuf> {
    let Some(derived) = modified(&source.results) else { return Vec::new() };
    let mut changed: Vec<PathBuf> = Vec::new();
    for path in possible_inputs(source).into_iter().chain(options.marks.as_ref().map(PathBuf::from)) {
        if modified(&path).is_some_and(|time| time > derived) && !changed.iter().any(|known| same_place(known, &path)) {
            changed.push(path);
        }
    }
    changed
}

/// Whether `grade` reads or writes a sheet of this name in a reports folder.
pub fn is_reserved_name(name: &str) -> bool {
    INPUTS.contains(&name) || REPORT_SHEETS.contains(&name)
}

fn possible_inputs(source: &Source) -> Vec<PathBuf> {
    let Some(reports) = &source.reports else { return Vec::new() };
    let mut inputs = sheets_in(reports);
    inputs.retain(|path| !REPORT_SHEETS.contains(&name_of(path).as_str()));
    let Some(home) = &source.home else { return inputs };
    // Other sheets beside the reports may be a program's data.
    let is_input = |path: &PathBuf| INPUT_WORDS.iter().any(|word| text::simplified(&name_of(path)).contains(word));
    inputs.extend(sheets_in(home).into_iter().filter(is_input));
    let settings = home.join(config::FILE_NAME);
    if let Ok(config) = Config::load(Some(&settings)) {
        inputs.extend([config.roster, config.marks, config.gradebook].into_iter().flatten());
    }
    inputs.push(settings);
    inputs
}

fn sheets_in(folder: &Path) -> Vec<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut sheets = Vec::new();
    for file in entries(listed).unwrap_or_default() {
        let extension = file.path.extension().unwrap_or_default();
        // Spreadsheets keep lock files beside an open sheet.
        if SHEET_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
            && !file.name.starts_with(['.', '~'])
        {
            sheets.push(file.path);
        }
    }
    sheets
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
