//! `juror handout`: its options, and the order of its steps.

use super::options::RunOptions;
use super::workspace::{Workspace, only_problem};
use super::{Exit, output, public_part};
use crate::commands::handout::{check_passes, inputs_and_answers, passing_program};
use crate::engine::Engine;
use crate::files::{self, TestFile};
use crate::model::{Fault, Problem, Program, Result, Reveal, text};
use crate::os::CancelToken;
use crate::problems::handout::{self, Material};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem's folder [default: from config.toml, or the current folder]
    problem: Option<PathBuf>,
    /// Write this zip [default: the problem's name and .zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Include the source of the checker, interactor or manager, which students can then read
    #[arg(long)]
    with_tools: bool,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let options = &arguments.run;
    let workspace = Workspace::start(options.config.load()?, cancel)?;
    let problems = workspace.problems(options, arguments.problem.as_slice(), &[])?;
    let mut whole = only_problem(&problems, "a handout")?.clone();
    // What feedback reveals after the deadline is still secret before it.
    whole.tests.reveal = Reveal::Samples;
    let whole = &whole;
    let languages = &workspace.config_in_force().languages;
    let out = arguments.out.unwrap_or_else(|| format!("{}.zip", whole.name).into());
    handout::ZIP.check_destination(&out)?;
    handout::check_possible(whole, languages, arguments.with_tools)?;

    let public = public_part::of(&workspace, options, whole, &[])?;
    let (tests, reference) = workspace.with_engine(options, &problems, &[], |engine| {
        Ok((inputs_and_answers(engine, &public)?, passing_program(engine, &public)?))
    })?;
    let material = Material { whole, public: &public, tests: &tests, reference_passes: reference.is_some(), languages };
    let contents = handout::contents(&material)?;

    // It has the final name, since a zip's name is its problem's.
    let draft = workspace.work().join("handout").join(out.file_name().unwrap_or_default());
    contents.write_zip(&whole.name, &draft)?;
    let tried = workspace.load_without_settings(options, &draft).and_then(|loaded| {
        let loaded = only_problem(&loaded, "a handout")?;
        workspace.with_engine(options, &problems, &[], |engine| try_out(engine, loaded, &material, reference))
    });
    tried.map_err(|fault| not_faithful(fault, &whole.folder))?;
    files::copy_atomically(&out, &TestFile::as_it_is(&draft)?)?;

    for name in contents.names() {
        output::print(text::visible(name));
    }
    output::warn_all(&contents.findings);
    output::remark(format!("wrote {}, with {}", text::path(&out), text::count(tests.len(), "public case")));
    Ok(Exit::Done)
}

/// Fails unless the `loaded` handout has just the public cases, and judges them as the problem does.
fn try_out(engine: &Engine, loaded: &Problem, material: &Material, reference: Option<&Program>) -> Result<()> {
    handout::check_alike(material, loaded, &inputs_and_answers(engine, loaded)?)?;
    reference.map_or(Ok(()), |program| check_passes(engine, loaded, program))
}

fn not_faithful(fault: Fault, folder: &Path) -> Fault {
    let help = fault.help.unwrap_or_else(|| "change that in the problem, or hand its files out by hand".to_owned());
    Fault::at(folder, format!("`juror check` would judge otherwise on the handout: {}", fault.what)).help(help)
}
