//! Scoring in `2025-09`: samples count for nothing, and `secret` has at most one level of groups.

use super::{data::Folder, keys::Aggregation, package::Package};
use crate::model::{Case, CreditRule, Fault, Group, Node, Points, Result, Scoring};
use std::collections::HashSet;

const SECRET_SCORE: usize = 100;

/// `points` is the worth of a pass-fail problem.
pub fn arrange(package: &Package, data: &Folder, cases: &mut [Case], points: Points) -> Result<Group> {
    for case in cases.iter_mut() {
        case.extras.credit = if case.name.starts_with("sample/") { CreditRule::Ignored } else { CreditRule::Forbidden };
    }
    if !package.metadata.is("scoring") {
        return Ok(Group::new("", nodes(data), Scoring::AllOrNothing(points)));
    }
    let mut children = Vec::new();
    let mut earlier = HashSet::from(["sample".to_owned()]);
    for folder in data.folders() {
        children.push(Node::Group(match folder.name.as_str() {
            "sample" => Group::new("sample", nodes(folder), Scoring::Sum),
            _ => group(folder, cases, &mut earlier, true)?,
        }));
    }
    if data.folders().all(|folder| folder.name != "sample") {
        // `require_pass` may name it all the same.
        children.insert(0, Node::Group(Group::new("sample", Vec::new(), Scoring::Sum)));
    }
    Ok(Group::new("", children, Scoring::Sum))
}

fn nodes(folder: &Folder) -> Vec<Node> {
    folder.cases().into_iter().map(crate::model::CaseId).map(Node::Case).collect()
}

fn group(folder: &Folder, cases: &mut [Case], earlier: &mut HashSet<String>, may_be_unbounded: bool) -> Result<Group> {
    let fault = |what: &str, help: &str| Fault::at(&folder.path, what).help(help);
    let (keys, is_secret) = (&folder.keys, folder.name == "secret");
    let most =
        match keys.max_score.as_deref() {
            None => is_secret.then_some(Points::from(SECRET_SCORE)),
            Some("unbounded") => None,
            Some(number) => Some(number.parse().ok().filter(|points| *points >= Points::ZERO).ok_or_else(|| {
                fault(&format!("`max_score` is {number:?}"), "write a number from 0 up, or `unbounded`")
            })?),
        };
    let aggregation =
        keys.score_aggregation.unwrap_or(if is_secret { Aggregation::Sum } else { Aggregation::PassFail });
    let scoring = match (aggregation, most) {
        (Aggregation::PassFail, Some(points)) => Scoring::AllOrNothing(points),
        (Aggregation::Sum, _) if most.is_some() || may_be_unbounded => Scoring::Sum,
        (Aggregation::Min, _) if most.is_some() || may_be_unbounded => Scoring::Min,
        _ => return Err(fault("this group has no maximum score", "set `max_score` in its test_group.yaml")),
    };
    let requires = keys.require_pass.clone().unwrap_or_default().0;
    if let Some(name) = requires.iter().find(|name| !earlier.contains(*name)) {
        let what = format!("`require_pass` names {name:?}, which is no earlier group");
        return Err(fault(&what, "name `sample`, or a group like `secret/first` that sorts before this one"));
    }
    let groups: Vec<_> = folder.folders().filter(|inner| is_secret && inner.has_settings).collect();
    let own = folder.cases();
    if own.is_empty() {
        return Err(fault("this group has no cases", "add some, or remove the group"));
    }
    let children = if groups.is_empty() {
        let sharers = if aggregation == Aggregation::Sum { own.len() } else { 1 };
        for &index in own.iter().filter(|_| aggregation != Aggregation::PassFail) {
            cases[index].worth = most.map_or(Points::ZERO, |most| most.divided_by(sharers));
            cases[index].extras.credit = if most.is_some() { CreditRule::Bounded } else { CreditRule::Required };
        }
        nodes(folder)
    } else if groups.iter().map(|inner| inner.cases().len()).sum::<usize>() < own.len() {
        return Err(fault("some cases here are in groups, and some are not", "give each folder a test_group.yaml"));
    } else {
        let node = |inner: &&Folder| group(inner, cases, earlier, most.is_none()).map(Node::Group);
        groups.iter().map(node).collect::<Result<_>>()?
    };
    earlier.insert(folder.name.clone());
    let mut group = Group { requires, ..Group::new(&folder.name, children, scoring) };
    group.rules.most = most;
    Ok(group)
}
