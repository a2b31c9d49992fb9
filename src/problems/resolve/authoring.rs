//! The reference, the generator, and the cases that the generator makes.

use crate::config::{JuryProgramSetting, Settings};
use crate::model::{Admission, Case, CaseId, Fault, GeneratedCase, JuryProgram, JurySolution, Program, Result};
use crate::problems::source::ProblemSource;
use crate::programs::{self, neighbours};
use std::collections::{HashMap, HashSet};

/// The reference that the settings name, or else the package's `own`.
pub fn reference(
    source: &ProblemSource,
    settings: &Settings,
    names: &[&str],
    admission: &Admission,
    own: Option<Program>,
) -> Result<Option<JuryProgram>> {
    match &settings.reference {
        None => Ok(own.map(JuryProgram::Program)),
        Some(JuryProgramSetting::Builtin(name)) => Ok(Some(JuryProgram::Builtin(name))),
        Some(JuryProgramSetting::Path(path)) => {
            let program = programs::solution_at(path, names, source.languages(), admission)
                .map_err(|fault| fault.within(format!("the reference of {}", source.name)))?;
            Ok(Some(JuryProgram::Program(program)))
        }
    }
}

/// The jury's solutions. The problem's rules decide which of their files are built, as they do for a contestant's.
pub fn jury(
    source: &ProblemSource,
    names: &[&str],
    admission: &Admission,
    mut solutions: Vec<JurySolution>,
) -> Result<Vec<JurySolution>> {
    if admission.rules.has_files_or_command() {
        for solution in &mut solutions {
            let files = programs::files_at(&solution.path)?;
            solution.work = programs::choose_solution(&files, names, source.languages(), admission);
        }
    }
    Ok(solutions)
}

/// The generator that the settings name, or else that of a built-in `reference`.
pub fn generator(
    source: &ProblemSource,
    settings: &Settings,
    reference: Option<&JuryProgram>,
) -> Result<Option<JuryProgram>> {
    match (&settings.generator, reference) {
        (Some(JuryProgramSetting::Builtin(name)), _) | (None, Some(JuryProgram::Builtin(name))) => {
            Ok(Some(JuryProgram::Builtin(name)))
        }
        (Some(JuryProgramSetting::Path(path)), _) => {
            let mut program = programs::at(path, &[], source.languages())
                .map_err(|fault| fault.within(format!("the generator of {}", source.name)))?;
            neighbours::add_neighbours(&mut program, path, source.languages())?;
            Ok(Some(JuryProgram::Program(program)))
        }
        (None, _) => Ok(None),
    }
}

/// The cases that `[[generate]]` lists.
pub fn generated_cases(
    source: &ProblemSource,
    settings: &Settings,
    cases: &[Case],
    has_generator: bool,
) -> Result<Vec<GeneratedCase>> {
    let ids: HashMap<&str, CaseId> = CaseId::with_each(cases).map(|(id, case)| (case.name.as_str(), id)).collect();
    let mut listed = HashSet::new();
    let mut generated = Vec::new();
    for entry in settings.generate.iter().flatten() {
        let name = entry.case.0.as_str();
        let Some(&case) = ids.get(name) else {
            let fault = entry_fault(source, name, "the package has no such case");
            return Err(fault.help("add its .in file, which may be empty"));
        };
        if !has_generator {
            return Err(entry_fault(source, name, "there is no generator").help("set `generator`"));
        }
        if !listed.insert(case) {
            return Err(entry_fault(source, name, "the case is listed twice").help("remove or rename one"));
        }
        generated.push(GeneratedCase { case, seed: entry.seed, size: entry.size });
    }
    Ok(generated)
}

fn entry_fault(source: &ProblemSource, case: &str, what: &str) -> Fault {
    Fault::at(source.folder, format!("[[generate]] for {case}: {what}"))
}
