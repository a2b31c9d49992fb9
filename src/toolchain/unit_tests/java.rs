//! Compiles a program with its JUnit tests. A file with errors is left out, and costs only the tests that need it.

use super::jars::{self, JUNIT_4, JUNIT_5};
use super::java_imports::{declares, with_named_imports};
use super::layout::{TestLayout, Uncompiled, placed};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Fault, Limits, Result, TestSuite, code, frameworks};
use crate::sandbox::PlacedFile;
use crate::toolchain::compile::{Compiled, Compiler, Products};
use crate::toolchain::plan::{Instrumentation, Role, Supplier};
use crate::toolchain::{BuildPlan, Builder, Toolchain, TrialResult, instrument, recipe};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};

const DRIVER_FOLDER: &str = "juror/";
const REPORT: (&str, &str) = ("JurorReport.java", include_str!("../../drivers/java/JurorReport.java"));
const RUNNER_4: (&str, &str) = ("JurorJUnit4.java", include_str!("../../drivers/java/JurorJUnit4.java"));
const RUNNER_5: (&str, &str) = ("JurorJUnit5.java", include_str!("../../drivers/java/JurorJUnit5.java"));

/// Build tools copy the data files below these to the class path.
const RESOURCE_FOLDERS: [&str; 3] = ["src/test/resources/", "src/main/resources/", "resources/"];

pub struct Classes {
    /// What the compiler said of those that it took.
    log: String,
    /// Empty if no test compiles.
    files: Vec<PlacedFile>,
    pub uncompiled: Option<Uncompiled>,
}

struct JavaSource {
    name: String,
    text: String,
}

pub fn compile(
    builder: &Builder,
    plan: &BuildPlan,
    suite: &TestSuite,
    jars: &[PlacedFile],
    key: Key,
    limits: Limits,
) -> Result<Classes> {
    if let Some(((uncompiled, log), files)) = builder.cache.get(key) {
        return Ok(Classes {
            files: files.into_iter().map(|(name, content)| PlacedFile { name, content }).collect(),
            uncompiled,
            log,
        });
    }
    let toolchain = builder.toolchain(&plan.language)?;
    let compiler = Compiler { builder, toolchain: &toolchain, limits, env: &BTreeMap::new(), prebuilt: None };
    let mut sources = sources_of(plan, &jars::entries_in(&jars::for_tests(plan, suite)?)?);
    let mut classes = Classes { files: Vec::new(), uncompiled: None, log: String::new() };
    while sources.iter().any(|source| suite.test_files.contains(&source.name)) {
        let rejection = match run_compiler(&compiler, &sources, jars, plan)? {
            Ok(Products { files, log }) => {
                classes.log = log;
                classes.files = files.into_iter().filter(|file| is_own_class(&file.name)).collect();
                break;
            }
            Err(rejection) => rejection,
        };
        let blamed = files_with_errors(&rejection.log, &sources)?;
        check_has_one_subject(&rejection.log, plan)?;
        sources.retain(|source| !blamed.contains(&source.name));
        let has_own_errors = blamed.iter().any(|name| plan.is_authors(name));
        let first = Uncompiled { files: Vec::new(), log: rejection.log, has_own_errors };
        classes.uncompiled.get_or_insert(first).files.extend(blamed);
        if rejection.is_timeout {
            return Ok(classes);
        }
    }
    if classes.uncompiled.is_none() || matches!(builder.check_toolchain(&plan.language, limits)?, TrialResult::Works) {
        let files = classes.files.iter().map(|file| (file.name.as_str(), &file.content));
        builder.cache.put(key, &(&classes.uncompiled, &classes.log), files);
    }
    Ok(classes)
}

/// The inner error is what the compiler said, if no test compiles. A run's first argument is its main class.
pub fn lay_out(classes: Classes, plan: &BuildPlan, toolchain: &Toolchain) -> Result<Result<TestLayout, String>> {
    if classes.files.is_empty() {
        return Ok(Err(classes.uncompiled.map(|uncompiled| uncompiled.log).unwrap_or_default()));
    }
    let mut layout = TestLayout {
        files: classes.files,
        uncompiled: classes.uncompiled,
        compiler_log: classes.log,
        ..TestLayout::default()
    };
    layout.command = toolchain.language.run.iter().take_while(|word| *word != "{class}").cloned().collect();
    if layout.command.len() == toolchain.language.run.len() {
        return Err(Fault::new(format!("`run` in [language.{}] does not start a class", plan.language))
            .help("end it with {class}, so that JUnit can be started in the program's place"));
    }
    // Maven and Gradle switch `assert` on for tests.
    layout.command.push("-ea".to_owned());
    for file in plan.files.iter().filter(|file| file.role == Role::Data) {
        layout.add_working_file(placed(&file.name, &file.content)?);
        let resource = RESOURCE_FOLDERS.iter().find_map(|folder| Some(file.name.split_once(folder)?.1));
        layout.add_file(resource.unwrap_or(&file.name), &file.content)?;
    }
    Ok(Ok(layout))
}

/// Fails if two of the student's files declare a class that the tests use. The compiler would keep either.
fn check_has_one_subject(log: &str, plan: &BuildPlan) -> Result<()> {
    let duplicate = Regex::new(r"error: duplicate class: (?:\w+\.)*(\w+)").expect("a valid pattern");
    let teachers: Vec<_> =
        plan.sources().filter(|file| file.supplier == Supplier::Jury).map(|file| file.text()).collect();
    for found in duplicate.captures_iter(log) {
        let class = &found[1];
        if teachers.iter().any(|text| code::has_word(text, class)) && !teachers.iter().any(|text| declares(text, class))
        {
            return Err(Fault::new(format!("more than one file of the upload has the class {class}"))
                .help("remove the others, and grade again"));
        }
    }
    Ok(())
}

