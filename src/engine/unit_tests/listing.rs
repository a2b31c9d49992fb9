//! Learns which tests there are, by running the teacher's files with no student's.

use super::{command, driver};
use crate::cache::Key;
use crate::judge::run::{self, Evidence};
use crate::judge::test_report::Status;
use crate::model::{
    Admission, Fault, Framework, Limits, ListedTest, ProblemLimits, Program, Result, TestCommand, TestList, TestSuite,
    text,
};
use crate::toolchain::{Build, Builder, Launcher, Outcome};
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PythonAnswer {
    Listed { tests: Vec<PythonTest>, student_modules: Vec<String>, libraries: Vec<String> },
    Failed { file: Option<String>, line: Option<usize>, message: String, absent_module: Option<String> },
}

#[derive(Deserialize)]
struct PythonTest {
    framework: String,
    file: String,
    name: String,
    weight: Option<String>,
    visibility: Option<String>,
    is_disabled: bool,
    disabled_parts: usize,
    is_for_leaderboard: bool,
}

/// `program` is one of the teacher's, or has no files.
pub fn list(builder: &Builder, suite: &TestSuite, program: &Program, limits: &ProblemLimits) -> Result<TestList> {
    let admission = Admission { unit_tests: Some(Arc::new(suite.clone())), ..Admission::default() };
    let plan = builder.plan(program, &admission)?;
    let journal = builder.cache.journal(Key::of(("test list", builder.key(&plan, limits.compile)?)));
    journal.get_or_compute(Key::of(limits.tools), || {
        let executable = match builder.build(&plan, limits.compile)? {
            Build::Ready(executable) => executable,
            Build::Failed(log) => {
                return Err(Fault::new(format!("the tests do not build with the reference\n{log}"))
                    .help("mend them or `build`; a framework has to be installed, or lie in the problem's lib/"));
            }
        };
        let mut launcher = Launcher::new(builder, &executable, true);
        match &suite.framework {
            Framework::Command(command) => by_command(&mut launcher, command, limits.tools),
            Framework::Python => by_python_driver(&mut launcher, suite, limits.tools),
            Framework::JUnit => Err(Fault::bug()),
        }
    })
}

fn by_command(launcher: &mut Launcher, command: &TestCommand, limits: Limits) -> Result<TestList> {
    let command::CommandRun { outcome, report } = command::run(launcher, command, None, limits)?;
    if !report.is_complete || report.tests.is_empty() {
        let place = command.report.as_deref().map_or("on standard output".to_owned(), |path| format!("in {path}"));
        let how = how_it_ended(launcher, &outcome, limits)?;
        let what = format!("with the reference, `command` leaves no whole report of any test {place}: {how}");
        return Err(Fault::new(what).help("check `command` and `report` in [unit_tests], and install what it calls"));
    }
    let mut list = TestList::default();
    for test in &report.tests {
        if matches!(test.status, Status::Failed | Status::Error) {
            let said = [test.message.clone(), report.remarks.join("\n")].join("\n");
            let (name, said) = (text::visible(&test.name), text::excerpt(said.trim().as_bytes(), 1000));
            return Err(Fault::new(format!("the reference fails the test {name}\n{said}"))
                .help("mend the reference or the test; a file that the tests need belongs in provided/"));
        }
        let selector = vec![test.class(), test.name.clone()];
        if list.tests.iter().all(|known| known.selector != selector) {
            let path = test.suites.iter().chain([&test.name]).cloned().collect();
            list.tests.push(ListedTest {
                path,
                selector,
                is_disabled: test.status == Status::Skipped,
                ..ListedTest::default()
            });
        }
    }
    Ok(list)
}

fn by_python_driver(launcher: &mut Launcher, suite: &TestSuite, limits: Limits) -> Result<TestList> {
    let (outcome, report) = driver::run(launcher, vec!["list".to_owned()], limits)?;
    match report.and_then(|report| serde_json::from_slice(&report).ok()) {
        Some(PythonAnswer::Listed { tests, student_modules, libraries }) => {
            let files = tests.iter().map(|test| test.file.clone()).collect();
            let graded = tests.into_iter().filter(|test| !test.is_for_leaderboard);
            let tests = graded.map(|test| listed(test, suite)).collect::<Result<_>>()?;
            Ok(TestList { tests, files, student_modules, libraries })
        }
        Some(PythonAnswer::Failed { file, line, message, absent_module }) => {
            let mut fault = match absent_module {
                Some(module) => absent_library(&module),
                None => Fault::new(format!("the tests do not load: {}", text::excerpt(message.as_bytes(), 1000)))
                    .help("mend them; if they call a student's code while they load, put a reference in solution/"),
            };
            if let Some(file) = file {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                fault = fault.within(format!("{}{line}", text::path(path_of(&file, suite))));
            }
            Err(fault)
        }
        None => Err(Fault::new(format!("the tests do not load: {}", how_it_ended(launcher, &outcome, limits)?))
            .help("see to it that importing a test file only defines its tests")),
    }
}

fn listed(test: PythonTest, suite: &TestSuite) -> Result<ListedTest> {
    let weight = test.weight.map(|weight| weight.parse()).transpose().map_err(|why: String| {
        Fault::at(path_of(&test.file, suite), format!("the weight of {}: {why}", test.name)).help("give it a number")
    })?;
    Ok(ListedTest {
        path: test.name.split("::").map(String::from).collect(),
        weight,
        is_secret: test.visibility.is_some_and(|visibility| visibility != "visible"),
        is_disabled: test.is_disabled,
        file: Some(test.file.clone()),
        selector: vec![test.framework, test.file, test.name, test.disabled_parts.to_string()],
    })
}

fn path_of<'a>(name: &'a str, suite: &'a TestSuite) -> &'a Path {
    suite.files.iter().find(|file| file.name == name).map_or(Path::new(name), |file| &file.path)
}

fn absent_library(module: &str) -> Fault {
    let module = text::visible(module.split('.').next().unwrap_or(module));
    Fault::new(format!("the tests need {module}, which is not installed")).help(format!(
        "install it for the python3 on the PATH, without --user, or run `pip install --target lib {module}` in the \
         problem's folder"
    ))
}

fn how_it_ended(launcher: &Launcher, outcome: &Outcome, limits: Limits) -> Result<String> {
    let evidence = Evidence { facts: &outcome.facts, output_size: 0, reported_no_memory: false };
    let reason = run::failure(&evidence, limits).map_or(format!("it {}", outcome.facts.end), |failure| failure.reason);
    Ok(format!("{reason}\n{}", launcher.error_text(&outcome.stderr, 800)?).trim_end().to_owned())
}
