//! Runs a teacher's unit tests: by our drivers for Python and JUnit, or by the teacher's own command.

pub mod command;
pub mod driver;
mod listing;
mod report_name;

pub use listing::list;
