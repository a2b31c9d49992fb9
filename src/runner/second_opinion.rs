//! Looks again at failures that may come from how an upload was read, or from a checker that accepts nothing.

use super::Runner;
use super::job::{Job, Judged};
use super::suite::{Suite, check_stored};
use crate::checker::OutputChecker;
use crate::model::{Fault, Finding, JuryProgram, Profile, Program, Result, Verdict, Work, text};

const LOCAL_HINT: &str = "the program was built without ONLINE_JUDGE, since with it, it fails";

impl Runner<'_> {
    /// A program that cannot get started with `ONLINE_JUDGE` defined counts as its author built it, if that passes more.
    pub(super) fn retry_locally(&self, jobs: &[Job], results: &mut [Result<Judged>]) {
        let mut retries = Vec::new();
        for (at, job) in jobs.iter().enumerate() {
            let is_stuck = match &results[at] {
                Ok(Judged::Ran(results)) => !results.keeps_convention,
                Ok(Judged::DoesNotCompile(_)) => true,
                Err(_) => false,
            };
            let admission = &job.suite.problem.admission;
            if is_stuck && self.builder.plan(job.program, admission).is_ok_and(|plan| plan.depends_on_profile()) {
                retries.push((at, Program { profile: Profile::Local, ..job.program.clone() }));
            }
        }
        let local_jobs: Vec<_> = retries.iter().map(|(at, program)| Job { program, ..jobs[*at] }).collect();
        for ((at, _), local) in retries.iter().zip(self.run_jobs("running without ONLINE_JUDGE", &local_jobs)) {
            match local {
                Ok(Judged::Ran(mut local)) if local.passed() > passed(&results[*at]) => {
                    local.hints.insert(0, LOCAL_HINT.to_owned());
                    local.public_hints.insert(0, LOCAL_HINT.to_owned());
                    results[*at] = Ok(Judged::Ran(local));
                }
                Ok(_) => {}
                Err(fault) => results[*at] = Err(fault),
            }
        }
    }

    /// For each judged program, a fault if it fails most cases and another program of its upload passes most.
    pub(super) fn rule_out_wrong_choices(&self, chosen: &[(Job, &Result<Judged>)]) -> Vec<Option<Fault>> {
        let (mut owners, mut jobs) = (Vec::new(), Vec::new());
        for (at, (job, result)) in chosen.iter().enumerate() {
            if result.is_ok() && !passes_most(job.suite, result) {
                for program in &job.program.alternatives {
                    owners.push(at);
                    jobs.push(Job { program, ..*job });
                }
            }
        }
        let mut faults = vec![None; chosen.len()];
        let results = self.run_jobs("trying the other programs of uploads", &jobs);
        for ((at, job), result) in owners.into_iter().zip(&jobs).zip(results) {
            if passes_most(job.suite, &result) {
                let (own, own_result) = &chosen[at];
                let fault = Fault::new(format!(
                    "{} was taken for the program and passes {} of {}, but {} passes {}",
                    text::path(own.program.origin.file_name().unwrap_or_default().as_ref()),
                    passed(own_result),
                    text::count(job.suite.tests.len(), "case"),
                    text::visible(&job.program.entry),
                    passed(&result),
                ));
                faults[at] = Some(fault.help("remove the one that is not meant and grade again, or enter an override"));
            }
        }
        faults
    }

    /// A checker that rejects every output, every stored answer and the jury's solution may reject anything.
    /// Where few programs were judged, they may all just be wrong, so that is only a warning.
    pub(super) fn rule_out_checker(&self, suite: &Suite, jobs: &[Job], results: &mut [Result<Judged>], is_whole: bool) {
        let problem = suite.problem;
        let Some(checker) = problem.task.interactor().or(problem.task.checker().tools().first()) else { return };
        let places: Vec<usize> = (0..jobs.len()).filter(|&at| std::ptr::eq(jobs[at].suite, suite)).collect();
        let rejected: Vec<usize> = places.iter().copied().filter(|&at| has_wrong_answer(&results[at])).collect();
        if rejected.is_empty() || places.iter().any(|&at| has_credit(&results[at])) || self.accepts_jurys_output(suite)
        {
            return;
        }
        let role = if problem.task.interactor().is_some() { "interactor" } else { "checker" };
        let fault = Fault::at(&checker.program.origin, format!("the {role} has accepted no output at all"))
            .help(format!("mend the {role}; if it is right, add a solution that it accepts to submissions/accepted/"));
        if is_whole && rejected.len() > 1 {
            rejected.into_iter().for_each(|at| results[at] = Err(fault.clone()));
        } else {
            let finding = Finding::from(fault).problem(&problem.name);
            self.builder.warn(Finding { severity: crate::model::Severity::Warning, ..finding });
        }
    }

    fn accepts_jurys_output(&self, suite: &Suite) -> bool {
        let problem = suite.problem;
        if problem.task.as_batch().is_some() {
            let mut output_checker = OutputChecker::new(self.builder, problem, &suite.tools);
            for (case, test) in problem.tests.cases.iter().zip(suite.tests.iter().flatten()) {
                let judgement = check_stored(&mut output_checker, case, &test.input, &test.answer, &test.answer);
                if judgement.is_ok_and(|judgement| judgement.is_favourable()) {
                    return true;
                }
            }
        }
        let mut solutions = Vec::new();
        if let Some(JuryProgram::Program(program)) = &problem.authoring.reference {
            solutions.push(program);
        }
        for solution in problem.authoring.jury.iter().filter(|solution| solution.expectation.must_pass()) {
            if let Work::Program(program) = &solution.work {
                solutions.push(program);
            }
        }
        solutions.into_iter().any(|program| {
            self.run_jobs("trying the checker", &[Job::new(suite, program, suite.limits)]).iter().any(has_credit)
        })
    }
}

fn passed(result: &Result<Judged>) -> usize {
    match result {
        Ok(Judged::Ran(results)) => results.passed(),
        _ => 0,
    }
}

fn passes_most(suite: &Suite, result: &Result<Judged>) -> bool {
    2 * passed(result) > suite.tests.len()
}

fn has_credit(result: &Result<Judged>) -> bool {
    matches!(result, Ok(Judged::Ran(results)) if results.passed() > 0 || !results.score.credited.is_empty())
}

fn has_wrong_answer(result: &Result<Judged>) -> bool {
    matches!(result, Ok(Judged::Ran(results)) if results.cases.iter().any(|case| case.verdict == Verdict::WrongAnswer))
}
