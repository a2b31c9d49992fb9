//! Brings stored answers in line with the reference.

use super::Runner;
use super::reference::Computed;
use super::suite::{Files, Purpose, check_stored};
use crate::checker::{self, OutputChecker, Tools, Validators};
use crate::files::{self, TestFile};
use crate::model::{Comparison, Diff, Fault, Finding, JuryProgram, Problem, Program, Result, Spacing, Work, text};
use crate::sandbox::interrupt;
use rayon::prelude::*;

pub enum Change {
    None,
    Added,
    /// From the old content to the new.
    Replaced(Option<Diff>),
}

/// Of a case's input and of its answer.
pub type Changes = [Change; 2];

/// What became of one problem.
pub struct Regenerated {
    pub reference: JuryProgram,
    /// One for each case. A case that fails keeps its old answer.
    pub cases: Vec<Result<Changes, Finding>>,
    /// About validators that did not run.
    pub warnings: Vec<Finding>,
}

/// The reference, or else the first accepted jury solution.
pub fn reference_of(problem: &Problem) -> Result<JuryProgram> {
    if let Some(fault) = &problem.unsupported {
        return Err(fault.clone());
    }
    if !problem.task.as_batch().is_some() {
        return Err(Fault::at(
            &problem.folder,
            "no program's output is the answer of an interactive or multi-pass problem",
        ));
    }
    problem
        .authoring
        .reference
        .clone()
        .or_else(|| accepted(problem).next().cloned().map(JuryProgram::Program))
        .ok_or_else(|| {
            Fault::at(&problem.folder, "this problem has no reference to compute answers with")
                .help("name one with --reference or in problem.toml, or put one in submissions/accepted/")
        })
}

pub(super) fn accepted(problem: &Problem) -> impl Iterator<Item = &Program> {
    let solutions = problem.authoring.jury.iter().filter(|solution| solution.expectation.must_pass());
    solutions.filter_map(|one| if let Work::Program(program) = &one.work { Some(program) } else { None })
}

