//! How much a test set can tell: which cases catch what, and what gets through without solving anything.

use super::Runner;
use super::suite::{Suite, Test, check_stored};
use crate::cache::Key;
use crate::checker::OutputChecker;
use crate::files::{TestFile, buffer};
use crate::judge::score::{self, Oracle};
use crate::model::{Credit, Finding, JuryProgram, Points, Result, Verdict, text};
use crate::record::SubmissionRecord;
use crate::solvers;
use std::collections::HashMap;

/// The report's grid has the rest.
const MOST_CASES_NAMED: usize = 12;

const JUNK: &[u8] = b"@junk# \xff\x01 %n -999999999999999999999999999 nan\n";

/// What the checker says to one output on each case.
type Outcomes = Vec<Result<(bool, Option<Credit>)>>;

impl Runner<'_> {
    pub(super) fn strength(&self, suite: &Suite, solutions: &[SubmissionRecord]) -> Result<Vec<Finding>> {
        let mut findings = catches(solutions);
        let Ok(tests) = suite.tests.iter().map(Result::as_ref).collect::<Result<Vec<&Test>, _>>() else {
            return Ok(findings);
        };
        if let Some(JuryProgram::Builtin(name)) = suite.problem.authoring.reference {
            findings.extend(unreached_bounds(solvers::named(name), &tests)?);
        }
        if !suite.problem.task.as_batch().is_some() {
            return Ok(findings);
        }
        let mut counts = HashMap::<_, usize>::new();
        tests.iter().for_each(|test| *counts.entry(test.answer.digest).or_default() += 1);
        let commonest =
            &tests.iter().rev().max_by_key(|test| counts[&test.answer.digest]).expect("a problem has cases").answer;
        let (nothing, junk) = (TestFile::save(b"", self.builder.work())?, TestFile::save(JUNK, self.builder.work())?);
        let (on_nothing, on_commonest) =
            (self.outcomes(suite, &tests, Some(&nothing)), self.outcomes(suite, &tests, Some(commonest)));
        findings.extend(self.free_points(suite, commonest, &on_commonest, &on_nothing));
        if !suite.problem.task.compares_with_answers() {
            let wants_output = |at: usize| !tests[at].answer.is_blank();
            findings
                .extend(lapses(suite, "empty output", &on_nothing, |at, is_accepted| is_accepted && wants_output(at)));
            findings.extend(lapses(suite, "junk", &self.outcomes(suite, &tests, Some(&junk)), |_, is_accepted| {
                is_accepted
            }));
            findings.extend(lapses(
                suite,
                "the answer itself",
                &self.outcomes(suite, &tests, None),
                |at, is_accepted| !is_accepted && wants_output(at),
            ));
        }
        Ok(findings)
    }

    /// Without `output`, each case's own answer is checked.
    fn outcomes(&self, suite: &Suite, tests: &[&Test], output: Option<&TestFile>) -> Outcomes {
        let journal = self.builder.cache.journal(Key::of(("checks", suite.tools.key(suite.problem))));
        let distinct: Vec<usize> = (0..tests.len()).filter(|&at| suite.twins[at] == at).collect();
        self.progress.begin("trying the checker", distinct.len());
        let ask = |output_checker: &mut OutputChecker, &at: &usize| {
            self.progress.advance(1);
            let (test, output) = (tests[at], output.unwrap_or(&tests[at].answer));
            let mut check =
                || check_stored(output_checker, &suite.problem.tests.cases[at], &test.input, &test.answer, output);
            journal.remember(Key::of((test.key, output.digest)), || {
                check().map(|judgement| (judgement.is_accepted, judgement.credit))
            })
        };
        let results = self.on_slots(&distinct, || OutputChecker::new(self.builder, suite.problem, &suite.tools), ask);
        let results: HashMap<_, _> = distinct.into_iter().zip(results).collect();
        suite.twins.iter().map(|twin| results[twin].clone()).collect()
    }

    fn free_points(
        &self,
        suite: &Suite,
        commonest: &TestFile,
        on_commonest: &Outcomes,
        on_nothing: &Outcomes,
    ) -> Option<Finding> {
        let [by_commonest, by_nothing] = [on_commonest, on_nothing]
            .map(|outcomes| score::score(suite.problem, &mut Guesser { runner: self, suite, outcomes }).points);
        let (most, answer) = (
            suite.problem.scoring.max_score.rounded(),
            text::visible(text::excerpt(commonest.excerpt.trim().as_bytes(), 30)),
        );
        let message = format!(
            "always printing \"{answer}\" would score {by_commonest} of {most}, and printing nothing {by_nothing}"
        );
        let is_hollow =
            most > Points::ZERO && by_commonest.max(by_nothing) >= most && suite.twins.iter().any(|&twin| twin > 0);
        Some(if is_hollow {
            Finding::warning(message).help("add cases with other answers")
        } else {
            Finding::note(message)
        })
    }
}

