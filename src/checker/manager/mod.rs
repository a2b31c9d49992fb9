//! Runs a manager and the processes of a program against each other, and finds out whose a failure is.
//!
//! When one side ends, the other meets the end of its input and often fails too, at nearly the same moment. Where the
//! order matters and cannot be seen, the case runs again in [`Mode::Held`], in which neither notices the other's failure.

mod blame;
mod ends;
mod exchange;
mod fifos;
mod reply;
mod wiring;

use super::judgement::{CheckRequest, Judgement};
use super::protocol;
use super::tools::Tools;
use crate::model::{CommunicationTask, Connection, End, Facts, Fault, Limits, Problem, Result};
use crate::toolchain::{Builder, Launcher};
use blame::Blame;
use ends::Ends;
use fifos::FifoFolder;
use std::fs::File;
use std::time::Duration;
use wiring::{Mode, Wiring};

/// A controller's processes may take turns, but their CPU time has one limit, so few of them can take long.
const TURNS_OF_CONTROLLER: u32 = 4;

/// A problem's manager and the sandboxes for one program, ready to run in one slot.
pub struct Manager<'a> {
    task: &'a CommunicationTask,
    launcher: Launcher<'a>,
    processes: Vec<Launcher<'a>>,
    fifos: FifoFolder,
    tool_limits: Limits,
}

pub struct Outcome {
    /// The facts of all processes together.
    pub facts: Facts,
    /// That of the process that failed, or else of the first.
    pub stderr: File,
    /// The error is that the manager gave none.
    pub judgement: Result<Judgement>,
    /// Whether the manager ended first, so that it does not matter what became of the program.
    pub is_settled: bool,
    /// Whether the judgement is the verdict even if the program crashed first.
    pub overrules_crash: bool,
}

impl<'a> Manager<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, tools: &'a Tools, program: &Launcher<'a>) -> Result<Self> {
        let (Some(task), Some(executable)) = (problem.task.as_communication(), &tools.manager) else {
            return Err(Fault::new("the problem's manager is not available"));
        };
        let count = task.connection.most_processes();
        let is_controlled = matches!(task.connection, Connection::Controlled { .. });
        let fifos = FifoFolder::create(builder.work(), if is_controlled { 0 } else { count })?;
        let launcher = Launcher::new(builder, executable, true).another(Some(fifos.path().to_owned()));
        let mut processes = Vec::new();
        for index in 0..count {
            let opens_fifos = matches!(task.connection, Connection::Fifos { .. });
            processes.push(program.another(opens_fifos.then(|| fifos.pairs[index].folder.clone())));
        }
        Ok(Self { task, launcher, processes, fifos, tool_limits: problem.limits.tools })
    }

    /// Runs both sides to their end. Each process is stopped at `limits`.
    pub fn judge(&mut self, request: &CheckRequest, limits: Limits) -> Result<Outcome> {
        let mut ends = self.run(request, limits, Mode::Plain)?;
        let mut blame = blame::of(&ends, Mode::Plain);
        if blame == Blame::Unclear && self.is_rejection_final(&ends) {
            blame = Blame::Both;
        } else if blame == Blame::Unclear {
            blame = blame::by_repeat(&ends, &self.run(request, limits, Mode::Held)?);
        } else if self.may_wait_to_open(&ends, blame) {
            let repeat = self.run(request, limits, Mode::Held)?;
            if !repeat.has_idle_failure() {
                blame = blame::of(&repeat, Mode::Held);
                ends = repeat;
            }
        }
        self.outcome(request, ends, blame)
    }

    /// task-maker takes a controller's rejection over a crash. With several processes it does so only if all had been
    /// started by then, which is up to chance, so there the order of the failures decides.
    fn is_rejection_final(&self, ends: &Ends) -> bool {
        let is_controlled = matches!(self.task.connection, Connection::Controlled { .. });
        is_controlled && ends.processes.len() == 1 && ends.manager.judgement.is_ok()
    }

    /// Two sides that open their FIFOs in different orders wait for ever, and the order is the stub's business.
    fn may_wait_to_open(&self, ends: &Ends, blame: Blame) -> bool {
        blame == Blame::Program && ends.has_idle_failure() && matches!(self.task.connection, Connection::Fifos { .. })
    }

    fn run(&mut self, request: &CheckRequest, limits: Limits, mode: Mode) -> Result<Ends> {
        let connection = self.task.connection;
        let wiring = Wiring::new(connection, &self.fifos.pairs, request, self.own_limits(limits), mode)?;
        exchange::run(&mut self.launcher, &mut self.processes, wiring, request.case, limits)
    }

    /// No program that keeps its `limits` may use up the manager's.
    fn own_limits(&self, limits: Limits) -> Limits {
        let turns = match self.task.connection {
            Connection::Fifos { processes } | Connection::StandardStreams { processes } => processes as u32,
            Connection::Controlled { .. } => TURNS_OF_CONTROLLER,
        };
        Limits {
            cpu: self.tool_limits.cpu.max((limits.cpu + Duration::from_secs(1)) * turns),
            wall: self.tool_limits.wall + limits.wall * turns,
            ..self.tool_limits
        }
    }

    fn outcome(&self, request: &CheckRequest, ends: Ends, blame: Blame) -> Result<Outcome> {
        let mut facts = ends.program_facts();
        let stderr = ends.program_stderr()?;
        let is_settled = matches!(blame, Blame::Manager | Blame::HangingManager);
        if is_settled {
            facts.end = End::Cancelled;
        }
        let judgement = ends.manager.judgement.and_then(|judgement| protocol::for_case(judgement, request.case));
        let judgement = judgement.map_err(|how| {
            let how = match blame {
                Blame::HangingManager => {
                    "hangs: the program waited for it, and it goes on after the program's end".to_owned()
                }
                _ => how,
            };
            request.tool_failed(&self.task.manager, "manager", &how)
        });
        Ok(Outcome {
            facts,
            stderr,
            judgement: judgement.map(with_reason),
            is_settled,
            overrules_crash: blame == Blame::Both,
        })
    }
}

fn with_reason(mut judgement: Judgement) -> Judgement {
    if !judgement.is_accepted {
        judgement.message.get_or_insert_with(|| "the manager did not accept what the program said".to_owned());
    }
    judgement
}
