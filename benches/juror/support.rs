use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, time::Instant};

pub const JUROR: &str = env!("CARGO_BIN_EXE_juror");

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// `count` different cases in `problem`, whose answer is the input.
    pub fn echo_cases(&self, problem: &str, count: usize) {
        for case in 0..count {
            self.write(&format!("{problem}/{case}.in"), format!("{case}\n"));
            self.write(&format!("{problem}/{case}.ans"), format!("{case}\n"));
        }
    }

    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path(".cache"));
        // Cargo's search path for libraries would slow down each program of the loop, but none in juror's sandbox.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The seconds that a command takes to succeed.
    pub fn time(&self, program: &str, line: &str) -> f64 {
        seconds(|| assert!(self.command(program, line).status().unwrap().success(), "{program} {line} failed"))
    }

    pub fn results(&self) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path("reports/results.json")).unwrap()).unwrap()
    }
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A number from `/proc/PID/status`, such as `VmRSS` in KiB.
pub fn status_field(pid: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?.split_whitespace().next()?.parse().ok()
}