struct Guesser<'a> {
    runner: &'a Runner<'a>,
    suite: &'a Suite<'a>,
    outcomes: &'a Outcomes,
}

impl Oracle for Guesser<'_> {
    fn case(&mut self, index: usize) -> (Verdict, Option<Credit>) {
        let (is_accepted, credit) = self.outcomes[index].clone().unwrap_or((false, None));
        (if is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer }, credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        self.suite.tools.grade(self.runner.builder, self.suite.problem, arguments, children)
    }
}

/// `is_wrong` gets a case's place and whether the checker accepted.
fn lapses(suite: &Suite, output: &str, outcomes: &Outcomes, is_wrong: impl Fn(usize, bool) -> bool) -> Vec<Finding> {
    let lapse = |message: String| Finding::new(suite.problem.authoring.strictness, message).help("mend the checker");
    let results = || outcomes.iter().enumerate().filter_map(|(at, outcome)| Some((at, outcome.as_ref().ok()?.0)));
    let wrong: Vec<_> = results().filter(|&(at, is_accepted)| is_wrong(at, is_accepted)).collect();
    let cases = text::list(wrong.iter().map(|&(at, _)| &suite.problem.tests.cases[at].name), 3);
    let misjudged = wrong.first().map(|&(_, is_accepted)| {
        format!("the checker {} {output} on {cases}", if is_accepted { "accepts" } else { "rejects" })
    });
    let failed = outcomes
        .iter()
        .find_map(|outcome| outcome.as_ref().err())
        .map(|fault| format!("given {output}: {}", fault.what));
    misjudged.into_iter().chain(failed).map(lapse).collect()
}

fn catches(solutions: &[SubmissionRecord]) -> Vec<Finding> {
    let is_meant_to_fail = |one: &&SubmissionRecord| one.expected != [Verdict::Accepted] || one.group_verdict.is_some();
    let caught: Vec<_> = solutions
        .iter()
        .filter(|one| one.verdict != Verdict::JudgeError && one.failures().next().is_some())
        .filter(is_meant_to_fail)
        .collect();
    let is_fully_run = |one: &SubmissionRecord| one.cases.iter().all(|case| case.verdict != Verdict::Skipped);
    let line = |one: &&SubmissionRecord| {
        let rest = if is_fully_run(one) { "" } else { " (not all were run)" };
        format!(
            "\n{}: {}{rest}",
            text::visible(&one.contestant),
            text::list(one.failures().map(|case| &case.name), MOST_CASES_NAMED)
        )
    };
    let table = (!caught.is_empty()).then(|| {
        Finding::note(format!("the cases that reject each solution{}", caught.iter().map(line).collect::<String>()))
    });
    let narrow = caught.iter().filter(|one| is_fully_run(one) && one.failures().count() == 1).filter_map(|one| {
        let message =
            format!("only one case, {}, catches {}", one.failures().next()?.name, text::visible(&one.contestant));
        Some(Finding::note(message))
    });
    table.into_iter().chain(narrow).collect()
}

fn unreached_bounds(solver: &dyn solvers::Solver, tests: &[&Test]) -> Result<Option<Finding>> {
    let mut unreached: Option<Vec<&str>> = None;
    for test in tests {
        let bounds = solver
            .bounds(&buffer::head(&test.input.open()?, usize::MAX)?, &buffer::head(&test.answer.open()?, usize::MAX)?);
        unreached
            .get_or_insert_with(|| bounds.iter().map(|bound| bound.0).collect())
            .retain(|name| !bounds.contains(&(name, true)));
    }
    Ok(unreached
        .filter(|names| !names.is_empty())
        .map(|names| Finding::note(format!("no case has {}", names.join("; nor ")))))
}
