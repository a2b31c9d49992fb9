//! The Ubuntu packages that a problem needs.

use crate::config::{Config, Language, Languages};
use crate::model::{Finding, Framework, Marker, Problem, Result, text};
use std::collections::BTreeSet;

/// What students may write where the problem does not say.
const USUAL_LANGUAGES: [&str; 4] = ["c", "cpp", "java", "python"];

const BY_HAND: &str = "install it in the zip's setup.sh; without it, there is no score";

/// What an autograder has to have.
pub struct Needs<'a> {
    pub languages: BTreeSet<&'a str>,
    pub packages: Vec<String>,
    /// What the teacher should know about them.
    pub findings: Vec<Finding>,
}

impl<'a> Needs<'a> {
    pub fn of(problem: &'a Problem, languages: &Languages) -> Result<Self> {
        let mut findings = Vec::new();
        let mut names = of_students(problem).unwrap_or_else(|| {
            let note = format!("only programs in {} will be judged", text::list(USUAL_LANGUAGES, usize::MAX));
            findings.push(Finding::note(note).help("to install others or fewer, set `languages`"));
            USUAL_LANGUAGES.into()
        });
        names.extend(of_jury(problem));

        let mut packages: BTreeSet<&str> = for_features(problem).into_iter().collect();
        let built_in = Config::built_in()?.languages;
        for language in languages.iter().filter(|language| names.contains(language.name.as_str())) {
            packages.extend(language.packages.iter().map(String::as_str));
            if !has_fitting_packages(language, &built_in) {
                let message = format!("the autograder may lack the toolchain of the language {}", language.name);
                let help = format!("name its `packages` under [language.{}], or {BY_HAND}", language.name);
                findings.push(Finding::warning(message).help(help));
            }
        }
        let by_hand = commands_of(problem);
        if !by_hand.is_empty() {
            let message = format!("the autograder may lack what these need: {}", text::list(by_hand, usize::MAX));
            findings.push(Finding::warning(message).help(BY_HAND));
        }
        Ok(Self { languages: names, packages: packages.into_iter().map(String::from).collect(), findings })
    }
}

/// Whether its packages were named for its programs. The built-in ones need not hold those that config.toml names.
fn has_fitting_packages(language: &Language, built_in: &Languages) -> bool {
    match built_in.named(&language.name) {
        Some(usual) if usual.packages == language.packages => {
            usual.programs().eq(language.programs()) && (usual.tool.is_empty() || !usual.packages.is_empty())
        }
        _ => !language.packages.is_empty(),
    }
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
    let mut programs = problem.tools_and_generators();
    programs.extend(problem.validators_and_grader());
    if problem.limits.time_rule.derive {
        programs.extend(problem.solution_programs());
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
