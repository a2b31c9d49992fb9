//! Looks for evidence that a checker or an interactor tells right from wrong, since a broken one may do so in silence.

use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::prepared::PreparedProblem;
use crate::engine::run::run_job;
use crate::engine::test::check_file;
use crate::files::TestFile;
use crate::model::{CaseId, Fault, Finding, Result, Tool, Verdict, text};
use std::collections::BTreeSet;

/// Plain text, since a checker that accepts every text may still crash on other bytes.
const JUNK: &[u8] = b"@junk#\n";

/// Makes rejected programs JE if the tool has never accepted anything, and warns where there is less doubt.
///
/// `results` are those of the problem's jobs. `has_accepted_before` says that earlier results show an acceptance.
pub fn review_checker(
    engine: &Engine,
    prepared: &PreparedProblem,
    results: Vec<&mut Result<Judged>>,
    has_accepted_before: bool,
) -> Option<Finding> {
    let task = &prepared.problem.task;
    let (tool, role) = task.tools().pop()?;
    let has_accepted = has_accepted_before || prepared.problem.authoring.reference_passes;
    let mut evidence = Evidence { has_accepted, ..Evidence::default() };
    for judged in results.iter().filter_map(|result| result.as_ref().ok()) {
        evidence.unconfirmed.extend(rejected_cases(prepared, judged));
    }
    if evidence.unconfirmed.is_empty() {
        return if results.iter().any(|result| result.is_ok()) { accepts_junk(engine, prepared, tool) } else { None };
    }
    for judged in results.iter().filter_map(|result| result.as_ref().ok()) {
        evidence.add_accepted_cases(prepared, judged);
    }
    evidence.try_stored_answers(engine, prepared);
    evidence.try_jury_solution(engine, prepared);
    if evidence.unconfirmed.is_empty() {
        return None;
    }

    let settings = if task.as_communication().is_some() { ", or its `processes` or `connection`" } else { "" };
    let help =
        format!("mend the {role}{settings}; if it is right, add a solution that it accepts to submissions/accepted/");
    let never_accepts = format!("the {role} has accepted no output at all");
    let message = match (evidence.has_accepted, evidence.has_seen_jurys_output) {
        // Nobody may have solved these cases.
        (true, false) => return None,
        (true, true) => {
            let names = text::list(evidence.unconfirmed.iter().map(|&case| &prepared.cases()[case].name), 5);
            format!("on {names} the {role} has accepted no output, not even the jury's")
        }
        (false, false) => never_accepts,
        (false, true) => {
            let fault = Fault::at(&tool.program.origin, never_accepts).help(help);
            for result in results {
                if result.as_ref().is_ok_and(|judged| !rejected_cases(prepared, judged).is_empty()) {
                    *result = Err(fault.clone());
                }
            }
            return None;
        }
    };
    Some(Finding::warning(message).file(&tool.program.origin).help(help))
}

#[derive(Default)]
struct Evidence {
    /// The cases on which the tool has rejected an output, and accepted none.
    unconfirmed: BTreeSet<CaseId>,
    has_accepted: bool,
    /// Whether it was given a stored answer, or the output of a jury's solution.
    has_seen_jurys_output: bool,
}

impl Evidence {
    fn confirm(&mut self, case: CaseId) {
        self.unconfirmed.remove(&case);
        self.has_accepted = true;
    }

    fn add_accepted_cases(&mut self, prepared: &PreparedProblem, judged: &Judged) {
        for (case, record) in CaseId::with_each(judged.cases()) {
            // A sample whose output nobody hands in is accepted unseen.
            let was_checked =
                !prepared.problem.admission.outputs.as_ref().is_some_and(|names| names.is_optional(&record.name));
            if was_checked && (record.verdict == Verdict::Accepted || record.score.is_some()) {
                self.confirm(case);
            }
        }
    }

    fn try_stored_answers(&mut self, engine: &Engine, prepared: &PreparedProblem) {
        if !prepared.problem.task.has_one_output() {
            return;
        }
        self.has_seen_jurys_output = true;
        let mut output_checker = prepared.output_checker(&engine.builder);
        for (id, test) in prepared.usable_tests() {
            if self.has_accepted && !self.unconfirmed.contains(&id) {
                continue;
            }
            let checked = engine.scheduler.in_one_slot(|_| {
                check_file(&mut output_checker, &prepared.cases()[id], &test.input, &test.answer, &test.answer)
            });
            if checked.is_ok_and(|judgement| judgement.is_favourable()) {
                self.confirm(id);
            }
        }
    }

    /// An answer file may be only a note for the checker, so a solution has the last word.
    fn try_jury_solution(&mut self, engine: &Engine, prepared: &PreparedProblem) {
        for solution in prepared.problem.authoring.right_programs() {
            if self.unconfirmed.is_empty() {
                return;
            }
            if let Ok(judged @ Judged::Ran(_)) = run_job(engine, Stage::TryingChecker, Job::new(prepared, solution)) {
                self.has_seen_jurys_output = true;
                self.add_accepted_cases(prepared, &judged);
            }
        }
    }
}

/// An interactor or a manager that never answers makes programs time out. With the wrong settings for a manager, they
/// lack their arguments or their input, and crash.
fn rejected_cases(prepared: &PreparedProblem, judged: &Judged) -> Vec<CaseId> {
    let has_conversation = prepared.problem.task.has_conversation();
    let has_manager = prepared.problem.task.as_communication().is_some();
    let mut cases = Vec::new();
    for (case, record) in CaseId::with_each(judged.cases()) {
        let may_be_rejection = match record.verdict {
            Verdict::WrongAnswer => true,
            Verdict::TimeLimit => has_conversation,
            Verdict::RunTimeError => has_manager,
            _ => false,
        };
        if may_be_rejection {
            cases.push(case);
        }
    }
    cases
}

/// A checker that has rejected nothing may be unable to.
fn accepts_junk(engine: &Engine, prepared: &PreparedProblem, checker: &Tool) -> Option<Finding> {
    if !prepared.problem.task.has_one_output() {
        return None;
    }
    let (id, test) = prepared.usable_tests().find(|(_, test)| !test.answer.is_blank())?;
    let case = &prepared.cases()[id];
    let junk = TestFile::save(JUNK, engine.builder.work()).ok()?;
    let mut output_checker = prepared.output_checker(&engine.builder);
    let judgement =
        engine.scheduler.in_one_slot(|_| check_file(&mut output_checker, case, &test.input, &test.answer, &junk));
    if !judgement.ok()?.is_accepted {
        return None;
    }
    let message = format!("the checker has rejected no output, and on case {} it accepts junk", case.name);
    Some(Finding::warning(message).file(&checker.program.origin).help("mend the checker"))
}
