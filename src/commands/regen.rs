//! Brings stored answers, and generated inputs, in line with the jury's programs.

use crate::checker::{self, OutputChecker, Tools, Validators};
use crate::engine::authoring::choice::{self, DISAGREEMENT_HELP, Disagreement};
use crate::engine::authoring::reference::{self, Computed};
use crate::engine::authoring::{abridged, generate, validate};
use crate::engine::{Engine, Purpose, StoredCase, check_file, effects};
use crate::files::{self, TestFile};
use crate::model::{Case, CaseId, Comparison, Diff, Finding, JuryProgram, Problem, Program, Result, Spacing, text};
use std::path::Path;

pub use choice::check_possible;

/// What happens to one file.
pub enum Change {
    None,
    Added,
    /// It is replaced, with this difference from the old content to the new.
    Replaced(Option<Diff>),
}

pub struct CaseChanges {
    pub input: Change,
    pub answer: Change,
    /// One for each of the effects that the case expects.
    pub effects: Vec<Change>,
}

impl CaseChanges {
    pub fn is_empty(&self) -> bool {
        [&self.input, &self.answer].into_iter().chain(&self.effects).all(|change| matches!(change, Change::None))
    }
}

/// What became of one problem.
pub struct Regenerated {
    pub reference: JuryProgram,
    /// One for each case. A case that fails keeps its old answer.
    pub cases: Vec<Result<CaseChanges, Finding>>,
    /// The validators that did not run.
    pub warnings: Vec<Finding>,
}

/// For each case, its new answers or why it gets none.
type Answers = Vec<Result<Computed, Finding>>;

/// Without `writes`, it only finds out what would change.
pub fn regen(engine: &Engine, problem: &Problem, writes: bool) -> Result<Regenerated> {
    let choice = choice::choose(&engine.builder, problem)?;
    let mut stored = StoredCase::read_all(engine, problem);
    let old_inputs: Vec<Option<TestFile>> = stored.iter().map(|case| case.input.clone().ok()).collect();
    regenerate_inputs(engine, problem, &mut stored)?;
    let validators = Validators::build(&engine.builder, problem);
    validators.check_built()?;
    let mut answers = answer_valid_inputs(engine, problem, &choice.reference, &validators, &stored)?;
    let may_write = check_no_answer_is_abridged(problem, &stored, &answers);
    if problem.authoring.reference.is_none() || problem.task.matching().is_some() {
        let tools = Tools::build(&engine.builder, problem)?;
        let mut output_checker = OutputChecker::new(&engine.builder, problem, &tools);
        keep_usable_answers(problem, &stored, &mut answers, &mut output_checker);
        engine.check_cancelled()?;
        for confirmer in choice.confirmers {
            confirm_new_answers(engine, problem, confirmer, &stored, &mut answers, &mut output_checker)?;
        }
    }
    withdraw_unfit_answers(problem, &stored, &mut answers, &may_write);
    let ids: Vec<CaseId> = CaseId::all(&stored).collect();
    let changes = engine
        .scheduler
        .map(&ids, |_, &id| Ok(update_case(problem, id, old_inputs[id].as_ref(), &stored[id], &answers[id], writes)));
    engine.check_cancelled()?;
    let cases = changes.into_iter().map(|changes| changes?).collect();
    Ok(Regenerated { reference: choice.reference, cases, warnings: validators.not_run() })
}

/// Puts what the generator makes in place of the stored inputs that differ from it.
fn regenerate_inputs(engine: &Engine, problem: &Problem, stored: &mut [StoredCase]) -> Result<()> {
    let generated_cases = &problem.authoring.generated_cases;
    for (generated, new) in generated_cases.iter().zip(generate::inputs(engine, problem, generated_cases)?) {
        let old = &mut stored[generated.case].input;
        if !matches!((&*old, &new), (Ok(old), Ok(new)) if old.differs_at_most_in_final_newline(new)) {
            *old = new;
        }
    }
    Ok(())
}

fn answer_valid_inputs(
    engine: &Engine,
    problem: &Problem,
    reference: &JuryProgram,
    validators: &Validators,
    stored: &[StoredCase],
) -> Result<Answers> {
    let inputs = StoredCase::readable(stored);
    let mut objections = validate::objections(engine, validators, &inputs).into_iter();
    let mut computed = reference::compute_answers(engine, problem, reference, &inputs, Purpose::Verify)?.into_iter();
    let mut answers = Vec::new();
    for case in stored {
        if let Err(fault) = &case.input {
            answers.push(Err(fault.clone().into()));
            continue;
        }
        let computed = computed.next().expect("one answer for each readable input");
        answers.push(match objections.next().flatten() {
            Some(objection) => Err(objection),
            None => computed,
        });
    }
    Ok(answers)
}

/// Which solution wrote a stored answer is unknown, so it is not stale as long as this one's output passes against it.
/// The same holds where the answer is looked for among other text.
fn keep_usable_answers(
    problem: &Problem,
    stored: &[StoredCase],
    answers: &mut Answers,
    output_checker: &mut OutputChecker,
) {
    for ((case, stored), answer) in problem.tests.cases.iter().zip(stored).zip(answers) {
        if let (Ok(input), Some(old), Ok(Computed { answer: new, .. })) =
            (&stored.input, stored.readable_answer(), answer)
            && old.digest != new.digest
            && check_file(output_checker, case, input, old, new).is_ok_and(|judgement| judgement.is_accepted)
        {
            *new = old.clone();
        }
    }
}

