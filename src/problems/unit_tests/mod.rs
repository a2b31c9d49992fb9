//! A folder whose cases are the tests in a teacher's test code.

mod cases;
mod command;
mod junit;
mod oversights;
mod own_programs;
mod ownership;
mod python;
pub mod secrets;
pub mod teachers_files;
pub mod test_files;

use super::layers::Layer;
use super::source::ProblemSource;
use super::spec::{AuthoringSpec, LimitsSpec, PackageSpec, TaskSpec};
use super::{groups, resolve};
use crate::config::{Settings, UnitTestsSetting};
use crate::files::encoding;
use crate::model::units::Time;
use crate::model::{Admission, Fault, FaultKind, Finding, Framework, NamedFile, Result, TestList, TestSuite, text};
use own_programs::OwnPrograms;
use ownership::Ownership;
use regex_lite::Regex;
use std::sync::Arc;
use std::time::Duration;

/// Test code is seldom written with a limit in mind.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// `None` if the folder has no unit tests. An error of the kind `BrokenTests` concerns this problem alone.
pub fn read(source: &ProblemSource, settings: &Settings) -> Result<Option<PackageSpec>> {
    let table = settings.unit_tests.clone().unwrap_or_default();
    let files = test_files::candidates(source.folder, source.context.uploads, settings)?;
    if test_files::among(&files).is_empty() && table.command.is_none() {
        return Ok(None);
    }
    refuse_other_settings(source, table.command.is_some())?;
    let own_programs = OwnPrograms::find(source, settings)?;
    let mut findings = Vec::new();
    let mut suite = if table.command.is_some() {
        command::suite(source, settings, &files, &own_programs)?
    } else {
        built_in_suite(source, &table, &files, &own_programs, &mut findings)?
    };
    check_language(source, &suite)?;
    suite.starter_files = own_programs.starter.iter().flat_map(|starter| starter.files.clone()).collect();
    suite.files_beside_tests = files.iter().filter(|file| !suite.has_file(&file.name)).cloned().collect();
    let format_defaults = Settings {
        time_limit: Some(Time(DEFAULT_TIME_LIMIT)),
        processes: Some(starts_processes(&suite)?),
        ..Settings::default()
    };
    let limits =
        resolve::limits::resolve(source.folder, &format_defaults.clone().under(settings), &LimitsSpec::default())?;
    let list: Result<TestList> = match suite.framework {
        Framework::Python => python::list(source, &mut suite, &files, &own_programs, &limits),
        Framework::JUnit => junit::list(&mut suite, source.context.work),
        Framework::Command(_) => command::list(source, &suite, &own_programs, &limits, &mut findings),
    };
    if let Ok(list) = &list {
        findings.extend(oversights::warnings(&suite, &files, list)?);
    }
    let cases = list.and_then(|list| cases::of(list.tests, &mut suite, source.folder, &mut findings));
    let cases = cases.map_err(|fault| fault.of_kind(FaultKind::BrokenTests))?;
    let tests = groups::arrange(cases, settings).map_err(|fault| fault.within(text::path(source.folder)))?;

    let mut verify_findings: Vec<Finding> = Vec::new();
    let jury = own_programs.into_jury(source, &suite, &mut verify_findings)?;
    let suite = Arc::new(suite);
    Ok(Some(PackageSpec {
        admission: Admission {
            languages: Some(vec![suite.language.clone()]),
            unit_tests: Some(suite.clone()),
            ..Admission::default()
        },
        format_defaults,
        task: TaskSpec { unit_tests: Some(suite), ..TaskSpec::default() },
        authoring: AuthoringSpec { jury, verify_findings, ..AuthoringSpec::default() },
        findings,
        ..PackageSpec::new(tests)
    }))
}

