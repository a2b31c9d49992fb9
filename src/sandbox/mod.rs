//! Runs programs under limits and reports facts. All `unsafe` code lives here.
//!
//! The harness never forks a program itself. Each [`Cell`] is a small re-execution of this binary, the warden, which
//! starts one program at a time, watches it and cleans up after it. That keeps the harness's memory out of the
//! program's figures, and isolation is paid for once a cell, not once a run.
#![allow(unsafe_code)]

mod cell;
pub mod inherited;
pub mod interrupt;
mod mistakes;
mod protocol;
mod view;
mod warden;

pub use cell::{Cell, Finished, Placed, Run, without_forks};
pub use warden::serve_if_asked;

use crate::model::{Context, Fault, Limits, Result, Tier, units::MIB};
use protocol::Setup;
use std::{path::Path, path::PathBuf, time::Duration};

pub struct Sandbox {
    tier: Tier,
    /// Paths that stay out of sight even where they lie below something readable.
    hidden: Vec<PathBuf>,
    /// Holds the cells' working folders.
    work: PathBuf,
}

/// What the programs of one cell may do.
#[derive(Clone, Debug, Default)]
pub struct Permissions {
    /// Toolchain folders, beside the system's own.
    pub readable: Vec<PathBuf>,
    /// The built program, seen at [`Sandbox::program_folder`].
    pub program: Option<PathBuf>,
    pub processes: bool,
}

impl Sandbox {
    /// Takes the tier asked for, or with `None` the best one that works. It never settles for less.
    pub fn choose(wanted: Option<Tier>, work: &Path, hidden: Vec<PathBuf>) -> Result<Self> {
        raise_descriptor_limit();
        let hidden = hidden.iter().map(PathBuf::as_path).chain([work]).filter_map(|path| path.canonicalize().ok());
        let mut sandbox = Self { tier: Tier::None, hidden: hidden.collect(), work: work.to_owned() };
        let mut refusals = Vec::new();
        for tier in wanted.map_or(vec![Tier::Namespaces, Tier::Landlock], |tier| vec![tier]) {
            sandbox.tier = tier;
            match sandbox.try_out() {
                Ok(()) => return Ok(sandbox),
                Err(fault) => refusals.push(format!("  {tier}: {}\n    cure: {}", fault.what, cure(tier))),
            }
        }
        let what = if wanted.is_some() { "the sandbox that was asked for does not" } else { "no sandbox can" };
        let fault = Fault::new(format!("{what} work on this machine\n{}", refusals.join("\n")));
        let way_out = "if you trust every program, `--sandbox none` runs them with limits but without isolation";
        Err(if wanted == Some(Tier::None) { fault } else { fault.help(way_out) })
    }

    /// Why `tier` does not work here, if it does not.
    pub fn trial(tier: Tier, work: &Path) -> Result<()> {
        Self { tier, hidden: Vec::new(), work: work.to_owned() }.try_out()
    }

    pub fn tier(&self) -> Tier {
        self.tier
    }

    pub fn hidden(&self) -> &[PathBuf] {
        &self.hidden
    }

    /// Where programs see the folder given as [`Permissions::program`].
    pub fn program_folder<'a>(&self, on_host: &'a Path) -> &'a Path {
        if self.tier == Tier::Namespaces { Path::new(view::PROGRAM) } else { on_host }
    }

    pub fn open(&self, permit: &Permissions) -> Result<Cell> {
        let home = tempfile::Builder::new().prefix("cell-").tempdir_in(&self.work).cannot("write to", &self.work)?;
        let setup = Setup {
            tier: self.tier,
            view: view::of(&permit.readable, &self.hidden),
            program: permit.program.clone().map(PathBuf::into_os_string),
            home: home.path().into(),
            processes: permit.processes,
        };
        Cell::open(&setup, home)
    }

    /// Some systems refuse only at the last step, so a tier counts once a program has run in it.
    fn try_out(&self) -> Result<()> {
        let limits = Limits::new(Duration::from_secs(30), 256 * MIB, MIB);
        let run = Run::new(["/bin/sh", "-c", "exit 7"].map(String::from).into(), limits);
        let sink = crate::files::buffer::empty()?;
        let mut cell = self.open(&Permissions::default())?;
        cell.start(&run, [std::os::fd::AsFd::as_fd(&sink); 3])?;
        match cell.finish()?.facts.end {
            crate::model::End::Exited(7) => Ok(()),
            end => Err(Fault::new(format!("a trial program {end}"))),
        }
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
        Tier::Landlock => "it needs Linux 5.13 with `landlock` in the `lsm=` boot option, and in a container Docker 23",
        Tier::None => "it needs Linux 5.6, /proc, /bin/sh and a temporary folder (TMPDIR) with free space",
    }
}

/// A build hands back one descriptor for each file that it made.
fn raise_descriptor_limit() {
    use rustix::process::{Resource::Nofile, getrlimit, setrlimit};
    let mut limit = getrlimit(Nofile);
    limit.current = limit.maximum;
    let _ = setrlimit(Nofile, limit);
}
