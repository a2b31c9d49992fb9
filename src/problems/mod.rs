//! Reads problems: plain folders, and ICPC and Polygon packages.

mod caseless;
mod cases;
mod contest;
mod discover;
mod document;
mod draft;
mod foreign;
mod generated;
mod icpc;
mod jury;
mod packed;
mod plain;
mod polygon;
mod site;
mod tools;

pub use foreign::check_task as refuse_foreign_task;
pub use packed::problem_name as packed_name;

use crate::config::{Config, Settings};
use crate::model::{Fault, FaultKind, Problem, Result, text};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Loads every problem at or below `paths`. `hints` are the places of the submissions, whose names help to tell a
/// folder of problems from a problem with folders of cases.
pub fn load(
    paths: &[PathBuf],
    hints: &[PathBuf],
    config: &Config,
    flags: &Settings,
    work: &Path,
) -> Result<Vec<Problem>> {
    let uploads: Vec<PathBuf> = hints.iter().chain(&config.submissions).cloned().collect();
    let mut contests = contest::Contests::default();
    let mut problems: Vec<Problem> = Vec::new();
    let mut folders_by_name = HashMap::new();
    let mut lacks = Vec::new();
    for discover::Place { folder, origin } in discover::places(paths, hints, &uploads, config, work)? {
        let name = crate::files::name_of(&folder);
        let format = Format::of(&folder);
        let mut notes = Vec::new();
        if format == Format::Icpc {
            notes.extend(foreign::check_package(&folder)?);
        } else if format == Format::Plain && !foreign::has_own_settings(&folder) {
            foreign::check_surroundings(&origin)?;
        }
        let listing = contests.listing(&origin, &name)?;
        let site = site::Site { folder: &folder, name, config, flags, work, uploads: &uploads, listing };
        let mut problem = match format.load(&site)? {
            Some(problem) => generated::apply(&site, tools::apply(&site, problem)?)?,
            None => {
                let lack = format.lack_of_cases(&folder);
                lacks.push(lack.clone());
                caseless::refused(&site, lack)?
            }
        };
        problem.findings.extend(notes);
        if let Some(twin) = folders_by_name.insert(problem.name.to_lowercase(), folder.clone()) {
            let what = format!("it has the same name as the problem in {}", text::path(&twin));
            return Err(Fault::at(&folder, what).help("rename one of the folders, or grade them apart"));
        }
        problems.push(problem.into());
    }
    if !lacks.is_empty() && lacks.len() == problems.len() {
        return Err(lacks.remove(0));
    }
    Ok(problems)
}

#[derive(PartialEq)]
enum Format {
    Icpc,
    Plain,
    Polygon,
}

impl Format {
    fn of(folder: &Path) -> Self {
        if icpc::is_package(folder) && !foreign::is_hydro_description(&folder.join("problem.yaml")) {
            Self::Icpc
        } else if document::is_present(&folder.join("problem.xml")) {
            Self::Polygon
        } else {
            Self::Plain
        }
    }

    /// `None` if the problem has no cases.
    fn load(&self, site: &site::Site) -> Result<Option<draft::Draft>> {
        match self {
            Self::Icpc => icpc::load(site),
            Self::Plain => plain::load(site),
            Self::Polygon => polygon::load(site),
        }
    }

    fn lack_of_cases(&self, folder: &Path) -> Fault {
        Fault::at(folder, "no test cases were found here").of_kind(FaultKind::NoCases).help(match self {
            Self::Icpc => "put pairs such as 1.in and 1.ans into data/secret/, or run the package's generators",
            Self::Plain => "a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder; for other names, set `case_files`",
            Self::Polygon => "add tests in Polygon, and export the package again",
        })
    }
}
