//! The generator, and the cases that it makes.

use super::{cases::Found, site::Site};
use crate::config::{JuryProgramSetting, Settings};
use crate::model::{Case, Fault, GeneratedCase, JuryProgram, Points, Result};
use crate::problems::draft::Draft;
use crate::programs;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Adds the cases that `regen` has yet to write.
pub fn add_absent(found: &mut Found, folder: &Path, settings: &Settings) {
    let home = Some(folder.join("data")).filter(|data| data.is_dir()).unwrap_or_else(|| folder.to_owned());
    let mut known: HashSet<String> = found.cases.iter().map(|case| case.name.clone()).collect();
    let mut answers = HashSet::new();
    for name in settings.generate.iter().flatten().map(|call| &call.case.0) {
        if known.insert(name.clone()) {
            let [input, answer] = ["in", "ans"].map(|extension| home.join(format!("{name}.{extension}")));
            answers.insert(answer.clone());
            let (public, has_answer) = (super::cases::is_sample_name(name), answer.exists());
            found.cases.push(Case {
                name: name.clone(),
                input,
                answer,
                has_answer,
                public,
                worth: Points::ZERO,
                extras: Default::default(),
            });
        }
    }
    found.unpaired.retain(|orphan| !answers.contains(orphan));
    super::cases::sort(&mut found.cases);
}

pub fn apply(site: &Site, mut problem: Draft) -> Result<Draft> {
    let settings = site.settings(&Settings::default())?;
    problem.generator = match (&settings.generator, &problem.reference) {
        (Some(JuryProgramSetting::Builtin(name)), _) | (None, Some(JuryProgram::Builtin(name))) => {
            Some(JuryProgram::Builtin(name))
        }
        (Some(JuryProgramSetting::Path(path)), _) => {
            let mut generator = programs::at(path, &[], &site.config.languages)
                .map_err(|fault| fault.within(format!("the generator of {}", site.name)))?;
            super::tools::add_neighbours(&mut generator, path, &site.config.languages)?;
            Some(JuryProgram::Program(generator))
        }
        (None, _) => None,
    };
    let places: HashMap<&str, usize> = problem.cases.iter().map(|case| case.name.as_str()).zip(0..).collect();
    let mut listed = HashSet::new();
    for call in settings.generate.iter().flatten() {
        let wrong = |what: &str, help: &str| {
            Fault::at(site.folder, format!("[[generate]] for {}: {what}", call.case.0)).help(help)
        };
        let case = places.get(call.case.0.as_str()).copied();
        let case = case.ok_or_else(|| wrong("the package has no such case", "add its .in file, which may be empty"))?;
        if problem.generator.is_none() {
            return Err(wrong("there is no generator", "set `generator`"));
        }
        if !listed.insert(case) {
            return Err(wrong("the case is listed twice", "remove or rename one"));
        }
        problem.generated_cases.push(GeneratedCase {
            case: crate::model::CaseId(case),
            seed: call.seed,
            size: call.size,
        });
    }
    Ok(problem)
}
