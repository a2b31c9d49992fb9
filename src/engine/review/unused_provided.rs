//! Doubts failures in which the provided code and the contestant's never met.

use super::rules::some_program_gives;
use crate::engine::Engine;
use crate::engine::job::{Job, Judged};
use crate::engine::rule_out::early_error;
use crate::model::{Fault, Program, Result, code, text};
use crate::toolchain::{PlannedFile, Supplier};

/// Makes a result JE if its compiler misses a class that was taken for a whole program, if the driver does not
/// find the work, or if it fails beside a driver that is not run.
pub fn rule_out_unused_provided(engine: &Engine, results: &mut [(&Job, &mut Result<Judged>)], class: &[&Program]) {
    let has_nobody_passed = !results.iter().any(|(_, result)| result.as_ref().is_ok_and(Judged::passes_all));
    for (job, result) in results {
        let fault = match result {
            Ok(Judged::DoesNotCompile(log)) => missed_file(job, log),
            Ok(_) if has_nobody_passed && !job.prepared.problem.admission.starts_in_provided(&job.program.language) => {
                match unstarted_driver(engine, job) {
                    Some(_) if job.prepared.problem.authoring.reference_passes => None,
                    Some(_) if some_program_gives(engine, job.prepared, class, Judged::passes_all) => None,
                    fault => fault,
                }
            }
            Ok(judged) => unfound_module(engine, job, judged),
            Err(_) => None,
        };
        if let Some(fault) = fault {
            **result = Err(fault);
        }
    }
}

fn missed_file(job: &Job, log: &str) -> Option<Fault> {
    let left_out = &job.prepared.problem.admission.rules.whole_programs;
    let file = left_out.iter().find(|file| code::javac_misses(log, file.stem()))?;
    let fault = Fault::at(&file.path, "the program needs this file, which has a `main` and so joins no build");
    Some(fault.help("if it is a library, set `provided_main = []`; if not, set `provided = false`"))
}

/// Downloads name files after people, and only the problem's names tell a module of theirs from a library.
fn unfound_module(engine: &Engine, job: &Job, judged: &Judged) -> Option<Fault> {
    let said = early_error(judged)?;
    let module = said.split_once("ModuleNotFoundError: No module named '")?.1.split('\'').next()?;
    let plan = job.plan(&engine.builder).ok()?;
    if !job.prepared.problem.admission.starts_in_provided(&job.program.language)
        || plan.is_located(said, Supplier::Author)
    {
        return None;
    }
    let (module, entry) = (text::visible(module), text::visible(&job.program.entry));
    let fault = Fault::new(format!("the provided code imports {module}, and the upload has {entry}"));
    Some(fault.help(format!(
        "set `names = [\"{module}\"]`, so that a lone file gets that name; or install it if it is a library"
    )))
}

/// A provided script that imports the author's work, and that nothing imports.
fn unstarted_driver(engine: &Engine, job: &Job) -> Option<Fault> {
    let problem = job.prepared.problem;
    let admission = &problem.admission;
    let rules = &admission.rules;
    let is_start_known = rules.states_main || rules.command.is_some() || admission.calls.is_some();
    if rules.provided.is_empty() || is_start_known {
        return None;
    }
    let plan = job.plan(&engine.builder).ok().filter(|plan| plan.is_authors(&plan.entry))?;
    let language = engine.builder.language(&plan.language).ok().filter(|language| !language.syntax.needs_main())?;
    let imports = |file: &PlannedFile, stem: &str| language.outline(file.text()).imports(stem);
    let mut own_stems = vec!["solution", &problem.name];
    own_stems.extend(job.program.files.iter().map(|file| file.stem()));
    let driver = plan.sources().filter(|file| file.supplier == Supplier::Jury).find(|file| {
        let stem = file.base_name().split('.').next().unwrap_or_default();
        own_stems.iter().any(|own| imports(file, own)) && !plan.sources().any(|other| imports(other, stem))
    })?;
    let name = text::visible(&driver.own_name);
    let what = format!("no program passes, and provided/{name} imports a contestant's work but is never run");
    let help = format!("if programs start there, set `provided_main = \"{name}\"`; if not, `provided_main = []`");
    Some(Fault::at(&problem.folder, what).help(help))
}
