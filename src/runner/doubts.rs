//! What looks wrong with a problem's files, short of keeping it from being judged.

use super::suite::{Files, Purpose, Suite};
use crate::model::{Finding, JuryProgram, Problem, Severity, text};
use std::{collections::HashMap, path::PathBuf};

pub fn about_files(problem: &Problem, files: &[Files], purpose: Purpose) -> Vec<Finding> {
    let mut findings = file_findings(problem, files, purpose);
    findings.extend(empty_answers(problem, files).filter(|_| problem.task.compares_with_answers()));
    findings.extend(idle_reference(problem).filter(|_| purpose == Purpose::Grade));
    findings
}

/// A link to another case, or the same input with other arguments, is a repeat on purpose.
pub fn duplicates(suite: &Suite) -> Vec<Finding> {
    let mut first_with = HashMap::new();
    let mut findings = Vec::new();
    for (case, test) in suite.problem.tests.cases.iter().zip(&suite.tests).filter(|(case, _)| !case.input.is_symlink())
    {
        let Ok(test) = test else { continue };
        let key = (
            test.input.digest,
            &case.extras.arguments,
            &case.extras.checker_flags,
            case.extras.files.first().map(|file| &file.path),
        );
        let (twin, twin_answer) = *first_with.entry(key).or_insert((case, test.answer.digest));
        if twin.name == case.name {
            continue;
        }
        let message = format!("this input is the same as that of case {}", twin.name);
        let finding = if twin_answer != test.answer.digest && suite.problem.task.compares_with_answers() {
            Finding::new(suite.problem.authoring.strictness, message + ", but its answer differs")
        } else if twin.public && !case.public {
            // Repeating a sample among the scored cases is common, and can be meant.
            Finding::warning(message)
        } else {
            Finding::new(suite.problem.authoring.strictness, message)
        };
        findings.push(finding.file(&case.input).help("remove or change one of them"));
    }
    findings
}

fn file_findings(problem: &Problem, files: &[Files], purpose: Purpose) -> Vec<Finding> {
    let severity = if purpose == Purpose::Verify { Severity::Error } else { Severity::Warning };
    let unpaired = |path: &PathBuf| {
        Finding::new(severity, "this answer has no input").file(path).help("add the input, or remove it")
    };
    let mut findings: Vec<_> = problem.authoring.unpaired.iter().map(unpaired).collect();
    let all = files.iter().flat_map(|(input, answer)| [Some(input), answer.as_ref()]).flatten().flatten();
    let evened = all.clone().filter(|file| file.original.is_some()).count();
    if evened > 0 {
        let note =
            format!("{} had a BOM or CRLF, and programs get clean text instead", text::count(evened, "test file"));
        findings.push(Finding::note(note).help("`clean_text = false` passes them on as they are"));
    }
    if let Some(file) = all.into_iter().find(|file| file.keeps_crlf) {
        let note = Finding::note("this is not plainly text, so its CRLF line ends stay").file(&file.path);
        findings.push(note.help("if it is text, save it as UTF-8"));
    }
    findings
}

/// An empty answer gives points to a program that prints nothing.
fn empty_answers(problem: &Problem, files: &[Files]) -> Option<Finding> {
    let stored = problem
        .tests
        .cases
        .iter()
        .zip(files)
        .filter_map(|(case, (_, answer))| Some((case, answer.as_ref()?.as_ref().ok()?)));
    let empty: Vec<_> = stored.clone().filter(|(_, answer)| answer.is_blank()).map(|(case, _)| case).collect();
    let warning = match empty[..] {
        [] => return None,
        [_, _, ..] if empty.len() == stored.count() => Finding::warning("every stored answer is empty"),
        [only] => Finding::warning("this answer is empty").file(&only.answer),
        _ => {
            Finding::warning(format!("the answers of {} are empty", text::list(empty.iter().map(|case| &case.name), 5)))
        }
    };
    Some(warning.help("a program that prints nothing passes there; if that is not meant, run `juror regen`"))
}

fn idle_reference(problem: &Problem) -> Option<Finding> {
    let Some(JuryProgram::Program(program)) = &problem.authoring.reference else { return None };
    let note = Finding::note("the reference was not run, since every answer is stored").file(&program.origin);
    let help = "`juror verify` checks the answers against it, and `juror regen` rewrites them";
    problem.tests.cases.iter().all(|case| case.has_answer).then(|| note.help(help))
}
