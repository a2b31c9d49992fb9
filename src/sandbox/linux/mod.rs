//! The sandbox on Linux, in all its tiers.
//!
//! juror never forks a program itself. Each session is a small re-execution of this binary, the supervisor, which starts
//! one program at a time, watches it and cleans up after it. That keeps juror's memory out of the program's figures,
//! and isolation is paid for once a session, not once a run.
#![allow(unsafe_code)]

pub mod inherited;
mod mistakes;
mod protocol;
mod session;
mod supervisor;
mod view;

pub use session::without_forks;
pub use supervisor::serve_if_asked;

use super::{Permissions, Run, Sandbox, Server, ServerStart, Session};
use crate::files::buffer;
use crate::model::units::MIB;
use crate::model::{Context, End, Fault, Limits, Result, Tier};
use crate::os::CancelToken;
use protocol::{Role, Setup};
use rustix::process::{Resource, getrlimit, setrlimit};
use session::SupervisedSession;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct LinuxSandbox {
    tier: Tier,
    hidden: Vec<PathBuf>,
    /// Holds the sessions' working folders.
    work: PathBuf,
}

impl LinuxSandbox {
    /// Takes the tier asked for, or with `None` the best one that works. It never settles for less.
    pub fn choose(wanted: Option<Tier>, work: &Path, secrets: &[PathBuf], cancel: &CancelToken) -> Result<Self> {
        raise_descriptor_limit();
        let hidden = secrets.iter().map(PathBuf::as_path).chain([work]).filter_map(|path| path.canonicalize().ok());
        let mut sandbox = Self { tier: Tier::None, hidden: hidden.collect(), work: work.to_owned() };
        let (tiers, start_of_message) = match wanted {
            Some(tier) => (vec![tier], "the sandbox that was asked for does not"),
            None => (vec![Tier::Namespaces, Tier::Landlock], "no sandbox can"),
        };
        let mut refusals = Vec::new();
        for tier in tiers {
            sandbox.tier = tier;
            match sandbox.run_trial_program(cancel) {
                Ok(()) => return Ok(sandbox),
                Err(fault) => refusals.push(format!("  {tier}: {}\n    cure: {}", fault.what, cure(tier))),
            }
        }
        let fault = Fault::new(format!("{start_of_message} work on this machine\n{}", refusals.join("\n")));
        if wanted == Some(Tier::None) {
            return Err(fault);
        }
        Err(fault.help("if you trust every program, `--sandbox none` runs them with limits but without isolation"))
    }

    /// Fails with the reason if `tier` does not work here.
    pub fn check_tier(tier: Tier, work: &Path, cancel: &CancelToken) -> Result<()> {
        Self { tier, hidden: Vec::new(), work: work.to_owned() }.run_trial_program(cancel)
    }

    fn open_session(&self, permissions: &Permissions, role: Role, cancel: &CancelToken) -> Result<SupervisedSession> {
        let home = tempfile::Builder::new().prefix("session-").tempdir_in(&self.work).cannot("write to", &self.work)?;
        let readable: Vec<PathBuf> = permissions.readable.iter().chain(&permissions.fifos).cloned().collect();
        let setup = Setup {
            tier: self.tier,
            view: view::of(&readable, &self.hidden),
            program: permissions.program.clone().map(PathBuf::into_os_string),
            fifos: permissions.fifos.clone().map(PathBuf::into_os_string),
            home: home.path().into(),
            processes: permissions.processes,
            role,
        };
        SupervisedSession::open(&setup, home, cancel.clone())
    }

    /// Some systems refuse only at the last step, so a tier counts once a program has run in it.
    fn run_trial_program(&self, cancel: &CancelToken) -> Result<()> {
        let limits = Limits::new(Duration::from_secs(30), 256 * MIB, MIB);
        let run = Run::new(["/bin/sh", "-c", "exit 7"].map(String::from).into(), limits);
        let stream = buffer::empty()?;
        let mut session = self.open(&Permissions::default(), cancel)?;
        session.start(&run, [stream.as_fd(); 3])?;
        match session.finish()?.facts.end {
            End::Exited(7) => Ok(()),
            end => Err(Fault::new(format!("a trial program {end}"))),
        }
    }
}

impl Sandbox for LinuxSandbox {
    fn tier(&self) -> Tier {
        self.tier
    }

    fn hidden(&self) -> &[PathBuf] {
        &self.hidden
    }

    fn program_folder<'a>(&self, on_host: &'a Path) -> &'a Path {
        if self.tier == Tier::Namespaces { Path::new(view::PROGRAM) } else { on_host }
    }

    fn open(&self, permissions: &Permissions, cancel: &CancelToken) -> Result<Box<dyn Session>> {
        Ok(Box::new(self.open_session(permissions, Role::Programs, cancel)?))
    }

    fn start_server(
        &self,
        permissions: &Permissions,
        start: &ServerStart,
        cancel: &CancelToken,
    ) -> Result<Box<dyn Server>> {
        let role = if start.forks { Role::ForkingServer } else { Role::Server };
        let mut session = self.open_session(permissions, role, cancel)?;
        session.start_server(start)?;
        Ok(Box::new(session))
    }
}

/// How to make a tier work.
pub fn cure(tier: Tier) -> &'static str {
    match tier {
        Tier::Namespaces => {
            "it needs Linux 5.14 and unprivileged user namespaces. On Ubuntu 24.04 or later, give juror an AppArmor \
             profile with the rule `userns,`. In Docker, add `--security-opt seccomp=unconfined --security-opt \
             apparmor=unconfined --security-opt systempaths=unconfined`"
        }
        Tier::Landlock => "it needs Linux 5.14 with `landlock` in the `lsm=` boot option, and in a container Docker 23",
        Tier::None => "it needs Linux 5.14, /proc, /bin/sh and a temporary folder (TMPDIR) with free space",
    }
}

/// A build hands back one descriptor for each file that it made.
fn raise_descriptor_limit() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    let _ = setrlimit(Resource::Nofile, limit);
}
