//! Makes the generated inputs and answers that are not on disk. They go into the cache, and not into the problem.

use crate::checker::{OutputChecker, Tools, Validators};
use crate::engine::Engine;
use crate::engine::authoring::choice::{self, ReferenceChoice};
use crate::engine::authoring::early_builds;
use crate::engine::authoring::entry_answers::{self, Request};
use crate::engine::authoring::inputs::{self, MadeCases};
use crate::engine::authoring::reference::{self, Computed};
use crate::engine::prepared::Purpose;
use crate::engine::stored_case::StoredCase;
use crate::engine::test::check_file;
use crate::files::TestFile;
use crate::model::{ANSWER, CaseId, Fault, Finding, JuryProgram, Problem, Result, text};

/// Returns notes on what was generated. Answers that are up to the problem's `reference` stay absent.
pub fn fill_in(engine: &Engine, problem: &Problem, stored: &mut [StoredCase], purpose: Purpose) -> Vec<Finding> {
    let (mut without_input, mut incomplete) = (Vec::new(), Vec::new());
    let mut unconfirmed = Vec::new();
    let has_accepted_only = problem.authoring.reference.is_none() && choice::check_possible(problem).is_ok();
    for (id, case) in CaseId::with_each(&problem.tests.cases) {
        let Some(generation) = &case.extras.generation else { continue };
        let lacks_input = generation.makes_input() && !case.input.exists();
        if lacks_input {
            without_input.push(id);
            // A stored answer may belong to an earlier input.
            if entry_answers::is_up_to_entry(problem, case) {
                stored[id].answer = None;
            } else if has_accepted_only && let Some(Ok(answer)) = stored[id].answer.take_if(|answer| answer.is_ok()) {
                unconfirmed.push((id, answer));
            }
        }
        if lacks_input || stored[id].answer.is_none() {
            incomplete.push(id);
        }
    }
    if incomplete.is_empty() || problem.unsupported.is_some() {
        return Vec::new();
    }
    let cases: Vec<_> = incomplete.iter().map(|&id| &problem.tests.cases[id]).collect();
    let tools = problem.task.tools().into_iter().map(|(tool, _)| tool).chain(&problem.authoring.validators);
    let tools: Vec<_> = tools.map(|tool| &tool.program).collect();
    early_builds::start(engine, problem, &cases, &tools);

    let made = fill_in_inputs(engine, problem, &without_input, stored);
    incomplete.retain(|&id| stored[id].answer.is_none());
    let mut notes = Vec::from_iter(fill_in_answers(engine, problem, &incomplete, made, stored, purpose));
    restore_if_confirmed(engine, problem, unconfirmed, stored);

    without_input.retain(|&id| stored[id].input.is_ok());
    if !without_input.is_empty() {
        let names = text::list(without_input.iter().map(|&id| &problem.tests.cases[id].name), 5);
        let note = Finding::note(format!("inputs were generated for this run: {names}"));
        notes.insert(0, note.topic("inputs were generated for this run").help("`juror regen` stores them"));
    }
    notes
}

fn fill_in_inputs(engine: &Engine, problem: &Problem, absent: &[CaseId], stored: &mut [StoredCase]) -> MadeCases {
    if absent.is_empty() {
        return MadeCases::new();
    }
    let validators = Validators::build(&engine.builder, problem);
    if let Err(fault) = validators.check_built() {
        for &id in absent {
            stored[id].input = Err(fault.clone());
        }
        return MadeCases::new();
    }
    let made = inputs::replace(engine, problem, absent, stored);
    inputs::reject_invalid(engine, &validators, absent, &made, stored);
    made
}

/// Returns a note on which of several accepted solutions wrote answers, since `verify` holds the others to them.
fn fill_in_answers(
    engine: &Engine,
    problem: &Problem,
    absent: &[CaseId],
    mut made: MadeCases,
    stored: &mut [StoredCase],
    purpose: Purpose,
) -> Option<Finding> {
    made.extend(entries_of_stored_inputs(engine, problem, absent, &made, stored));
    let mut requests = Vec::new();
    for &case in absent {
        let given = made.get(&case).and_then(|made| made.files.get(ANSWER));
        requests.extend(stored[case].input.iter().map(|input| Request { case, input, given }));
    }
    let (mut answers, mut open) = (Vec::new(), Vec::new());
    for (request, answer) in requests.iter().zip(entry_answers::compute(engine, problem, &requests)) {
        match answer {
            Some(answer) => answers.push((request.case, answer)),
            None => open.push((request.case, request.input)),
        }
    }
    let mut note = None;
    if problem.authoring.reference.is_none()
        && !open.is_empty()
        && let Ok(choice) = choice::choose(&engine.builder, problem)
    {
        if let (JuryProgram::Program(first), Purpose::Verify, [_, ..]) =
            (&choice.reference, purpose, &choice.confirmers[..])
        {
            let what = "the absent answers are the outputs of this solution, the first accepted one";
            note = Some(Finding::note(what).file(&first.origin).help("`reference` in problem.toml names another"));
        }
        let computed = by_accepted_solutions(engine, problem, choice, &open, purpose);
        let computed = computed.unwrap_or_else(|fault| vec![Err(fault.into()); open.len()]);
        answers.extend(open.iter().map(|(id, _)| *id).zip(computed));
    }
    for (id, answer) in answers {
        stored[id].answer = Some(answer.map(|computed| computed.answer).map_err(|finding| Fault::from(&finding)));
    }
    note
}

