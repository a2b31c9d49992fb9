//! What a run may use, and what the sandbox saw of it.

use serde::{Deserialize, Serialize};
use std::{fmt, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Bytes of resident memory.
    pub memory: u64,
    /// Bytes of standard output, or of the output file.
    pub output: u64,
}

impl Limits {
    /// The wall limit leaves room for a busy machine, and ends programs that sleep.
    pub fn new(cpu: Duration, memory: u64, output: u64) -> Self {
        Self { cpu, wall: cpu * 2 + Duration::from_secs(1), memory, output }
    }

    pub fn with_more_memory(self, bytes: u64) -> Self {
        Self { memory: self.memory + bytes, ..self }
    }

    /// Scales both clocks.
    pub fn stretched(self, factor: f64) -> Self {
        Self { cpu: self.cpu.mul_f64(factor), wall: self.wall.mul_f64(factor), ..self }
    }
}

/// What the sandbox measured of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// How long it was ready to run but had no core. Not measured for very short runs.
    pub starved: Duration,
    /// When it ended on the machine's monotonic clock, to order the ends of two programs that talk to each other.
    pub ended_at: Duration,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// The sandbox ended it.
    Stopped(Resource),
    /// We ended it, since its verdict was settled.
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Tasks,
}

impl End {
    /// The code that a shell would report, unless the run was stopped.
    pub fn exit_code(self) -> Option<i32> {
        match self {
            Self::Exited(code) => Some(code),
            Self::Signalled(signal) => Some(128 + signal),
            Self::Stopped(_) | Self::Cancelled => None,
        }
    }

    /// Whether it got a signal that people send, or the kernel when the whole machine is short of memory.
    pub fn is_kill_from_outside(self) -> bool {
        matches!(self, Self::Signalled(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Signalled(libc::SIGSEGV) => f.write_str("crashed with SIGSEGV (invalid memory access)"),
            Self::Signalled(libc::SIGBUS) => f.write_str("crashed with SIGBUS (invalid memory access)"),
            Self::Signalled(libc::SIGABRT) => f.write_str("crashed with SIGABRT (it aborted itself)"),
            Self::Signalled(libc::SIGFPE) => f.write_str("crashed with SIGFPE (integer division by zero)"),
            Self::Signalled(libc::SIGILL) => f.write_str("crashed with SIGILL (illegal instruction)"),
            Self::Signalled(libc::SIGTRAP) => f.write_str("crashed with SIGTRAP (illegal instruction)"),
            Self::Signalled(libc::SIGPIPE) => f.write_str("crashed with SIGPIPE (nobody read its output)"),
            Self::Signalled(libc::SIGSYS) => f.write_str("crashed with SIGSYS (forbidden system call)"),
            Self::Signalled(signal) => write!(f, "was ended by signal {signal}"),
            Self::Cancelled => f.write_str("was no longer needed"),
            Self::Stopped(Resource::Cpu) => f.write_str("ran out of CPU time"),
            Self::Stopped(Resource::Wall) => f.write_str("ran out of wall-clock time"),
            Self::Stopped(Resource::Memory) => f.write_str("ran out of memory"),
            Self::Stopped(Resource::Output) => f.write_str("wrote too much output"),
            Self::Stopped(Resource::Disk) => f.write_str("filled its working folder"),
            Self::Stopped(Resource::Tasks) => f.write_str("started too many processes or threads"),
        }
    }
}

/// How programs are isolated, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Namespaces,
    Landlock,
    None,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::None => "none",
        })
    }
}
