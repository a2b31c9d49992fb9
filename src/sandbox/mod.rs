//! Runs programs under limits, and reports facts about their runs.

#[cfg(test)]
pub mod fake;
mod linux;

pub use linux::{LinuxSandbox, cure, inherited, serve_if_asked, without_forks};

use crate::model::{Facts, Limits, Result, Tier};
use crate::os::CancelToken;
use std::fs::File;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

/// In the value of a variable, this stands for the working folder.
const SCRATCH_PLACEHOLDER: &str = "{scratch}";

/// The name that programs are told their user has.
const USER: &str = "contestant";

/// The number that a program knows the first of [`Run::descriptors`] by.
pub const FIRST_DESCRIPTOR: usize = 3;

/// A way to isolate programs.
pub trait Sandbox: Send + Sync {
    fn tier(&self) -> Tier;

    /// The paths that stay out of sight even where they lie below something readable.
    fn hidden(&self) -> &[PathBuf];

    /// Where programs see the folder given as [`Permissions::program`].
    fn program_folder<'a>(&self, on_host: &'a Path) -> &'a Path;

    /// Sets up isolation once, for any number of runs. Once `cancel` is cancelled, they fail.
    fn open(&self, permissions: &Permissions, cancel: &CancelToken) -> Result<Box<dyn Session>>;

    /// Starts a program that stays for many requests, and waits until it says that it is ready.
    fn start_server(
        &self,
        permissions: &Permissions,
        start: &ServerStart,
        cancel: &CancelToken,
    ) -> Result<Box<dyn Server>>;
}

/// A program that stays, in a session of its own. After an error it is of no more use.
///
/// A request reaches it as one packet: `run` and the arguments, separated by NUL. It answers `STATUS MICROSECONDS KIB`:
/// a status as `wait` gives it, and the CPU time and peak memory of the process that it forked, or zeros. An answer
/// before the first request says that it is ready.
pub trait Server: Send {
    /// Empties the working folder, and has the request served. To pass a limit, or to die of a signal, is an error.
    fn serve(&mut self, request: &Request) -> Result<Finished>;
}

pub struct ServerStart<'a> {
    /// Its limits hold until the server is ready. It has no files.
    pub run: &'a Run,
    pub streams: [BorrowedFd<'a>; 3],
    /// One end of a pair of packet sockets. The other is among the streams or the run's descriptors.
    pub control: BorrowedFd<'a>,
    /// Whether it may fork, once for each request. Any other fork is an error.
    pub forks: bool,
}

pub struct Request<'a> {
    pub arguments: Vec<String>,
    pub limits: Limits,
    pub files: &'a [PlacedFile],
    pub collect: Vec<String>,
}

/// Runs one program at a time. After an error it is of no more use.
pub trait Session: Send {
    /// Starts a program. `streams` are its standard input, output and error.
    fn start(&mut self, run: &Run, streams: [BorrowedFd; 3]) -> Result<()>;

    /// Lets another thread end the run that was started. It must be done with that before the next one starts.
    fn stopper(&self) -> Result<Stopper>;

    /// Waits for the end of the program that was started.
    fn finish(&mut self) -> Result<Finished>;
}

pub type Stopper = Box<dyn FnOnce() + Send>;

/// What the programs of one session may do.
#[derive(Clone, Debug, Default)]
pub struct Permissions {
    /// Toolchain folders, beside the system's own.
    pub readable: Vec<PathBuf>,
    /// The built program, seen at [`Sandbox::program_folder`].
    pub program: Option<PathBuf>,
    pub processes: bool,
    /// A folder whose FIFOs may be opened for reading and writing, at their own paths. It has to be canonical.
    pub fifos: Option<PathBuf>,
}

/// One program to start.
pub struct Run {
    /// Its arguments. The first word is a path: nothing is looked up.
    pub command: Vec<String>,
    /// What the program gets in place of that first word.
    pub name: Option<String>,
    /// The whole environment. `{scratch}` in a value stands for the working folder.
    pub env: Vec<(String, String)>,
    /// The limits at which the program is stopped.
    pub limits: Limits,
    pub files: Vec<PlacedFile>,
    /// Files or folders to bring back from the working folder; `.` is all of it but its hidden entries.
    pub collect: Vec<String>,
    /// What it has open beside its standard streams, numbered from [`FIRST_DESCRIPTOR`] on.
    pub descriptors: Vec<OwnedFd>,
    /// Whether a write that nobody reads fails, and does not raise SIGPIPE.
    pub survives_broken_pipe: bool,
}

/// A file that is copied into the working folder before the run. A name that ends in `/` makes an empty folder.
pub struct PlacedFile {
    pub name: String,
    pub content: File,
}

/// What a run left behind.
pub struct Finished {
    pub facts: Facts,
    /// The collected regular files, by their paths below the working folder.
    pub files: Vec<(String, File)>,
}

impl Run {
    pub fn new(command: Vec<String>, limits: Limits) -> Self {
        let env = [
            ("HOME", SCRATCH_PLACEHOLDER),
            ("TMPDIR", SCRATCH_PLACEHOLDER),
            ("LANG", "C.UTF-8"),
            ("USER", USER),
            ("LOGNAME", USER),
        ];
        let env = env.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        Self {
            command,
            name: None,
            env,
            limits,
            files: Vec::new(),
            collect: Vec::new(),
            descriptors: Vec::new(),
            survives_broken_pipe: false,
        }
    }
}
