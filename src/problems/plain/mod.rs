//! A folder of test files, with or without a problem.toml.

mod commands;
mod extra_answers;
mod generated;
mod jury;

use super::format::Format;
use super::source::ProblemSource;
use super::spec::{AuthoringSpec, PackageSpec};
use super::{cases, comparison, document, groups};
use crate::model::{Result, text};
use std::path::Path;

pub struct Plain;

impl Format for Plain {
    fn settings_file(&self) -> &'static str {
        document::PROBLEM_TOML
    }

    fn recognises(&self, _folder: &Path) -> bool {
        true
    }

    fn read(&self, source: &ProblemSource) -> Result<Option<PackageSpec>> {
        let folder = source.folder;
        let settings = source.layers()?.merged();
        let mut found = cases::find(folder, &settings, source.context.uploads)?;
        generated::add_unwritten_cases(&mut found, folder, &settings);
        commands::attach(&mut found, source, &settings)?;
        if found.cases.is_empty() {
            return Ok(None);
        }
        let tests = groups::arrange(found.cases, &settings).map_err(|fault| fault.within(text::path(folder)))?;

        let mut verify_findings = found.pairing.ignored_tests();
        verify_findings.extend(extra_answers::contradictions(&found.extra_answers, &comparison::checker(&settings)));
        let aliases = source.aliases(&settings);
        let jury = jury::find(folder, &source.names_with(&aliases), source.languages(), &mut verify_findings)?;
        Ok(Some(PackageSpec {
            authoring: AuthoringSpec { jury, unpaired: found.unpaired, verify_findings, ..AuthoringSpec::default() },
            findings: found.pairing.note().into_iter().chain(found.attachments.findings).collect(),
            ..PackageSpec::new(tests)
        }))
    }

    fn help_without_cases(&self) -> &'static str {
        "a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder; for other names, set `case_files`"
    }
}
