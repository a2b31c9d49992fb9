//! Tells the crashes that the machine or the sandbox caused from a program's own.

use super::plan::Role;
use super::{BuildPlan, Builder, Executable};
use crate::config::EXECUTABLE;
use crate::files::buffer;
use crate::model::{Case, End, Fault, Limits, Result, Tier, text};
use memchr::memmem;
use regex_lite::Regex;
use std::path::Path;
use std::sync::LazyLock;

/// What runtimes say when they miss what only the `namespaces` tier can give them.
const MISSED_UNDER_LANDLOCK: [&str; 5] = ["SemLock(", "shm_open(", "/dev/shm", "getpwuid()", "uv_os_get_passwd"];

/// What Python and C++ say when a program asks for a locale that is not installed.
const ABSENT_LOCALE: [&str; 2] = ["locale.Error: unsupported locale setting", "_S_create_c_locale name not valid"];

/// How source code asks for what only the `namespaces` tier has. A compiled program then crashes without a word.
const USED_IN_SOURCE: [&str; 11] = [
    "tmpfile", "tmpnam", "P_tmpdir", "\"/tmp", "'/tmp", "/tmp/", "/dev/shm", "shm_open", "sem_open", "getpwuid",
    "getpwnam",
];

/// How a command test, or a script of it, asks for what only the `namespaces` tier has.
static USED_IN_TEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\B/(var/)?tmp\b|/dev/shm\b|\bchmod\b|\btouch -[dtr]").expect("a valid pattern"));
const TEST_FILE_SEARCHED: usize = 4096;

const LANDLOCK_HELP: &str = "grade it in the `namespaces` sandbox; `juror doctor` says how to get that";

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

    /// For a command test that a program failed: fails if the test asks for something that this sandbox lacks.
    /// `complaint` is what another tool of the command said.
    pub fn rule_out_sandbox_gap_of_test(&self, case: &Case, complaint: &str) -> Result<()> {
        let Some(command) = &case.extras.command else { return Ok(()) };
        if self.sandbox.tier() != Tier::Landlock {
            return Ok(());
        }
        if complaint.contains("Permission denied") {
            let what = format!("case {} may need what the `landlock` sandbox denies\n{complaint}", case.name);
            return Err(Fault::new(what).help(LANDLOCK_HELP));
        }
        let mut texts = vec![command.text.clone().unwrap_or_default()];
        for path in case.extras.files.iter().map(|file| &file.path).chain([&case.input]) {
            texts.push(text::printable(&buffer::head(&buffer::open(path)?, TEST_FILE_SEARCHED)?));
        }
        let Some(used) = texts.iter().find_map(|text| USED_IN_TEST.find(text)) else { return Ok(()) };
        let what =
            format!("case {} uses `{}`, which does not work in the `landlock` sandbox", case.name, used.as_str());
        Err(Fault::new(what).help(LANDLOCK_HELP))
    }
}

fn landlock_gap(start: &str) -> Fault {
    Fault::new(format!("{start} /tmp, shared memory or a user entry, and the `landlock` sandbox has none of them"))
        .help(LANDLOCK_HELP)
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