impl Runner<'_> {
    pub fn regen(&self, problem: &Problem, write: bool) -> Result<Regenerated> {
        let mut usable = accepted(problem).filter(|program| self.builder.toolchain(&program.language).is_ok());
        let reference = match (reference_of(problem)?, usable.next()) {
            (_, Some(first)) if problem.authoring.reference.is_none() => JuryProgram::Program(first.clone()),
            (reference, _) => reference,
        };
        let mut files: Vec<_> = problem.tests.cases.par_iter().map(|case| self.read_files(problem, case)).collect();
        let old_inputs: Vec<_> = files.iter().map(|(input, _)| input.clone().ok()).collect();
        for (recipe, input) in
            problem.authoring.generated_cases.iter().zip(self.generate(problem, &problem.authoring.generated_cases)?)
        {
            let stored = &mut files[recipe.case].0;
            if !matches!((&*stored, &input), (Ok(stored), Ok(made)) if stored.differs_at_most_in_final_newline(made)) {
                *stored = input;
            }
        }
        let readable: Vec<_> = problem
            .tests
            .cases
            .iter()
            .zip(&files)
            .filter_map(|(case, (input, _))| Some((case, input.as_ref().ok()?)))
            .collect();
        let validators = Validators::build(self.builder, problem);
        validators.check_built()?;
        let objections = self.validate(&validators, &readable);
        let computed = self.compute_answers(problem, &reference, &readable, Purpose::Verify)?.into_iter();
        let mut computed =
            objections.into_iter().zip(computed).map(|(objection, answer)| objection.map_or(answer, Err));
        let mut answer_for = |input: &Result<TestFile>| match input {
            Ok(_) => computed.next().expect("one answer for each readable input"),
            Err(fault) => Err(fault.clone().into()),
        };
        let mut answers: Vec<_> = files.iter().map(|(input, _)| answer_for(input)).collect();
        if problem.authoring.reference.is_none() {
            let tools = Tools::build(self.builder, problem)?;
            let mut output_checker = OutputChecker::new(self.builder, problem, &tools);
            keep_what_serves(problem, &files, &mut answers, &mut output_checker)?;
            for witness in usable {
                self.cross_check(problem, witness, &files, &mut answers, &mut output_checker)?;
            }
        }
        let cases = problem.tests.cases.par_iter().zip(old_inputs).zip(files).zip(answers);
        let changes = cases
            .map(|(((case, old_input), (input, old)), new)| {
                let (old, new, input) = (old.transpose()?, new?.answer, input?);
                let new = match &old {
                    Some(old)
                        if !problem.task.checker().minds_final_newline(case)
                            && old.differs_at_most_in_final_newline(&new) =>
                    {
                        old.clone()
                    }
                    _ => new,
                };
                Ok([update(&case.input, old_input, &input, write)?, update(&case.answer, old, &new, write)?])
            })
            .collect();
        interrupt::check()?;
        Ok(Regenerated { reference, cases: changes, warnings: validators.gaps() })
    }

    /// Being first in `accepted/` does not make a solution right, so each new answer needs `witness` to agree.
    fn cross_check(
        &self,
        problem: &Problem,
        witness: &Program,
        files: &[Files],
        answers: &mut [Result<Computed, Finding>],
        output_checker: &mut OutputChecker,
    ) -> Result<()> {
        const HELP: &str = "mend the solution that is wrong, or name the right one with --reference";
        let changing = |at: usize| {
            let ((input, old), new) = (&files[at], answers[at].as_ref().ok()?);
            let is_same = matches!(old, Some(Ok(old)) if old.digest == new.answer.digest);
            (!is_same).then_some((at, (&problem.tests.cases[at], input.as_ref().ok()?)))
        };
        let (places, inputs): (Vec<usize>, Vec<_>) = (0..files.len()).filter_map(changing).unzip();
        let name = text::path(&witness.origin);
        let opinions = self.compute_answers(problem, &JuryProgram::Program(witness.clone()), &inputs, Purpose::Verify);
        let opinions = opinions.map_err(|fault| fault.within(format!("cannot confirm the answers with {name}")))?;
        for ((at, (case, input)), opinion) in places.into_iter().zip(inputs).zip(opinions) {
            let Ok(new) = &answers[at] else { continue };
            let objection = match opinion {
                Ok(opinion) => {
                    let judgement = check_stored(output_checker, case, input, &new.answer, &opinion.answer)?;
                    (!judgement.is_accepted)
                        .then(|| format!("disagrees with the first accepted solution: {}", judgement.reason()))
                }
                Err(failure) => Some(format!("cannot confirm the new answer: {}", failure.message)),
            };
            if let Some(objection) = objection {
                answers[at] =
                    Err(Finding::error(format!("{name} {objection}")).file(&problem.tests.cases[at].input).help(HELP));
            }
        }
        Ok(())
    }
}

/// Which solution wrote a stored answer is unknown, so it is not stale as long as this one's output passes against it.
fn keep_what_serves(
    problem: &Problem,
    files: &[Files],
    answers: &mut [Result<Computed, Finding>],
    output_checker: &mut OutputChecker,
) -> Result<()> {
    for ((case, files), answer) in problem.tests.cases.iter().zip(files).zip(answers) {
        if let ((Ok(input), Some(Ok(old))), Ok(new)) = (files, answer)
            && old.digest != new.answer.digest
            && check_stored(output_checker, case, input, old, &new.answer).is_ok_and(|judgement| judgement.is_accepted)
        {
            new.answer = old.clone();
        }
    }
    interrupt::check()
}

fn update(path: &std::path::Path, old: Option<TestFile>, new: &TestFile, write: bool) -> Result<Change> {
    interrupt::check()?;
    let change = match old {
        Some(old) if old.digest == new.digest => return Ok(Change::None),
        Some(old) => {
            let bytes = Comparison { spacing: Spacing::Exact, ignore_case: false, tolerance: None };
            Change::Replaced(checker::by_rule(bytes, false, &old.open()?, &new.open()?)?.diff)
        }
        None => Change::Added,
    };
    if write {
        let mut content = new.open()?;
        files::write_atomically(path, |file| std::io::copy(&mut content, file).map(drop))?;
    }
    Ok(change)
}
