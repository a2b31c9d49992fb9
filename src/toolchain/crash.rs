//! Tells the crashes that the machine or the sandbox caused from a program's own.

use super::{Executable, Workshop};
use crate::config::EXECUTABLE;
use crate::model::{End, Fault, Limits, Result, Tier};
use std::path::Path;

/// What runtimes say when they miss what only the `namespaces` tier can give them.
const MISSED_UNDER_LANDLOCK: [&str; 5] = ["SemLock(", "shm_open(", "/dev/shm", "getpwuid()", "uv_os_get_passwd"];

impl Workshop {
    /// Fails if the crash may not be the program's.
    pub fn rule_out_own_fault(
        &self,
        executable: &Executable,
        end: End,
        stderr: &str,
        compile_limits: Limits,
    ) -> Result<()> {
        let language = executable.language();
        let lacks_library =
            stderr.contains("error while loading shared libraries") || stderr.contains("' not found (required by");
        if language.name == EXECUTABLE && matches!(end, End::Exited(1 | 127)) && lacks_library {
            return Err(Fault::new(format!("this executable cannot run here: {stderr}")).help("ask for its source"));
        }
        if let Some(line) = stderr.lines().find(|line| is_closed_file_of_toolchain(line, executable)) {
            return Err(Fault::new(format!("a file of the toolchain is closed to programs: {line}"))
                .help("make it readable by everyone"));
        }
        if self.sandbox.tier() == Tier::Landlock && MISSED_UNDER_LANDLOCK.iter().any(|sign| stderr.contains(sign)) {
            return Err(Fault::new(
                "the program needs shared memory or a user entry, and the `landlock` sandbox has neither",
            )
            .help("grade it in the `namespaces` sandbox; `juror doctor` says how to get that"));
        }
        if end == End::Exited(128 + libc::SIGKILL) && stderr.contains(" Killed ") {
            return Err(Fault::new("a process of the program was killed from outside").help("grade again"));
        }
        self.prove(&language.name, compile_limits).map(drop)
    }
}

fn is_closed_file_of_toolchain(line: &str, executable: &Executable) -> bool {
    let Some(complaint) = line.strip_prefix("PermissionError: [Errno 13]") else { return false };
    let Some(path) = complaint.split('\'').nth(1).map(Path::new) else { return false };
    path.is_file() && executable.toolchain.readable.iter().any(|folder| path.starts_with(folder))
}

/// The line in which a runtime reports a program's death. Most name the place, which lies below `own_files`.
pub fn report_in<'a>(stderr: &'a str, own_files: &str) -> Option<&'a str> {
    const STARTS: [&str; 12] = [
        "Traceback (most recent call last)",
        "Exception in thread",
        "Error: Could not find or load main class",
        "Node.js v",
        "Unhandled Exception",
        "Unhandled exception",
        "[ERROR] FATAL UNHANDLED EXCEPTION",
        "panic: ",
        "fatal error: ",
        "Fatal Python error",
        "Runtime error ",
        "SUMMARY: AddressSanitizer",
    ];
    stderr.lines().find(|line| {
        let names_own_file = line.contains(own_files) && !line.to_lowercase().contains("warning");
        names_own_file || STARTS.iter().any(|start| line.starts_with(start))
    })
}
