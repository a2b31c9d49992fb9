//! Drives the real binary with real programs.

mod comparing;
mod example;
mod faults;
mod grading;
mod interrupting;
mod io;
mod languages;
mod limits;
mod regen;
mod reports;
mod sandbox;
mod settings;
mod solve;
mod submissions;
mod support;
mod verify;
