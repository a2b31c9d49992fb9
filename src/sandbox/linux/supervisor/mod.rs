//! The single-threaded process that starts, watches and cleans up after the programs of one session.

mod filter;
mod footprint;
mod forks;
mod landlock;
mod namespaces;
mod processes;
mod scratch;
mod server;
mod spawn;
mod syscalls;
mod watch;

use super::protocol::{Channel, Place, Reply, Role, SUPERVISOR_ARGUMENT, Setup, Start};
use super::view;
use crate::model::{Context, Facts, Fault, Limits, Result, Tier};
use crate::sandbox::FIRST_DESCRIPTOR;
use filter::BypassKey;
use forks::ForkGate;
use rustix::process::DumpableBehavior;
use scratch::Scratch;
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;

/// Lets the tests of a debug build stand in for a kernel with an older Landlock.
const LANDLOCK_ABI_VARIABLE: &str = "JUROR_TEST_LANDLOCK_ABI";

/// Most threads and processes that one run may have at once.
pub const MOST_TASKS: u64 = 128;
pub const MOST_OPEN_FILES: u64 = 256;

/// Becomes a supervisor if this process was started as one.
pub fn serve_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != SUPERVISOR_ARGUMENT {
        return None;
    }
    let mut channel = Channel::new(rustix::io::fcntl_dupfd_cloexec(rustix::stdio::stdin(), 3).ok()?);
    if let Err(fault) = serve(&mut channel) {
        let _ = channel.send(&Reply::Failed(fault.to_string()), &[]);
    }
    Some(ExitCode::SUCCESS)
}

/// The one variable that a supervisor may get from juror's environment.
pub fn inherited_variable() -> Option<(&'static str, String)> {
    if !cfg!(debug_assertions) {
        return None;
    }
    Some((LANDLOCK_ABI_VARIABLE, std::env::var(LANDLOCK_ABI_VARIABLE).ok()?))
}

struct Supervisor {
    setup: Setup,
    key: BypassKey,
    scratch: Scratch,
    /// `/dev/shm`, which only the `namespaces` tier can make private.
    shared_memory: Option<Scratch>,
    landlock: Option<landlock::Rules>,
    /// Only a forking server has one.
    fork_gate: Option<ForkGate>,
}

fn serve(channel: &mut Channel) -> Result<()> {
    let (setup, _): (Setup, _) = channel.receive().unable_to("read the set-up")?;
    let mut supervisor = Supervisor::isolate(setup)?;
    channel.send(&Reply::Ready, &[]).unable_to("answer")?;
    if supervisor.setup.role != Role::Programs {
        return server::keep(&mut supervisor, channel);
    }
    while let Ok((request, streams)) = channel.receive::<Option<Start>>() {
        if let Some(start) = request {
            supervisor.run(channel, &start, streams)?;
        }
    }
    Ok(())
}

