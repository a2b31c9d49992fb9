//! `juror total`: one sheet for a term.

use super::Exit;
use crate::model::{Fault, Result};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Exit> {
    Err(Fault::bug())
}
