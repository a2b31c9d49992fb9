//! DOMjudge reads the scoring keys of `legacy` in its own way: `accept_score` is what a whole group is worth, a group
//! without it is worth what the output validator gives, and samples count for nothing.
//! The verdict is that of the first failure.

use super::{data::Folder, package::Package};
use crate::judge::score;
use crate::model::{Case, CreditRule, Finding, Group, JurySolution, Node, Points, Scoring, VerdictRule};

/// No key names the reading. The sign is an accepted solution whose expected score is the maximum in DOMjudge's
/// reading and not in the format's.
pub fn adopt_if_meant(
    package: &mut Package,
    data: &Folder,
    jury: &[JurySolution],
    root: &mut Group,
    cases: &mut Vec<Case>,
) {
    let metadata = &package.metadata;
    if !metadata.is_legacy() || !metadata.is("scoring") || metadata.minimises() {
        return;
    }
    let (mut their_root, mut their_cases) = (root.clone(), cases.clone());
    reread(&mut their_root, data, &mut their_cases, metadata.is("custom"));
    let (ours, theirs) = (score::most(root, cases).rounded(), score::most(&their_root, &their_cases).rounded());
    let expects_theirs = |solution: &&JurySolution| {
        let mut scores = solution.expectation.rules.iter().filter_map(|rule| rule.score.as_ref());
        solution.name.starts_with("accepted/") && scores.any(|score| *score == (String::new(), theirs, theirs))
    };
    let Some(witness) = jury.iter().find(expects_theirs).filter(|_| ours != theirs) else { return };
    let message = format!(
        "groups are scored as in DOMjudge, since this expects {theirs} points where the format's rules give {ours}"
    );
    package.findings.push(Finding::note(message).file(&witness.path));
    (*root, *cases) = (their_root, their_cases);
}

fn reread(group: &mut Group, folder: &Folder, cases: &mut [Case], has_validator: bool) {
    let is_sample = folder.name.split('/').next() == Some("sample");
    let worth = folder.keys.accept_score.filter(|_| !is_sample);
    if let Some(points) = worth.filter(|_| folder.folders().next().is_none()) {
        group.scoring = Scoring::AllOrNothing(points);
    }
    group.rules.verdict = VerdictRule::FirstError;
    let mut folders = folder.folders();
    for child in &mut group.children {
        match child {
            Node::Group(inner) => {
                if let Some(folder) = folders.next() {
                    reread(inner, folder, cases, has_validator);
                }
            }
            Node::Case(index) => {
                let case = &mut cases[*index];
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
