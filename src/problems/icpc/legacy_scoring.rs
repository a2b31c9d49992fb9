//! Scoring in `legacy`: every folder is a group, which a grader sums up.

use super::data::{Child, Folder};
use super::keys::{Grader, OnReject};
use super::{package::Package, yaml::Words};
use crate::model::{Case, CreditRule, Fault, Group, Node, Points, Result, Scoring, VerdictRule};

/// `points` is the worth of a pass-fail problem.
pub fn arrange(package: &mut Package, data: &Folder, cases: &mut [Case], points: Points) -> Result<Group> {
    let root = group(package, data, cases)?;
    let all_or_nothing = Scoring::AllOrNothing(points);
    Ok(match root.scoring {
        _ if package.metadata.is("scoring") => root,
        Scoring::Grader(_) => Group::new("", vec![Node::Group(root)], all_or_nothing),
        _ => Group { scoring: all_or_nothing, ..root },
    })
}

fn group(package: &mut Package, folder: &Folder, cases: &mut [Case]) -> Result<Group> {
    let (keys, overall) = (&folder.keys, package.metadata.grading.clone().unwrap_or_default());
    let is_scored = package.metadata.is("scoring");
    let mut children = Vec::new();
    for child in &folder.children {
        children.push(match child {
            Child::Folder(inner) => Node::Group(group(package, inner, cases)?),
            Child::Case(index) => {
                let case = &mut cases[*index];
                case.extras.credit = match (package.metadata.is("score"), is_scored) {
                    (true, true) => CreditRule::Required,
                    (true, false) => CreditRule::Ignored,
                    (false, true) if !package.metadata.is_legacy() => CreditRule::Bounded,
                    (false, _) => CreditRule::Forbidden,
                };
                if is_scored {
                    case.worth = overall.accept_score.or(keys.accept_score).unwrap_or(Points::ONE);
                    case.extras.worth_if_failed = overall.reject_score.or(keys.reject_score);
                }
                Node::Case(crate::model::CaseId(*index))
            }
        });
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
    if let Some(range) = overall.range.as_ref().or(keys.range.as_ref()).filter(|_| is_scored) {
        (group.rules.least, group.rules.most) = bounds(range).ok_or_else(|| {
            Fault::at(&folder.path, format!("the `range` {:?} is not two numbers", range.0.join(" ")))
                .help("write it like `range: 0 100`")
        })?;
    }
    Ok(group)
}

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
            _ => package.remark(&folder.path, format!("the unknown grader flag {flag:?} has no effect")),
        }
    }
}

fn bounds(range: &Words) -> Option<(Option<Points>, Option<Points>)> {
    let bound = |word: &str| match word.parse::<f64>().ok()?.is_infinite() {
        true => Some(None),
        false => word.parse().ok().map(Some),
    };
    let [least, most] = &range.0[..] else { return None };
    bound(least).zip(bound(most))
}
