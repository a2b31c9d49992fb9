//! Finds the answers that are too easy to contain: a wrong output can hold them by chance or by guessing.

use crate::checker::matching::{Weakness, accepts, restate, weakness};
use crate::engine::prepared::{PreparedProblem, Purpose};
use crate::model::{Finding, MatchMethod, Matching, Severity, text};

/// Nobody guesses a longer answer, and holding each against each would take long.
const LONGEST_ANSWER: u64 = 500;
const MOST_ANSWERS: usize = 100;
const LONGEST_INPUT: u64 = 4096;

const NAME_THE_RESULT: &str = "add the words that go with the result, as in `Sum: 3`, or pick it out with `extract`";

/// A case with a short answer.
struct ShortCase<'a> {
    name: &'a str,
    answer: Vec<u8>,
    /// `None` if it is long.
    input: Option<Vec<u8>>,
}

/// Warnings for `verify`. `grade` only notes them, and names the programs that it sees profit.
pub fn find(prepared: &PreparedProblem) -> Vec<Finding> {
    let Some(rule) = prepared.problem.task.matching().filter(|rule| rule.admits_guesses()) else { return Vec::new() };
    let cases = short_cases(prepared);
    let mut found = weak_answers(rule, &cases);
    found.extend(in_own_input(rule, &cases));
    if rule.method == MatchMethod::Contains {
        found.extend(in_other_answer(rule, &cases));
        found.extend(few_answers(rule, &cases, prepared.cases().len()));
    }
    let severity = if prepared.purpose == Purpose::Verify { Severity::Warning } else { Severity::Note };
    found.into_iter().map(|finding| Finding { severity, ..finding }.problem(&prepared.problem.name)).collect()
}

fn short_cases<'a>(prepared: &'a PreparedProblem) -> Vec<ShortCase<'a>> {
    let mut cases = Vec::new();
    for (id, test) in prepared.usable_tests().filter(|(_, test)| test.answer.size <= LONGEST_ANSWER) {
        let Ok(answer) = test.answer.bytes() else { continue };
        let input = if test.input.size <= LONGEST_INPUT { test.input.bytes().ok() } else { None };
        cases.push(ShortCase { name: &prepared.cases()[id].name, answer, input });
    }
    cases
}

fn weak_answers(rule: &Matching, cases: &[ShortCase]) -> Vec<Finding> {
    let weaknesses: Vec<_> = cases.iter().map(|case| weakness(rule, &case.answer)).collect();
    let mut findings = Vec::new();
    for (kind, why, help) in [
        (Weakness::Short, "a prompt or a list of guesses can hold one word or a small number", NAME_THE_RESULT),
        (Weakness::MatchesJunk, "the pattern matches junk", "write one that only a right output matches"),
        (Weakness::OpenNumber, "the pattern matches within a longer number", "put `\\b`, `^`, `$` or a word beside it"),
    ] {
        let weak = cases.iter().zip(&weaknesses).filter(|(_, weakness)| **weakness == Some(kind));
        findings.extend(too_easy(weak.map(|(case, _)| case).collect(), why, help));
    }
    findings
}

fn in_own_input(rule: &Matching, cases: &[ShortCase]) -> Option<Finding> {
    let is_echoed = |case: &&ShortCase| case.input.as_ref().is_some_and(|input| accepts(rule, &case.answer, input));
    too_easy(cases.iter().filter(is_echoed).collect(), "a program that prints its input passes", NAME_THE_RESULT)
}

/// The first answer that another one holds, as `not prime` holds `prime`.
fn in_other_answer(rule: &Matching, cases: &[ShortCase]) -> Option<Finding> {
    let distinct = distinct(cases);
    for inner in &distinct {
        for outer in &distinct {
            if accepts(rule, &inner.answer, &outer.answer) && !accepts(rule, &outer.answer, &inner.answer) {
                let why = format!("the answer of case {} passes there too", text::visible(outer.name));
                return too_easy(vec![inner], &why, NAME_THE_RESULT);
            }
        }
    }
    None
}

/// Answers that recur come from a small set, which a student can print whole. They may quote their inputs.
fn few_answers(rule: &Matching, cases: &[ShortCase], case_count: usize) -> Option<Finding> {
    if cases.len() < case_count {
        return None;
    }
    let as_written = passing_guesses(rule, cases, |from, _| from.answer.clone());
    let count = as_written.or_else(|| passing_guesses(rule, cases, restated))?;
    let message = format!("there are only {count} different answers, and printing them all passes every case");
    Some(Finding::warning(message).help("pick the result out with `extract`, or lower `max_extra_words`"))
}

fn restated(from: &ShortCase, to: &ShortCase) -> Vec<u8> {
    match (&from.input, &to.input) {
        (Some(own), Some(other)) => restate(&from.answer, own, other),
        _ => from.answer.clone(),
    }
}

/// How many guesses pass every case, if they are few. `moved` gives the answer of one case for another.
fn passing_guesses(
    rule: &Matching,
    cases: &[ShortCase],
    moved: fn(&ShortCase, &ShortCase) -> Vec<u8>,
) -> Option<usize> {
    let mut guessed: Vec<&ShortCase> = Vec::new();
    for case in cases {
        if guessed.len() < MOST_ANSWERS && guessed.iter().all(|known| moved(known, case) != case.answer) {
            guessed.push(case);
        }
    }
    let all_guesses = |case| guessed.iter().map(|known| moved(known, case)).collect::<Vec<_>>().join(&b'\n');
    let are_few = guessed.len() >= 2 && guessed.len() * 3 <= cases.len() * 2;
    (are_few && cases.iter().all(|case| accepts(rule, &case.answer, &all_guesses(case)))).then_some(guessed.len())
}

/// The first case with each answer.
fn distinct<'a, 'n>(cases: &'a [ShortCase<'n>]) -> Vec<&'a ShortCase<'n>> {
    let mut firsts: Vec<&ShortCase> = Vec::new();
    for case in cases {
        if firsts.len() < MOST_ANSWERS && firsts.iter().all(|first| first.answer != case.answer) {
            firsts.push(case);
        }
    }
    firsts
}

fn too_easy(cases: Vec<&ShortCase>, why: &str, help: &str) -> Option<Finding> {
    let names = text::list(cases.iter().map(|case| case.name), 5);
    let subject = match cases.len() {
        0 => return None,
        1 => format!("the answer of case {names} is"),
        _ => format!("the answers of cases {names} are"),
    };
    Some(Finding::warning(format!("{subject} too easy to contain: {why}")).help(help))
}
