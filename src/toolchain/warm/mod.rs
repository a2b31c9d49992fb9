//! Servers: compilers and runtimes that are started once, for many builds or for many cases of one program.
//!
//! What a server does counts only if it succeeds. Everything else is done again by the plain command.

mod compilers;
mod drivers;
mod java;
mod java_order;
mod python;
mod runner;
mod runtime;
mod server;

pub use compilers::CompileServers;
pub use drivers::ServerDrivers;
pub use runner::{WarmRunner, WarmStart};
