//! Tells the crashes that the machine or the sandbox caused from a program's own.

use super::plan::Role;
use super::{BuildPlan, Builder, Executable};
use crate::config::EXECUTABLE;
use crate::model::{End, Fault, Limits, Result, Tier};
use memchr::memmem;
use std::path::Path;

/// What runtimes say when they miss what only the `namespaces` tier can give them.
const MISSED_UNDER_LANDLOCK: [&str; 5] = ["SemLock(", "shm_open(", "/dev/shm", "getpwuid()", "uv_os_get_passwd"];

/// What Python and C++ say when a program asks for a locale that is not installed.
const ABSENT_LOCALE: [&str; 2] = ["locale.Error: unsupported locale setting", "_S_create_c_locale name not valid"];

/// How source code asks for what only the `namespaces` tier has. A compiled program then crashes without a word.
const USED_IN_SOURCE: [&str; 11] = [
    "tmpfile", "tmpnam", "P_tmpdir", "\"/tmp", "'/tmp", "/tmp/", "/dev/shm", "shm_open", "sem_open", "getpwuid",
    "getpwnam",
];

impl Builder {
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
        if self.sandbox.tier() == Tier::Landlock && tells_of_landlock_gap(stderr) {
            return Err(landlock_gap("the program needs"));
        }
        if ABSENT_LOCALE.iter().any(|sign| stderr.contains(sign)) {
            return Err(Fault::new("the program asks for a locale that this machine lacks")
                .help("install the locale and grade again, or enter a score by hand"));
        }
        if end == End::Exited(128 + libc::SIGKILL) && stderr.contains(" Killed ") {
            return Err(Fault::new("a process of the program was killed from outside").help("grade again"));
        }
        self.check_toolchain(&language.name, compile_limits)?;
        Ok(())
    }

    /// For a program that crashed: fails if its source asks for something that this sandbox lacks.
    pub fn rule_out_sandbox_gap(&self, plan: &BuildPlan) -> Result<()> {
        if self.sandbox.tier() != Tier::Landlock {
            return Ok(());
        }
        for file in plan.files.iter().filter(|file| file.role != Role::Data) {
            if let Some(sign) =
                USED_IN_SOURCE.iter().find(|sign| memmem::find(&file.content, sign.as_bytes()).is_some())
            {
                let used = sign.trim_start_matches(['"', '\'']);
                return Err(landlock_gap(&format!("the program crashed, and with `{used}` it may need")));
            }
        }
        Ok(())
    }
}

fn landlock_gap(start: &str) -> Fault {
    Fault::new(format!("{start} /tmp, shared memory or a user entry, and the `landlock` sandbox has none of them"))
        .help("grade it in the `namespaces` sandbox; `juror doctor` says how to get that")
}

fn tells_of_landlock_gap(stderr: &str) -> bool {
    let is_denial_of_tmp = |line: &str| {
        let mut words = line.split(|c: char| c.is_whitespace() || "'\"‘’:()".contains(c));
        line.to_lowercase().contains("denied") && words.any(|word| Path::new(word).starts_with("/tmp"))
    };
    MISSED_UNDER_LANDLOCK.iter().any(|sign| stderr.contains(sign)) || stderr.lines().any(is_denial_of_tmp)
}

fn is_closed_file_of_toolchain(line: &str, executable: &Executable) -> bool {
    let Some(complaint) = line.strip_prefix("PermissionError: [Errno 13]") else { return false };
    let Some(path) = complaint.split('\'').nth(1).map(Path::new) else { return false };
    path.is_file() && executable.toolchain.readable.iter().any(|folder| path.starts_with(folder))
}
