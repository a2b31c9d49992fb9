//! Drives the real binary with real programs.

mod sandbox;
mod support;