fn built_in_suite(
    source: &ProblemSource,
    table: &UnitTestsSetting,
    files: &[NamedFile],
    own_programs: &OwnPrograms,
    findings: &mut Vec<Finding>,
) -> Result<TestSuite> {
    let tests = test_files::among(files);
    if let Some(other) = tests.iter().find(|test| test.extension() != tests[0].extension()) {
        let what = format!("it has tests in two languages: {} and {}", tests[0].name, other.name);
        return Err(Fault::at(source.folder, what).help("make a problem of each"));
    }
    let extension = tests[0].extension();
    let language = source.languages().by_extension(extension).ok_or_else(|| {
        Fault::at(&tests[0].path, "this test is in no language that is set up")
            .help("check the languages in config.toml")
    })?;
    let framework = if extension == "py" { Framework::Python } else { Framework::JUnit };
    let names = tests.iter().map(|test| test.name.clone()).collect();
    let mut suite = TestSuite::new(framework, language.name.clone(), language.extensions.clone(), names);
    suite.libraries = teachers_files::libraries(source.folder)?;
    suite.runs_disabled = table.run_disabled;
    let ownership = Ownership::new(&suite, own_programs, files)?;
    let taken = teachers_files::gather(source, files, &suite, "", |file| ownership.is_teachers(file))?;
    findings.extend(ownership.doubt(files, &taken)?.map(|warning| warning.file(source.folder)));
    suite.files = taken;
    Ok(suite)
}

/// Those in `[defaults]` are meant for other problems.
fn refuse_other_settings(source: &ProblemSource, has_command: bool) -> Result<()> {
    let own = source.layers()?.above(Layer::Defaults);
    if own.build.is_some_and(|build| !build.0.is_empty()) && !has_command {
        return Err(Fault::at(source.folder, "`build` is set, but juror builds tests in Python and Java itself")
            .help("remove it, or say how to run the tests with `command` and `report` in [unit_tests]"));
    }
    if own.flags.is_some() && has_command {
        return Err(Fault::at(
            source.folder,
            "`flags` would have no effect, since only `build` compiles for `command`",
        )
        .help("call the compiler there, as in build = \"g++ -o tests *.cpp -lgtest -lgtest_main\""));
    }
    let keys = [
        ("checker", own.checker.is_some()),
        ("interactor", own.interactor.is_some()),
        ("manager", own.manager.is_some()),
        ("task", own.task.is_some()),
        ("validator", own.validator.is_some()),
        ("generator", own.generator.is_some()),
        ("generate", own.generate.is_some()),
        ("passes", own.passes.is_some()),
        ("provided", own.provided == Some(false)),
        ("provided_main", own.provided_main.is_some()),
        ("io", own.io.is_some()),
        ("compare", own.compare.is_some()),
        ("extract", own.extract.is_some()),
        ("float_tolerance", own.float_tolerance.is_some()),
    ];
    match keys.iter().find(|(_, is_set)| *is_set) {
        Some((key, _)) => {
            Err(Fault::at(source.folder, format!("its cases are unit tests, which have no use for `{key}`"))
                .help("remove it"))
        }
        None => Ok(()),
    }
}

fn check_language(source: &ProblemSource, suite: &TestSuite) -> Result<()> {
    let Some(named) = source.layers()?.above(Layer::Defaults).languages else { return Ok(()) };
    if named.0.iter().any(|name| name.eq_ignore_ascii_case(&suite.language) || suite.extensions.contains(name)) {
        return Ok(());
    }
    Err(Fault::at(source.folder, format!("its tests are for {}, which `languages` leaves out", suite.language))
        .help("remove `languages`"))
}

fn starts_processes(suite: &TestSuite) -> Result<bool> {
    let signs =
        Regex::new(r"subprocess|multiprocessing|pexpect|os\.(system|popen|fork)|ProcessBuilder|\)\.exec\(|Mockito");
    let signs = signs.expect("a valid pattern");
    for file in suite.files.iter().filter(|file| suite.is_source(file)) {
        if signs.is_match(&encoding::read_text(&file.path)?) {
            return Ok(true);
        }
    }
    Ok(matches!(suite.framework, Framework::Command(_)))
}
