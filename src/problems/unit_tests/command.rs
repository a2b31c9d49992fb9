//! The suite of a framework that the teacher's own command runs. Its tests are those that the reference passes.

use super::own_programs::{OwnProgram, OwnPrograms};
use super::teachers_files::{self, is_named_in};
use super::test_files::is_in_place;
use crate::config::{Languages, Settings};
use crate::files::encoding;
use crate::model::{
    ExpectedFile, Fault, Finding, Framework, NamedFile, ProblemLimits, Result, TestCommand, TestList, TestSuite, code,
    frameworks, text,
};
use crate::problems::source::ProblemSource;
use crate::programs::{self, Kind};
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// Runs the tests of a language that juror does not know.
const SHELL: &str = "shell";

/// Node's test runner, which runs the tests in other processes than the one that reports.
static NODE_TEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\bnode(?:js)?\s(?:[^;&|]*\s)?--test)(\s|$)").expect("a valid pattern"));

static SELECTING_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{?TEST(_CLASS|_PATTERN)?\b").expect("a valid pattern"));

pub fn suite(source: &ProblemSource, settings: &Settings, files: &[NamedFile], own: &OwnPrograms) -> Result<TestSuite> {
    let table = settings.unit_tests.clone().unwrap_or_default();
    let (language, extensions) = language_of(reference(source, own)?, source.languages());
    let script = table.command.unwrap_or_default();
    let mut command = TestCommand {
        build: settings.build.as_ref().map(|build| build.0.clone()).filter(|line| !line.is_empty()),
        run: NODE_TEST.replace(&script, r#"$1 --test-name-pattern="$$TEST_PATTERN"$2"#).into_owned(),
        report: table.report,
        selects: false,
    };
    let tests: Vec<&NamedFile> = files.iter().filter(|file| is_test(file)).collect();
    let names = tests.iter().map(|test| test.name.clone()).collect();
    let mut suite = TestSuite::new(Framework::Command(command.clone()), language, extensions, names);
    suite.libraries = teachers_files::libraries(source.folder)?;
    let mut texts = format!("{script}\n{}", command.build.as_deref().unwrap_or_default());
    let project_files = format!("{texts} Makefile makefile GNUmakefile CMakeLists.txt package.json Cargo.toml go.mod");
    suite.files = teachers_files::gather(source, files, &suite, &project_files, |file| !is_students(file, own))?;
    // No student's settings are used, so those that the reference needs have to serve all.
    for file in &reference(source, own)?.files {
        if frameworks::is_settings_file(file.base_name()) && !suite.has_file(&file.name) {
            suite.files.push(file.clone());
        }
    }
    for file in &suite.files {
        if suite.is_source(file) || suite.test_files.contains(&file.name) || code::is_build_file(file.base_name()) {
            texts += &encoding::read_text(&file.path)?;
        }
    }
    suite.expected_files = expected_files(&suite, files, own, &texts);
    command.selects = SELECTING_VARIABLE.is_match(&command.run) || frameworks::is_googletest_in(&texts);
    Ok(TestSuite { framework: Framework::Command(command), ..suite })
}

pub fn list(
    source: &ProblemSource,
    suite: &TestSuite,
    own: &OwnPrograms,
    limits: &ProblemLimits,
    findings: &mut Vec<Finding>,
) -> Result<TestList> {
    let program = reference(source, own)?.program(suite, source.languages())?;
    let list = source.context.test_lister.list(suite, &program, limits);
    let list = list.map_err(|fault| fault.within(text::path(source.folder)))?;
    if let Framework::Command(command) = &suite.framework {
        let warnings = weaknesses(command).into_iter().chain(shared_name(command, &list));
        findings.extend(warnings.map(|warning| warning.file(source.folder)));
    }
    Ok(list)
}

fn reference<'a>(source: &ProblemSource, own: &'a OwnPrograms) -> Result<&'a OwnProgram> {
    own.reference.as_ref().ok_or_else(|| {
        Fault::at(source.folder, "the tests of `command` are learnt from a run with the reference, and there is none")
            .help("put a solution in solution/, or name one as `reference`")
    })
}

