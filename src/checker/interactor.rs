//! Runs a submission and an interactor against each other.
//!
//! We hold the submission's output open until its end is recorded, so the interactor cannot react to that end earlier.
//! The interactor's output is its own to close, since some mark the end of the input in that way. A submission may
//! then fail because the interactor is ending, and yet be recorded first. So a rejection counts as first whenever it
//! comes before the interactor is told of the submission's end.

use super::judgement::{CheckRequest, Judgement};
use super::protocol::{self, Reply};
use super::tools::Tools;
use super::transcript::{INTERACTOR, SUBMISSION, Transcript};
use crate::files::buffer;
use crate::model::{Context, End, Facts, Fault, Limits, Problem, Protocol, Result, Tool};
use crate::os::pipe;
use crate::sandbox::{Finished, Stopper};
use crate::toolchain::{Builder, Call, Launcher};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

/// An interactor that has closed its output and is still there after this long is listening, not ending.
const TIME_TO_END: Duration = Duration::from_secs(2);

/// A problem's interactor, ready to run in one slot.
pub struct Interactor<'a> {
    tool: &'a Tool,
    launcher: Launcher<'a>,
    limits: Limits,
}

pub struct Conversation {
    /// The facts of the submission's run.
    pub facts: Facts,
    pub stderr: File,
    pub judgement: Judgement,
    /// Whether the interactor rejected before the submission ended, which settles the verdict.
    pub was_rejected_first: bool,
}

/// How both sides ended.
struct Ends {
    submission: Finished,
    interactor: Finished,
    /// Whether the submission failed while the interactor was about to end.
    was_interactor_ending: bool,
}

impl<'a> Interactor<'a> {
    /// `None` if the problem has none.
    pub fn of(builder: &'a Builder, problem: &'a Problem, tools: &'a Tools) -> Option<Self> {
        let launcher = Launcher::new(builder, tools.interactor.as_ref()?, true);
        Some(Self { tool: problem.task.interactor()?, launcher, limits: problem.limits.tools })
    }

    /// Runs both sides to their end. A transcript slows the conversation, since everything then passes through us.
    pub fn converse(
        &mut self,
        request: &CheckRequest,
        submission: &mut Launcher,
        call: Call,
        transcript: Option<&Transcript>,
    ) -> Result<Conversation> {
        let limits = Limits { wall: self.limits.wall + call.limits.wall, ..self.limits };
        let own_call = protocol::call(self.tool.protocol, request, None, limits)?;
        let (stderr, own_stderr) = (buffer::empty()?, buffer::empty()?);
        let ends = self.run_both((own_call, &own_stderr), submission, (call, &stderr), transcript)?;

        let own_facts = ends.interactor.facts;
        let mut facts = ends.submission.facts;
        // Waiting for the interactor to think is not the submission's doing.
        facts.starved += own_facts.cpu + own_facts.starved;
        let reply = Reply {
            facts: own_facts,
            stdout: Vec::new(),
            stderr: self.launcher.error_text(&own_stderr, 1000)?,
            crash: self.launcher.crash(&own_stderr)?,
            files: ends.interactor.files,
        };
        let judgement = protocol::interpret(self.tool.protocol, reply, limits)
            .map_err(|how| request.tool_failed(self.tool, "interactor", &how))?;
        let has_ended_first = ends.was_interactor_ending || own_facts.ended_at < facts.ended_at;
        let was_rejected_first = has_ended_first && !judgement.is_favourable();
        Ok(Conversation { facts, stderr, judgement, was_rejected_first })
    }

    /// Each call comes with the file for its standard error.
    fn run_both(
        &mut self,
        (own_call, own_stderr): (Call, &File),
        submission: &mut Launcher,
        (call, stderr): (Call, &File),
        transcript: Option<&Transcript>,
    ) -> Result<Ends> {
        thread::scope(|scope| {
            let (own_input, submissions_output) = open_pipe(scope, SUBMISSION, transcript)?;
            let (mut submissions_input, own_output) = open_pipe(scope, INTERACTOR, transcript)?;
            self.launcher.start(own_call, [own_input.as_fd(), own_output.as_fd(), own_stderr.as_fd()])?;
            drop(own_output);
            let started =
                submission.start(call, [submissions_input.as_fd(), submissions_output.as_fd(), stderr.as_fd()]);
            let stopper = if started.is_ok() { submission.stopper().ok() } else { None };
            let (end_sender, end_receiver) = mpsc::channel();
            let waiting = scope.spawn(move || self.wait_for_end(own_input, &end_sender, stopper));

            let finished = started.and_then(|()| submission.finish());
            let has_failed = finished.as_ref().is_ok_and(|finished| finished.facts.end != End::Exited(0));
            let was_interactor_ending =
                has_failed && pipe::is_closed(&submissions_input) && end_receiver.recv_timeout(TIME_TO_END).is_ok();
            drop(submissions_output);
            // The interactor must not block on a listener that is gone.
            let _ = io::copy(&mut submissions_input, &mut io::sink());
            let submission = finished?;
            let interactor = waiting.join().unwrap_or_else(|_| Err(Fault::bug()))?;
            Ok(Ends { submission, interactor, was_interactor_ending })
        })
    }

    /// Waits for the interactor, and then sees to a submission that is still running.
    fn wait_for_end(
        &mut self,
        mut input: PipeReader,
        has_ended: &Sender<()>,
        stopper: Option<Stopper>,
    ) -> Result<Finished> {
        let finished = self.launcher.finish();
        let _ = has_ended.send(());
        let finished = finished?;
        match (self.tool.protocol, finished.facts.end, stopper) {
            // After acceptance, late writes must neither block nor raise SIGPIPE.
            (Protocol::Icpc, End::Exited(42), _) | (Protocol::Testlib | Protocol::Cms, End::Exited(0), _) => {
                let _ = io::copy(&mut input, &mut io::sink());
            }
            // After a rejection, nothing that the submission does can change its verdict.
            (Protocol::Icpc, End::Exited(43), Some(stop)) => stop(),
            _ => {}
        }
        Ok(finished)
    }
}

fn open_pipe<'scope>(
    scope: &'scope Scope<'scope, '_>,
    speaker: u8,
    transcript: Option<&'scope Transcript>,
) -> Result<(PipeReader, PipeWriter)> {
    let opened = match transcript {
        Some(transcript) => transcript.recording_pipe(scope, speaker),
        None => pipe::create(),
    };
    opened.unable_to("make a pipe")
}
