//! Lets the loading of problems ask the engine which unit tests there are.

use crate::engine::unit_tests;
use crate::model::{ProblemLimits, Program, Result, TestList, TestSuite};
use crate::problems::TestLister;
use crate::toolchain::Builder;
use std::cell::LazyCell;

/// It sets up a sandbox only once a problem needs one.
pub struct SandboxedLister<F>(LazyCell<Result<Builder>, F>);

impl<F: FnOnce() -> Result<Builder>> SandboxedLister<F> {
    pub fn new(make_builder: F) -> Self {
        Self(LazyCell::new(make_builder))
    }
}

impl<F: FnOnce() -> Result<Builder>> TestLister for SandboxedLister<F> {
    fn list(&self, suite: &TestSuite, program: &Program, limits: &ProblemLimits) -> Result<TestList> {
        unit_tests::list(self.0.as_ref().map_err(Clone::clone)?, suite, program, limits)
    }
}
