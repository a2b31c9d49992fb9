//! Pure decisions: facts into verdicts, and verdicts into scores.

pub mod expectation;
pub mod hints;
pub mod memory_reports;
pub mod run;
pub mod score;
pub mod subtasks;
pub mod test_report;

/// An output that no checker should accept.
pub const JUNK_OUTPUT: &[u8] = b"@junk# \xff\x01 %n -999999999999999999999999999 nan\n";