/// The language whose toolchain the tests get, and the extensions of the reference's sources.
fn language_of(reference: &OwnProgram, languages: &Languages) -> (String, Vec<String>) {
    let (mut name, mut extensions) = (SHELL.to_owned(), Vec::new());
    for file in &reference.files {
        match programs::kind(file, languages) {
            Kind::Source(language) => {
                if language.name != SHELL {
                    name.clone_from(&language.name);
                }
                extensions.extend(language.extensions.iter().chain(&language.headers).cloned());
                extensions.push(file.extension().to_owned());
            }
            Kind::Other if !languages.iter().any(|language| language.is_header(file)) => {}
            Kind::Other | Kind::Foreign | Kind::Executable => extensions.push(file.extension().to_owned()),
        }
    }
    (name, extensions)
}

fn is_test(file: &NamedFile) -> bool {
    is_in_place(file)
        && code::is_named_as_test(file.stem())
        && !["md", "txt", "pdf", "zip", "xml"].contains(&file.extension())
}

/// Whether the reference or the starter has a file of this name. A header that they leave as it is stays the teacher's.
fn is_students(file: &NamedFile, own: &OwnPrograms) -> bool {
    let is_same = |other: &NamedFile| std::fs::read(&other.path).ok() == std::fs::read(&file.path).ok();
    let is_shared =
        file.extension().starts_with('h') || file.extension() == "json" || code::is_build_file(file.base_name());
    own.files().any(|other| other.base_name() == file.base_name() && !(is_shared && is_same(other)))
}

/// The sources of the reference that the tests or the commands name, where a stub of the problem's lies if one does.
fn expected_files(suite: &TestSuite, candidates: &[NamedFile], own: &OwnPrograms, texts: &str) -> Vec<ExpectedFile> {
    let mut expected = Vec::new();
    for file in own.reference.iter().flat_map(|reference| &reference.files) {
        let name = &candidates.iter().find(|stub| stub.base_name() == file.base_name()).unwrap_or(file).name;
        let named = NamedFile { name: file.base_name().to_owned(), path: file.path.clone() };
        if suite.is_source(file) && !suite.has_file(name) && !is_test(file) && is_named_in(texts, &named) {
            expected.push(ExpectedFile { name: name.clone(), is_certain: true });
        }
    }
    expected
}

fn weaknesses(command: &TestCommand) -> Vec<Finding> {
    let mut warnings = Vec::new();
    if !command.selects {
        let warning =
            Finding::warning("`command` runs all tests at once, so one that hangs or crashes costs others too");
        warnings.push(warning.help("have it run only the test that \"$TEST\" names, or all if that is empty"));
    }
    let is_printed = command.report.as_ref().is_none_or(|path| {
        command.run.match_indices(path.as_str()).any(|(at, _)| command.run[..at].trim_end().ends_with('>'))
    });
    if !NODE_TEST.is_match(&command.run) && (is_printed || !command.names_report()) {
        let warning = Finding::warning("a program could forge this report, by printing it or by knowing its name");
        warnings
            .push(warning.help(
                "have the framework write it to a file that `command` names, as juror renames that for each run",
            ));
    }
    warnings
}

/// A command that selects by the name alone runs all tests of that name together.
fn shared_name(command: &TestCommand, list: &TestList) -> Option<Finding> {
    if !SELECTING_VARIABLE.is_match(&command.run) || command.run.contains("TEST_CLASS") {
        return None;
    }
    let mut seen = HashSet::new();
    let name = list.tests.iter().filter_map(|test| test.path.last()).find(|name| !seen.insert(*name))?;
    let name = text::visible(name);
    let warning = format!("the tests named \"{name}\" run together, so one that hangs or crashes costs the others too");
    Some(Finding::warning(warning).help("give each test a name of its own"))
}
