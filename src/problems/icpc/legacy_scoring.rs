//! Scoring in `legacy`: every folder is a group, which a grader sums up.

use super::data::{Child, Folder};
use super::keys::{Grader, Keys, OnReject};
use super::metadata::{Grading, Metadata};
use super::package::Package;
use super::words::Words;
use crate::model::{Case, CreditRule, Fault, Group, Node, Points, Result, Scoring, VerdictRule};

/// Builds the tree of groups, and gives each case its worth. `points` is the worth of a pass-fail problem.
pub fn arrange(package: &mut Package, data: &Folder, cases: &mut [Case], points: Points) -> Result<Group> {
    let root = group(package, data, cases)?;
    if package.metadata.is("scoring") {
        return Ok(root);
    }
    let all_or_nothing = Scoring::AllOrNothing(points);
    Ok(match root.scoring {
        Scoring::Grader(_) => Group::new("", vec![Node::Group(root)], all_or_nothing),
        _ => Group { scoring: all_or_nothing, ..root },
    })
}

fn group(package: &mut Package, folder: &Folder, cases: &mut [Case]) -> Result<Group> {
    let keys = &folder.keys;
    let overall = package.metadata.grading.clone().unwrap_or_default();
    let mut children = Vec::new();
    for child in &folder.children {
        match child {
            Child::Folder(inner) => children.push(Node::Group(group(package, inner, cases)?)),
            Child::Case(id) => {
                set_worth(&mut cases[*id], &package.metadata, &overall, keys);
                children.push(Node::Case(*id));
            }
        }
    }
    let mut group = Group::new(&folder.name, children, Scoring::Sum);
    let flags = keys.grader_flags.clone().unwrap_or_default().0;
    if keys.grading == Some(Grader::Custom) {
        group.scoring = Scoring::Grader(flags);
    } else {
        apply_flags(package, folder, &flags, &mut group);
    }
    group.rules.stops_at_failure = match overall.on_reject.as_deref() {
        Some(word) => word == "first_error",
        None => keys.on_reject != Some(OnReject::Continue),
    };
    if package.metadata.is("scoring")
        && let Some(range) = overall.range.as_ref().or(keys.range.as_ref())
    {
        (group.rules.least, group.rules.most) = bounds(range).ok_or_else(|| {
            Fault::at(&folder.path, format!("the `range` {:?} is not two numbers", range.0.join(" ")))
                .help("write it like `range: 0 100`")
        })?;
    }
    Ok(group)
}

/// Says what `case` scores, and what credit the checker may give it.
fn set_worth(case: &mut Case, metadata: &Metadata, overall: &Grading, keys: &Keys) {
    let validator_scores = metadata.is("score");
    if !metadata.is("scoring") {
        case.extras.credit = if validator_scores { CreditRule::Ignored } else { CreditRule::Forbidden };
        return;
    }
    case.extras.credit = if validator_scores {
        CreditRule::Required
    } else if metadata.is_legacy() {
        CreditRule::Forbidden
    } else {
        CreditRule::Bounded
    };
    case.worth = overall.accept_score.or(keys.accept_score).unwrap_or(Points::ONE);
    case.extras.worth_if_failed = overall.reject_score.or(keys.reject_score);
}

/// Applies the flags of the default grader.
fn apply_flags(package: &mut Package, folder: &Folder, flags: &[String], group: &mut Group) {
    group.rules.verdict = VerdictRule::WorstError;
    for flag in flags {
        match flag.as_str() {
            "worst_error" | "no_errors" => group.rules.verdict = VerdictRule::WorstError,
            "first_error" => group.rules.verdict = VerdictRule::FirstError,
            "always_accept" => group.rules.verdict = VerdictRule::AlwaysAccept,
            "sum" => group.scoring = Scoring::Sum,
            "avg" => group.scoring = Scoring::Average,
            "min" => group.scoring = Scoring::Min,
            "max" => group.scoring = Scoring::Max,
            "accept_if_any_accepted" => group.rules.accepts_any = true,
            "ignore_sample" => group.rules.counts_last_only = folder.name.is_empty(),
            _ => package.warn_in_verify(&folder.path, format!("the unknown grader flag {flag:?} has no effect")),
        }
    }
}

/// The least and the most of a `range`, each of which may be infinite. `None` unless it is two numbers.
fn bounds(range: &Words) -> Option<(Option<Points>, Option<Points>)> {
    let [least, most] = &range.0[..] else { return None };
    Some((bound(least).ok()?, bound(most).ok()?))
}

/// A number of points. `None` for an infinite one.
fn bound(word: &str) -> Result<Option<Points>, String> {
    if word.parse::<f64>().is_ok_and(f64::is_infinite) {
        return Ok(None);
    }
    word.parse().map(Some)
}
