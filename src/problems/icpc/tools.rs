//! Finds a package's validators and its grader.

use super::package::Package;
use super::programs::{self, entries};
use crate::model::{Fault, NamedFile, Program, Protocol, Result, Tool, Work};

pub fn input_validators(package: &mut Package) -> Result<Vec<Tool>> {
    let mut tools = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for NamedFile { name, path } in entries(&package.site.folder.join(folder))? {
            let reason = match programs::tool(package, &path)? {
                Work::Program(program) => {
                    // Checktestdata accepts with exit code 0.
                    let protocol = if program.language == "checktestdata" { Protocol::Testlib } else { Protocol::Icpc };
                    tools.push(Tool { name, program, protocol });
                    continue;
                }
                Work::Unclear(fault) => fault.what,
                Work::Missing if name.ends_with(".viva") => "VIVA is not supported".to_owned(),
                Work::Missing => "it is not a source program".to_owned(),
            };
            package.verify_findings.push(crate::model::Finding::validator_not_run(&reason).file(&path));
        }
    }
    Ok(tools)
}

/// None stands for the default one.
pub fn output_validators(package: &mut Package) -> Result<Vec<Tool>> {
    let folder = package.site.folder;
    let single = folder.join("output_validator");
    let mut places = match entries(&single)? {
        inside if inside.iter().all(|entry| entry.path.is_dir()) => inside,
        _ => vec![NamedFile { name: "output_validator".to_owned(), path: single }],
    };
    if places.is_empty() {
        places = entries(&folder.join("output_validators"))?;
    }
    let is_needed = ["custom", "interactive", "multi-pass"].iter().any(|kind| package.metadata.is(kind));
    if package.metadata.is_legacy() && !is_needed {
        if let Some(place) = places.first() {
            package.remark(&place.path, "this is not used, since problem.yaml does not say `validation: custom`");
        }
        return Ok(Vec::new());
    }
    let found = needed(package, &places, "output validator")?;
    if found.is_empty() && (is_needed || !places.is_empty()) {
        let fault = Fault::at(folder, "the problem needs an output validator, and has none");
        package.refuse(fault.help("add its source to output_validator/, or to output_validators/ in a legacy package"));
    }
    if found.len() > 1 && (package.metadata.is("interactive") || package.metadata.is("multi-pass")) {
        let fault = Fault::at(folder, "an interactive or multi-pass problem has several output validators");
        package.refuse(fault.help("keep one of them"));
    }
    Ok(found.into_iter().map(|(name, program)| Tool { name, program, protocol: Protocol::Icpc }).collect())
}

pub fn grader(package: &mut Package) -> Result<Option<Program>> {
    let folder = package.site.folder.join("graders");
    let mut found = needed(package, &entries(&folder)?, "grader")?;
    if found.len() != 1 {
        let fault = Fault::at(&folder, format!("`grading: custom` needs one program here, not {}", found.len()));
        package.refuse(fault.help("keep exactly one grader there"));
    }
    Ok(found.pop().map(|(_, program)| program))
}

/// Programs that verdicts depend on, with their names.
fn needed(package: &mut Package, places: &[NamedFile], role: &str) -> Result<Vec<(String, Program)>> {
    let mut found = Vec::new();
    for place in places {
        match programs::tool(package, &place.path)? {
            Work::Program(program) => found.push((place.name.clone(), program)),
            Work::Unclear(fault) => package.refuse(fault.within(format!("the {role} of {}", package.site.name))),
            Work::Missing => package.remark(&place.path, "this is not a source program, so it was not run"),
        }
    }
    Ok(found)
}
