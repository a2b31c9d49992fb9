//! A package while it is being read, with what has been noticed so far.

use super::constants::Constants;
use super::metadata::Metadata;
use crate::model::{Fault, Finding, Result};
use crate::problems::source::ProblemSource;
use crate::problems::yaml::Yaml;
use std::path::Path;

pub const PROBLEM_YAML: &str = "problem.yaml";

pub struct Package<'a> {
    pub source: &'a ProblemSource<'a>,
    pub metadata: Metadata,
    pub constants: Constants<'a>,
    pub verify_findings: Vec<Finding>,
    pub findings: Vec<Finding>,
    pub unsupported: Option<Fault>,
}

impl<'a> Package<'a> {
    /// Reads problem.yaml.
    pub fn open(source: &'a ProblemSource<'a>) -> Result<Self> {
        let path = source.folder.join(PROBLEM_YAML);
        let file = Yaml::read(&path)?;
        let mut verify_findings = Vec::new();
        let metadata = Metadata::read(&file, &mut verify_findings)?;
        let constants = Constants::read(&file, source.context.work)?;
        let unsupported = metadata.unsupported(&path);
        Ok(Self { source, metadata, constants, verify_findings, findings: Vec::new(), unsupported })
    }

    /// Keeps the problem from being judged. The first reason is the one shown.
    pub fn refuse(&mut self, fault: Fault) {
        self.unsupported.get_or_insert(fault);
    }

    /// Adds a warning that only `verify` shows.
    pub fn warn_in_verify(&mut self, path: &Path, message: impl Into<String>) {
        self.verify_findings.push(Finding::warning(message).file(path));
    }
}
