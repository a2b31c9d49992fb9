//! The single-threaded process that starts, watches and cleans up after the programs of one cell.

mod filter;
mod footprint;
mod landlock;
mod namespaces;
mod processes;
mod scratch;
mod spawn;
mod syscalls;
mod watch;

use super::protocol::{Channel, Place, Reply, Setup, Start, WARDEN_ARGUMENT};
use super::view;
use crate::model::{Context, Fault, Result, Tier};
use filter::Pass;
use rustix::process::DumpableBehavior;
use scratch::Scratch;
use std::os::fd::{AsFd, OwnedFd};
use std::process::ExitCode;

/// Lets the tests of a debug build stand in for a kernel with an older Landlock.
const LANDLOCK_ABI_VARIABLE: &str = "JUROR_TEST_LANDLOCK_ABI";

/// Most threads and processes that one run may have at once.
pub const MOST_TASKS: u64 = 128;
pub const MOST_OPEN_FILES: u64 = 256;

/// Becomes a warden if this process was started as one.
pub fn serve_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != WARDEN_ARGUMENT {
        return None;
    }
    let mut channel = Channel::new(rustix::io::fcntl_dupfd_cloexec(rustix::stdio::stdin(), 3).ok()?);
    if let Err(fault) = serve(&mut channel) {
        let _ = channel.send(&Reply::Failed(fault.to_string()), &[]);
    }
    Some(ExitCode::SUCCESS)
}

pub fn inherited_variables() -> impl Iterator<Item = (&'static str, String)> {
    let abi = std::env::var(LANDLOCK_ABI_VARIABLE).ok().filter(|_| cfg!(debug_assertions));
    abi.map(|abi| (LANDLOCK_ABI_VARIABLE, abi)).into_iter()
}

struct Warden {
    setup: Setup,
    pass: Pass,
    scratch: Scratch,
    /// `/dev/shm`, which only the `namespaces` tier can make private.
    shared_memory: Option<Scratch>,
    landlock: Option<landlock::Rules>,
}

fn serve(channel: &mut Channel) -> Result<()> {
    let (setup, _): (Setup, _) = channel.receive().unable_to("read the set-up")?;
    let mut warden = Warden::isolate(setup)?;
    channel.send(&Reply::Ready, &[]).unable_to("answer")?;
    while let Ok((request, streams)) = channel.receive::<Option<Start>>() {
        if let Some(start) = request {
            warden.run(channel, &start, streams)?;
        }
    }
    Ok(())
}

impl Warden {
    fn isolate(setup: Setup) -> Result<Self> {
        spawn::forget_inherited_state();
        let pass = Pass::new()?;
        if setup.tier == Tier::Namespaces {
            namespaces::enter()?;
        }
        let footprint = footprint::Footprint::open();
        let scratch = match setup.tier {
            Tier::Namespaces => namespaces::settle(&setup).map(|()| Scratch::in_memory(view::SCRATCH, pass))?,
            Tier::Landlock | Tier::None => {
                rustix::process::set_child_subreaper(Some(rustix::process::getpid())).unable_to("adopt orphans")?;
                Scratch::on_disk(setup.home.as_ref(), pass)?
            }
        };
        let shared_memory = (setup.tier == Tier::Namespaces).then(|| Scratch::in_memory(view::SHARED_MEMORY, pass));
        let landlock = (setup.tier == Tier::Landlock).then(|| landlock::Rules::new(&setup, pass)).transpose()?;
        rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable).unable_to("protect the warden")?;
        if setup.tier != Tier::None {
            filter::install(&setup, pass)?;
        }
        footprint.shrink();
        Ok(Self { setup, pass, scratch, shared_memory, landlock })
    }

    fn run(&mut self, channel: &mut Channel, start: &Start, streams: Vec<OwnedFd>) -> Result<()> {
        let streams: [OwnedFd; 3] = streams.try_into().map_err(|_| Fault::new("a run needs three streams"))?;
        self.scratch.prepare(start.disk)?;
        self.scratch.enter()?;
        if let Some(shared_memory) = &mut self.shared_memory {
            shared_memory.prepare(start.limits.memory)?;
        }
        for _ in 0..start.files {
            let (Place { name }, mut content) = channel.receive().unable_to("receive a file")?;
            self.scratch
                .place(&name, content.pop().ok_or_else(|| Fault::new("a file came without content"))?.into())?;
        }
        let child = spawn::spawn(self, start, &streams)?;
        // Only a file has a size to watch. To hold a pipe would hide from its reader that the program has closed it.
        let is_pipe = |stream: &OwnedFd| {
            rustix::fs::fstat(stream).is_ok_and(|stat| rustix::fs::FileType::from_raw_mode(stat.st_mode).is_fifo())
        };
        let output = streams.into_iter().nth(1).filter(|output| !is_pipe(output));
        let facts = watch::watch(self, &child, start, output.as_ref().map(OwnedFd::as_fd), channel.as_fd())?;
        drop(output);
        self.scratch.check_free_space()?;
        for name in &start.collect {
            self.scratch.collect(name, |name, file| channel.send(&Reply::Collected(name), &[file.as_fd()]))?;
        }
        channel.send(&Reply::Finished(facts), &[]).unable_to("answer")
    }

    /// Without a filter, nothing keeps a program from forking.
    fn may_fork(&self) -> bool {
        self.setup.processes || self.setup.tier == Tier::None
    }
}
