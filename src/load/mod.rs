//! Folders and settings in; problems and submissions out.

mod cases;
mod class;
mod data_files;
mod discover;
mod generated;
mod icpc;
mod jury;
mod packed;
mod plain;
mod polygon;
mod program;
mod site;
mod tools;

pub use class::{Class, submissions};
pub use packed::problem_name as packed_name;
pub use program::at as program_at;

use crate::config::{Config, Settings};
use crate::model::{Fault, Problem, Result, text};
use std::path::{Path, PathBuf};

/// Loads every problem at or below `paths`. `hints` are the places of the submissions, whose names help to tell a
/// folder of problems from a problem with folders of cases.
pub fn problems(
    paths: &[PathBuf],
    hints: &[PathBuf],
    config: &Config,
    flags: &Settings,
    work: &Path,
) -> Result<Vec<Problem>> {
    let mut problems: Vec<Problem> = Vec::new();
    for folder in discover::problem_folders(paths, hints, config, work)? {
        let site = site::Site { folder: &folder, name: discover::name_of(&folder), config, flags, work };
        let problem = match Format::of(&folder) {
            Format::Icpc => icpc::load(&site)?,
            Format::Plain => plain::load(&site)?,
            Format::Polygon => polygon::load(&site)?,
        };
        let problem = generated::apply(&site, tools::apply(&site, problem)?)?;
        if let Some(twin) = problems.iter().find(|other| other.name.to_lowercase() == problem.name.to_lowercase()) {
            let what = format!("it has the same name as the problem in {}", text::path(&twin.folder));
            return Err(Fault::at(&folder, what).help("rename one of the folders, or grade them apart"));
        }
        problems.push(problem);
    }
    Ok(problems)
}

enum Format {
    Icpc,
    Plain,
    Polygon,
}

impl Format {
    fn of(folder: &Path) -> Self {
        if icpc::is_package(folder) {
            Self::Icpc
        } else if folder.join("problem.xml").exists() {
            Self::Polygon
        } else {
            Self::Plain
        }
    }
}
