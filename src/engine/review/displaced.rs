//! Doubts provided files that take the place of the class's own work, as the stubs of a hand-out do.

use super::rules::some_program_gives;
use crate::engine::Engine;
use crate::engine::job::{Job, Judged};
use crate::engine::replaced_files::changed_files;
use crate::model::{Fault, Finding, Problem, Program, Result, text};
use std::collections::{BTreeMap, HashSet};

const HELP: &str = "keep stubs and skeletons out of provided/, or set `provided = false` if it is only a hand-out; \
    if it is right, set `provided = true` or name a `reference` that passes";

/// What of the contestants' is not run.
struct Displaced {
    what: String,
    /// In how many different forms it was handed in.
    versions: usize,
}

/// If nobody passes, makes every result JE where several contestants' work is displaced, and warns where one's is.
/// If some pass, that may be the merit of a model, so several changed copies of one file still get a warning.
///
/// `jobs` are those of one problem, and `class` has all programs for it.
pub fn rule_out_displaced_work(engine: &Engine, jobs: &mut [(&Job, &mut Result<Judged>)], class: &[&Program]) {
    let Some(&(&job, _)) = jobs.first() else { return };
    let problem = job.prepared.problem;
    let rules = &problem.admission.rules;
    if rules.provided.is_empty() || rules.is_provided_confirmed {
        return;
    }
    if jobs.iter().any(|(_, result)| passes(result)) {
        if let Some(displaced) = edited_file(engine, problem, class, false).filter(|file| file.versions > 1) {
            let warning = Finding::warning(format!("provided/ replaces {}", displaced.what));
            let help = "if contestants are to write it, take it out of provided/; if not, set `provided = true`";
            engine.builder.warn(warning.help(help).problem(&problem.name));
        }
        return;
    }
    let displaced = edited_file(engine, problem, class, true).or_else(|| unused_mains(engine, problem, class));
    let Some(displaced) = displaced else { return };
    if some_program_gives(engine, job.prepared, class, Judged::passes_all) {
        return;
    }
    let doubt = format!("no program passes, and provided/ replaces {}", displaced.what);
    if displaced.versions == 1 {
        engine.builder.warn(Finding::warning(doubt).help(HELP).problem(&problem.name));
        return;
    }
    let fault = Fault::at(&problem.folder, doubt).help(HELP);
    for (job, result) in jobs {
        if result.is_ok() && problem.admission.takes(&job.program.language) {
            **result = Err(fault.clone());
        }
    }
}

fn passes(result: &Result<Judged>) -> bool {
    result.as_ref().is_ok_and(Judged::passes_all)
}

/// The replaced file that the class has changed in the most ways.
fn edited_file(engine: &Engine, problem: &Problem, class: &[&Program], may_be_entry: bool) -> Option<Displaced> {
    let mut edits = BTreeMap::<&str, HashSet<Vec<u8>>>::new();
    for file in class.iter().flat_map(|program| changed_files(&engine.builder, &problem.admission, program)) {
        if may_be_entry || !file.is_entry {
            edits.entry(file.name).or_default().insert(file.content);
        }
    }
    let (name, versions) = edits.into_iter().max_by_key(|(_, versions)| versions.len())?;
    Some(Displaced {
        what: format!("{}, which was handed in with changes", text::visible(name)),
        versions: versions.len(),
    })
}

/// The class's `main` functions, if every program that starts in provided code has one.
fn unused_mains(engine: &Engine, problem: &Problem, class: &[&Program]) -> Option<Displaced> {
    let mut versions = HashSet::new();
    for program in class.iter().filter(|program| problem.admission.starts_in_provided(&program.language)) {
        let plan = engine.builder.plan(program, &problem.admission).ok()?;
        let language = engine.builder.language(&plan.language).ok()?;
        if !plan.sources().any(|file| plan.is_authors(&file.name) && language.outline(file.text()).has_main()) {
            return None;
        }
        versions.insert(plan.digest());
    }
    if versions.is_empty() {
        return None;
    }
    Some(Displaced { what: "the `main` that each of them has".to_owned(), versions: versions.len() })
}
