//! `juror gradescope`: a zip from which Gradescope builds an autograder.

mod class_files;
mod packages;
mod problem_copy;
mod trial;

use super::options::{ConfigOption, RunOptions};
use super::workspace::{Workspace, only_problem};
use super::{Exit, output};
use crate::config::{Config, SandboxChoice};
use crate::files::archive::{OwnZip, ZipContent};
use crate::model::{Context, Fault, Finding, Framework, Problem, Result, text, units::Size};
use crate::os::CancelToken;
use clap::ValueEnum;
use packages::Needs;
use problem_copy::ProblemCopy;
use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use trial::Original;

const ZIP: OwnZip = OwnZip { noun: "autograder", comment: "An autograder that `juror gradescope` wrote" };

const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("setup.sh")), ("run_autograder", include_str!("run_autograder.sh"))];

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem's folder [default: from config.toml, or the current folder]
    problem: Option<PathBuf>,
    /// Write this zip
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    #[command(flatten)]
    config: ConfigOption,
    /// How programs are isolated, in the autograder and in its trial here [default: auto]
    #[arg(long, value_name = "TIER")]
    sandbox: Option<SandboxChoice>,
}

pub fn run(Arguments { problem, out, config, sandbox }: Arguments, cancel: &CancelToken) -> Result<Exit> {
    ZIP.check_destination(&out)?;
    let workspace = Workspace::start(config.load()?, cancel)?;
    // The problem and its copy share their builds and generated tests.
    let cache = workspace.work().join("cache");
    let options = RunOptions::with_cache_in(cache, config, sandbox.or(workspace.config.sandbox));
    let problems = workspace.problems(&options, problem.as_slice(), &[])?;
    let problem = only_problem(&problems, "an autograder")?;
    let root = workspace.work().join("autograder");
    let copy = ProblemCopy::make(problem, &workspace, &root, &ZIP)?;
    let Needs { languages, packages, findings } = Needs::of(problem, &workspace.config_in_force().languages)?;
    let original = Original::prepare(problem, &workspace, &options)?;
    let needed_paths = original.check_copy(&copy, &languages, &workspace, &options)?;

    let sandbox = sandbox.unwrap_or(SandboxChoice::Auto);
    let mut entries = vec![
        ("juror".to_owned(), ZipContent::Copy("/proc/self/exe".into())),
        ("settings.sh".to_owned(), ZipContent::Text(script_settings(&copy, sandbox, &packages, &needed_paths)?)),
    ];
    for (name, script) in SCRIPTS {
        entries.push((name.to_owned(), ZipContent::Copy(write_script(&root.join(name), script)?)));
    }
    entries.extend(copy.files.iter().map(|name| (name.clone(), ZipContent::Copy(root.join(name)))));
    ZIP.write(&out, entries.iter().map(|(name, content)| (name.clone(), content)))?;

    show_contents(problem, workspace.config_in_force(), &copy, &packages);
    output::warn_all(original.warnings.iter().chain(&findings).chain(&warnings(problem, sandbox, &needed_paths)));
    let size = Size(out.metadata().cannot("read", &out)?.len());
    output::remark(format!("wrote {} ({size}); it holds the secret cases", text::path(&out)));
    Ok(Exit::Done)
}

fn show_contents(problem: &Problem, config: &Config, copy: &ProblemCopy, packages: &[String]) {
    let (name, files) = (text::visible(&problem.name), text::count(copy.files.len(), "file"));
    output::say(format!("problem: {name}, with {files}; its tests are worth {}", problem.scoring.max_score));
    output::say(format!("settings: {}", config.path.as_deref().map_or("no config.toml".to_owned(), text::path)));
    output::say(format!("its folder: {}", text::list(copy.entries(), usize::MAX)));
    let elsewhere = copy.files_from_elsewhere();
    if !elsewhere.is_empty() {
        output::say(format!("from elsewhere: {}", text::list(elsewhere, usize::MAX)));
    }
    if !packages.is_empty() {
        output::say(format!("installs: {}", text::list(packages, usize::MAX)));
    }
}

fn warnings(problem: &Problem, sandbox: SandboxChoice, needed_paths: &BTreeSet<PathBuf>) -> Vec<Finding> {
    let mut warnings = Vec::new();
    if !needed_paths.is_empty() {
        let paths = text::list(needed_paths.iter().map(|path| text::path(path)), usize::MAX);
        let warning = Finding::warning(format!("nobody gets a score until the autograder has {paths}"));
        warnings.push(warning.help(
            "put that there in the zip's setup.sh, and name it in `mounts` by the same path; or use the problem's provided/ instead",
        ));
    }
    if sandbox == SandboxChoice::None {
        warnings.push(Finding::warning(
            "without a sandbox, a student's program can read the answers and set its own score",
        ));
    }
    let has_junit = problem.admission.unit_tests.as_ref().is_some_and(|suite| suite.framework == Framework::JUnit);
    if has_junit && problem.authoring.reference.is_none() && problem.authoring.jury.is_empty() {
        let message =
            "a program with which the tests do not compile may get no score, since the tests could be at fault";
        warnings.push(Finding::warning(message).help("name your own solution as `reference`"));
    }
    warnings
}

/// The variables that both scripts read.
fn script_settings(
    copy: &ProblemCopy,
    sandbox: SandboxChoice,
    packages: &[String],
    needed_paths: &BTreeSet<PathBuf>,
) -> Result<String> {
    let sandbox = sandbox.to_possible_value().ok_or_else(Fault::bug)?;
    let options = ["--problem", &copy.folder, "--config", &copy.config, "--sandbox", sandbox.get_name()];
    let options = shlex::try_join(options).map_err(|_| Fault::bug())?;
    let packages = shlex::try_join(packages.iter().map(String::as_str)).map_err(|_| Fault::bug())?;
    let paths: Vec<_> = needed_paths.iter().map(|path| path.to_string_lossy()).collect();
    let paths = shlex::try_join(paths.iter().map(AsRef::as_ref)).map_err(|_| Fault::bug())?;
    Ok(format!("packages=({packages})\nneeded_paths=({paths})\ngrade_options=({options})\n"))
}

fn write_script(path: &Path, script: &str) -> Result<PathBuf> {
    fs::write(path, script)
        .and_then(|()| fs::set_permissions(path, fs::Permissions::from_mode(0o755)))
        .cannot("write", path)?;
    Ok(path.to_owned())
}
