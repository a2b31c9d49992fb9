//! Doubts provided files that take the place of the class's own work, as the stubs of a hand-out do.

use super::rules::programs_to_try;
use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::run::run_job;
use crate::model::{Fault, Finding, NamedFile, Problem, Program, Result, Verdict, text};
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
///
/// `jobs` are those of one problem, and `class` has all programs for it.
pub fn rule_out_displaced_work(engine: &Engine, jobs: &mut [(&Job, &mut Result<Judged>)], class: &[&Program]) {
    let Some(&(&job, _)) = jobs.first() else { return };
    let problem = job.prepared.problem;
    let rules = &problem.admission.rules;
    if rules.provided.is_empty() || rules.is_provided_confirmed || jobs.iter().any(|(_, result)| passes(result)) {
        return;
    }
    let displaced = edited_file(engine, problem, class).or_else(|| unused_mains(engine, problem, class));
    let Some(displaced) = displaced else { return };
    let mut others = programs_to_try(engine, problem, class, |_| true).into_iter();
    if others.any(|program| passes(&run_job(engine, Stage::TryingRules, Job::new(job.prepared, program)))) {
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
    matches!(result, Ok(judged @ Judged::Ran(_)) if judged.count(Verdict::Accepted) == judged.cases().len())
}

/// The replaced file that the class has changed in the most ways.
fn edited_file(engine: &Engine, problem: &Problem, class: &[&Program]) -> Option<Displaced> {
    let mut edits = BTreeMap::<&str, HashSet<Vec<u8>>>::new();
    for own in class.iter().flat_map(|program| &program.replaced) {
        let Some(content) = without_spaces(engine, own) else { continue };
        let mut namesakes = problem.admission.rules.provided.iter().filter(|file| file.base_name() == own.base_name());
        if !namesakes.any(|file| without_spaces(engine, file).as_ref() == Some(&content)) {
            edits.entry(own.base_name()).or_default().insert(content);
        }
    }
    let (name, versions) = edits.into_iter().max_by_key(|(_, versions)| versions.len())?;
    Some(Displaced {
        what: format!("{}, which was handed in with changes", text::visible(name)),
        versions: versions.len(),
    })
}

/// Editors change line ends and indentation on their own.
fn without_spaces(engine: &Engine, file: &NamedFile) -> Option<Vec<u8>> {
    let content = engine.builder.snapshot.read(file).ok()?;
    Some(content.iter().copied().filter(u8::is_ascii_graphic).collect())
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
