//! Finds an input that a program fails, and makes it small.

mod probe;
mod search;
mod shrink;

pub use search::{Found, Hunt};

use super::job::{Job, Judged};
use super::reference::Maker;
use super::suite::{Purpose, Suite};
use super::{Runner, regen};
use crate::checker::Validators;
use crate::model::{Fault, Finding, Problem, Program, Result, Submission, Verdict, Work, catch_panic, text};
use crate::record::Record;
use crate::sandbox::interrupt;
use crate::toolchain::Build;
use probe::Probe;
use std::collections::HashMap;

/// A problem's means to make and answer new inputs.
struct Kit<'a> {
    suite: Suite<'a>,
    reference: Maker,
    generator: Option<Maker>,
    validators: Validators<'a>,
}

impl Runner<'_> {
    /// Starts from the cases that the program fails, then tries generated inputs.
    pub fn stress(&self, problem: &Problem, program: &Program, hunt: Hunt) -> Result<Found> {
        let kit = self.kit(problem)?;
        let cases = match self.run_jobs("running", &[Job::new(&kit.suite, program, kit.suite.limits)]).remove(0)? {
            Judged::Ran(results) => results.cases,
            Judged::DoesNotCompile(log) => {
                let log = self.builder.plan(program, &problem.admission)?.with_own_names(&log);
                return Err(Fault::at(&program.origin, format!("it does not compile\n{log}")));
            }
        };
        if let Some(broken) = cases.iter().find(|case| case.verdict == Verdict::JudgeError) {
            return Err(Fault::new(broken.message.clone().unwrap_or_default()));
        }
        // Wrong answers and crashes shrink quickly, while each try at a time-out takes the whole limit.
        let cost = |&at: &usize| {
            (!is_quick_to_repeat(cases[at].verdict), kit.suite.tests[at].as_ref().map_or(0, |test| test.input.size))
        };
        let failed = (0..cases.len()).filter(|&at| cases[at].verdict.is_failure()).min_by_key(cost);
        self.progress.begin("searching", 1);
        self.hunt(&kit, program, hunt, failed, false)
    }

    /// Adds a counterexample to every wrong or crashing submission, and looks for one where the tests found none.
    pub fn add_counterexamples(
        &self,
        problems: &[Problem],
        submissions: &[Submission],
        record: &mut Record,
        hunt: Hunt,
    ) -> Result<()> {
        for (index, problem) in problems.iter().enumerate() {
            let kit = self
                .kit(problem)
                .and_then(|kit| kit.generator.is_some().then_some(kit).ok_or_else(search::no_generator));
            let kit = match kit {
                Ok(kit) => kit,
                Err(fault) => {
                    let warning = Finding::warning(format!("no counterexamples were sought: {}", fault.what));
                    record.findings.push(Finding { help: fault.help, ..warning.problem(&problem.name) });
                    continue;
                }
            };
            let mut authors = HashMap::<_, (&Program, Vec<usize>)>::new();
            for (at, result) in
                record.submissions.iter().enumerate().filter(|(_, result)| result.problem == problem.name)
            {
                let submission =
                    submissions.iter().find(|one| one.problem == index && one.contestant == result.contestant);
                let is_wanted = result.verdict == Verdict::Accepted
                    || result.failures().any(|case| is_quick_to_repeat(case.verdict));
                if let Some(Work::Program(program)) =
                    submission.map(|one| &one.work).filter(|_| is_wanted && result.test_score.is_some())
                {
                    let digest = self.builder.plan(program, &problem.admission)?.digest();
                    authors.entry(digest).or_insert((program, Vec::new())).1.push(at);
                }
            }
            let mut authors: Vec<_> = authors.into_values().collect();
            authors.sort_by_key(|(_, places)| places[0]);
            self.progress.begin("seeking counterexamples", authors.len());
            let seek = |(): &mut (), (program, _): &(&Program, Vec<usize>)| {
                let found = catch_panic(|| self.hunt(&kit, program, hunt, None, true));
                self.progress.advance(1);
                found
            };
            let results = self.on_slots(&authors, || (), seek);
            interrupt::check()?;
            let is_wrong = |places: &[usize]| record.submissions[places[0]].verdict != Verdict::Accepted;
            let is_empty = |found: &Result<Found>| found.as_ref().is_ok_and(|found| found.counterexample.is_none());
            let missed =
                authors.iter().zip(&results).filter(|((_, places), found)| is_wrong(places) && is_empty(found));
            let missed =
                text::list(missed.flat_map(|((_, places), _)| places).map(|&at| &record.submissions[at].contestant), 5);
            let note =
                Finding::note(format!("no generated input made {missed} fail")).help("a larger --budget may find one");
            record.findings.extend((!missed.is_empty()).then(|| note.problem(&problem.name)));
            for ((_, places), found) in authors.iter().zip(results) {
                let names = text::list(places.iter().map(|&at| &record.submissions[at].contestant), 5);
                let finding = match found.map(|found| found.counterexample) {
                    Err(fault) => {
                        Some(Finding::warning(format!("no counterexample was sought for {names}: {}", fault.what)))
                    }
                    Ok(found) => {
                        places.iter().for_each(|&at| {
                            record.submissions[at].counterexample = found.as_ref().map(|found| found.shown().into())
                        });
                        found.filter(|_| record.submissions[places[0]].verdict == Verdict::Accepted).map(|found| {
                            let input = text::visible(text::excerpt(&found.input, 60));
                            Finding::warning(format!("full marks, but {} on \"{input}\": {names}", found.verdict))
                                .help("the score stands; `juror stress --save` adds such an input as a case")
                        })
                    }
                };
                record.findings.extend(finding.map(|finding| finding.problem(&problem.name)));
            }
        }
        Ok(())
    }

    fn kit<'p>(&self, problem: &'p Problem) -> Result<Kit<'p>> {
        let reference = regen::reference_of(problem)?;
        // Its word will be final on new inputs, so it has to agree with every stored answer.
        let mut with_reference = problem.clone();
        with_reference.authoring.reference = Some(reference.clone());
        self.prepare(&with_reference, Purpose::Verify).fault().cloned().map_or(Ok(()), Err)?;
        let reference = Maker::reference(self.builder, problem, &reference)?;
        let mut suite = self.prepare(problem, Purpose::Grade);
        self.calibrate(&mut suite);
        suite.fault().cloned().map_or(Ok(()), Err)?;
        let generator =
            problem.authoring.generator.as_ref().map(|generator| Maker::generator(self.builder, problem, generator));
        let validators = Validators::build(self.builder, problem);
        validators.check_built()?;
        Ok(Kit { suite, reference, generator: generator.transpose()?, validators })
    }

    fn hunt(
        &self,
        kit: &Kit,
        program: &Program,
        hunt: Hunt,
        failed_case: Option<usize>,
        keep_secrets: bool,
    ) -> Result<Found> {
        let problem = kit.suite.problem;
        let plan = self.builder.plan(program, &problem.admission)?;
        let Build::Ready(executable) = self.beside_others(|| self.builder.build(&plan, problem.limits.compile))? else {
            return Err(Fault::at(&program.origin, "it no longer compiles"));
        };
        let mut found = search::search(&mut Probe::new(self, kit, &executable, keep_secrets), hunt, failed_case)?;
        found.counterexample.iter_mut().for_each(|found| found.stderr = plan.with_own_names(&found.stderr));
        found.counterexample.iter().try_for_each(|found| self.confirm(kit, &found.input))?;
        Ok(found)
    }

    /// Being first in `accepted/` does not make a solution right, so the others have to agree with its answer.
    fn confirm(&self, kit: &Kit, input: &[u8]) -> Result<()> {
        let problem = kit.suite.problem;
        let witnesses = regen::accepted(problem).skip(1).filter(|_| problem.authoring.reference.is_none());
        for witness in witnesses.filter(|witness| self.builder.toolchain(&witness.language).is_ok()) {
            let build = || self.builder.build_solution(witness, "accepted solution", problem);
            let executable = self.beside_others(build)?;
            if let probe::Trial::Failed(failure) = Probe::new(self, kit, &executable, false).try_input(input)? {
                let what = format!(
                    "it disagrees with the first accepted solution on \"{}\": {}",
                    text::visible(text::excerpt(input, 60)),
                    failure.message
                );
                return Err(Fault::at(&witness.origin, what)
                    .help("mend the solution that is wrong, or name the right one with --reference"));
            }
        }
        Ok(())
    }
}

fn is_quick_to_repeat(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError)
}
