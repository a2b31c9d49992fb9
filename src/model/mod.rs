//! What juror talks about. Nothing here reads or writes.

mod admission;
pub mod code;
mod comparison;
mod contestant;
mod expectation;
mod facts;
mod fault;
mod finding;
mod group;
mod points;
mod problem;
mod program;
mod rubric;
pub mod text;
mod tool;
pub mod units;
mod verdict;

pub use admission::*;
pub use comparison::*;
pub use contestant::*;
pub use expectation::*;
pub use facts::*;
pub use fault::*;
pub use finding::*;
pub use group::*;
pub use points::*;
pub use problem::*;
pub use program::*;
pub use rubric::*;
pub use tool::*;
pub use verdict::*;
