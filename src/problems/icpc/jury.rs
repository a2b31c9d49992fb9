//! The solutions in `submissions/`, each with what it promises.

use super::programs::{self, entries};
use super::{data::Folder, grades, labels, package::Package, promises::Promises};
use crate::model::{Case, Expectation, Finding, JurySolution, Result, Rule, Verdict, Work, text};

/// With `by_final_verdict`, folders promise what they do in `legacy`.
pub fn find(package: &mut Package, data: &Folder, cases: &[Case], by_final_verdict: bool) -> Result<Vec<JurySolution>> {
    let root = package.site.folder.join("submissions");
    let file = root.join("submissions.yaml");
    let promises = (!by_final_verdict || file.exists()).then(|| Promises::read(&file)).transpose()?;
    let has_full_marks = package.metadata.is("scoring") && !package.metadata.minimises();
    let groups = grades::secret_groups(data);
    let (mut jury, mut names) = (Vec::new(), Vec::new());
    for top in entries(&root)?.into_iter().filter(|entry| entry.path != file) {
        let (folder, members) = match top.path.is_dir() {
            true => (top.name.as_str(), entries(&top.path)?),
            false => ("", vec![top.clone()]),
        };
        for entry in members {
            let name = format!("{folder}/{}", entry.name).trim_start_matches('/').to_owned();
            names.push(name.clone());
            let stated = |key| promises.as_ref().and_then(|promises| promises.text(&name, key));
            if let Err(fault) = crate::files::reject_dangling_link(&entry.path) {
                package.verify_findings.push(Finding { help: fault.help, ..Finding::warning(fault.what) });
                continue;
            }
            let work = programs::source(package, &entry.path, stated("language"), stated("entrypoint"))?;
            if matches!(work, Work::Missing) {
                package.remark(&entry.path, "this is not a source program, so it was not checked");
                continue;
            }
            let ruled = promises.as_ref().map(|promises| promises.expectation(&name, cases)).transpose()?.flatten();
            let comments = labels::Comments::read(&entry.path)?;
            let labelled = comments.label(folder).unwrap_or_else(|| match folder {
                // Only a legacy grader calls a partial result AC.
                "partially_accepted" if !by_final_verdict => {
                    Some(Expectation { full_marks: Some(false), ..Expectation::default() })
                }
                _ => labels::of_folder(folder, has_full_marks),
            });
            let mut expectation = comments.with_score(ruled.or(labelled));
            // As in testdata_tools, an accepted solution passes every group, whatever its comment says.
            if !comments.grades.is_empty() && folder != "accepted" {
                expectation.get_or_insert_default().grades = grades::of_groups(&comments.grades, &groups);
                if comments.grades.len() != groups.len() {
                    let (stated, present) = (text::count(comments.grades.len(), "grade"), groups.len());
                    let message = format!("{} has {stated}, for {}", grades::TAG, text::count(present, "secret group"));
                    package.remark(&entry.path, message);
                }
            }
            match expectation {
                Some(expectation) => jury.push(JurySolution { name, path: entry.path, work, expectation }),
                None => package.verify_findings.push(
                    Finding::warning("nothing says what verdict this should get, so it was not checked")
                        .file(&entry.path)
                        .help("move it to accepted/, wrong_answer/, time_limit_exceeded/ or run_time_error/"),
                ),
            }
        }
    }
    for pattern in promises.iter().flat_map(|promises| promises.idle(&names)) {
        package.remark(&file, format!("`{pattern}` matches no solution"));
    }
    Ok(jury)
}

/// Whether giving up after some timeouts could hide what a solution has to show.
pub fn needs_every_case(solution: &JurySolution) -> bool {
    if !solution.expectation.grades.is_empty() {
        return true;
    }
    let rules = &solution.expectation.rules;
    let forbids_timeouts = |rule: &Rule| {
        rule.cases.is_none() && !rule.permitted.is_empty() && !rule.permitted.contains(&Verdict::TimeLimit)
    };
    let is_met_by_timeouts = |rule: &Rule| {
        rule.message.is_none()
            && rule.cases.is_none()
            && (rule.required.is_empty() || rule.required.contains(&Verdict::TimeLimit))
    };
    !rules.iter().any(forbids_timeouts) && !rules.iter().all(is_met_by_timeouts)
}
