//! Drives the real binary with real programs.

#![allow(unexpected_cfgs, reason = "inventory's macro names a target that this compiler does not know")]

// Every `#[test]` in this crate is the one that registers with `harness`.
#[macro_use]
extern crate test_attribute;

mod cache;
mod classroom;
mod cms;
mod comparing;
mod contests;
mod coursework;
mod evidence;
mod example;
mod faults;
mod generating;
mod gradescope;
mod grading;
mod harness;
mod help;
mod icpc;
mod interrupting;
mod io;
mod languages;
mod layouts;
mod limits;
mod marks;
mod olympiad;
mod polygon;
mod projects;
mod regen;
mod reports;
mod sandbox;
mod schemas;
mod setter;
mod settings;
mod shards;
mod similarity;
mod snapshots;
mod solve;
mod stress;
mod students;
mod submissions;
mod support;
mod tools;
mod total;
mod uploads;
mod verify;
mod warm;

fn main() -> std::process::ExitCode {
    harness::main()
}
