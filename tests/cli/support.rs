//! A folder to work in, the binary to run there, and what came of it.

use crate::schemas;
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub use crate::harness::skip;

pub const JUROR: &str = env!("CARGO_BIN_EXE_juror");

/// Adds the two numbers of its input.
pub const SUM_C: &str =
    "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

/// The same, without the wait for a compiler.
pub const SUM_SH: &str = "read a b; echo $((a + b))\n";

pub const LOOP_SH: &str = "while :; do :; done\n";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether all of `tools` are installed. If not, the test counts as skipped and is to return.
#[must_use]
#[track_caller]
pub fn has(tools: &[&str]) -> bool {
    let mut has_all = true;
    for tool in tools {
        if which::which(tool).is_err() {
            skip(&format!("{tool} is not installed"));
            has_all = false;
        }
    }
    has_all
}

/// A temporary folder that a test fills, and runs juror in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::Builder::new().prefix("juror-test-").tempdir().unwrap());
        fs::create_dir(folder.path(".tmp")).unwrap();
        folder
    }

    /// A folder with the problem `sum`, whose three cases have the answers 3, 12 and 300.
    pub fn with_sum() -> Self {
        let folder = Self::new();
        folder.case("sum/1", "1 2\n", "3\n").case("sum/2", "5 7\n", "12\n").case("sum/3", "100 200\n", "300\n");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn case(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.write(&format!("{name}.in"), input).write(&format!("{name}.ans"), answer)
    }

    pub fn chmod(&self, name: &str, mode: u32) -> &Self {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// juror with the arguments in `line`, split as a shell would. Temporary files go to `.tmp`, the cache to `.cache`.
    pub fn command(&self, line: &str) -> Command {
        self.command_of(Path::new(JUROR), line)
    }

    pub fn command_of(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("TMPDIR", self.path(".tmp")).env("XDG_CACHE_HOME", self.path(".cache"));
        command.env_remove("GITHUB_ACTIONS").env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }

    pub fn juror(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs a command that has to exit with 0, and reads its results.
    #[track_caller]
    pub fn graded(&self, line: &str) -> Results {
        self.juror(line).exits(0);
        schemas::check_settings(self);
        self.results()
    }

    pub fn results(&self) -> Results {
        let results = serde_json::from_str(&self.read("reports/results.json")).unwrap();
        schemas::check_results(&results);
        Results(results)
    }
}

/// How a command ended, and what it printed.
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("juror prints UTF-8");
        let ran = Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(!ran.stderr.contains("panicked at src/"), "{}", ran.stderr);
        ran
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is on stdout.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "{text:?} is not in\n{}", self.stdout);
        self
    }

    /// Asserts that `text` is on stderr.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in\n{}", self.stderr);
        self
    }
}

/// A results.json.
pub struct Results(pub Value);

impl Results {
    pub fn submissions(&self) -> &[Value] {
        self.0["submissions"].as_array().unwrap()
    }

    /// The contestant's first submission, or with `ada:jenga` the one for that problem.
    #[track_caller]
    pub fn of(&self, who: &str) -> &Value {
        let is_meant = |one: &&Value| {
            let (contestant, problem) = (one["contestant"].as_str().unwrap(), one["problem"].as_str().unwrap());
            who == contestant || who == format!("{contestant}:{problem}")
        };
        self.submissions().iter().find(is_meant).unwrap_or_else(|| panic!("no {who} in {:#}", self.0["submissions"]))
    }

    #[track_caller]
    pub fn expect(&self, who: &str, verdict: &str) -> &Self {
        assert_eq!(self.of(who)["verdict"], verdict, "{:#}", self.of(who));
        self
    }

    /// Asserts a JE, with no score and for this reason.
    #[track_caller]
    pub fn unjudged(&self, who: &str, reason: &str) -> &Self {
        let submission = self.expect(who, "JE").of(who);
        assert!(submission["score"].is_null(), "{submission:#}");
        assert!(submission["message"].as_str().unwrap().contains(reason), "{reason:?} is not in {submission:#}");
        self
    }

    /// The verdicts of the cases, with spaces between.
    #[track_caller]
    pub fn cases(&self, who: &str) -> String {
        let cases = self.of(who)["cases"].as_array().unwrap();
        cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}
