//! Each problem's deadline and its rule for attempts, from all the places that can state them.

use super::deadline::Deadline;
use super::marks::Markable;
use crate::config::{Config, Settings};
use crate::model::{AttemptRule, DeadlineTerms, Fault, Finding, Result};

pub struct Terms {
    pub deadline: Option<Deadline>,
    pub rule: AttemptRule,
}

impl Terms {
    pub fn is_due_before(&self, other: &Self) -> bool {
        let Some(own) = &self.deadline else { return false };
        other.deadline.as_ref().is_none_or(|other| own.time < other.time)
    }
}

/// The terms of each problem.
pub fn read(config: &Config, problems: &[Markable], findings: &mut Vec<Finding>) -> Result<Vec<Terms>> {
    let stated = config.deadline.iter().chain(&config.defaults.deadline);
    let class = stated.map(|settings| &settings.0).fold(DeadlineTerms::default(), DeadlineTerms::under);
    Deadline::new(&class).map_err(|fault| fault.within("[deadline]"))?;
    let mut all = Vec::new();
    for problem in problems {
        let table = config.settings_of(problem.name);
        let deadline = deadline_of(problem, &class, table)
            .map_err(|fault| fault.within(format!("the [deadline] of {}", problem.name)))?;
        let own_rule = table.and_then(|table| table.attempts).or(problem.hand_in.attempts);
        let rule = own_rule.or(config.defaults.attempts);
        if rule.is_some() && problem.hand_in.graded_as.is_none() {
            let warning = Finding::warning("`attempts` was not set at grading, so only one attempt has results");
            findings.push(warning.problem(problem.name).help("run `juror grade` again"));
        }
        all.push(Terms { deadline, rule: rule.or(problem.hand_in.graded_as).unwrap_or(AttemptRule::Last) });
    }
    let is_stated = config.deadline.is_some() || config.defaults.deadline.is_some();
    if is_stated && all.iter().all(|terms| terms.deadline.is_none()) {
        return Err(without_time().within("[deadline]"));
    }
    Ok(all)
}

/// The problem's own `[deadline]` tables, the one that wins last.
fn own_layers<'a>(problem: &'a Markable, table: Option<&'a Settings>) -> impl Iterator<Item = &'a DeadlineTerms> {
    let in_config = table.and_then(|table| table.deadline.as_ref()).map(|settings| &settings.0);
    problem.hand_in.deadline.iter().chain(in_config)
}

fn deadline_of(problem: &Markable, class: &DeadlineTerms, table: Option<&Settings>) -> Result<Option<Deadline>> {
    let own = own_layers(problem, table).fold(DeadlineTerms::default(), DeadlineTerms::under);
    if class.zone.is_some() && own.zone.is_some() && class.zone != own.zone {
        return Err(Fault::new("its `zone` is not the class's, and uploads are timed in only one")
            .help("remove it, and end the `time` in an offset or a zone's name"));
    }
    let Some(mut deadline) = Deadline::new(&class.clone().under(&own))? else {
        return if own == DeadlineTerms::default() { Ok(None) } else { Err(without_time()) };
    };
    // An extension of the class's deadline does not bring a later problem forward.
    if own.time.is_some() {
        let time = deadline.time;
        deadline.extensions.retain(|(who, until)| *until > time || own.extensions.contains_key(who));
    }
    Ok(Some(deadline))
}

fn without_time() -> Fault {
    Fault::new("it has no `time`").help("add one, as in time = \"2026-03-01 23:59\"")
}
