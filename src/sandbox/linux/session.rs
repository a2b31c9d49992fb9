//! juror's side of a session: it starts one supervisor, and talks to it.

use super::protocol::{Channel, Place, Reply, SUPERVISOR_ARGUMENT, Serve, Setup, Start};
use super::supervisor;
use crate::files::buffer;
use crate::model::units::MIB;
use crate::model::{Context, Fault, Result};
use crate::os::{CancelToken, pipe};
use crate::sandbox::{Finished, PlacedFile, Request, Run, Server, ServerStart, Session, Stopper};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::Shutdown;
use rustix::process::{Pid, PidfdFlags, pidfd_open};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::RwLock;
use std::time::Duration;
use tempfile::TempDir;

/// How long a supervisor may take over anything but the program itself.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);

/// Room in the working folder beside the output limit.
const SPARE_DISK: u64 = 64 * MIB;

/// A new process holds copies of all our descriptors until its exec, and a file that is open for writing cannot be run.
static FORKS: RwLock<()> = RwLock::new(());

/// Starts no process while `write` writes a file that will be run.
pub fn without_forks<T>(write: impl FnOnce() -> T) -> T {
    let _alone = FORKS.write();
    write()
}

pub struct SupervisedSession {
    channel: Channel,
    supervisor: Child,
    cancel: CancelToken,
    /// The wall limit of the latest run.
    wall_limit: Duration,
    _home: TempDir,
}

impl SupervisedSession {
    pub fn open(setup: &Setup, home: TempDir, cancel: CancelToken) -> Result<Self> {
        let (ours, theirs) = pipe::create_for_packets().unable_to("open a socket to the sandbox")?;
        let supervisor = start_supervisor(theirs).unable_to("start the sandbox")?;
        let mut session =
            Self { channel: Channel::new(ours), supervisor, cancel, wall_limit: Duration::ZERO, _home: home };
        session.channel.send(setup, &[]).unable_to("set up the sandbox")?;
        session.next_reply()?;
        Ok(session)
    }

    pub fn start_server(&mut self, server: &ServerStart) -> Result<()> {
        self.start(server.run, server.streams)?;
        self.channel.send(&(), &[server.control]).unable_to("hand a server to the sandbox")?;
        self.next_reply().map(drop)
    }

    fn send_files(&self, files: &[PlacedFile]) -> io::Result<()> {
        for file in files {
            self.channel.send(&Place { name: file.name.clone() }, &[file.content.as_fd()])?;
        }
        Ok(())
    }

    fn send_run(&self, start: &Start, streams: &[BorrowedFd; 3], run: &Run) -> io::Result<()> {
        self.channel.send(start, streams)?;
        self.send_files(&run.files)?;
        for descriptor in &run.descriptors {
            self.channel.send(&(), &[descriptor.as_fd()])?;
        }
        Ok(())
    }

    fn next_reply(&mut self) -> Result<(Reply, Option<OwnedFd>)> {
        let timeout = self.wall_limit + REPLY_TIMEOUT;
        let has_answered = is_readable_within(self.channel.as_fd(), Some(self.cancel.as_fd()), timeout);
        self.cancel.check()?;
        if !has_answered {
            return Err(Fault::new("the sandbox stopped answering"));
        }
        match self.channel.receive() {
            Ok((Reply::Failed(why), _)) => Err(Fault::new(why)),
            Ok((reply, mut attached)) => Ok((reply, attached.pop())),
            Err(error) => Err(Fault::io("the sandbox died", &error)),
        }
    }
}

impl Session for SupervisedSession {
    fn start(&mut self, run: &Run, streams: [BorrowedFd; 3]) -> Result<()> {
        self.cancel.check()?;
        let mut disk = run.limits.output + SPARE_DISK;
        for file in &run.files {
            disk += buffer::size(&file.content)?.next_multiple_of(4096);
        }
        let start = Start {
            command: run.command.clone(),
            name: run.name.clone(),
            env: run.env.clone(),
            limits: run.limits,
            disk,
            files: run.files.len(),
            collect: run.collect.clone(),
            descriptors: run.descriptors.len(),
            survives_broken_pipe: run.survives_broken_pipe,
        };
        self.wall_limit = run.limits.wall;
        match self.send_run(&start, &streams, run) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                // The supervisor's last reply says why it hung up.
                self.next_reply()?;
                Ok(())
            }
            sent => sent.unable_to("hand a program to the sandbox"),
        }
    }

    fn stopper(&self) -> Result<Stopper> {
        let socket = self.channel.as_fd().try_clone_to_owned().unable_to("reach the sandbox")?;
        Ok(Box::new(move || {
            let _ = Channel::new(socket).send(&None::<Start>, &[]);
        }))
    }

    fn finish(&mut self) -> Result<Finished> {
        let mut files = Vec::new();
        loop {
            match self.next_reply()? {
                (Reply::Finished(facts), _) => return Ok(Finished { facts, files }),
                (Reply::Collected(name), Some(file)) => files.push((name, file.into())),
                _ => return Err(Fault::new("the sandbox answered out of turn")),
            }
        }
    }
}

impl Server for SupervisedSession {
    fn serve(&mut self, request: &Request) -> Result<Finished> {
        self.cancel.check()?;
        let Request { arguments, limits, files, collect } = request;
        let serve =
            Serve { arguments: arguments.clone(), limits: *limits, files: files.len(), collect: collect.clone() };
        self.wall_limit = limits.wall;
        let sent = self.channel.send(&serve, &[]).and_then(|()| self.send_files(files));
        sent.unable_to("hand a request to the sandbox")?;
        self.finish()
    }
}

impl Drop for SupervisedSession {
    /// On end of input the supervisor kills what is left and exits.
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.channel, Shutdown::Both);
        let exit = pidfd_open(Pid::from_child(&self.supervisor), PidfdFlags::empty());
        if !exit.is_ok_and(|exit| is_readable_within(exit.as_fd(), None, EXIT_TIMEOUT)) {
            let _ = self.supervisor.kill();
        }
        let _ = self.supervisor.wait();
    }
}

fn start_supervisor(socket: OwnedFd) -> io::Result<Child> {
    let _forking = FORKS.read();
    // In a group of its own, the supervisor outlives Ctrl-C long enough to clean up.
    Command::new("/proc/self/exe")
        .arg0("juror")
        .arg(SUPERVISOR_ARGUMENT)
        .env_clear()
        .envs(supervisor::inherited_variable())
        .process_group(0)
        .stdin(socket)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

/// Waits for `source`, but no longer than until `wake` is readable.
fn is_readable_within(source: BorrowedFd, wake: Option<BorrowedFd>, timeout: Duration) -> bool {
    let mut watched = [source, wake.unwrap_or(source)].map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let timeout = Timespec::try_from(timeout).ok();
    let polled = rustix::io::retry_on_intr(|| poll(&mut watched, timeout.as_ref()));
    polled.is_ok() && !watched[0].revents().is_empty()
}
