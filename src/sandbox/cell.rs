//! The harness's handle on one warden.

use super::protocol::{Channel, Place, Reply, SCRATCH_PLACEHOLDER, Setup, Start, WARDEN_ARGUMENT};
use super::{interrupt, view};
use crate::files::buffer;
use crate::model::{Context, Facts, Fault, Limits, Result, units::MIB};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType};
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::RwLock;
use std::time::Duration;
use tempfile::TempDir;

/// How long a warden may take over anything but the program itself.
const PATIENCE: Duration = Duration::from_secs(60);

/// Room in the working folder beside the output limit.
const SPARE_DISK: u64 = 64 * MIB;

/// A new process holds copies of all our descriptors until its exec, and a file that is open for writing cannot be run.
static FORKS: RwLock<()> = RwLock::new(());

/// For writing a file that will be run.
pub fn without_forks<T>(write: impl FnOnce() -> T) -> T {
    let _alone = FORKS.write();
    write()
}

pub struct Run {
    /// The first word is a path: nothing is looked up.
    pub command: Vec<String>,
    /// The whole environment. `{scratch}` in a value stands for the working folder.
    pub env: Vec<(String, String)>,
    /// The program is stopped at these.
    pub limits: Limits,
    pub files: Vec<Placed>,
    /// Files or folders to bring back from the working folder; `.` is all of it but its hidden entries.
    pub collect: Vec<String>,
}

/// A file that is copied into the working folder before the run. A name that ends in `/` makes an empty folder.
pub struct Placed {
    pub name: String,
    pub content: File,
}

pub struct Finished {
    pub facts: Facts,
    /// Regular files only, by their paths below the working folder.
    pub files: Vec<(String, File)>,
}

impl Run {
    pub fn new(command: Vec<String>, limits: Limits) -> Self {
        let env = [
            ("HOME", SCRATCH_PLACEHOLDER),
            ("TMPDIR", SCRATCH_PLACEHOLDER),
            ("LANG", "C.UTF-8"),
            ("USER", view::USER),
            ("LOGNAME", view::USER),
        ];
        let env = env.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        Self { command, env, limits, files: Vec::new(), collect: Vec::new() }
    }
}

/// Runs one program at a time. After an error it is of no more use.
pub struct Cell {
    channel: Channel,
    warden: Child,
    wall_limit: Duration,
    _home: TempDir,
}

impl Cell {
    pub(super) fn open(setup: &Setup, home: TempDir) -> Result<Self> {
        let (ours, theirs) =
            rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)
                .unable_to("open a socket to the sandbox")?;
        let forking = FORKS.read();
        // In a group of its own, the warden outlives Ctrl-C long enough to clean up.
        let warden = Command::new("/proc/self/exe")
            .arg0("juror")
            .arg(WARDEN_ARGUMENT)
            .env_clear()
            .envs(super::warden::inherited_variables())
            .process_group(0)
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unable_to("start the sandbox")?;
        drop(forking);
        let mut cell = Self { channel: Channel::new(ours), warden, wall_limit: Duration::ZERO, _home: home };
        cell.channel.send(setup, &[]).unable_to("set up the sandbox")?;
        cell.next_reply()?;
        Ok(cell)
    }

    /// `streams` are standard input, output and error.
    pub fn start(&mut self, run: &Run, streams: [BorrowedFd; 3]) -> Result<()> {
        interrupt::check()?;
        let mut disk = run.limits.output + SPARE_DISK;
        for file in &run.files {
            disk += buffer::size(&file.content)?.next_multiple_of(4096);
        }
        let Run { command, env, limits, collect, files } = run;
        let (command, env, collect) = (command.clone(), env.clone(), collect.clone());
        let start = Start { command, env, limits: *limits, disk, files: files.len(), collect };
        self.wall_limit = limits.wall;
        let place = |file: &Placed| self.channel.send(&Place { name: file.name.clone() }, &[file.content.as_fd()]);
        match self.channel.send(&start, &streams).and_then(|()| files.iter().try_for_each(place)) {
            // The warden's last words say why it hung up.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => self.next_reply().map(drop),
            sent => sent.unable_to("hand a program to the sandbox"),
        }
    }

    /// Lets another thread end the run that was started. It must be done with that before the next one starts.
    pub fn dismisser(&self) -> Result<impl FnOnce() + Send + use<>> {
        let socket = self.channel.as_fd().try_clone_to_owned().unable_to("reach the sandbox")?;
        Ok(move || drop(Channel::new(socket).send(&None::<Start>, &[])))
    }

    /// Waits for the end of the program that was started.
    pub fn finish(&mut self) -> Result<Finished> {
        let mut files = Vec::new();
        loop {
            match self.next_reply()? {
                (Reply::Finished(facts), _) => return Ok(Finished { facts, files }),
                (Reply::Collected(name), Some(file)) => files.push((name, file.into())),
                _ => return Err(Fault::new("the sandbox answered out of turn")),
            }
        }
    }

    fn next_reply(&mut self) -> Result<(Reply, Option<OwnedFd>)> {
        let answered = is_readable_within(self.channel.as_fd(), interrupt::bell(), self.wall_limit + PATIENCE);
        interrupt::check()?;
        if !answered {
            return Err(Fault::new("the sandbox stopped answering"));
        }
        match self.channel.receive() {
            Ok((Reply::Failed(why), _)) => Err(Fault::new(why)),
            Ok((reply, mut attached)) => Ok((reply, attached.pop())),
            Err(error) => Err(Fault::io("the sandbox died", &error)),
        }
    }
}

impl Drop for Cell {
    /// On end of input the warden kills what is left and exits.
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.channel, Shutdown::Both);
        let pid = rustix::process::Pid::from_child(&self.warden);
        let exit = rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty());
        if !exit.is_ok_and(|exit| is_readable_within(exit.as_fd(), None, Duration::from_secs(10))) {
            let _ = self.warden.kill();
        }
        let _ = self.warden.wait();
    }
}

fn is_readable_within(source: BorrowedFd, alarm: Option<BorrowedFd>, patience: Duration) -> bool {
    let mut watched = [source, alarm.unwrap_or(source)].map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let timeout = Timespec::try_from(patience).ok();
    rustix::io::retry_on_intr(|| poll(&mut watched, timeout.as_ref())).is_ok() && !watched[0].revents().is_empty()
}
