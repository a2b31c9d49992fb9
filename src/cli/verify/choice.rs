//! The solutions of `--only` and the cases of `--case`.

use crate::cli::selection;
use crate::commands::verify::{Narrowed, Part};
use crate::config::Glob;
use crate::files;
use crate::model::{CaseId, Fault, Problem, Result, spelling, text};
use std::path::Path;

/// A solution or a case.
struct Candidate<'a> {
    name: &'a str,
    files: Vec<&'a Path>,
}

/// One value of an option.
struct Wish<'a> {
    written: &'a str,
    pattern: Option<Glob>,
    /// Whether there is a file of that name.
    is_path: bool,
}

/// The chosen part of each problem that has one.
pub fn parts<'a>(problems: &'a [Problem], only: &[String], cases: &[String]) -> Result<Vec<Part<'a>>> {
    let chosen_solutions = choose("--only", "solution", only, problems, solutions_of)?;
    let chosen_cases = choose("--case", "case", cases, problems, cases_of)?;
    let mut parts = Vec::new();
    for ((whole, solutions), places) in problems.iter().zip(chosen_solutions).zip(chosen_cases) {
        if (!only.is_empty() && solutions.is_empty()) || (!cases.is_empty() && places.is_empty()) {
            continue;
        }
        let ids: Vec<CaseId> = places.into_iter().map(CaseId).collect();
        let narrowed = if ids.len() == whole.tests.cases.len() { None } else { Some(narrowed(whole, &ids)) };
        parts.push(Part { whole, narrowed, solutions });
    }
    if parts.is_empty() {
        return Err(Fault::new("no problem has both a solution of --only and a case of --case")
            .help("name solutions and cases of the same problem"));
    }
    Ok(parts)
}

fn narrowed(whole: &Problem, chosen: &[CaseId]) -> Narrowed {
    let mut problem = whole.clone();
    selection::narrow(&mut problem, chosen);
    for (case, &id) in problem.tests.cases.iter_mut().zip(chosen) {
        case.public = whole.tests.cases[id].public;
    }
    Narrowed::new(whole, chosen, problem)
}

fn solutions_of(problem: &Problem) -> Vec<Candidate<'_>> {
    let jury = &problem.authoring.jury;
    jury.iter().map(|solution| Candidate { name: &solution.name, files: vec![&solution.path] }).collect()
}

fn cases_of(problem: &Problem) -> Vec<Candidate<'_>> {
    let cases = &problem.tests.cases;
    cases.iter().map(|case| Candidate { name: &case.name, files: vec![&case.input, &case.answer] }).collect()
}

/// For each problem, the places of the candidates that one of `values` means. No values mean all.
fn choose(
    option: &str,
    noun: &str,
    values: &[String],
    problems: &[Problem],
    candidates_of: fn(&Problem) -> Vec<Candidate<'_>>,
) -> Result<Vec<Vec<usize>>> {
    let wishes: Vec<Wish> = values.iter().map(|value| Wish::new(value)).collect();
    let mut is_met = vec![false; wishes.len()];
    let mut known = Vec::new();
    let mut chosen = Vec::new();
    for problem in problems {
        let mut places = Vec::new();
        for (place, candidate) in candidates_of(problem).iter().enumerate() {
            let full_name = format!("{}/{}", problem.name, candidate.name);
            let mut is_chosen = wishes.is_empty();
            for (wish, is_met) in wishes.iter().zip(&mut is_met) {
                if wish.means_name(&full_name) || wish.means_file(&candidate.files) {
                    *is_met = true;
                    is_chosen = true;
                }
            }
            if is_chosen {
                places.push(place);
            }
            known.push(if problems.len() == 1 { candidate.name.to_owned() } else { full_name });
        }
        chosen.push(places);
    }
    match is_met.iter().position(|is_met| !is_met) {
        Some(at) => Err(no_match(option, noun, &values[at], &known)),
        None => Ok(chosen),
    }
}

fn no_match(option: &str, noun: &str, value: &str, known: &[String]) -> Fault {
    let fault = Fault::new(format!("{option}: no {noun} matches `{}`", text::visible(value)));
    fault.help(spelling::suggestion(value, known.iter().map(String::as_str), &format!("{noun}s")))
}

impl<'a> Wish<'a> {
    fn new(written: &'a str) -> Self {
        let pattern = if written.trim_matches('/').is_empty() { None } else { Glob::new(written) };
        Self { written, pattern, is_path: Path::new(written).exists() }
    }

    /// The folders at the start of `name` can be left out.
    fn means_name(&self, name: &str) -> bool {
        let mut endings = [name].into_iter().chain(name.match_indices('/').map(|(at, _)| &name[at + 1..]));
        endings.any(|ending| ending == self.written || self.pattern.as_ref().is_some_and(|glob| glob.matches(ending)))
    }

    /// Whether it is the path of one of `paths`, or of the folder that holds it.
    fn means_file(&self, paths: &[&Path]) -> bool {
        if !self.is_path {
            return false;
        }
        let written = Path::new(self.written);
        let mut places = paths.iter().flat_map(|path| path.ancestors().take(2));
        places.any(|place| files::same_place(place, written))
    }
}
