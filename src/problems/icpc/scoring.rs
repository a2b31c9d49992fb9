//! Scoring in `2025-09`: samples count for nothing, and `secret` has at most one level of groups.

use super::data::Folder;
use super::keys::Aggregation;
use super::package::Package;
use crate::model::{Case, CreditRule, Fault, Group, Node, Points, Result, Scoring};
use std::collections::HashSet;

const SECRET_SCORE: usize = 100;

/// Builds the tree of groups, and gives each case its worth. `points` is the worth of a pass-fail problem.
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
    folder.cases().into_iter().map(Node::Case).collect()
}

/// The group of `secret`, or of a folder in it. Its name is added to those of the `earlier` groups.
fn group(folder: &Folder, cases: &mut [Case], earlier: &mut HashSet<String>, may_be_unbounded: bool) -> Result<Group> {
    let is_secret = folder.name == "secret";
    let most = max_score(folder)?;
    let default_aggregation = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let aggregation = folder.keys.score_aggregation.unwrap_or(default_aggregation);
    let scoring = match (aggregation, most) {
        (Aggregation::PassFail, Some(points)) => Scoring::AllOrNothing(points),
        (Aggregation::Sum, _) if most.is_some() || may_be_unbounded => Scoring::Sum,
        (Aggregation::Min, _) if most.is_some() || may_be_unbounded => Scoring::Min,
        _ => {
            let fault = Fault::at(&folder.path, "this group has no maximum score");
            return Err(fault.help("set `max_score` in its test_group.yaml"));
        }
    };
    let requires = required_groups(folder, earlier)?;
    let inner_groups = inner_groups(folder)?;
    let mut children = Vec::new();
    if inner_groups.is_empty() {
        set_worths(folder, aggregation, most, cases);
        children = nodes(folder);
    }
    for inner in inner_groups {
        children.push(Node::Group(group(inner, cases, earlier, most.is_none())?));
    }
    earlier.insert(folder.name.clone());
    let mut group = Group { requires, ..Group::new(&folder.name, children, scoring) };
    group.rules.most = most;
    Ok(group)
}

/// The most that a group can score. `None` if it has no bound.
fn max_score(folder: &Folder) -> Result<Option<Points>> {
    match folder.keys.max_score.as_deref() {
        None if folder.name == "secret" => Ok(Some(Points::from(SECRET_SCORE))),
        None | Some("unbounded") => Ok(None),
        Some(number) => match number.parse::<Points>() {
            Ok(points) if points >= Points::ZERO => Ok(Some(points)),
            _ => Err(Fault::at(&folder.path, format!("`max_score` is {number:?}"))
                .help("write a number from 0 up, or `unbounded`")),
        },
    }
}

fn required_groups(folder: &Folder, earlier: &HashSet<String>) -> Result<Vec<String>> {
    let requires = folder.keys.require_pass.clone().unwrap_or_default().0;
    if let Some(name) = requires.iter().find(|name| !earlier.contains(*name)) {
        return Err(Fault::at(&folder.path, format!("`require_pass` names {name:?}, which is no earlier group"))
            .help("name `sample`, or a group like `secret/first` that sorts before this one"));
    }
    Ok(requires)
}

/// The subfolders that are groups. Fails unless they hold all of the folder's cases or none, or if it has no cases.
fn inner_groups(folder: &Folder) -> Result<Vec<&Folder>> {
    let count = folder.cases().len();
    if count == 0 {
        return Err(Fault::at(&folder.path, "this group has no cases").help("add some, or remove the group"));
    }
    if folder.name != "secret" {
        return Ok(Vec::new());
    }
    let groups: Vec<&Folder> = folder.folders().filter(|inner| inner.has_settings).collect();
    let grouped: usize = groups.iter().map(|inner| inner.cases().len()).sum();
    if !groups.is_empty() && grouped < count {
        return Err(Fault::at(&folder.path, "some cases here are in groups, and some are not")
            .help("give each folder a test_group.yaml"));
    }
    Ok(groups)
}

/// Gives the cases of a group that can score `most` their worth, and says what credit the checker may give them.
fn set_worths(folder: &Folder, aggregation: Aggregation, most: Option<Points>, cases: &mut [Case]) {
    let members = folder.cases();
    let sharers = match aggregation {
        Aggregation::PassFail => return,
        Aggregation::Sum => members.len(),
        Aggregation::Min => 1,
    };
    for id in members {
        cases[id].worth = most.map_or(Points::ZERO, |most| most.divided_by(sharers));
        cases[id].extras.credit = if most.is_some() { CreditRule::Bounded } else { CreditRule::Required };
    }
}
