//! What keeps a problem from being handed out, as far as that shows before anything runs.

use crate::config::{Config, Language, Languages};
use crate::model::{Fault, Framework, Problem, Result, TestSuite, text};

pub fn check_possible(problem: &Problem, languages: &Languages, with_tools: bool) -> Result<()> {
    if problem.admission.rules.is_from_package {
        return Err(Fault::at(&problem.folder, "programs are built with the package's graders, which may be secret")
            .help("make a plain problem for the handout, with the samples, and the public graders in provided/"));
    }
    if let Some((tool, role)) = problem.task.tools().first().filter(|_| !with_tools) {
        let what = format!("`juror check` needs this {role}, whose source could give the solution away");
        return Err(Fault::at(&tool.program.origin, what).help("if students may read it, add --with-tools"));
    }
    if let Some(suite) = problem.task.as_unit_tests() {
        check_unit_tests(problem, suite)?;
    }
    check_languages(problem, languages)
}

fn check_unit_tests(problem: &Problem, suite: &TestSuite) -> Result<()> {
    if let Framework::Command(_) = suite.framework {
        let what = "the tests of `command` are learnt from a run with the reference, which a handout must not hold";
        return Err(Fault::at(&problem.folder, what).help("hand out the public tests and the command by hand"));
    }
    let (shown, secret) = problem.tests.shown_and_secret();
    match secret.iter().find(|case| shown.iter().any(|other| other.input == case.input)) {
        Some(case) => Err(Fault::at(&case.input, format!("this file has public tests, and the secret {}", case.name))
            .help("move the secret tests into a file of their own")),
        None => Ok(()),
    }
}

/// Students have the built-in languages, since a problem's folder cannot change them.
fn check_languages(problem: &Problem, languages: &Languages) -> Result<()> {
    if problem.admission.outputs.is_some() {
        return Ok(());
    }
    let built_in = Config::built_in()?.languages;
    let is_changed = |own: &&Language| built_in.named(&own.name).is_none_or(|usual| !judges_alike(own, usual));
    let taken = languages.with_variants().filter(|language| problem.admission.takes(language.written_in()));
    let changed: Vec<&String> = taken.filter(is_changed).map(|language| &language.name).collect();
    if changed.is_empty() {
        return Ok(());
    }
    let what = format!("config.toml sets how {} is built or run, and a handout cannot", text::list(changed, 5));
    Err(Fault::at(&problem.folder, what)
        .help("state compiler flags as the problem's `flags`, or list only other languages as its `languages`"))
}

/// Where a toolchain lies is a matter of the machine, and does not count.
fn judges_alike(a: &Language, b: &Language) -> bool {
    (&a.extensions, &a.compile, &a.run, &a.env) == (&b.extensions, &b.compile, &b.run, &b.env)
        && (a.processes, a.time_factor, a.memory_allowance) == (b.processes, b.time_factor, b.memory_allowance)
}
