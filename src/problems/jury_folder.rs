//! The solutions in a problem's `submissions/` folder.

use crate::files;
use crate::model::{Expectation, Finding, JurySolution, NamedFile, Result, Work};
use crate::programs;
use std::path::Path;

/// The solutions whose folders name a verdict. `choose` finds the program among a solution's files.
pub fn find(
    folder: &Path,
    choose: impl Fn(&[NamedFile]) -> Work,
    findings: &mut Vec<Finding>,
) -> Result<Vec<JurySolution>> {
    let root = folder.join("submissions");
    if !root.is_dir() {
        return Ok(Vec::new());
    }
    let mut jury = Vec::new();
    for group in files::entries(&root)? {
        let expectation = if group.path.is_dir() { Expectation::of_folder(&group.name) } else { None };
        let Some(expectation) = expectation else {
            let warning = Finding::warning("its name promises no verdict, so it was not checked").file(&group.path);
            findings.push(warning.help("use accepted/, wrong_answer/, time_limit_exceeded/ or run_time_error/"));
            continue;
        };
        for entry in files::entries(&group.path)? {
            match choose(&programs::files_at(&entry.path)?) {
                Work::Missing => findings.push(Finding::warning("this is not a program").file(&entry.path)),
                work => jury.push(JurySolution {
                    name: format!("{}/{}", group.name, entry.name),
                    path: entry.path,
                    work,
                    expectation: expectation.clone(),
                }),
            }
        }
    }
    Ok(jury)
}
