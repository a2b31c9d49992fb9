//! The contestants of `--only` and the cases of `--case`.

use crate::model::{Fault, Group, Node, Problem, Result, Scoring, Submission, text};
use crate::uploads::Class;

pub fn check_names(names: &[String], class: &Class) -> Result<()> {
    let known = || class.contestants.iter().map(|contestant| contestant.name.as_str());
    let Some(name) = names.iter().find(|name| !known().any(|known| known == *name)) else { return Ok(()) };
    let nearest = text::visible(text::nearest(name, known()).unwrap_or_default());
    Err(Fault::new(format!("--only: no contestant is named `{}`", text::visible(name)))
        .help(format!("did you mean `{nearest}`? --dry-run lists the names")))
}

/// For each problem, the places of the cases that are named as `CASE` or `PROBLEM/CASE`.
pub fn cases(names: &[String], problems: &[Problem]) -> Result<Vec<Vec<usize>>> {
    let spellings = |problem: &Problem, at: usize| {
        let case = &problem.tests.cases[at].name;
        [case.clone(), format!("{}/{case}", problem.name)]
    };
    let known: Vec<String> = problems
        .iter()
        .flat_map(|problem| (0..problem.tests.cases.len()).flat_map(|at| spellings(problem, at)))
        .collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        let nearest = text::visible(text::nearest(name, known.iter().map(String::as_str)).unwrap_or_default());
        return Err(Fault::new(format!("--case: no case is named `{}`", text::visible(name)))
            .help(format!("did you mean `{nearest}`?")));
    }
    let chosen = |problem: &Problem| {
        (0..problem.tests.cases.len())
            .filter(|&at| spellings(problem, at).iter().any(|own| names.contains(own)))
            .collect()
    };
    Ok(problems.iter().map(chosen).collect())
}

/// The problems that have chosen cases, and the submissions to them of those in `only`, or of all if it is empty.
pub fn with_cases(
    problems: &[Problem],
    chosen: &[Vec<usize>],
    class: &Class,
    only: &[String],
) -> (Vec<Problem>, Class) {
    let places: Vec<usize> = (0..problems.len()).filter(|&at| !chosen[at].is_empty()).collect();
    let moved = |one: &Submission| {
        Some(Submission { problem: places.iter().position(|&at| at == one.problem)?, ..one.clone() })
    };
    let wanted = class.submissions.iter().filter(|one| only.is_empty() || only.contains(&one.contestant));
    let class = Class { submissions: wanted.filter_map(moved).collect(), ..Class::default() };
    (places.iter().map(|&at| problems[at].clone()).collect(), class)
}

/// Leaves only these cases, and no rule that would skip one or drop its details.
pub fn narrow(problem: &mut Problem, chosen: &[usize]) {
    problem.tests.cases = chosen.iter().map(|&at| problem.tests.cases[at].clone()).collect();
    problem.tests.cases.iter_mut().for_each(|case| case.public = true);
    problem.scoring.root =
        Group::new("", (0..chosen.len()).map(crate::model::CaseId).map(Node::Case).collect(), Scoring::Sum);
    problem.scoring.timeouts.most = 0;
    problem.authoring.generated_cases.retain_mut(|recipe| match chosen.iter().position(|&at| at == recipe.case.0) {
        Some(place) => {
            recipe.case.0 = place;
            true
        }
        None => false,
    });
    // Their expectations name cases by their old places.
    problem.authoring.jury.clear();
}
