//! ICPC problem packages, in the versions `legacy` and `2025-09`, with DOMjudge's additions.

mod constants;
mod data;
mod domjudge_scoring;
mod glob;
mod grades;
mod jury;
mod keys;
mod labels;
mod legacy_scoring;
mod limits;
mod metadata;
mod names;
mod package;
mod programs;
mod promises;
mod scoring;
mod tools;
pub(super) mod yaml;

use super::site::Site;
use crate::config::Settings;
use crate::model::{Case, Checker, CreditRule, Fault, Finding, Group, Node, Points, Result, Severity};
use crate::problems::draft::Draft;
use data::{Data, Folder};
use keys::{Grader, Keys};
use package::Package;
use std::path::Path;

pub fn is_package(folder: &Path) -> bool {
    ["problem.yaml", "domjudge-problem.ini"].iter().any(|name| folder.join(name).symlink_metadata().is_ok())
}

/// `None` if it has no cases.
pub fn load(site: &Site) -> Result<Option<Draft>> {
    let mut package = Package::open(site)?;
    package.findings.extend(names::note_on_ignored(site.folder)?);
    let (settings, time_rule) = limits::settings(&package)?;
    let validators = tools::input_validators(&mut package)?;
    let mut checkers = tools::output_validators(&mut package)?;
    let Data { root: data, mut cases, unpaired, self_tests } = data::read(&mut package, &validators, &checkers)?;
    if cases.is_empty() {
        return Ok(None);
    }
    refuse_what_we_lack(&mut package, &data, &cases, checkers.is_empty())?;

    // Packages in the draft versions often still grade in the legacy way.
    let grades_as_legacy = package.metadata.is_legacy() || data.any(Keys::has_legacy_grading);
    let points = settings.points.map_or(Points::ONE, |points| points.0);
    let mut root = match grades_as_legacy {
        true => legacy_scoring::arrange(&mut package, &data, &mut cases, points)?,
        false => scoring::arrange(&package, &data, &mut cases, points)?,
    };
    let has_grader = data.any(|keys| keys.grading == Some(Grader::Custom));
    let grader = if has_grader { tools::grader(&mut package)? } else { None };
    let jury = jury::find(&mut package, &data, &cases, grades_as_legacy)?;
    domjudge_scoring::adopt_if_meant(&mut package, &data, &jury, &mut root, &mut cases);

    let mut problem = site.problem(&settings, cases, root)?;
    if grades_as_legacy || jury.iter().any(jury::needs_every_case) {
        problem.timeouts.most = settings.max_timeouts.unwrap_or(0);
    }
    let doubts = doubts(&package, &problem)?;
    package.findings.extend(doubts.into_iter().map(|doubt| Finding::warning(doubt).file(site.folder)));
    let passes = package.metadata.limits.as_ref().and_then(|limits| limits.validation_passes).unwrap_or(2);
    let interactor = if package.metadata.is("interactive") { checkers.pop() } else { None };
    Ok(Some(Draft {
        tool_limits: limits::for_tools(&package, problem.tool_limits),
        checker: match checkers.is_empty() && interactor.is_none() {
            true => Checker::IcpcDefault,
            false => Checker::Programs(checkers),
        },
        interactor,
        passes: if package.metadata.is("multi-pass") { passes.max(2) } else { 1 },
        admission: programs::admission(&package)?,
        strictness: Severity::Warning,
        limits_stderr: !package.metadata.is_legacy(),
        unsupported: package.unsupported,
        verify_findings: package.verify_findings,
        findings: package.findings,
        unpaired,
        grader,
        validators,
        self_tests,
        time_rule,
        jury,
        ..problem
    }))
}

fn refuse_what_we_lack(package: &mut Package, data: &Folder, cases: &[Case], compares: bool) -> Result<()> {
    let folder = package.site.folder;
    let has_static_validator = !programs::entries(&folder.join("static_validator"))?.is_empty();
    if has_static_validator || data.any(|keys| keys.static_validation_score.is_some()) {
        let fault = Fault::at(folder, "static validators are not supported");
        package.refuse(fault.help("to judge without it, remove static_validator/ and `static_validation_score`"));
    }
    if !compares {
        return Ok(());
    }
    if let Some(fault) = limits::server_programs(package) {
        package.refuse(fault);
    }
    for case in cases {
        if let Err(why) = crate::compare::parse_flags(&case.extras.checker_flags) {
            let fault = Fault::at(&case.input, format!("the default output validator: {why}"));
            package.refuse(fault.help("correct the flags in problem.yaml or in the group's settings"));
        }
    }
    Ok(())
}

/// Where the scores or verdicts may not be what the person grading expects.
fn doubts(package: &Package, problem: &Draft) -> Result<Vec<String>> {
    let stated = package.site.stated(&Settings::default())?;
    let overruled = [
        ("compare", stated.compare.is_some()),
        ("float_tolerance", stated.float_tolerance.is_some()),
        ("ignore_case", stated.ignore_case.is_some()),
        ("decimal_comma", stated.decimal_comma.is_some()),
        ("case_files", stated.case_files.is_some()),
        ("scoring", stated.scoring.is_some()),
        ("group", stated.group.is_some()),
        ("points_per_case", stated.points_per_case.is_some()),
        ("points", stated.points.is_some() && package.metadata.is("scoring")),
    ];
    let overruled = overruled.iter().filter(|(_, is_stated)| *is_stated);
    let mut doubts: Vec<_> =
        overruled.map(|(key, _)| format!("`{key}` has no effect: the package decides that")).collect();
    if package.metadata.minimises() {
        doubts.push("lower scores are better in this problem, but totals count higher ones as better".to_owned());
    }
    if is_unbounded(&problem.root, &problem.cases) {
        doubts.push(format!("the package states no highest score, so scores may exceed {}", problem.max_score));
    }
    Ok(doubts)
}

fn is_unbounded(group: &Group, cases: &[Case]) -> bool {
    let is_open = |child: &Node| match child {
        Node::Case(index) => cases[*index].extras.credit == CreditRule::Required,
        Node::Group(inner) => is_unbounded(inner, cases),
    };
    group.rules.most.is_none() && group.children.iter().any(is_open)
}
