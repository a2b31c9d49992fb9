//! Runs a submission and an interactor against each other.
//!
//! We hold the submission's output open until its end is recorded, so the interactor cannot react to that end earlier.
//! The interactor's output is its own to close, since some mark the end of the input in that way. A submission may
//! then fail because the interactor is ending, and yet be recorded first. So a rejection counts as first whenever it
//! comes before the interactor is told of the submission's end.

use super::protocol::{self, Reply};
use super::{CheckRequest, Judgement, OutputChecker, broken};
use crate::files::buffer;
use crate::model::{Checker, Context, End, Facts, Fault, Limits, Protocol, Result, text};
use crate::toolchain::{Call, Launcher};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, mpsc};
use std::thread::{self, Scope};
use std::time::Duration;

const LONGEST_TRANSCRIPT: usize = 4000;

/// An interactor that has closed its output and is still there after this long is listening, not ending.
const TIME_TO_END: Duration = Duration::from_secs(2);

pub struct Conversation {
    /// The submission's.
    pub facts: Facts,
    pub stderr: File,
    pub judgement: Judgement,
    /// Whether the interactor rejected before the submission ended, which settles the verdict.
    pub was_rejected_first: bool,
}

/// The start and the end of what was said: `>` by the submission, `<` by the interactor.
#[derive(Default)]
pub struct Transcript(Mutex<Lines>);

#[derive(Default)]
struct Lines {
    text: Vec<u8>,
    speaker: u8,
}

impl Transcript {
    fn add(&self, speaker: u8, said: &[u8]) {
        let lines = &mut *self.0.lock().expect("no holder panics");
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            let is_mid_line = lines.text.last().is_some_and(|&last| last != b'\n');
            if !is_mid_line || lines.speaker != speaker {
                lines.text.extend(is_mid_line.then_some(b'\n').into_iter().chain([speaker, b' ']));
            }
            lines.text.extend_from_slice(line);
            lines.speaker = speaker;
        }
        if lines.text.len() > LONGEST_TRANSCRIPT {
            lines.text.splice(LONGEST_TRANSCRIPT / 2..lines.text.len() - LONGEST_TRANSCRIPT / 4, "\n…\n".bytes());
        }
    }

    pub fn text(self) -> String {
        text::printable(&self.0.into_inner().expect("no holder panics").text)
    }
}

impl OutputChecker<'_> {
    /// A transcript slows the conversation, since everything then passes through us.
    pub fn converse(
        &mut self,
        question: &CheckRequest,
        submission: &mut Launcher,
        call: Call,
        transcript: Option<&Transcript>,
    ) -> Result<Conversation> {
        let (tool, interactor) =
            self.interactor.as_mut().ok_or_else(|| Fault::new("the problem's interactor is not available"))?;
        let limits = self.problem.limits.tools;
        let limits = Limits { wall: limits.wall + call.limits.wall, ..limits };
        let (stderr, its_stderr) = (buffer::empty()?, buffer::empty()?);
        let is_content = |end| end == End::Exited(if tool.protocol == Protocol::Icpc { 42 } else { 0 });
        let is_rejection = |end| end == End::Exited(43) && tool.protocol == Protocol::Icpc;
        let (ours, theirs, was_ending) = thread::scope(|scope| {
            let (mut heard, said) = channel(scope, b'>', transcript).unable_to("make a pipe")?;
            let (mut told, answered) = channel(scope, b'<', transcript).unable_to("make a pipe")?;
            interactor.start(
                protocol::call(tool.protocol, question, None, limits)?,
                [heard.as_fd(), answered.as_fd(), its_stderr.as_fd()],
            )?;
            drop(answered);
            let (has_ended, end) = mpsc::channel();
            let started = submission.start(call, [told.as_fd(), said.as_fd(), stderr.as_fd()]);
            let dismiss = started.is_ok().then(|| submission.dismisser()).and_then(Result::ok);
            let interactor = &mut *interactor;
            let theirs = scope.spawn(move || {
                let finished = interactor.finish();
                let _ = has_ended.send(());
                // After acceptance, late writes must neither block nor raise SIGPIPE.
                if finished.as_ref().is_ok_and(|finished| is_content(finished.facts.end)) {
                    let _ = io::copy(&mut heard, &mut io::sink());
                } else if let Some(dismiss) =
                    dismiss.filter(|_| finished.as_ref().is_ok_and(|finished| is_rejection(finished.facts.end)))
                {
                    // Nothing that the submission does now can change its verdict.
                    dismiss();
                }
                finished
            });
            let ours = started.and_then(|()| submission.finish());
            let has_failed = ours.as_ref().is_ok_and(|ours| ours.facts.end != End::Exited(0));
            let was_ending = has_failed && is_closed(&told) && end.recv_timeout(TIME_TO_END).is_ok();
            drop(said);
            // Nor may the interactor block on a listener that is gone.
            let _ = io::copy(&mut told, &mut io::sink());
            Ok::<_, Fault>((ours?, theirs.join().expect("waiting does not panic")?, was_ending))
        })?;

        let mut facts = ours.facts;
        // Waiting for the interactor to think is not the submission's doing.
        facts.starved += theirs.facts.cpu + theirs.facts.starved;
        let has_ended_first = was_ending || theirs.facts.ended_at < facts.ended_at;
        let reply = Reply {
            facts: theirs.facts,
            stdout: Vec::new(),
            stderr: interactor.error_text(&its_stderr, 1000)?,
            crash: interactor.crash(&its_stderr)?,
            files: theirs.files,
        };
        let mut judgement = protocol::interpret(tool.protocol, reply, limits)
            .map_err(|why| broken(tool, "interactor", question, &why))?;
        let was_rejected_first = has_ended_first && !judgement.is_accepted && judgement.credit.is_none();
        // A testlib interactor writes a log, on which the checker has the last word.
        let has_checker =
            tool.protocol == Protocol::Testlib && matches!(self.problem.task.checker(), Checker::Programs(_));
        if has_checker && judgement.is_accepted && facts.end == End::Exited(0) {
            let log = judgement.files.pop().map_or_else(buffer::empty, |(_, log)| Ok(log))?;
            judgement = self.check(question, &log)?;
        }
        Ok(Conversation { facts, stderr, judgement, was_rejected_first })
    }
}

fn is_closed(pipe: &PipeReader) -> bool {
    let mut watched = [PollFd::new(pipe, PollFlags::empty())];
    rustix::io::retry_on_intr(|| poll(&mut watched, Some(&Timespec::default()))).is_ok()
        && watched[0].revents().contains(PollFlags::HUP)
}

/// A pipe, with a thread in the middle if its content is to be recorded.
fn channel<'scope>(
    scope: &'scope Scope<'scope, '_>,
    speaker: u8,
    transcript: Option<&'scope Transcript>,
) -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, mut writer) = pipe()?;
    let Some(transcript) = transcript else { return Ok((reader, writer)) };
    let (mut tap, entrance) = pipe()?;
    scope.spawn(move || {
        let mut said = [0; 4096];
        while let Ok(length @ 1..) = tap.read(&mut said) {
            transcript.add(speaker, &said[..length]);
            if writer.write_all(&said[..length]).is_err() {
                break;
            }
        }
    });
    Ok((reader, entrance))
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // Programs that write much before they read count on a large buffer, as other judges give.
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    // Programs may run as another user, and open /dev/stdin.
    rustix::fs::fchmod(&writer, rustix::fs::Mode::from_raw_mode(0o666))?;
    Ok((reader, writer))
}
