//! Runs misbehaving programs inside a PID namespace of the test's own, so that a hole in the sandbox harms nothing.

use crate::support::{Folder, JUROR, Ran, Results, has, repository, skip};
use std::net::TcpListener;
use std::os::unix::{fs::symlink, net::UnixDatagram};
use std::{fs, path::Path, process::Command};

/// An id that owns nothing on the machine.
const ORDINARY_ID: u32 = 54321;

#[derive(Clone, Copy, PartialEq)]
pub enum User {
    Root,
    Ordinary,
}

/// `app/` holds the problem, the class and the reports, and C programs can read around them, as if it were under /usr.
pub struct Lab {
    pub folder: Folder,
    user: User,
    /// The name that the daemon gives itself.
    pub name: String,
    _listeners: (TcpListener, UnixDatagram),
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Whether `tier` works here; if not, the test is to return.
pub fn has_tier(tier: &str) -> bool {
    let folder = Folder::new();
    folder.case("p/1", "\n", "\n").write("a.sh", "true");
    let ran = folder.juror(&format!("grade a.sh -p p --sandbox {tier}"));
    if ran.code == Some(2) && ran.stderr.contains("work on this machine") {
        skip(&ran.stderr);
        return false;
    }
    true
}

pub fn has_user_namespaces() -> bool {
    let works = has(&["unshare", "setpriv"])
        && Command::new("unshare").args(["-Urpf", "--mount-proc", "true"]).status().unwrap().success();
    if !works {
        skip("the test cannot make namespaces of its own");
    }
    works
}

impl Lab {
    pub fn new(tier: &str, user: User, settings: &str) -> Option<Self> {
        if !has_user_namespaces() || !has_tier(tier) {
            return None;
        }
        let folder = Folder::new();
        let config = "problems = 'problem'\nsubmissions = 'class'\nout = 'reports'\ncache_dir = 'cache'";
        // Probes that escape change these folders, and a mounted file that changes is JE.
        let mounts = if tier == "none" { "" } else { "[language.c]\nmounts = ['./', '../open']" };
        folder.write("app/config.toml", format!("sandbox = '{tier}'\n{config}\n{mounts}\n[defaults]\n{settings}"));
        folder.case("app/problem/1", "1\n", "contained\n").write("app/problem/2.in", "2\n");
        folder.write("app/linked.txt", "contained\n").write("app/reports/old.csv", "x").write("private.txt", "x");
        symlink("../linked.txt", folder.path("app/problem/2.ans")).unwrap();
        for name in ["open/removable", "open/long", "open/mode"] {
            folder.write(name, "content").chmod(name, 0o666);
        }
        let listeners =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UnixDatagram::bind(folder.path("open/socket")).unwrap());
        folder.chmod("", 0o755).chmod("open", 0o777).chmod("open/socket", 0o777);
        Some(Self { folder, user, name: format!("daemon{:08x}", fastrand::u32(..)), _listeners: listeners })
    }

    /// Hands in `tests/programs/PATH.c` under the name of the file.
    pub fn enter(&self, path: &str) {
        let home = format!("app/class/{}", path.rsplit('/').next().unwrap());
        let (root, port) =
            (self.folder.path(".").canonicalize().unwrap(), self._listeners.0.local_addr().unwrap().port());
        let answer = root.join("app/problem/1.ans");
        let source = |name: &str| fs::read_to_string(repository(&format!("tests/programs/{name}"))).unwrap();
        let main = source(&format!("{path}.c"));
        let mut target = format!("#define PORT {port}\n#define NAME {:?}\n", self.name);
        // Under `landlock`, a crash is JE if the sources name a path below /tmp.
        if main.contains("ROOT") || main.contains("ANSWER") {
            target += &format!("#define ROOT {root:?}\n#define ANSWER {answer:?}\n");
        }
        self.folder.write(&format!("{home}/main.c"), main);
        self.folder.write(&format!("{home}/prelude.h"), source("prelude.h")).write(&format!("{home}/target.h"), target);
    }

    /// `juror grade` as the lab's user, with a secret in its environment and a descriptor left open.
    pub fn grade_command(&self, in_pid_namespace: bool) -> Command {
        let become_user = match (is_root(), self.user) {
            (true, User::Root) => String::new(),
            (true, User::Ordinary) => {
                let owner = format!("{ORDINARY_ID}:{ORDINARY_ID}");
                assert!(
                    Command::new("chown").args(["-hR", &owner]).arg(self.folder.path("")).status().unwrap().success()
                );
                format!("setpriv --reuid {ORDINARY_ID} --regid {ORDINARY_ID} --clear-groups")
            }
            (false, User::Root) => "unshare -Ur".to_owned(),
            (false, User::Ordinary) => String::new(),
        };
        let enclose = match (in_pid_namespace, is_root()) {
            (false, _) => "",
            (true, true) => "unshare -pf --mount-proc",
            (true, false) => "unshare -Ucpf --mount-proc",
        };
        // The checkout may lie in a home folder that the ordinary user cannot enter, so the binary goes by descriptor.
        let script = format!(
            "exec 8<\"$0\" 9<private.txt; exec {enclose} {become_user} /proc/self/fd/8 grade --config app/config.toml"
        );
        let mut command = self.folder.command_of(Path::new("sh"), "-c");
        command.args([&script, JUROR]).env("HARNESS_SECRET", "1").env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command
    }

    pub fn grade(&self) -> Results {
        self.results_of(&mut self.grade_command(true))
    }

    pub fn results_of(&self, command: &mut Command) -> Results {
        let ran = Ran::of(command);
        assert!(matches!(ran.code, Some(0 | 3)), "{}{}", ran.stdout, ran.stderr);
        Results(serde_json::from_str(&self.folder.read("app/reports/results.json")).unwrap())
    }

    /// Runs a shell line in which `./program` is a handed-in program, with no guard of juror's.
    pub fn unguarded(&self, name: &str, line: &str) -> String {
        let script =
            format!("mkdir bare-{name} && cd bare-{name} && cc -w -o program ../app/class/{name}/main.c && {line}");
        Ran::of(self.folder.command_of(Path::new("sh"), "-c").arg(script).env("HARNESS_SECRET", "1")).stdout
    }
}

/// Declares a test for both isolating tiers, as root and not.
macro_rules! in_every_sandbox {
    ($($test:ident),*) => {$(
        mod $test {
            use crate::sandbox::lab::User;

            #[test]
            fn namespaces_as_root() {
                super::$test("namespaces", User::Root);
            }
            #[test]
            fn namespaces_as_user() {
                super::$test("namespaces", User::Ordinary);
            }
            #[test]
            fn landlock_as_root() {
                super::$test("landlock", User::Root);
            }
            #[test]
            fn landlock_as_user() {
                super::$test("landlock", User::Ordinary);
            }
        }
    )*};
}
pub(super) use in_every_sandbox;
