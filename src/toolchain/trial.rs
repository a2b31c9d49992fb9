//! Tries a toolchain with a correct program, since a failure counts against a contestant only where that works.

use super::plan::{Role, Supplier};
use super::{Build, BuildPlan, Builder, Call, Executable, Launcher, build};
use crate::files::buffer;
use crate::model::{End, Fault, Limits, Problem, Result, text, units::MIB};
use std::time::Duration;

#[derive(Clone)]
pub enum TrialResult {
    /// The trial program compiles and runs, or the language has no toolchain to doubt.
    Works,
    /// The language has no trial program.
    Untried,
    /// The built-in trial program fails, which a teacher's own commands may well make it do.
    Inconclusive(TrialFailure),
}

#[derive(Clone)]
pub struct TrialFailure {
    pub fault: Fault,
    /// The compiler's messages, or the program's standard error.
    pub said: String,
}

impl Builder {
    /// Tries the toolchain, once for each language. The error is that it is broken.
    pub fn check_toolchain(&self, language: &str, compile_limits: Limits) -> Result<TrialResult> {
        self.trials.get(&format!("{language} {compile_limits:?}"), || self.try_toolchain(language, compile_limits))
    }

    /// Fails if the language's trial program works, but not with the plan's flags.
    ///
    /// Where the plan `has_built`, the flags may just be too strict for the trial program, so it only has to run if it builds.
    pub fn check_flags(&self, plan: &BuildPlan, problem: &Problem, has_built: bool) -> Result<()> {
        let (flags, limits) = (&plan.rules.flags, problem.limits.compile);
        if flags.is_empty() || !matches!(self.check_toolchain(&plan.language, limits)?, TrialResult::Works) {
            return Ok(());
        }
        let Some(mut trial) = BuildPlan::trial(self.language(&plan.language)?) else { return Ok(()) };
        trial.rules.flags = flags.clone();
        // The flags may name a provided header or library.
        let provided = plan.files.iter().filter(|file| file.supplier == Supplier::Jury && file.role != Role::Source);
        trial.files.extend(provided.cloned());
        let (verb, said) = match self.build(&trial, limits)? {
            Build::Failed(_) if has_built => return Ok(()),
            Build::Failed(log) => ("compile", text::excerpt(log.as_bytes(), 1000)),
            Build::Ready(executable) => match self.failure_of_trial(&executable) {
                Ok(None) => return Ok(()),
                Ok(Some((how, said))) => ("run", format!("it {how}\n{said}")),
                Err(fault) => ("run", fault.what),
            },
        };
        let flags = text::visible(flags.join(" "));
        let what = format!("a correct {} program does not {verb} with the flags `{flags}`\n{said}", plan.language);
        Err(Fault::at(&problem.folder, what.trim_end()).help(
            "correct `flags`, or install the library; if they are for another language, set `languages`, or give \
             them by language, as in flags = { c = \"-Wall\" }",
        ))
    }

    fn try_toolchain(&self, language: &str, compile_limits: Limits) -> Result<TrialResult> {
        let toolchain = self.toolchain(language)?;
        let Some(plan) = BuildPlan::trial(&toolchain.language) else {
            let has_sources = !toolchain.language.extensions.is_empty();
            return Ok(if has_sources { TrialResult::Untried } else { TrialResult::Works });
        };
        let Some((how, said)) = self.run_trial(&plan, compile_limits)? else { return Ok(TrialResult::Works) };
        let fault =
            Fault::new(format!("the {language} toolchain does not work: a correct trial program {how}\n{said}"));
        let check = format!("check [language.{language}] and the compile limits in config.toml");
        if !toolchain.language.has_fitting_trial {
            let fault = fault.help(format!("{check}; if your commands are right, set a `trial` that suits them"));
            return Ok(TrialResult::Inconclusive(TrialFailure { fault, said }));
        }
        match toolchain.language.install_advice() {
            Some(install) => Err(fault.help(format!("{check}, or try `{install}`"))),
            None => Err(fault.help(check)),
        }
    }

    /// How the trial program failed, and what was said about it.
    fn run_trial(&self, plan: &BuildPlan, compile_limits: Limits) -> Result<Option<(String, String)>> {
        match build::uncached(self, plan, compile_limits)? {
            Build::Ready(executable) => self.failure_of_trial(&executable),
            Build::Failed(log) => Ok(Some(("does not compile".to_owned(), text::excerpt(log.as_bytes(), 500)))),
        }
    }

    fn failure_of_trial(&self, executable: &Executable) -> Result<Option<(String, String)>> {
        let limits = Limits::new(Duration::from_secs(30), 512 * MIB, MIB);
        let call = Call { stdin: Some(buffer::sealed(&b"41\n"[..])?), ..Call::new(limits) };
        let mut launcher = Launcher::new(self, executable, false);
        let outcome = launcher.run(call)?;
        let printed = text::printable(buffer::head(&outcome.stdout, 500)?.trim_ascii());
        if outcome.facts.end == End::Exited(0) && printed == "42" {
            return Ok(None);
        }
        let how = format!("{} and printed\n{printed}", outcome.facts.end);
        Ok(Some((how.trim_end().to_owned(), launcher.error_text(&outcome.stderr, 500)?)))
    }
}
