//! The weights that a teacher states: `30,70`, or `hw1=30,exam=70`.

use crate::model::{Fault, Points, Result, text};
use std::str::FromStr;

const MAX_WEIGHT: usize = 1_000_000;

/// One item of `--weights`.
#[derive(Clone)]
pub struct Weight {
    assignment: Option<String>,
    value: Points,
    is_percent: bool,
}

impl FromStr for Weight {
    type Err = String;

    fn from_str(item: &str) -> Result<Self, String> {
        let (assignment, number) = match item.rsplit_once('=') {
            Some((name, number)) => (Some(name.trim().to_owned()), number.trim()),
            None => (None, item.trim()),
        };
        let value = number.strip_suffix('%').unwrap_or(number).parse::<Points>().map(Points::rounded);
        match value {
            Ok(value) if value.is_within(MAX_WEIGHT.into()) => {
                Ok(Self { assignment, value, is_percent: number.ends_with('%') })
            }
            _ => Err(format!("a weight is a number above 0 and up to {MAX_WEIGHT}, as in `30,70` or `hw1=30,exam=70`")),
        }
    }
}

/// The weight of each assignment in `names`.
pub fn resolve(stated: &[Weight], names: &[&str]) -> Result<Vec<Points>> {
    let weights = match stated.iter().filter(|weight| weight.assignment.is_some()).count() {
        0 => in_order(stated, names)?,
        named if named == stated.len() => by_name(stated, names)?,
        _ => return Err(Fault::new("only some weights name their assignment").help("name all of them, or none")),
    };
    check_percentages(stated)?;
    Ok(weights)
}

fn in_order(stated: &[Weight], names: &[&str]) -> Result<Vec<Points>> {
    if stated.len() != names.len() {
        let what = format!("{} for {}", text::count(stated.len(), "weight"), text::count(names.len(), "assignment"));
        return Err(Fault::new(what).help(one_for_each(names)));
    }
    Ok(stated.iter().map(|weight| weight.value).collect())
}

fn by_name(stated: &[Weight], names: &[&str]) -> Result<Vec<Points>> {
    let mut weights = vec![None; names.len()];
    for weight in stated {
        let name = weight.assignment.as_deref().unwrap_or_default();
        let Some(index) = names.iter().position(|known| *known == name) else {
            return Err(Fault::new(format!("no assignment is called `{}`", text::name(name))).help(one_for_each(names)));
        };
        if weights[index].replace(weight.value).is_some() {
            return Err(Fault::new(format!("{name} has two weights")).help(one_for_each(names)));
        }
    }
    let without_weight = |name| Fault::new(format!("{name} has no weight")).help(one_for_each(names));
    weights.into_iter().zip(names).map(|(weight, name)| weight.ok_or_else(|| without_weight(name))).collect()
}

/// Percentages that do not make a whole suggest that an assignment was forgotten.
fn check_percentages(stated: &[Weight]) -> Result<()> {
    if !stated.iter().any(|weight| weight.is_percent) {
        return Ok(());
    }
    if !stated.iter().all(|weight| weight.is_percent) {
        return Err(Fault::new("only some weights are percentages").help("put % after all of them, or none"));
    }
    let sum: Points = stated.iter().map(|weight| weight.value).sum();
    if sum.rounded_to(0) != Points::from(100) {
        return Err(
            Fault::new(format!("the weights add up to {sum}%")).help("make them 100%, or leave out the % signs")
        );
    }
    Ok(())
}

fn one_for_each(names: &[&str]) -> String {
    format!("give one weight for each of {}", text::names(names, usize::MAX))
}
