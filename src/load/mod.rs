//! Folders and settings in; problems and submissions out.

mod caseless;
mod cases;
mod class;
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
    let mut lacks = Vec::new();
    for folder in discover::problem_folders(paths, hints, config, work)? {
        let site = site::Site { folder: &folder, name: discover::name_of(&folder), config, flags, work };
        let format = Format::of(&folder);
        let problem = match format.load(&site)? {
            Some(problem) => generated::apply(&site, tools::apply(&site, problem)?)?,
            None => {
                let lack = format.lack_of_cases(&folder);
                lacks.push(lack.clone());
                caseless::refused(&site, lack)?
            }
        };
        if let Some(twin) = problems.iter().find(|other| other.name.to_lowercase() == problem.name.to_lowercase()) {
            let what = format!("it has the same name as the problem in {}", text::path(&twin.folder));
            return Err(Fault::at(&folder, what).help("rename one of the folders, or grade them apart"));
        }
        problems.push(problem);
    }
    if !lacks.is_empty() && lacks.len() == problems.len() {
        return Err(lacks.remove(0));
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

    /// `None` if the problem has no cases.
    fn load(&self, site: &site::Site) -> Result<Option<Problem>> {
        match self {
            Self::Icpc => icpc::load(site),
            Self::Plain => plain::load(site),
            Self::Polygon => polygon::load(site),
        }
    }

    fn lack_of_cases(&self, folder: &Path) -> Fault {
        Fault::at(folder, "no test cases were found here").help(match self {
            Self::Icpc => "put pairs such as 1.in and 1.ans into data/secret/, or run the package's generators",
            Self::Plain => "a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder; for other names, set `case_files`",
            Self::Polygon => "add tests in Polygon, and export the package again",
        })
    }
}
