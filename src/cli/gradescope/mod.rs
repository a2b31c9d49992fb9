//! `juror gradescope`: a zip from which Gradescope builds an autograder.

mod class_files;
mod packages;
mod problem_copy;
mod trial;

use super::options::{ConfigOption, RunOptions};
use super::workspace::{Workspace, only_problem};
use super::{Exit, output};
use crate::config::SandboxChoice;
use crate::files::archive::{OwnZip, ZipContent};
use crate::model::{Context, Fault, Finding, Framework, Problem, Result, text, units::Size};
use crate::os::CancelToken;
use clap::ValueEnum;
use packages::Needs;
use problem_copy::ProblemCopy;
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
    let options = RunOptions::without_cache(config, sandbox.or(workspace.config.sandbox))
        .with_cache_in(workspace.work().join("cache"));
    let problems = workspace.problems(&options, problem.as_slice(), &[])?;
    let problem = only_problem(&problems, "an autograder")?;
    let root = workspace.work().join("autograder");
    let copy = ProblemCopy::make(problem, &workspace, &root, &ZIP)?;
    let Needs { languages, packages, findings } = Needs::of(problem, &workspace.config_in_force().languages)?;
    let original = Original::prepare(problem, &workspace, &options)?;
    original.check_copy(&copy, &languages, &workspace, &options)?;

    let sandbox = sandbox.unwrap_or(SandboxChoice::Auto);
    let mut entries = vec![
        ("juror".to_owned(), ZipContent::Copy("/proc/self/exe".into())),
        ("settings.sh".to_owned(), ZipContent::Text(script_settings(&copy, sandbox, &packages)?)),
    ];
    for (name, script) in SCRIPTS {
        entries.push((name.to_owned(), ZipContent::Copy(write_script(&root.join(name), script)?)));
    }
    entries.extend(copy.files.iter().map(|name| (name.clone(), ZipContent::Copy(root.join(name)))));
    ZIP.write(&out, entries.iter().map(|(name, content)| (name.clone(), content)))?;

    output::say(format!("problem: {}, with {}", text::visible(&problem.name), text::count(copy.files.len(), "file")));
    output::say(format!("its folder: {}", text::list(copy.entries(), usize::MAX)));
    let elsewhere = copy.files_from_elsewhere();
    if !elsewhere.is_empty() {
        output::say(format!("from elsewhere: {}", text::list(elsewhere, usize::MAX)));
    }
    if !packages.is_empty() {
        output::say(format!("installs: {}", text::list(&packages, usize::MAX)));
    }
    output::warn_all(original.warnings.iter().chain(&findings).chain(&warnings(problem, sandbox)));
    let size = Size(out.metadata().cannot("read", &out)?.len());
    output::remark(format!("wrote {} ({size}); it holds the secret cases", text::path(&out)));
    Ok(Exit::Done)
}

fn warnings(problem: &Problem, sandbox: SandboxChoice) -> Vec<Finding> {
    let mut warnings = Vec::new();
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
fn script_settings(copy: &ProblemCopy, sandbox: SandboxChoice, packages: &[String]) -> Result<String> {
    let sandbox = sandbox.to_possible_value().ok_or_else(Fault::bug)?;
    let options = ["--problem", &copy.folder, "--config", &copy.config, "--sandbox", sandbox.get_name()];
    let options = shlex::try_join(options).map_err(|_| Fault::bug())?;
    let packages = shlex::try_join(packages.iter().map(String::as_str)).map_err(|_| Fault::bug())?;
    Ok(format!("packages=({packages})\ngrade_options=({options})\n"))
}

fn write_script(path: &Path, script: &str) -> Result<PathBuf> {
    fs::write(path, script)
        .and_then(|()| fs::set_permissions(path, fs::Permissions::from_mode(0o755)))
        .cannot("write", path)?;
    Ok(path.to_owned())
}
