//! DOMjudge reads the scoring keys of `legacy` in its own way: `accept_score` is what a whole group is worth, a group
//! without it is worth what the output validator gives, and samples count for nothing.
//! The verdict is that of the first failure.

use super::{data::Folder, package::Package};
use crate::model::{Case, CreditRule, Finding, Group, JurySolution, Node, Points, Scoring, VerdictRule};
use crate::problems::spec::ScoredCases;

/// Scores the tests in DOMjudge's way if the package means that, and otherwise leaves them as they are.
///
/// No key says so. The sign is an accepted solution that expects the maximum of DOMjudge's rules, not the format's.
pub fn adopt_if_meant(package: &mut Package, data: &Folder, jury: &[JurySolution], tests: ScoredCases) -> ScoredCases {
    let metadata = &package.metadata;
    if !metadata.is_legacy() || !metadata.is("scoring") || metadata.minimises() {
        return tests;
    }
    let mut root = tests.root.clone();
    let mut cases = tests.cases.clone();
    rescore(&mut root, data, &mut cases, metadata.is("custom"));
    let rescored = ScoredCases::new(cases, root);
    let (ours, theirs) = (tests.max_score, rescored.max_score);
    if ours == theirs {
        return tests;
    }
    let Some(solution) = jury.iter().find(|solution| is_accepted_with(solution, theirs)) else { return tests };
    let message = format!(
        "groups are scored as in DOMjudge, since this expects {theirs} points where the format's rules give {ours}"
    );
    package.findings.push(Finding::note(message).file(&solution.path));
    rescored
}

/// Whether `solution` is in `accepted/`, and expects exactly `points` in all.
fn is_accepted_with(solution: &JurySolution, points: Points) -> bool {
    let exactly = Some((String::new(), points, points));
    solution.name.starts_with("accepted/") && solution.expectation.rules.iter().any(|rule| rule.score == exactly)
}

/// Applies DOMjudge's rules to the group of `folder`, and to all below it.
fn rescore(group: &mut Group, folder: &Folder, cases: &mut [Case], has_validator: bool) {
    let is_sample = folder.name.split('/').next() == Some("sample");
    let worth = if is_sample { None } else { folder.keys.accept_score };
    if let Some(points) = worth
        && folder.folders().next().is_none()
    {
        group.scoring = Scoring::AllOrNothing(points);
    }
    group.rules.verdict = VerdictRule::FirstError;
    let mut folders = folder.folders();
    for child in &mut group.children {
        match child {
            Node::Group(inner) => {
                if let Some(folder) = folders.next() {
                    rescore(inner, folder, cases, has_validator);
                }
            }
            Node::Case(id) => {
                let case = &mut cases[*id];
                case.worth = worth.unwrap_or(Points::ZERO);
                if is_sample {
                    case.extras.credit = CreditRule::Ignored;
                } else if has_validator && worth.is_none() {
                    case.extras.credit = CreditRule::Required;
                }
            }
        }
    }
}
