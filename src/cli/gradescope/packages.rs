//! The Ubuntu packages that a problem needs.

use crate::cli::secrets;
use crate::config::{Config, Languages};
use crate::model::{Finding, Framework, Marker, Problem, Result, Work, text};
use std::collections::BTreeSet;

/// What students may write where the problem does not say.
const USUAL_LANGUAGES: [&str; 4] = ["c", "cpp", "java", "python"];

/// The packages, and what the teacher should know about them.
pub fn needed_by(problem: &Problem, languages: &Languages) -> Result<(Vec<String>, Vec<Finding>)> {
    let mut findings = Vec::new();
    let mut names = of_students(problem).unwrap_or_else(|| {
        let note = format!("only programs in {} will be judged", text::list(USUAL_LANGUAGES, usize::MAX));
        findings.push(Finding::note(note).help("to install others or fewer, set `languages`"));
        USUAL_LANGUAGES.into()
    });
    names.extend(of_jury(problem));

    let mut packages: BTreeSet<&str> = for_features(problem).into_iter().collect();
    let built_in = Config::built_in()?.languages;
    let mut by_hand = commands_of(problem);
    for language in languages.iter().filter(|language| names.contains(language.name.as_str())) {
        let package = language.install.as_deref().and_then(package_in);
        packages.extend(package);
        let has_usual_tool = built_in.iter().any(|usual| usual.name == language.name && usual.tool == language.tool);
        if !has_usual_tool || (package.is_none() && !language.tool.is_empty()) {
            by_hand.push(format!("the language {}", language.name));
        }
    }
    if !by_hand.is_empty() {
        let message = format!("the autograder may lack what these need: {}", text::list(by_hand, usize::MAX));
        findings
            .push(Finding::warning(message).help("install it in the zip's setup.sh; without it, nobody gets a score"));
    }
    Ok((packages.into_iter().map(String::from).collect(), findings))
}

/// What runs a command of the teacher's, whose needs are not known.
fn commands_of(problem: &Problem) -> Vec<String> {
    let items = problem.scoring.rubric.iter().filter(|item| item.given_by == Marker::Command);
    let mut users: Vec<String> = items.map(|item| format!("the rubric item {}", item.name)).collect();
    if problem.admission.unit_tests.as_ref().is_some_and(|suite| matches!(suite.framework, Framework::Command(_))) {
        users.push("the unit tests".to_owned());
    }
    users
}

fn of_students(problem: &Problem) -> Option<BTreeSet<&str>> {
    let admission = &problem.admission;
    if let Some(suite) = &admission.unit_tests {
        return Some([suite.language.as_str()].into());
    }
    if admission.outputs.is_some() {
        return Some(BTreeSet::new());
    }
    admission.languages.as_ref().map(|names| names.iter().map(String::as_str).collect())
}

fn of_jury(problem: &Problem) -> Vec<&str> {
    let mut programs = secrets::tools_and_generators(problem);
    programs.extend(problem.authoring.validators.iter().map(|tool| &tool.program));
    programs.extend(&problem.scoring.grader);
    if problem.limits.time_rule.derive {
        for solution in &problem.authoring.jury {
            if let Work::Program(program) = &solution.work {
                programs.push(program);
            }
        }
    }
    programs.iter().map(|program| program.language.as_str()).collect()
}

fn for_features(problem: &Problem) -> Vec<&'static str> {
    let mut packages = Vec::new();
    match problem.admission.unit_tests.as_ref().map(|suite| &suite.framework) {
        Some(Framework::Python) => packages.push("python3-pytest"),
        Some(Framework::JUnit) => packages.extend(["junit4", "junit5"]),
        Some(Framework::Command(_)) => packages.push("make"),
        None => {}
    }
    if problem.admission.rules.command.is_some() {
        packages.push("make");
    }
    if problem.scoring.rubric.iter().any(|item| item.given_by == Marker::Memcheck) {
        packages.push("valgrind");
    }
    packages
}

/// The package that a language's advice names, as in "apt install gcc".
fn package_in(advice: &str) -> Option<&str> {
    advice.split_once("apt install ")?.1.split([' ', ',']).next()
}
