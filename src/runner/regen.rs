//! Brings stored answers in line with the reference.

use super::Runner;
use super::suite::Stored;
use crate::files::{self, buffer};
use crate::model::{Case, Checker, Comparison, Diff, Fault, Finding, Problem, Reference, Result, Spacing, Work};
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
    let accepted = problem.jury.iter().filter(|solution| solution.expectation.must_pass());
    let mut programs =
        accepted.filter_map(|one| if let Work::Program(program) = &one.work { Some(program) } else { None });
    problem.reference.clone().or_else(|| programs.next().cloned().map(Reference::Program)).ok_or_else(|| {
        Fault::at(&problem.folder, "this problem has no reference to compute answers with")
            .help("name one with --reference or in problem.toml, or put one in submissions/accepted/")
    })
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
        let answers: Vec<_> = files.iter().map(|(input, _)| answer_for(input)).collect();
        let cases = problem.cases.par_iter().zip(files).zip(answers);
        let changes =
            cases.map(|((case, (_, old)), new)| Ok(update(case, old.transpose()?, &new?.answer, write)?)).collect();
        interrupt::check()?;
        Ok(changes)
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
