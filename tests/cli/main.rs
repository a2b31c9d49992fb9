//! Drives the real binary with real programs.

mod cache;
mod classroom;
mod comparing;
mod example;
mod faults;
mod grading;
mod icpc;
mod interrupting;
mod io;
mod languages;
mod layouts;
mod limits;
mod marks;
mod polygon;
mod regen;
mod reports;
mod sandbox;
mod settings;
mod shards;
mod solve;
mod stress;
mod submissions;
mod support;
mod tools;
mod uploads;
mod verify;
