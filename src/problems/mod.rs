//! Reads problems: plain folders, ICPC and Polygon packages, and those of Library Checker and CMS.
//!
//! `discover` finds their folders, a format from `registry` reads each into a `PackageSpec`, and `resolve` combines
//! that with the settings into a `Problem`.

mod cases;
mod cms;
mod comparison;
mod contest;
mod discover;
mod document;
mod foreign;
mod format;
mod groups;
pub mod handed_out;
pub mod handout;
mod icpc;
mod jury_folder;
mod layers;
mod library_checker;
mod lints;
mod packed;
mod plain;
mod polygon;
mod refusals;
mod registry;
mod rejudged;
mod resolve;
mod solution_comments;
mod solutions;
mod source;
mod spec;
mod tools;
mod unit_tests;
mod yaml;

pub use cms::contest::excerpt_for_task as cms_contest_excerpt;
pub use cms::task_file as cms_task_file;
pub use contest::list_file as contest_list_file;
pub use discover::has_jury;
pub use document::PROBLEM_TOML;
pub use packed::problem_name as packed_name;
pub use refusals::check_task as refuse_foreign_task;
pub use registry::is_package;
pub use rejudged::load_rejudged;
pub use source::TestLister;

use crate::config::{Config, Settings};
use crate::files;
use crate::model::{Fault, FaultKind, Problem, Result, text};
use contest::Contests;
use discover::Place;
use source::{LoadContext, ProblemSource};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Loads every problem at or below `paths`. `graded` are the places of the submissions to grade, whose names help to
/// tell a folder of problems from a problem with folders of cases.
pub fn load(
    paths: &[PathBuf],
    graded: &[PathBuf],
    config: &Config,
    flags: &Settings,
    work: &Path,
    test_lister: &dyn TestLister,
) -> Result<Vec<Problem>> {
    let uploads: Vec<PathBuf> = graded.iter().chain(&config.submissions).cloned().collect();
    let context = LoadContext { config, flags, work, uploads: &uploads, test_lister };
    let mut contests = Contests::default();
    let mut problems = Vec::new();
    let mut folders_by_name = HashMap::new();
    for place in discover::places(paths, graded, context)? {
        let problem = load_one(&place, context, &mut contests)?;
        if let Some(other) = folders_by_name.insert(problem.name.to_lowercase(), place.folder.clone()) {
            let what = format!("it has the same name as the problem in {}", text::path(&other));
            return Err(Fault::at(&place.folder, what).help("rename one of the folders, or grade them apart"));
        }
        problems.push(problem);
    }
    require_some_cases(&problems)?;
    Ok(problems)
}

fn load_one(place: &Place, context: LoadContext, contests: &mut Contests) -> Result<Problem> {
    let folder = &place.folder;
    let format = registry::format_of(folder);
    let note = format.check_declared_tests(folder)?;
    if !registry::describes_itself(folder) {
        refusals::check_surroundings(&place.origin)?;
    }
    let listing = contests.listing(&place.origin, &files::name_of(folder))?;
    let source = ProblemSource::new(folder, listing, context);
    let mut problem = match format.read(&source) {
        Err(fault) if fault.kind == FaultKind::BrokenTests => resolve::without_cases(&source, fault)?,
        Err(fault) => return Err(fault),
        Ok(Some(spec)) => {
            let mut problem = resolve::problem(&source, spec)?;
            if !registry::is_package(folder) && problem.task.as_unit_tests().is_none() {
                problem.findings.extend(lints::of_plain_folder(&source, &problem)?);
            }
            problem
        }
        Ok(None) => {
            let fault = Fault::at(folder, "no test cases were found here").of_kind(FaultKind::NoCases);
            resolve::without_cases(&source, fault.help(format.help_without_cases()))?
        }
    };
    problem.findings.extend(note);
    if !registry::is_package(folder) {
        problem.findings.extend(cms::note_on_ignored_task(folder));
    }
    problem.findings.extend(place.findings.clone());
    Ok(problem)
}

/// Fails if no problem has a case, with the fault of the first.
fn require_some_cases(problems: &[Problem]) -> Result<()> {
    let mut first = None;
    for problem in problems {
        match &problem.unsupported {
            Some(fault) if fault.kind == FaultKind::NoCases => first = first.or(Some(fault)),
            _ => return Ok(()),
        }
    }
    match first {
        Some(fault) => Err(fault.clone()),
        None => Ok(()),
    }
}
