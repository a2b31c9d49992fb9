//! Gives each case its worth, and arranges the cases in their groups.

use crate::config::{GroupSetting, ScoringSetting, Settings};
use crate::model::{Case, Fault, Group, Node, Points, Result, Scoring, text};
use std::collections::HashMap;

/// The tree of groups and the most that it can score. Puts `cases` in the order of their groups.
pub fn arrange(cases: &mut Vec<Case>, settings: &Settings) -> Result<(Group, Points)> {
    let only_samples = cases.iter().all(|case| case.public);
    let is_scored = |case: &Case| only_samples || !case.public;
    let groups = settings.group.as_deref().unwrap_or_default();
    let per_case = settings.points_per_case.map_or(Points::ONE, |worth| worth.0);
    if groups.is_empty() {
        let scored = cases.iter().filter(|case| is_scored(case)).count();
        let total = settings.points.map_or(per_case * scored.into(), |worth| worth.0);
        spread(total, cases);
        return Ok((
            Group::new(
                "",
                (0..cases.len()).map(crate::model::CaseId).map(Node::Case).collect(),
                rule(settings.scoring, total),
            ),
            total,
        ));
    }

    check_names(groups)?;
    let owners = super::membership::owners(groups, cases)?;
    let mut members = vec![Vec::new(); groups.len()];
    for (case, owners) in std::mem::take(cases).into_iter().zip(owners) {
        match owners[..] {
            [owner] => members[owner].push(case),
            [] if !is_scored(&case) => cases.push(case),
            [] => {
                return Err(Fault::new(format!("case {} is in no group", case.name))
                    .help("add it to the `cases` of a [[group]]; one with `points = 0` runs it for nothing"));
            }
            _ => {
                let names = text::list(owners.iter().map(|&at| &groups[at].name), 4);
                return Err(Fault::new(format!("case {} is in the groups {names}", case.name))
                    .help("keep it in the first, and name that group in the `requires` of the others"));
            }
        }
    }

    let scored = |members: &[Case]| members.iter().filter(|case| is_scored(case)).count();
    let unpriced = groups.iter().zip(&members).filter(|(group, _)| group.points.is_none());
    let per_case = match settings.points {
        Some(total) => share_of_the_rest(total.0, groups, unpriced.map(|(_, members)| scored(members)).sum())?,
        None => per_case,
    };
    let mut children: Vec<Node> = (0..cases.len()).map(crate::model::CaseId).map(Node::Case).collect();
    let mut total = Points::ZERO;
    for (group, mut members) in groups.iter().zip(members) {
        let points = group.points.map_or(per_case * scored(&members).into(), |worth| worth.0);
        spread(points, &mut members);
        let nodes = (cases.len()..cases.len() + members.len()).map(crate::model::CaseId).map(Node::Case).collect();
        let inner = Group::new(&group.name, nodes, rule(group.scoring.or(settings.scoring), points));
        children.push(Node::Group(Group { requires: group.requires.0.clone(), ..inner }));
        cases.extend(members);
        total = total + points;
    }
    Ok((Group::new("", children, Scoring::Sum), total))
}

/// Samples are worth something only where there are no other cases.
fn spread(points: Points, cases: &mut [Case]) {
    let only_samples = cases.iter().all(|case| case.public);
    let scored: Vec<_> = cases.iter_mut().filter(|case| only_samples || !case.public).collect();
    let each = points.divided_by(scored.len());
    scored.into_iter().for_each(|case| case.worth = each);
}

fn rule(setting: Option<ScoringSetting>, points: Points) -> Scoring {
    match setting {
        Some(ScoringSetting::AllOrNothing) => Scoring::AllOrNothing(points),
        Some(ScoringSetting::PerCase) | None => Scoring::Sum,
    }
}

/// The worth of each of the `cases` in groups that have no points of their own.
fn share_of_the_rest(total: Points, groups: &[GroupSetting], cases: usize) -> Result<Points> {
    let given: Points = groups.iter().filter_map(|group| Some(group.points?.0)).sum();
    if given > total || (given < total && cases == 0) {
        return Err(Fault::new(format!("the groups are worth {given} points, but the problem's `points` is {total}"))
            .help("make them agree, or remove the problem's `points`"));
    }
    Ok((total - given).divided_by(cases))
}

/// A group may require only earlier ones, which also rules out cycles.
fn check_names(groups: &[GroupSetting]) -> Result<()> {
    let mut positions = HashMap::new();
    for (at, group) in groups.iter().enumerate() {
        positions.entry(group.name.as_str()).or_insert(at);
    }
    let position = |name: &str| positions.get(name).copied();
    for (at, GroupSetting { name, requires, .. }) in groups.iter().enumerate() {
        if name.trim().is_empty() || position(name) != Some(at) {
            return Err(Fault::new(format!("the group name {name:?} is empty or taken"))
                .help("give each [[group]] a name of its own"));
        }
        for required in &requires.0 {
            let (what, help) = match position(required) {
                Some(earlier) if earlier < at => continue,
                Some(same) if same == at => ("which is itself", "remove it from `requires`".to_owned()),
                Some(_) => ("which comes later", "move it up; groups cannot require each other in a circle".to_owned()),
                None => {
                    let names = text::list(groups.iter().map(|group| &group.name), 10);
                    ("which is no group", format!("the groups are {names}"))
                }
            };
            return Err(Fault::new(format!("group {name:?} requires {required:?}, {what}")).help(help));
        }
    }
    Ok(())
}
