//! A program and its problem's tools in one slot, each with a sandbox session that lasts from case to case.

use crate::checker::{Interactor, Manager, OutputChecker};
use crate::engine::execution::Execution;
use crate::engine::prepared::PreparedProblem;
use crate::engine::unit_tests::command::CommandRun;
use crate::files::buffer;
use crate::judge::hints::{self, Crash, Hint};
use crate::judge::run::{self, Evidence, RunFailure};
use crate::model::{End, Fault, Limits, Result, Verdict};
use crate::sandbox::inherited;
use crate::toolchain::{Builder, Executable, Launcher, OwnFiles};
use std::rc::Rc;

const STDERR_EXCERPT: usize = 1200;

pub struct Participants<'a> {
    builder: &'a Builder,
    pub prepared: &'a PreparedProblem<'a>,
    pub program: Launcher<'a>,
    pub output_checker: OutputChecker<'a>,
    pub interactor: Option<Interactor<'a>>,
    /// Set up for the first case that needs it.
    manager: Option<Manager<'a>>,
    /// The last run of a test command that runs all tests at once, with its limits.
    pub run_of_all_tests: Option<(Limits, Rc<CommandRun>)>,
}

impl<'a> Participants<'a> {
    pub fn new(
        builder: &'a Builder,
        prepared: &'a PreparedProblem<'a>,
        executable: &'a Executable,
        own_files: OwnFiles,
    ) -> Self {
        let mut program = Launcher::new(builder, executable, prepared.problem.limits.processes);
        program.own_files = own_files;
        let interactor = Interactor::of(builder, prepared.problem, &prepared.tools);
        Self {
            builder,
            prepared,
            program,
            output_checker: prepared.output_checker(builder),
            interactor,
            manager: None,
            run_of_all_tests: None,
        }
    }

    pub fn manager(&mut self) -> Result<&mut Manager<'a>> {
        let manager = match self.manager.take() {
            Some(manager) => manager,
            None => Manager::new(self.builder, self.prepared.problem, &self.prepared.tools, &self.program)?,
        };
        Ok(self.manager.insert(manager))
    }

    /// The limits at which the sandbox stops a run that is judged by `limits`.
    pub fn stopping_limits(&self, limits: Limits) -> Limits {
        run::with_grace(limits, self.prepared.grace())
    }

    /// How the run broke a limit or crashed, if it did. The error is that the crash may not be the program's.
    pub fn run_failure(&self, execution: &Execution, limits: Limits) -> Result<Option<RunFailure>> {
        let facts = &execution.facts;
        let language = self.program.executable.language();
        let stderr = if facts.end == End::Exited(0) { String::new() } else { self.stderr(execution)? };
        let mut output_size = execution.output_size()?;
        if self.prepared.problem.limits.counts_stderr {
            output_size += buffer::size(&execution.stderr)?;
        }
        let reported_no_memory = language.out_of_memory.iter().any(|sign| stderr.contains(sign));
        let evidence = Evidence { facts, output_size, reported_no_memory };
        let failure = run::failure(&evidence, limits.with_more_memory(language.memory_allowance));
        if failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::RunTimeError) {
            self.rule_out_own_fault(execution, limits, &stderr)?;
        }
        Ok(failure)
    }

    /// The hints about a run that crashed, or waited until it was stopped.
    pub fn crash_hints(&self, execution: &Execution, is_output_right: bool) -> Result<Vec<Hint>> {
        let language = self.program.executable.language().written_in();
        let stderr = &self.stderr(execution)?;
        Ok(hints::for_crash(&Crash { end: execution.facts.end, stderr, is_output_right, language }))
    }

    /// An excerpt of what the program wrote to standard error.
    pub fn stderr(&self, execution: &Execution) -> Result<String> {
        self.program.error_text(&execution.stderr, STDERR_EXCERPT)
    }

    fn rule_out_own_fault(&self, execution: &Execution, limits: Limits, stderr: &str) -> Result<()> {
        let end = execution.facts.end;
        inherited::rule_out_low_limit(limits, end, stderr)?;
        if self.program.was_refused_own_folder(&execution.stderr)? {
            return Err(Fault::new("the program writes beside its own files, which are read-only here")
                .help("make it write to its working folder and grade again, or enter a score by hand"));
        }
        self.builder.rule_out_own_fault(self.program.executable, end, stderr, self.prepared.problem.limits.compile)
    }
}
