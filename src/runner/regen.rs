//! Brings stored answers in line with the reference.

use super::Runner;
use super::reference::Computed;
use super::suite::Stored;
use crate::files::{self, buffer};
use crate::model::{
    Case, Checker, Comparison, Diff, Fault, Finding, Problem, Program, Reference, Result, Spacing, Work, text,
};
use crate::{checker, sandbox::interrupt};
use rayon::prelude::*;

pub enum Change {
    None,
    Added,
    /// From the old answer to the new one.
    Replaced(Option<Diff>),
}

/// The reference, or else the first accepted jury solution.
pub fn reference_of(problem: &Problem) -> Result<Reference> {
    problem.reference.clone().or_else(|| accepted(problem).next().cloned().map(Reference::Program)).ok_or_else(|| {
        Fault::at(&problem.folder, "this problem has no reference to compute answers with")
            .help("name one with --reference or in problem.toml, or put one in submissions/accepted/")
    })
}

fn accepted(problem: &Problem) -> impl Iterator<Item = &Program> {
    let solutions = problem.jury.iter().filter(|solution| solution.expectation.must_pass());
    solutions.filter_map(|one| if let Work::Program(program) = &one.work { Some(program) } else { None })
}

impl Runner<'_> {
    /// One result for each case. A case that fails keeps its old answer.
    pub fn regen(&self, problem: &Problem, reference: &Reference, write: bool) -> Result<Vec<Result<Change, Finding>>> {
        let files: Vec<_> = problem.cases.par_iter().map(|case| self.read_files(problem, case)).collect();
        let readable =
            problem.cases.iter().zip(&files).filter_map(|(case, (input, _))| Some((case, input.as_ref().ok()?)));
        let mut computed = self.compute_answers(problem, reference, &readable.collect::<Vec<_>>())?.into_iter();
        let mut answer_for = |input: &Result<Stored>| match input {
            Ok(_) => computed.next().expect("one answer for each readable input"),
            Err(fault) => Err(fault.clone().into()),
        };
        let mut answers: Vec<_> = files.iter().map(|(input, _)| answer_for(input)).collect();
        if problem.reference.is_none() {
            for witness in accepted(problem).skip(1) {
                self.cross_check(problem, witness, &files, &mut answers)?;
            }
        }
        let cases = problem.cases.par_iter().zip(files).zip(answers);
        let changes =
            cases.map(|((case, (_, old)), new)| Ok(update(case, old.transpose()?, &new?.answer, write)?)).collect();
        interrupt::check()?;
        Ok(changes)
    }

    /// Being first in `accepted/` does not make a solution right, so each new answer needs `witness` to agree.
    fn cross_check(
        &self,
        problem: &Problem,
        witness: &Program,
        files: &[(Result<Stored>, Option<Result<Stored>>)],
        answers: &mut [Result<Computed, Finding>],
    ) -> Result<()> {
        const HELP: &str = "mend the solution that is wrong, or name the right one with --reference";
        let changing = |at: usize| {
            let ((input, old), new) = (&files[at], answers[at].as_ref().ok()?);
            let is_same = matches!(old, Some(Ok(old)) if old.digest == new.answer.digest);
            (!is_same).then_some((at, (&problem.cases[at], input.as_ref().ok()?)))
        };
        let (places, inputs): (Vec<usize>, Vec<_>) = (0..files.len()).filter_map(changing).unzip();
        let name = text::path(&witness.origin);
        let opinions = self.compute_answers(problem, &Reference::Program(witness.clone()), &inputs);
        let opinions = opinions.map_err(|fault| fault.within(format!("cannot confirm the answers with {name}")))?;
        for (at, opinion) in places.into_iter().zip(opinions) {
            let Ok(new) = &answers[at] else { continue };
            let objection = match opinion {
                Ok(opinion) => {
                    checker::check(&problem.checker, &new.answer.path, &buffer::open(&opinion.answer.path)?)?
                        .map(|rejection| format!("disagrees with the first accepted solution: {}", rejection.message))
                }
                Err(failure) => Some(format!("cannot confirm the new answer: {}", failure.message)),
            };
            if let Some(objection) = objection {
                answers[at] =
                    Err(Finding::error(format!("{name} {objection}")).file(&problem.cases[at].input).help(HELP));
            }
        }
        Ok(())
    }
}

fn update(case: &Case, old: Option<Stored>, new: &Stored, write: bool) -> Result<Change> {
    interrupt::check()?;
    let change = match old {
        Some(old) if old.digest == new.digest => return Ok(Change::None),
        Some(old) => {
            let bytes = Checker::Compare(Comparison { spacing: Spacing::Exact, ignore_case: false, tolerance: None });
            Change::Replaced(
                checker::check(&bytes, &old.path, &buffer::open(&new.path)?)?.and_then(|rejection| rejection.diff),
            )
        }
        None => Change::Added,
    };
    if write {
        let mut content = buffer::open(&new.path)?;
        files::write_atomically(&case.answer, |file| std::io::copy(&mut content, file).map(drop))?;
    }
    Ok(change)
}
