//! A sandbox for tests, in which a function stands in for every program.

use super::{Finished, Permissions, Run, Sandbox, Server, ServerStart, Session, Stopper};
use crate::files::buffer;
use crate::model::{Context, End, Facts, Fault, Result, Tier};
use crate::os::CancelToken;
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What the function is told of a run.
pub struct FakeCall<'a> {
    /// The content of the file that would have been started.
    pub program: &'a str,
    pub input: &'a str,
    pub run: &'a Run,
}

/// What the function makes of it.
pub struct FakeEnd {
    pub end: End,
    pub cpu: Duration,
    pub output: String,
}

type Behaviour = Arc<dyn Fn(&FakeCall) -> FakeEnd + Send + Sync>;

pub struct FakeSandbox(Behaviour);

struct FakeSession {
    behaviour: Behaviour,
    cancel: CancelToken,
    /// The facts of the runs that nobody has finished yet. A real session queues its replies too.
    replies: VecDeque<Facts>,
}

impl FakeSandbox {
    pub fn new(behaviour: impl Fn(&FakeCall) -> FakeEnd + Send + Sync + 'static) -> Self {
        Self(Arc::new(behaviour))
    }
}

impl Sandbox for FakeSandbox {
    fn tier(&self) -> Tier {
        Tier::None
    }

    fn hidden(&self) -> &[PathBuf] {
        &[]
    }

    fn program_folder<'a>(&self, on_host: &'a Path) -> &'a Path {
        on_host
    }

    fn open(&self, _: &Permissions, cancel: &CancelToken) -> Result<Box<dyn Session>> {
        Ok(Box::new(FakeSession { behaviour: self.0.clone(), cancel: cancel.clone(), replies: VecDeque::new() }))
    }

    fn start_server(&self, _: &Permissions, _: &ServerStart, _: &CancelToken) -> Result<Box<dyn Server>> {
        Err(Fault::new("a function cannot stand in for a server"))
    }
}

impl Session for FakeSession {
    /// The whole run happens here, so two fake programs cannot talk to each other.
    fn start(&mut self, run: &Run, [stdin, stdout, _]: [BorrowedFd; 3]) -> Result<()> {
        self.cancel.check()?;
        let program = fs::read_to_string(&run.command[0]).unable_to("read the program")?;
        let input = buffer::bytes(&as_file(stdin)?)?;
        let call = FakeCall { program: &program, input: &String::from_utf8_lossy(&input), run };
        let FakeEnd { end, cpu, output } = (self.behaviour)(&call);
        as_file(stdout)?.write_all(output.as_bytes()).unable_to("write the output")?;
        self.replies.push_back(Facts {
            end,
            cpu,
            wall: cpu,
            memory: 0,
            starved: Duration::ZERO,
            ended_at: Duration::ZERO,
        });
        Ok(())
    }

    fn stopper(&self) -> Result<Stopper> {
        Ok(Box::new(|| ()))
    }

    fn finish(&mut self) -> Result<Finished> {
        let facts = self.replies.pop_front().ok_or_else(|| Fault::new("no run was started"))?;
        Ok(Finished { facts, files: Vec::new() })
    }
}

fn as_file(stream: BorrowedFd) -> Result<File> {
    Ok(stream.try_clone_to_owned().unable_to("open a stream")?.into())
}