/// Puts back each of the `earlier` answers against which the new one passes. Any other makes its case unusable.
fn restore_if_confirmed(
    engine: &Engine,
    problem: &Problem,
    earlier: Vec<(CaseId, TestFile)>,
    stored: &mut [StoredCase],
) {
    if earlier.is_empty() {
        return;
    }
    // A checker that does not build makes every case unusable, and is reported then.
    let Ok(tools) = Tools::build(&engine.builder, problem) else { return };
    let mut output_checker = OutputChecker::new(&engine.builder, problem, &tools);
    for (id, old) in earlier {
        let case = &problem.tests.cases[id];
        let (Ok(input), Some(new)) = (&stored[id].input, stored[id].readable_answer()) else { continue };
        let confirmed = check_file(&mut output_checker, case, input, &old, new).and_then(|judgement| {
            if judgement.is_accepted {
                return Ok(old);
            }
            let why = judgement.reason();
            let what =
                format!("on the input that its entry makes, the first accepted solution fails this answer: {why}");
            Err(Fault::at(&case.answer, what).help("if it is left from an earlier input, run `juror regen`"))
        });
        stored[id].answer = Some(confirmed);
    }
}

/// The files of those of `cases` whose input is stored and whose entry may hold their answer.
///
/// Such an answer belongs to the entry's input. So where the stored input is another, the case cannot be used.
fn entries_of_stored_inputs(
    engine: &Engine,
    problem: &Problem,
    cases: &[CaseId],
    known: &MadeCases,
    stored: &mut [StoredCase],
) -> MadeCases {
    let mut asked = cases.to_vec();
    asked.retain(|&id| {
        let generation = problem.tests.cases[id].extras.generation.as_ref();
        !known.contains_key(&id) && stored[id].input.is_ok() && generation.is_some_and(|entry| entry.may_give_answer())
    });
    let on_disk: Vec<_> = asked.iter().map(|&id| stored[id].input.clone()).collect();
    let made = inputs::replace(engine, problem, &asked, stored);
    for (&id, old) in asked.iter().zip(on_disk) {
        let Some(files) = made.get(&id).map(|made| &made.files) else { continue };
        let is_other = old.as_ref().ok().map(|old| old.digest) != stored[id].input.as_ref().ok().map(|new| new.digest);
        stored[id].input = if is_other && files.contains_key(ANSWER) {
            let what = "this has no stored answer, and is not the input that its entry gives an answer for";
            Err(Fault::at(&problem.tests.cases[id].input, what).help("run `juror regen`"))
        } else {
            old
        };
    }
    made
}

/// The first accepted solution's outputs. `verify` goes on to judge the others, and `grade` has them confirm.
fn by_accepted_solutions(
    engine: &Engine,
    problem: &Problem,
    choice: ReferenceChoice,
    inputs: &[(CaseId, &TestFile)],
    purpose: Purpose,
) -> Result<Vec<Result<Computed, Finding>>> {
    let mut answers = reference::compute_answers(engine, problem, &choice.reference, inputs, Purpose::Verify)?;
    if purpose == Purpose::Verify || choice.confirmers.is_empty() {
        return Ok(answers);
    }
    let tools = Tools::build(&engine.builder, problem)?;
    let mut output_checker = OutputChecker::new(&engine.builder, problem, &tools);
    for confirmer in choice.confirmers {
        let places: Vec<usize> = (0..answers.len()).filter(|&at| answers[at].is_ok()).collect();
        let asked: Vec<_> = inputs
            .iter()
            .zip(&answers)
            .filter_map(|(&(id, input), answer)| Some((id, input, answer.as_ref().ok()?)))
            .collect();
        let objections = choice::objections(engine, problem, confirmer, &asked, &mut output_checker)?;
        for (at, objection) in places.into_iter().zip(objections) {
            if let Some(objection) = objection {
                answers[at] = Err(objection);
            }
        }
    }
    Ok(answers)
}
