//! Reads what a test framework reports: JUnit XML or TAP.

mod junit;
mod reported;
mod tap;
#[cfg(test)]
mod tests;

pub use reported::{Report, ReportedTest, Status};

/// The error says where the report is malformed. One that is only cut short is not, since a program may exit.
pub fn parse(text: &str) -> Result<Report, String> {
    let text = text.trim_start_matches('\u{feff}');
    let is_xml = ["<?xml", "<testsuite"].iter().any(|start| text.trim_start().starts_with(start));
    if is_xml { junit::parse(text.trim_start()) } else { Ok(tap::parse(text)) }
}
