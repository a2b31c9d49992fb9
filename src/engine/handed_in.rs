//! Judges the outputs that were handed in for an output-only problem. Only the checker runs.

use super::Engine;
use super::diagnose::hints_of_cases;
use super::events::Stage;
use super::job::{Diagnosis, Judged, Results, Setup};
use super::outcome::CaseOutcome;
use super::prepared::PreparedProblem;
use super::run::{case_records, first_fault};
use super::test::{Test, check_file};
use crate::cache::{Journal, Key};
use crate::checker::{Judgement, OutputChecker, phrases};
use crate::files::{self, TestFile};
use crate::judge::hints::SubmissionHint;
use crate::judge::score::{self, CaseSource};
use crate::model::units::Size;
use crate::model::{Case, CaseId, Credit, GroupGrade, HintKind, NamedFile, Outputs, Points, Result, Verdict, text};
use crate::record::Detail;
use std::path::Path;

/// One contestant's outputs for one problem.
#[derive(Clone, Copy)]
pub struct HandedIn<'a> {
    pub prepared: &'a PreparedProblem<'a>,
    pub outputs: &'a Outputs,
    /// What is expected of a jury solution's groups.
    pub expected_grades: &'a [GroupGrade],
}

/// One result for each item.
pub fn judge_outputs(engine: &Engine, all: &[HandedIn]) -> Vec<Result<Judged>> {
    if all.is_empty() {
        return Vec::new();
    }
    engine.events.start_stage(Stage::Running, all.len());
    engine.scheduler.map(all, |_, handed_in| {
        let judged = judge(engine, handed_in);
        engine.events.step_done();
        judged
    })
}

/// A hash that is equal for outputs that are judged alike.
pub fn digest_of_outputs(outputs: &Outputs) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for (case, file) in outputs {
        hasher.update(blake3::hash(case.as_bytes()).as_bytes());
        hasher.update(TestFile::as_it_is(&file.path)?.digest.as_bytes());
    }
    Ok(hasher.finalize())
}

fn judge(engine: &Engine, handed_in: &HandedIn) -> Result<Judged> {
    let HandedIn { prepared, outputs, expected_grades } = *handed_in;
    let (problem, cases) = (prepared.problem, prepared.cases());
    let key = Key::of(("outputs", digest_of_outputs(outputs)?, prepared.tools.key(problem)));
    let mut source = OutputCases {
        engine,
        handed_in: *handed_in,
        checker: prepared.output_checker(&engine.builder),
        journal: engine.builder.cache.journal(key),
        outcomes: vec![CaseOutcome::new(Verdict::Skipped); cases.len()],
    };
    let score = score::score_and_watch(&problem.scoring, cases, expected_grades, &mut source);
    engine.check_cancelled()?;
    Ok(Judged::Ran(Results {
        cases: case_records(cases, &source.outcomes, &score),
        fault: first_fault(&score, &source.outcomes),
        score,
        diagnosis: diagnosis(handed_in, &source.outcomes),
        setup: Setup::default(),
        inspections: Default::default(),
    }))
}

fn diagnosis(HandedIn { prepared, outputs, .. }: &HandedIn, outcomes: &[CaseOutcome]) -> Diagnosis {
    let mut hints = hints_of_cases(prepared.problem, outcomes);
    let names = prepared.cases().iter().map(|case| &case.name);
    let absent: Vec<&String> =
        names.filter(|&name| !outputs.contains_key(name) && !is_optional(prepared, name)).collect();
    if !absent.is_empty() {
        // Feedback names every case, so this gives nothing away.
        let hint = format!("no output was handed in for {}", text::list(absent, 10));
        hints.insert(0, SubmissionHint::for_both(HintKind::NoOutput, hint));
    }
    Diagnosis { hints, has_output: true, ..Diagnosis::default() }
}

fn is_optional(prepared: &PreparedProblem, case: &str) -> bool {
    prepared.problem.admission.outputs.as_ref().is_some_and(|names| names.is_optional(case))
}

/// Gets the scoring the outcomes that it asks for, and keeps them.
struct OutputCases<'a> {
    engine: &'a Engine,
    handed_in: HandedIn<'a>,
    checker: OutputChecker<'a>,
    journal: Journal<'a>,
    outcomes: Vec<CaseOutcome>,
}

impl CaseSource for OutputCases<'_> {
    fn case(&mut self, case: CaseId) -> (Verdict, Option<Credit>) {
        self.outcomes[case] = self.outcome(case).unwrap_or_else(CaseOutcome::unjudged);
        (self.outcomes[case].verdict, self.outcomes[case].credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        let prepared = self.handed_in.prepared;
        prepared.tools.grade(&self.engine.builder, prepared.problem, arguments, children)
    }
}

impl OutputCases<'_> {
    fn outcome(&mut self, id: CaseId) -> Result<CaseOutcome> {
        let HandedIn { prepared, outputs, .. } = self.handed_in;
        let (case, test) = (&prepared.cases()[id], prepared.test(id)?);
        match outputs.get(&case.name) {
            Some(file) => self.check(case, test, file),
            None if is_optional(prepared, &case.name) => {
                Ok(with_message(Verdict::Accepted, "a sample needs no output".to_owned()))
            }
            None => Ok(with_message(Verdict::WrongAnswer, "no output was handed in for this case".to_owned())),
        }
    }

    fn check(&mut self, case: &Case, test: &Test, file: &NamedFile) -> Result<CaseOutcome> {
        let problem = self.handed_in.prepared.problem;
        let limit = problem.limits.run.output;
        if files::regular_file(&file.path, Path::new(&file.name), None)?.len() > limit {
            return Ok(with_message(Verdict::OutputLimit, format!("the file is larger than {}", Size(limit))));
        }
        // People save outputs as they save tests, with byte order marks and CRLF.
        let output = TestFile::read(&file.path, problem.tests.clean_text, self.engine.builder.work())?;
        let key = Key::of((test.key, output.digest));
        if let Some(known) = self.journal.get::<CaseOutcome>(key) {
            return Ok(CaseOutcome { is_from_cache: true, ..known });
        }
        let mut judgement = check_file(&mut self.checker, case, &test.input, &test.answer, &output)?;
        phrases::restore(&mut judgement, problem)?;
        let outcome = outcome_of(judgement, &output);
        self.journal.put(key, &outcome);
        Ok(outcome)
    }
}

fn with_message(verdict: Verdict, message: String) -> CaseOutcome {
    CaseOutcome { message: Some(message), ..CaseOutcome::new(verdict) }
}

fn outcome_of(judgement: Judgement, output: &TestFile) -> CaseOutcome {
    let credit = judgement.credit;
    if judgement.is_accepted {
        return CaseOutcome { credit, message: judgement.message, ..CaseOutcome::new(Verdict::Accepted) };
    }
    let rejected = with_message(Verdict::WrongAnswer, judgement.reason());
    let detail = Detail {
        mismatch: judgement.mismatch,
        diff: judgement.diff,
        output: output.excerpt.clone(),
        ..Detail::default()
    };
    CaseOutcome {
        credit,
        hints: judgement.hints,
        output_digest: Some(output.digest.to_hex()[..12].to_owned()),
        detail: Some(Box::new(detail)),
        ..rejected
    }
}
