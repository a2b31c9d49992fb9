//! Turns a failure into JE where the evidence is not against the contestant.

use super::Runner;
use super::job::{Job, Judged};
use crate::model::{Fault, Finding, Result, Verdict};
use crate::record::CaseRecord;
use crate::toolchain::{Failure, TrialResult};
use std::collections::BTreeMap;

impl Runner<'_> {
    /// Fails if the program's project needs something that this machine lacks, and that may be why it failed.
    pub(super) fn rule_out_shortfall(&self, job: &Job, judged: &Judged) -> Result<()> {
        let failures = match judged {
            Judged::DoesNotCompile(log) => vec![Failure::DoesNotCompile(log)],
            Judged::Ran(results) => results.cases.iter().filter_map(failure_of).take(5).collect(),
        };
        if failures.is_empty() {
            return Ok(());
        }
        let plan = self.builder.plan(job.program, &job.suite.problem.admission)?;
        if let Judged::Ran(results) = judged
            && results.cases.iter().any(|case| case.verdict == Verdict::RunTimeError)
        {
            self.builder.rule_out_sandbox_gap(&plan)?;
        }
        failures.into_iter().find_map(|failure| self.builder.shortfall(&plan, failure)).map_or(Ok(()), Err)
    }

    /// Looks at all programs of each language together, once they have run.
    pub(super) fn rule_out_toolchains(&self, jobs: &[Job], results: &mut [Result<Judged>]) {
        let mut by_language = BTreeMap::<&str, Vec<usize>>::new();
        for (at, job) in jobs.iter().enumerate().filter(|(at, _)| results[*at].is_ok()) {
            by_language.entry(&job.program.language).or_default().push(at);
        }
        for (language, places) in by_language {
            let judged: Vec<&Judged> = places.iter().filter_map(|&at| results[at].as_ref().ok()).collect();
            if let Err(fault) = self.rule_out_toolchain(language, &jobs[places[0]], &judged) {
                places.iter().for_each(|&at| results[at] = Err(fault.clone()));
            }
        }
    }

    /// Where no trial program vouches for a toolchain, a program that ran to its end does.
    fn rule_out_toolchain(&self, language: &str, job: &Job, judged: &[&Judged]) -> Result<()> {
        let Ok(toolchain) = self.builder.toolchain(language) else { return Ok(()) };
        toolchain.check_unchanged()?;
        let Some(complaints) = judged.iter().map(|judged| complaint(judged)).collect::<Option<Vec<&str>>>() else {
            toolchain.note_success();
            return Ok(());
        };
        if toolchain.has_succeeded() {
            return Ok(());
        }
        let help = format!("check the commands in [language.{language}]; if they are right, add a `trial` there");
        let doubt = match self.builder.check_toolchain(language, job.suite.problem.limits.compile)? {
            TrialResult::Works => return Ok(()),
            TrialResult::Inconclusive(trial)
                if trial.said.lines().all(|line| complaints[0].contains(line.trim_end_matches('…'))) =>
            {
                return Err(trial.fault);
            }
            TrialResult::Inconclusive(_) | TrialResult::Untried => {
                let said = crate::model::text::excerpt(complaints[0].as_bytes(), 500);
                format!("no {language} program builds and runs, and nothing shows that its toolchain works\n{said}")
            }
        };
        if judged.len() > 1 {
            return Err(Fault::new(doubt.trim_end()).help(help));
        }
        self.builder.warn(Finding::warning(doubt.trim_end()).help(help));
        Ok(())
    }
}

fn failure_of(case: &CaseRecord) -> Option<Failure<'_>> {
    match (case.verdict, &case.detail) {
        (Verdict::RunTimeError, Some(detail)) => Some(Failure::Crashes(&detail.stderr)),
        (verdict, _) if verdict.is_failure() => Some(Failure::Other),
        _ => None,
    }
}

/// What the compiler or the runtime said, if the program never got further than a crash.
fn complaint(judged: &Judged) -> Option<&str> {
    let cases = match judged {
        Judged::DoesNotCompile(log) => return Some(log),
        Judged::Ran(results) => &results.cases,
    };
    let is_crash = |case: &CaseRecord| matches!(case.verdict, Verdict::RunTimeError | Verdict::Skipped);
    let detail = cases.iter().find_map(|case| case.detail.as_ref())?;
    cases.iter().all(is_crash).then_some(&detail.stderr)
}
