//! What `io = "call"` makes of a problem.

use crate::config::{Languages, Settings};
use crate::files::{self, encoding};
use crate::model::{
    Admission, CallLanguage, CallSetup, CallTask, Case, Checker, Fault, JuryProgram, NamedFile, Problem, Result, Task,
    ValueRule, called_names,
};
use crate::problems::comparison;
use crate::programs;
use std::collections::BTreeSet;
use std::path::Path;

/// Only so much of an input is searched for the names that it calls.
const SEARCHED: u64 = 4096;

/// Every way to compare texts gives way to comparing values. A checker program gets the value as the output.
pub fn task(checker: Checker, settings: &Settings) -> CallTask {
    let rule =
        ValueRule { tolerance: comparison::tolerance(settings), ignore_case: settings.ignore_case.unwrap_or(false) };
    let checker = if checker.tools().is_empty() { Checker::Value(rule) } else { checker };
    CallTask { checker, called: Vec::new() }
}

/// Adds what the inputs call, and what builds need for that.
pub fn complete(problem: &mut Problem, settings: &Settings, languages: &Languages) -> Result<()> {
    let Task::Call(task) = &mut problem.task else {
        return match settings.prelude {
            Some(_) => Err(Fault::at(&problem.folder, "`prelude` only applies where the inputs are function calls")
                .help("set `io = \"call\"`, or remove `prelude`")),
            None => Ok(()),
        };
    };
    if problem.admission.rules.command.is_some() {
        return Err(Fault::at(
            &problem.folder,
            "`io = \"call\"` calls functions in sources, and `build` makes an executable",
        )
        .help("remove one of the two"));
    }
    task.called = names_called_by(&problem.tests.cases);
    let mut preludes = Vec::new();
    for path in settings.prelude.iter().flat_map(|list| &list.0) {
        preludes.push(prelude_at(path).map_err(|fault| fault.within(format!("the prelude of {}", problem.name)))?);
    }
    problem.admission.calls = Some(CallSetup { preludes });
    let callable = callable_languages(languages);
    check_reference(problem, &callable)?;
    admit_only(&mut problem.admission, callable, &problem.folder)
}

/// An input that cannot be read is reported when the problem is prepared.
fn names_called_by(cases: &[Case]) -> Vec<String> {
    let mut names = BTreeSet::new();
    for start in cases.iter().filter_map(|case| programs::start_of(&case.input, SEARCHED).ok()) {
        names.extend(called_names(&encoding::decode(&start)).map(String::from));
    }
    names.into_iter().collect()
}

fn prelude_at(path: &Path) -> Result<NamedFile> {
    programs::start_of(path, 1)?;
    let file = NamedFile { name: files::name_of(path), path: path.to_owned() };
    if CallLanguage::of_extension(file.extension()).is_none() {
        return Err(Fault::at(path, "this is neither Python nor JavaScript").help("name a .py or a .js file"));
    }
    Ok(file)
}

fn callable_languages(languages: &Languages) -> Vec<String> {
    let callable = languages.iter().filter(|language| CallLanguage::of_extensions(&language.extensions).is_some());
    callable.map(|language| language.name.clone()).collect()
}

fn check_reference(problem: &Problem, callable: &[String]) -> Result<()> {
    match &problem.authoring.reference {
        None => Ok(()),
        Some(JuryProgram::Program(program)) if callable.contains(&program.language) => Ok(()),
        Some(_) => {
            Err(Fault::at(&problem.folder, "with `io = \"call\"`, the reference has to be Python or JavaScript")
                .help("name another one, or remove `reference`"))
        }
    }
}

fn admit_only(admission: &mut Admission, mut callable: Vec<String>, folder: &Path) -> Result<()> {
    if let Some(allowed) = &admission.languages {
        callable.retain(|name| allowed.contains(name));
    }
    if callable.is_empty() {
        return Err(Fault::at(folder, "`io = \"call\"` needs Python or JavaScript, and the problem takes neither")
            .help("add one to `languages`, or change `io`"));
    }
    admission.languages = Some(callable);
    Ok(())
}
