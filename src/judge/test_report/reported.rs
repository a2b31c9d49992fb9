//! What a report says, in terms that all formats share.

#[derive(Debug, Default)]
pub struct Report {
    pub tests: Vec<ReportedTest>,
    /// Whether the framework wrote it to its end.
    pub is_complete: bool,
    /// What it says outside any test, such as why a file did not load.
    pub remarks: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct ReportedTest {
    /// The classes or suites around it, the outermost first.
    pub suites: Vec<String>,
    pub name: String,
    pub status: Status,
    pub message: String,
    pub trace: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Passed,
    /// An assertion failed.
    Failed,
    /// Something else went wrong, such as an uncaught exception.
    Error,
    Skipped,
}

impl ReportedTest {
    pub fn class(&self) -> String {
        self.suites.join(".")
    }
}
