//! Scores cases as the settings say: gives each its worth, and arranges them in their `[[group]]`s.

mod membership;

use super::cases;
use super::spec::ScoredCases;
use crate::config::{GroupSetting, ScoringSetting, Settings};
use crate::model::{Case, Fault, Group, Node, Points, Result, Scoring, text};
use std::collections::HashMap;

/// Puts `cases` in the order of their groups, and builds the tree that scores them.
pub fn arrange(cases: Vec<Case>, settings: &Settings) -> Result<ScoredCases> {
    match settings.group.as_deref() {
        None | Some([]) => Ok(without_groups(cases, settings)),
        Some(groups) => with_groups(cases, groups, settings),
    }
}

fn without_groups(mut members: Vec<Case>, settings: &Settings) -> ScoredCases {
    let weight = total_weight(&members, has_only_samples(&members));
    let max_score = settings.points.map_or(points_per_case(settings) * weight, |worth| worth.0);
    spread(max_score, &mut members);
    let mut cases = Vec::new();
    let children = cases::append(&mut cases, members);
    ScoredCases { cases, root: Group::new("", children, scoring(settings.scoring, max_score)), max_score }
}

fn with_groups(all: Vec<Case>, groups: &[GroupSetting], settings: &Settings) -> Result<ScoredCases> {
    check_names(groups)?;
    let scores_samples = has_only_samples(&all);
    let Partition { ungrouped, by_group } = partition(all, groups, scores_samples)?;
    let weights: Vec<Points> = by_group.iter().map(|members| total_weight(members, scores_samples)).collect();
    let per_case = match settings.points {
        Some(total) => share_of_the_rest(total.0, groups, &weights)?,
        None => points_per_case(settings),
    };

    let mut cases = Vec::new();
    let mut children = cases::append(&mut cases, ungrouped);
    let mut max_score = Points::ZERO;
    for ((group, mut members), weight) in groups.iter().zip(by_group).zip(weights) {
        let points = group.points.map_or(per_case * weight, |worth| worth.0);
        spread(points, &mut members);
        let nodes = cases::append(&mut cases, members);
        let inner = Group::new(&group.name, nodes, scoring(group.scoring.or(settings.scoring), points));
        children.push(Node::Group(Group { requires: group.requires.0.clone(), ..inner }));
        max_score = max_score + points;
    }
    Ok(ScoredCases { cases, root: Group::new("", children, Scoring::Sum), max_score })
}

/// Cases, sorted into their groups.
struct Partition {
    /// Samples that are in no group.
    ungrouped: Vec<Case>,
    by_group: Vec<Vec<Case>>,
}

fn partition(cases: Vec<Case>, groups: &[GroupSetting], scores_samples: bool) -> Result<Partition> {
    let owners = membership::owners(groups, &cases)?;
    let mut partition = Partition { ungrouped: Vec::new(), by_group: vec![Vec::new(); groups.len()] };
    for (case, owners) in cases.into_iter().zip(owners) {
        match owners[..] {
            [owner] => partition.by_group[owner].push(case),
            [] if weight_of(&case, scores_samples) == Points::ZERO => partition.ungrouped.push(case),
            [] => {
                return Err(Fault::new(format!("case {} is in no group", case.name))
                    .help("add it to the `cases` of a [[group]]; one with `points = 0` runs it for nothing"));
            }
            _ => {
                let names = text::list(owners.iter().map(|&owner| &groups[owner].name), membership::MOST_OWNERS_SHOWN);
                return Err(Fault::new(format!("case {} is in the groups {names}", case.name))
                    .help("keep it in the first, and name that group in the `requires` of the others"));
            }
        }
    }
    Ok(partition)
}

fn has_only_samples(cases: &[Case]) -> bool {
    cases.iter().all(|case| case.public)
}

fn weight_of(case: &Case, scores_samples: bool) -> Points {
    case.extras.weight.unwrap_or(if scores_samples || !case.public { Points::ONE } else { Points::ZERO })
}

fn total_weight(cases: &[Case], scores_samples: bool) -> Points {
    cases.iter().map(|case| weight_of(case, scores_samples)).sum()
}

fn points_per_case(settings: &Settings) -> Points {
    settings.points_per_case.map_or(Points::ONE, |worth| worth.0)
}

/// Shares `points` among `cases` by their weights. Samples are worth something only where there are no other cases.
fn spread(points: Points, cases: &mut [Case]) {
    let scores_samples = has_only_samples(cases);
    let each = points.divided_by(total_weight(cases, scores_samples));
    for case in cases {
        let weight = weight_of(case, scores_samples);
        if weight > Points::ZERO {
            case.worth = each * weight;
        }
    }
}

fn scoring(setting: Option<ScoringSetting>, points: Points) -> Scoring {
    match setting {
        Some(ScoringSetting::AllOrNothing) => Scoring::AllOrNothing(points),
        Some(ScoringSetting::PerCase) | None => Scoring::Sum,
    }
}

/// The worth of each case in the groups that have no points of their own. `weights` are those of the groups' cases.
fn share_of_the_rest(total: Points, groups: &[GroupSetting], weights: &[Points]) -> Result<Points> {
    let mut given = Points::ZERO;
    let mut sharers = Points::ZERO;
    for (group, weight) in groups.iter().zip(weights) {
        match group.points {
            Some(points) => given = given + points.0,
            None => sharers = sharers + *weight,
        }
    }
    if given > total || (given < total && sharers == Points::ZERO) {
        return Err(Fault::new(format!("the groups are worth {given} points, but the problem's `points` is {total}"))
            .help("make them agree, or remove the problem's `points`"));
    }
    Ok((total - given).divided_by(sharers))
}

/// Checks that names are unique, and that groups require only earlier ones, which also rules out cycles.
fn check_names(groups: &[GroupSetting]) -> Result<()> {
    let mut positions = HashMap::new();
    for (position, group) in groups.iter().enumerate() {
        positions.entry(group.name.as_str()).or_insert(position);
    }
    for (position, GroupSetting { name, requires, .. }) in groups.iter().enumerate() {
        if name.trim().is_empty() || positions[name.as_str()] != position {
            return Err(Fault::new(format!("the group name {name:?} is empty or taken"))
                .help("give each [[group]] a name of its own"));
        }
        for required in &requires.0 {
            let (what, help) = match positions.get(required.as_str()) {
                Some(&earlier) if earlier < position => continue,
                Some(&same) if same == position => ("which is itself", "remove it from `requires`".to_owned()),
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
