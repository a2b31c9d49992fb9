//! Runs a teacher's unit tests: by our drivers for Python and JUnit, or by the teacher's own command.

pub mod command;
pub mod driver;
mod listing;
mod report_name;

pub use listing::list;

/// The most bytes that are kept of what a failed test says.
pub const LONGEST_MESSAGE: usize = 1500;