/// Compiled classes come before the jars on the class path, so none may stand in for a framework's.
fn is_own_class(name: &str) -> bool {
    name.ends_with(".class") && !frameworks::is_in_java_package(name)
}

/// Ours, the teacher's and then the student's, since of two classes with one name the later gets the error.
fn sources_of(plan: &BuildPlan, jar_entries: &[String]) -> Vec<JavaSource> {
    let mut sources = Vec::new();
    for ((name, text), is_needed) in
        [(REPORT, true), (RUNNER_4, JUNIT_4.is_used_by(plan)), (RUNNER_5, JUNIT_5.is_used_by(plan))]
    {
        if is_needed {
            sources.push(JavaSource { name: format!("{DRIVER_FOLDER}{name}"), text: text.to_owned() });
        }
    }
    let [teachers, mut students] = [Supplier::Jury, Supplier::Author].map(|supplier| {
        let files = plan.sources().filter(|file| file.supplier == supplier);
        files.map(|file| JavaSource { name: file.name.clone(), text: file.text().into_owned() }).collect::<Vec<_>>()
    });
    move_to_package_of_tests(&mut students, &teachers);
    let teachers_code: String = teachers.iter().map(|source| source.text.as_str()).collect();
    for JavaSource { name, text } in teachers {
        sources.push(JavaSource { name, text: with_named_imports(&text, jar_entries, &teachers_code) });
    }
    sources.extend(students);
    sources
}

/// Editors put new classes in a package of their choice. Tests that never name it could not see them.
fn move_to_package_of_tests(students: &mut [JavaSource], teachers: &[JavaSource]) {
    let is_tested = |source: &&JavaSource| {
        let class = source.name[code::folder_of(&source.name).len()..].trim_end_matches(".java");
        teachers.iter().any(|test| code::has_word(&test.text, class))
    };
    let own = only_package(students.iter()).or_else(|| only_package(students.iter().filter(is_tested)));
    let (Some(own), Some(wanted)) = (own, only_package(teachers.iter())) else { return };
    let is_named_by_tests = match own.as_str() {
        "" => wanted.is_empty(),
        _ => teachers.iter().any(|source| source.text.contains(&format!("{own}."))),
    };
    if own == wanted || is_named_by_tests {
        return;
    }
    // The declaration stays on one line, so that line numbers do not change.
    let declaration = if wanted.is_empty() { String::new() } else { format!("package {wanted};") };
    for source in students.iter_mut().filter(|source| package_of(source) == own) {
        let old = code::java_package(&source.text).map_or(0..0, |package| package.declaration);
        source.text.replace_range(old, &declaration);
    }
}

/// The package that all sources are in, if there is one.
fn only_package<'a>(sources: impl Iterator<Item = &'a JavaSource>) -> Option<String> {
    let names: BTreeSet<String> = sources.map(package_of).collect();
    if names.len() == 1 { names.into_iter().next() } else { None }
}

fn package_of(source: &JavaSource) -> String {
    code::java_package(&source.text).map(|package| package.name).unwrap_or_default()
}

fn run_compiler(
    compiler: &Compiler,
    sources: &[JavaSource],
    jars: &[PlacedFile],
    plan: &BuildPlan,
) -> Result<Compiled> {
    let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
    let mut command = recipe::command(&compiler.toolchain.language.compile, &names, "");
    command.extend_from_slice(&plan.rules.flags);
    if plan.instrumentation == Some(Instrumentation::Warnings) {
        instrument::switch_on_warnings(&mut command, plan, &compiler.toolchain.language);
    }
    if let Some(products) =
        compiler.builder.compile_servers.compile(compiler, plan, &command, || files_of(sources, jars))
    {
        return Ok(Ok(products));
    }
    compiler.run(&command, files_of(sources, jars)?)
}

fn files_of(sources: &[JavaSource], jars: &[PlacedFile]) -> Result<Vec<PlacedFile>> {
    let mut files = Vec::new();
    for source in sources {
        files.push(placed(&source.name, source.text.as_bytes())?);
    }
    for PlacedFile { name, content } in jars {
        files.push(PlacedFile { name: name.clone(), content: buffer::duplicate(content)? });
    }
    Ok(files)
}

/// The sources that the messages blame, or all if they blame none. The error is that our driver is among them.
fn files_with_errors(log: &str, sources: &[JavaSource]) -> Result<Vec<String>> {
    let error = Regex::new(r"(?m)^(?:\./)?(.+\.java):\d+: error").expect("a valid pattern");
    let named: BTreeSet<String> = error.captures_iter(log).map(|found| found[1].to_owned()).collect();
    if named.iter().any(|name| name.starts_with(DRIVER_FOLDER)) {
        return Err(Fault::new(format!("JUnit cannot be started with these jars\n{log}")).help(
            "put JUnit 4.12 or later, or junit-platform-console-standalone, in the problem's lib/, and no other JUnit",
        ));
    }
    let mut blamed: Vec<String> = sources.iter().map(|source| source.name.clone()).collect();
    if blamed.iter().any(|name| named.contains(name)) {
        blamed.retain(|name| named.contains(name));
    }
    Ok(blamed)
}