impl Supervisor {
    fn isolate(setup: Setup) -> Result<Self> {
        spawn::forget_inherited_state();
        let key = BypassKey::new()?;
        if setup.tier == Tier::Namespaces {
            namespaces::enter()?;
        }
        let footprint = footprint::Footprint::open();
        let (scratch, shared_memory) = if setup.tier == Tier::Namespaces {
            namespaces::set_up(&setup)?;
            (Scratch::in_memory(view::SCRATCH, key), Some(Scratch::in_memory(view::SHARED_MEMORY, key)))
        } else {
            rustix::process::set_child_subreaper(Some(rustix::process::getpid())).unable_to("adopt orphans")?;
            (Scratch::on_disk(setup.home.as_ref(), key)?, None)
        };
        let landlock = if setup.tier == Tier::Landlock { Some(landlock::Rules::new(&setup, key)?) } else { None };
        rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable).unable_to("protect the supervisor")?;
        let mut fork_gate = None;
        if setup.tier != Tier::None {
            fork_gate = filter::install(&setup, key)?.map(ForkGate::new);
        }
        // A server's memory is read from the server itself.
        if setup.role == Role::Programs {
            footprint.shrink();
        }
        Ok(Self { setup, key, scratch, shared_memory, landlock, fork_gate })
    }

    fn run(&mut self, channel: &mut Channel, start: &Start, streams: Vec<OwnedFd>) -> Result<()> {
        let streams = standard_streams(streams)?;
        self.enter_scratch(start.disk)?;
        self.furnish(channel, start.limits, start.files)?;
        let descriptors = receive_descriptors(channel, start.descriptors)?;
        let child = spawn::spawn(self, start, &streams, &descriptors)?;
        drop(descriptors);
        // Only a file has a size to watch. To hold a pipe would hide from its reader that the program has closed it.
        let output = streams.into_iter().nth(1).filter(|output| !is_pipe(output));
        let facts = watch::watch(self, &child, start, output.as_ref().map(OwnedFd::as_fd), channel.as_fd())?;
        drop(output);
        self.hand_back(channel, &start.collect, facts)
    }

    /// Goes into an empty working folder that may hold so many bytes.
    fn enter_scratch(&mut self, disk: u64) -> Result<()> {
        self.scratch.prepare(disk)?;
        self.scratch.enter()
    }

    /// Empties `/dev/shm`, and receives so many files into the working folder.
    fn furnish(&mut self, channel: &mut Channel, limits: Limits, files: usize) -> Result<()> {
        if let Some(shared_memory) = &mut self.shared_memory {
            shared_memory.prepare(limits.memory)?;
        }
        for _ in 0..files {
            let (Place { name }, mut content) = channel.receive().unable_to("receive a file")?;
            self.scratch
                .place(&name, content.pop().ok_or_else(|| Fault::new("a file came without content"))?.into())?;
        }
        Ok(())
    }

    fn hand_back(&self, channel: &Channel, collect: &[String], facts: Facts) -> Result<()> {
        self.scratch.check_free_space()?;
        for name in collect {
            self.scratch.collect(name, |name, file| channel.send(&Reply::Collected(name), &[file.as_fd()]))?;
        }
        channel.send(&Reply::Finished(facts), &[]).unable_to("answer")
    }

    /// The bytes in `/dev/shm`.
    fn shared_memory_in_use(&self) -> u64 {
        self.shared_memory.as_ref().map_or(0, |folder| folder.usage_in_memory().0)
    }

    /// The child, and what it has started.
    fn processes_of(&self, child: &spawn::Child) -> Vec<libc::pid_t> {
        if self.may_fork() { processes::descendants() } else { vec![child.pid] }
    }

    /// Without a filter, nothing keeps a program from forking.
    fn may_fork(&self) -> bool {
        self.setup.processes || self.setup.role == Role::ForkingServer || self.setup.tier == Tier::None
    }
}

fn standard_streams(received: Vec<OwnedFd>) -> Result<[OwnedFd; 3]> {
    received.try_into().map_err(|_| Fault::new("a program needs three streams"))
}

/// They are moved above the numbers that the program is to know them by, so that giving it one replaces no other.
fn receive_descriptors(channel: &mut Channel, count: usize) -> Result<Vec<OwnedFd>> {
    let mut descriptors = Vec::new();
    for _ in 0..count {
        let ((), attached) = channel.receive().unable_to("receive a descriptor")?;
        let received = attached.first().ok_or_else(|| Fault::new("a descriptor did not come"))?;
        let moved = rustix::io::fcntl_dupfd_cloexec(received, (FIRST_DESCRIPTOR + count) as i32);
        descriptors.push(moved.unable_to("keep a descriptor")?);
    }
    Ok(descriptors)
}

fn is_pipe(stream: &OwnedFd) -> bool {
    rustix::fs::fstat(stream).is_ok_and(|stat| rustix::fs::FileType::from_raw_mode(stat.st_mode).is_fifo())
}
