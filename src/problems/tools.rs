//! The checker, validators and interactor that settings name, in place of a problem's own.

use super::site::Site;
use crate::config::{Languages, Settings, ToolSetting};
use crate::files::{self, encoding};
use crate::model::{Checker, Fault, Io, Limits, NamedFile, Program, Protocol, Result, Tool};
use crate::problems::draft::Draft;
use crate::programs;
use std::path::Path;

pub fn apply(site: &Site, mut problem: Draft) -> Result<Draft> {
    let (settings, defaults) = (site.settings(&Settings::default())?, &site.config.defaults);
    let tool = |setting: &ToolSetting, role: &str| {
        at(&setting.program, setting.protocol, &site.config.languages)
            .map_err(|fault| fault.within(format!("the {role} of {}", site.name)))
    };
    let has_checker = !matches!(problem.checker, Checker::Compare { .. }) || problem.interactor.is_some();
    let checker = winner(&settings.checker, &defaults.checker, has_checker);
    if let Some(setting) = checker {
        problem.checker = Checker::Programs(vec![tool(setting, "checker")?]);
    }
    let interactor = winner(&settings.interactor, &defaults.interactor, has_checker);
    if let Some(setting) = interactor {
        problem.interactor = Some(tool(setting, "interactor")?);
    }
    // A package's flags were written for its own tools. Only the ICPC convention leaves room for any.
    if checker.into_iter().chain(interactor).any(|setting| setting.protocol != Protocol::Icpc) {
        problem.cases.iter_mut().for_each(|case| case.extras.checker_flags.clear());
    }
    if let Some(list) = winner(&settings.validator, &defaults.validator, !problem.validators.is_empty()) {
        problem.validators = list.0.iter().map(|setting| tool(setting, "validator")).collect::<Result<_>>()?;
    }
    let passes = winner(&settings.passes, &defaults.passes, has_checker);
    problem.passes = passes.map_or(problem.passes, |passes| passes.get());
    let limits = problem.tool_limits;
    let limits = settings.tool_time_limit.map_or(limits, |time| Limits::new(time.0, limits.memory, limits.output));
    problem.tool_limits = Limits { memory: settings.tool_memory_limit.map_or(limits.memory, |size| size.0), ..limits };

    let is_changed = checker.is_some() || interactor.is_some() || passes.is_some() || settings.validator.is_some();
    match conflict(&problem, checker.is_some()).filter(|_| is_changed) {
        Some((what, help)) => Err(Fault::at(site.folder, what).help(help)),
        None => Ok(problem),
    }
}

/// What comes from `[defaults]` ranks below what a package has of its own.
fn winner<'a, T: PartialEq>(setting: &'a Option<T>, default: &Option<T>, has_own: bool) -> Option<&'a T> {
    setting.as_ref().filter(|_| !has_own || setting != default)
}

/// A combination in which some setting would be ignored, and the way out.
fn conflict(problem: &Draft, is_checker_set: bool) -> Option<(&'static str, &'static str)> {
    let interactor = problem.interactor.as_ref().map(|tool| tool.protocol);
    let judge = interactor.or(problem.checker.tools().first().map(|tool| tool.protocol));
    if interactor == Some(Protocol::Cms) || problem.validators.iter().any(|tool| tool.protocol == Protocol::Cms) {
        Some(("only a checker can have the protocol `cms`", "use `testlib` or `icpc`"))
    } else if interactor == Some(Protocol::Icpc) && is_checker_set {
        Some(("an `icpc` interactor gives the verdict itself, so the checker would never run", "remove `checker`"))
    } else if interactor.is_some() && problem.io != Io::Stdio {
        Some(("a program talks to an interactor on its standard streams", "set `io = \"stdio\"`"))
    } else if problem.passes > 1 && judge != Some(Protocol::Icpc) {
        Some(("only an `icpc` checker or interactor can ask for another pass", "name one, or set `passes = 1`"))
    } else {
        None
    }
}

/// The tool in a folder, or in a file together with the headers and the modules that it imports from beside it.
pub fn at(path: &Path, protocol: Protocol, languages: &Languages) -> Result<Tool> {
    let mut program = programs::at(path, &[], languages)?;
    add_neighbours(&mut program, path, languages)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Tool { name, program, protocol })
}

/// For a program named by its file, adds the helpers that lie beside it.
pub fn add_neighbours(program: &mut Program, path: &Path, languages: &Languages) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if path.is_dir() { Ok(()) } else { add_helpers(program, &files::entries(folder)?, languages) }
}

/// Adds the headers among `candidates`, and the sources that the entry file imports.
pub fn add_helpers(program: &mut Program, candidates: &[NamedFile], languages: &Languages) -> Result<()> {
    let Some(language) = languages.named(&program.language) else { return Ok(()) };
    let source = encoding::decode(&programs::start_of(&program.origin, 1 << 20)?).into_owned();
    for file in candidates {
        let extension = file.extension().to_lowercase();
        let is_helper = language.headers.contains(&extension)
            || (language.extensions.contains(&extension) && programs::imports(language, &source, file));
        // A link to nothing is kept where the source names it, so that the build says what is wrong with it.
        let is_wanted = file.path.is_file() || (!file.path.exists() && source.contains(file.stem()));
        if is_helper && is_wanted && !program.files.iter().any(|own| own.name == file.name) {
            program.files.push(file.clone());
        }
    }
    Ok(())
}
