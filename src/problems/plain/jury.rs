//! The solutions in a problem's `submissions/` folder.

use crate::config::Languages;
use crate::files;
use crate::model::{Expectation, Finding, JurySolution, Result, Work};
use crate::programs;
use std::path::Path;

/// The solutions whose folders name a verdict. `names` are those of the problem.
pub fn find(
    folder: &Path,
    names: &[&str],
    languages: &Languages,
    has_provided: bool,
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
            let files = programs::files_at(&entry.path)?;
            // With provided code, headers alone can be a solution.
            let has_header = files.iter().any(|file| languages.iter().any(|language| language.is_header(file)));
            match programs::choose(&files, names, languages) {
                Work::Missing if !(has_provided && has_header) => {
                    findings.push(Finding::warning("this is not a program").file(&entry.path))
                }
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
