//! Finds out what gets through without solving anything, and whether the checker can tell.

use crate::cache::Key;
use crate::checker::needs_effects;
use crate::engine::{Engine, PreparedProblem, Stage, check_file};
use crate::files::TestFile;
use crate::judge::JUNK_OUTPUT;
use crate::judge::score::{self, CaseSource};
use crate::model::{CaseId, Credit, Finding, Io, Points, Result, Verdict, text};
use std::collections::HashMap;

/// What the checker says to one output on each case: whether it accepts, and with what credit.
type Outcomes = Vec<Result<(bool, Option<Credit>)>>;

/// An output that a checker program has to get right.
#[derive(Clone, Copy)]
enum Probe {
    Nothing,
    Junk,
    OwnAnswer,
}

/// For a batch problem whose cases are all usable.
pub fn try_all(engine: &Engine, prepared: &PreparedProblem) -> Result<Vec<Finding>> {
    // Nobody prints a pattern. Those that pass too much are found when the problem is prepared.
    if prepared.problem.task.has_patterns_for_answers() {
        return Ok(Vec::new());
    }
    let Some(commonest) = commonest_answer(prepared) else { return Ok(Vec::new()) };
    let work = engine.builder.work();
    let on_nothing = outcomes(engine, prepared, Some(&TestFile::save(b"", work)?));
    let on_commonest = outcomes(engine, prepared, Some(commonest));
    let mut findings = vec![free_points(engine, prepared, commonest, &on_commonest, &on_nothing)];
    if !prepared.problem.task.compares_with_answers() {
        let on_junk = outcomes(engine, prepared, Some(&TestFile::save(JUNK_OUTPUT, work)?));
        findings.extend(checker_mistakes(prepared, Probe::Nothing, &on_nothing));
        findings.extend(checker_mistakes(prepared, Probe::Junk, &on_junk));
        findings.extend(checker_mistakes(prepared, Probe::OwnAnswer, &outcomes(engine, prepared, None)));
    }
    Ok(findings)
}

/// Of equally common answers, the first.
fn commonest_answer<'a>(prepared: &'a PreparedProblem) -> Option<&'a TestFile> {
    let answers: Vec<&TestFile> = prepared.usable_tests().map(|(_, test)| &test.answer).collect();
    let mut counts = HashMap::<_, usize>::new();
    for answer in &answers {
        *counts.entry(answer.digest).or_default() += 1;
    }
    answers.into_iter().rev().max_by_key(|answer| counts[&answer.digest])
}

/// Without `output`, each case's own answer is checked.
fn outcomes(engine: &Engine, prepared: &PreparedProblem, output: Option<&TestFile>) -> Outcomes {
    let journal = engine.builder.cache.journal(Key::of(("checks", prepared.tools.key(prepared.problem))));
    let distinct: Vec<CaseId> = CaseId::all(&prepared.tests).filter(|&case| prepared.run_by[case] == case).collect();
    engine.events.start_stage(Stage::TryingChecker, distinct.len());
    let results = engine.scheduler.map_with(
        &distinct,
        || prepared.output_checker(&engine.builder),
        |output_checker, _, &case| {
            engine.events.step_done();
            let test = prepared.test(case)?;
            let output = output.unwrap_or(&test.answer);
            journal.get_or_compute(Key::of((test.key, output.digest)), || {
                let judgement = check_file(output_checker, &prepared.cases()[case], &test.input, &test.answer, output)?;
                Ok((judgement.is_accepted, judgement.credit))
            })
        },
    );
    let results: HashMap<_, _> = distinct.into_iter().zip(results).collect();
    prepared.run_by.iter().map(|case| results[case].clone()).collect()
}

fn free_points(
    engine: &Engine,
    prepared: &PreparedProblem,
    commonest: &TestFile,
    on_commonest: &Outcomes,
    on_nothing: &Outcomes,
) -> Finding {
    let rules = &prepared.problem.scoring;
    let [by_commonest, by_nothing] = [on_commonest, on_nothing]
        .map(|outcomes| score::score(rules, prepared.cases(), &mut FixedOutput { engine, prepared, outcomes }).points);
    let most = rules.max_score.rounded();
    let answer = text::visible(text::excerpt(commonest.excerpt.trim().as_bytes(), 30));
    let message = if *prepared.problem.task.io() == Io::Call {
        format!("always returning {answer} would score {by_commonest} of {most}")
    } else {
        format!("always printing \"{answer}\" would score {by_commonest} of {most}, and printing nothing {by_nothing}")
    };
    let has_several_tests = prepared.run_by.iter().any(|&case| case != CaseId(0));
    if most > Points::ZERO && by_commonest.max(by_nothing) >= most && has_several_tests {
        Finding::warning(message).help("add cases with other answers")
    } else {
        Finding::note(message)
    }
}

/// Scores a program that prints the same on every case.
struct FixedOutput<'a> {
    engine: &'a Engine,
    prepared: &'a PreparedProblem<'a>,
    outcomes: &'a Outcomes,
}

impl CaseSource for FixedOutput<'_> {
    fn case(&mut self, case: CaseId) -> (Verdict, Option<Credit>) {
        if needs_effects(&self.prepared.cases()[case]) {
            return (Verdict::WrongAnswer, None);
        }
        let (is_accepted, credit) = self.outcomes[case].clone().unwrap_or((false, None));
        (if is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer }, credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        self.prepared.tools.grade(&self.engine.builder, self.prepared.problem, arguments, children)
    }
}

fn checker_mistakes(prepared: &PreparedProblem, probe: Probe, outcomes: &Outcomes) -> Vec<Finding> {
    let (output, should_accept) = match probe {
        Probe::Nothing => ("empty output", false),
        Probe::Junk => ("junk", false),
        Probe::OwnAnswer => ("the answer itself", true),
    };
    let mut misjudged = Vec::new();
    for (case, test) in prepared.usable_tests() {
        // A blank answer does not show what a right output is.
        let is_known = matches!(probe, Probe::Junk) || !test.answer.is_blank();
        if is_known && outcomes[case].as_ref().is_ok_and(|(is_accepted, _)| *is_accepted != should_accept) {
            misjudged.push(&prepared.cases()[case].name);
        }
    }
    let mut messages = Vec::new();
    if !misjudged.is_empty() {
        let verb = if should_accept { "rejects" } else { "accepts" };
        messages.push(format!("the checker {verb} {output} on {}", text::list(misjudged, 3)));
    }
    if let Some(fault) = outcomes.iter().find_map(|outcome| outcome.as_ref().err()) {
        messages.push(format!("given {output}: {}", fault.what));
    }
    let severity = prepared.problem.authoring.strictness;
    messages.into_iter().map(|message| Finding::new(severity, message).help("mend the checker")).collect()
}
