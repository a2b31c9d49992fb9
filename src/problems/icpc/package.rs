//! A package while it is being loaded, with what has been noticed so far.

use super::{constants::Constants, metadata::Metadata, yaml::Yaml};
use crate::model::{Fault, Finding, Result};
use crate::problems::site::Site;
use std::path::Path;

pub struct Package<'a> {
    pub site: &'a Site<'a>,
    pub metadata: Metadata,
    pub constants: Constants<'a>,
    pub verify_findings: Vec<Finding>,
    pub findings: Vec<Finding>,
    pub unsupported: Option<Fault>,
}

impl<'a> Package<'a> {
    pub fn open(site: &'a Site<'a>) -> Result<Self> {
        let (path, mut verify_findings) = (site.folder.join("problem.yaml"), Vec::new());
        let file = Yaml::read(&path)?;
        let metadata = Metadata::read(&file, &mut verify_findings)?;
        let constants = Constants::read(&file, site.work)?;
        Ok(Self {
            site,
            unsupported: metadata.unsupported(&path),
            metadata,
            constants,
            verify_findings,
            findings: Vec::new(),
        })
    }

    /// Nothing will be judged. The first reason is the one shown.
    pub fn refuse(&mut self, fault: Fault) {
        self.unsupported.get_or_insert(fault);
    }

    pub fn remark(&mut self, path: &Path, message: impl Into<String>) {
        self.verify_findings.push(Finding::warning(message).file(path));
    }
}
