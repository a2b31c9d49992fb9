//! similarity.csv: the pairs of programs that are alike.

use super::input::ReportInput;
use crate::model::Result;

pub fn write(_: &ReportInput) -> Result<()> {
    Ok(())
}