fn check_no_answer_is_abridged(problem: &Problem, stored: &[StoredCase], answers: &Answers) -> Result<()> {
    for ((case, stored), answer) in problem.tests.cases.iter().zip(stored).zip(answers) {
        if let (Some(old), Ok(new)) = (stored.readable_answer(), answer) {
            abridged::check_not_abridged(problem, case, old, &new.answer)?;
        }
    }
    Ok(())
}

/// Withdraws each answer in which matching finds nothing, and each new one if `may_write` is an error.
fn withdraw_unfit_answers(problem: &Problem, stored: &[StoredCase], answers: &mut Answers, may_write: &Result<()>) {
    for ((case, stored), answer) in problem.tests.cases.iter().zip(stored).zip(answers) {
        let Ok(Computed { answer: new, .. }) = answer else { continue };
        let is_new = stored.readable_answer().is_none_or(|old| old.digest != new.digest);
        if let Err(finding) = checker::matching::check_answer(&problem.task, case, new) {
            *answer = Err(finding);
        } else if is_new && let Err(fault) = may_write {
            let help = "write this answer by hand, or name a reference that prints no prompts";
            *answer = Err(Finding::from(fault.clone()).file(&case.answer).help(help));
        }
    }
}

/// Withdraws each answer that would change, and that `confirmer` does not agree with.
fn confirm_new_answers(
    engine: &Engine,
    problem: &Problem,
    confirmer: &Program,
    stored: &[StoredCase],
    answers: &mut Answers,
    output_checker: &mut OutputChecker,
) -> Result<()> {
    let mut inputs = StoredCase::readable(stored);
    inputs.retain(|&(id, _)| {
        answers[id].as_ref().is_ok_and(|new| has_news(problem, &problem.tests.cases[id], &stored[id], new))
    });
    let name = text::path(&confirmer.origin);
    let program = JuryProgram::Program(confirmer.clone());
    let outputs = reference::compute_answers(engine, problem, &program, &inputs, Purpose::Verify)
        .map_err(|fault| fault.within(format!("cannot confirm the answers with {name}")))?;
    for ((id, input), output) in inputs.into_iter().zip(outputs) {
        let (case, Ok(answer)) = (&problem.tests.cases[id], &answers[id]) else { continue };
        let on_effects = match &output {
            Ok(output) => effects::first_difference(problem, case, &answer.effects, &output.effects)?,
            Err(_) => None,
        };
        let on_output = choice::disagreement(output_checker, case, input, &answer.answer, output)?;
        let message = match on_output.or(on_effects.map(|(_, how)| Disagreement::Differs(how))) {
            None => continue,
            Some(Disagreement::Differs(why)) => format!("{name} disagrees with the first accepted solution: {why}"),
            Some(Disagreement::Failed(why)) => format!("{name} cannot confirm the new answer: {why}"),
        };
        answers[id] = Err(Finding::error(message).file(&case.input).help(DISAGREEMENT_HELP));
    }
    Ok(())
}

/// Whether `new` would change any of the case's answers.
fn has_news(problem: &Problem, case: &Case, stored: &StoredCase, new: &Computed) -> bool {
    let on_effects = effects::stored(case).and_then(|old| effects::first_difference(problem, case, &old, &new.effects));
    stored.readable_answer().is_none_or(|old| old.digest != new.answer.digest) || on_effects != Ok(None)
}

/// `stored` has the new input, and the old answer.
fn update_case(
    problem: &Problem,
    id: CaseId,
    old_input: Option<&TestFile>,
    stored: &StoredCase,
    computed: &Result<Computed, Finding>,
    writes: bool,
) -> Result<CaseChanges, Finding> {
    let case = &problem.tests.cases[id];
    let old_answer = stored.answer.clone().transpose()?;
    let Computed { answer: mut new_answer, effects: new_effects, .. } = computed.clone()?;
    let new_input = stored.input.clone()?;
    if let Some(old) = &old_answer
        && old.differs_at_most_in_final_newline(&new_answer)
        && !problem.task.checker().minds_final_newline(case)
    {
        new_answer = old.clone();
    }
    Ok(CaseChanges {
        input: update_file(&case.input, old_input, &new_input, writes)?,
        answer: update_file(&case.answer, old_answer.as_ref(), &new_answer, writes)?,
        effects: update_effects(problem, case, &new_effects, writes)?,
    })
}

/// Replaces the answers that the reference's own results would fail.
fn update_effects(problem: &Problem, case: &Case, new: &[TestFile], writes: bool) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for ((expected, old), new) in case.expected().iter().zip(effects::stored(case)?).zip(new) {
        changes.push(match effects::difference(problem, &expected.effect, &old, &new.open()?)? {
            Some(_) => update_file(&expected.path, Some(&old), new, writes)?,
            None => Change::None,
        });
    }
    Ok(changes)
}

fn update_file(path: &Path, old: Option<&TestFile>, new: &TestFile, writes: bool) -> Result<Change> {
    let change = match old {
        Some(old) if old.digest == new.digest => return Ok(Change::None),
        Some(old) => {
            let bytes = Comparison { spacing: Spacing::Exact, ignore_case: false, tolerance: None };
            Change::Replaced(checker::by_rule(bytes, false, &old.open()?, &new.open()?)?.diff)
        }
        None => Change::Added,
    };
    if writes {
        let mut content = new.open()?;
        files::write_atomically(path, |file| std::io::copy(&mut content, file).map(drop))?;
    }
    Ok(change)
}
