//! `juror init`: a commented config.toml for what the current folder holds, or the example.

mod example;
mod render;
mod survey;

use super::test_lister::SandboxedLister;
use super::workspace::Workspace;
use super::{Exit, loading, output};
use crate::cache::Cache;
use crate::config::{self, Config};
use crate::files;
use crate::model::{Context, Fault, Finding, Result, text};
use crate::os::CancelToken;
use std::fs::File;
use std::io::Write;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write the bundled example instead: two problems, and a class of C programs
    #[arg(long)]
    example: bool,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    if arguments.example {
        return example::write();
    }
    let path = Path::new(config::FILE_NAME);
    if path.symlink_metadata().is_ok() {
        return Err(Fault::at(path, "it exists already").help("edit it, or move it away and run `juror init` again"));
    }
    let entries = files::entries(Path::new("."))?;
    let workspace = Workspace::start(Config::load(None)?, cancel)?;
    let (config, work) = (&workspace.config, workspace.work());
    let lister = SandboxedLister::new(|| workspace.builder(None, Cache::default(), vec![".".into()]));
    let tests = loading::interruptibly(work, cancel, || survey::find_tests(&entries, config, work, &lister))?;
    let uploads = survey::find_uploads(&entries, &tests, config);

    let content = render::config_file(&tests, &uploads, config);
    File::create_new(path).and_then(|mut file| file.write_all(content.as_bytes())).cannot("write", path)?;
    let problems: Vec<_> = tests.iter().flat_map(|tests| &tests.problems).collect();
    output::warn_all(problems.iter().flat_map(|problem| &problem.findings));
    output::say(format!("wrote {}", config::FILE_NAME));
    if problems.is_empty() {
        output::warn(&Finding::warning("no tests were found").help("set `problems` in config.toml"));
    } else {
        output::say(format!("problems: {}", text::list(problems.iter().map(|problem| &problem.name), 10)));
    }
    match uploads.first() {
        None => output::warn(&Finding::warning("no submissions were found").help("set `submissions` in config.toml")),
        Some(first) => output::say(format!("submissions: {}", text::visible(&first.name))),
    }
    Ok(Exit::Done)
}
