//! What juror talks about. Nothing here reads or writes.

mod comparison;
pub mod text;

pub use comparison::*;
