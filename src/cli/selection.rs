//! The contestants of `--only` and the cases of `--case`.

use crate::model::{
    Case, CaseId, Contestant, Fault, Group, Node, Problem, Result, Scoring, Submission, spelling, text,
};
use crate::report::saved;
use crate::uploads::Class;
use std::cell::LazyCell;
use std::path::Path;

/// The contestants to grade for the people in `names`: an author stands for their team's upload, and for all who
/// share it. `out` may hold earlier grades that say whose upload that is.
pub fn with_teammates(names: &[String], class: &Class, out: &Path) -> Vec<String> {
    let earlier = LazyCell::new(|| saved::earlier_grades(out));
    let mut chosen = Vec::new();
    for name in names {
        match class.contestants.iter().find(|contestant| contestant.name == *name) {
            Some(Contestant { team: Some(team), .. }) => {
                let authors = class.contestants.iter().filter(|other| other.team.as_ref() == Some(team));
                chosen.extend(authors.map(|author| author.name.clone()));
            }
            Some(_) => chosen.push(name.clone()),
            None => {
                let grade = earlier.submissions.iter().find(|one| one.contestant == *name);
                chosen.push(grade.and_then(|grade| grade.marking.upload_of.clone()).unwrap_or_else(|| name.clone()));
            }
        }
    }
    chosen
}

pub fn check_names(names: &[String], class: &Class) -> Result<()> {
    let known: Vec<&str> = class.contestants.iter().map(|contestant| contestant.name.as_str()).collect();
    let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) else { return Ok(()) };
    Err(Fault::new(format!("--only: no contestant is named `{}`", text::visible(name))).help(spelling::suggestion(
        name,
        known,
        "contestants",
    )))
}

/// For each problem, the cases that are named as `CASE` or `PROBLEM/CASE`.
pub fn cases(names: &[String], problems: &[Problem]) -> Result<Vec<Vec<CaseId>>> {
    let mut known = Vec::new();
    let mut full_names = Vec::new();
    let mut chosen = Vec::new();
    for problem in problems {
        let mut own = Vec::new();
        for (id, case) in CaseId::with_each(&problem.tests.cases) {
            let spellings = [case.name.clone(), format!("{}/{}", problem.name, case.name)];
            if spellings.iter().any(|spelling| names.contains(spelling)) {
                own.push(id);
            }
            full_names.push(spellings[1].clone());
            known.extend(spellings);
        }
        chosen.push(own);
    }
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(Fault::new(format!("--case: no case is named `{}`", text::visible(name)))
            .help(spelling::suggestion(name, full_names.iter().map(String::as_str), "cases")));
    }
    Ok(chosen)
}

/// The problems that have chosen cases, and the submissions to them of those in `only`, or of all if it is empty.
pub fn with_cases(
    problems: &[Problem],
    chosen: &[Vec<CaseId>],
    class: &Class,
    only: &[String],
) -> (Vec<Problem>, Class) {
    let places: Vec<usize> = (0..problems.len()).filter(|&at| !chosen[at].is_empty()).collect();
    let mut submissions = Vec::new();
    for submission in class.submissions.iter().filter(|one| only.is_empty() || only.contains(&one.contestant)) {
        if let Some(problem) = places.iter().position(|&at| at == submission.problem) {
            submissions.push(Submission { problem, ..submission.clone() });
        }
    }
    (places.iter().map(|&at| problems[at].clone()).collect(), Class { submissions, ..Class::default() })
}

/// Leaves only these cases, and no rule that would skip one or drop its details.
pub fn narrow(problem: &mut Problem, chosen: &[CaseId]) {
    problem.tests.cases = chosen.iter().map(|&id| Case { public: true, ..problem.tests.cases[id].clone() }).collect();
    problem.scoring.root = Group::new("", CaseId::all(chosen).map(Node::Case).collect(), Scoring::Sum);
    problem.scoring.timeouts.most = 0;
    // Their expectations name cases by their old ids.
    problem.authoring.jury.clear();
}
