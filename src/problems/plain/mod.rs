//! A folder of test files, with or without a problem.toml.

mod commands;
mod extra_answers;
mod generated;
mod jury;
mod provided;

use super::format::Format;
use super::source::ProblemSource;
use super::spec::{AuthoringSpec, PackageSpec};
use super::{cases, comparison, document, groups};
use crate::model::{Admission, BuildRules, Result, text};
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
        let mut findings: Vec<_> = found.pairing.note().into_iter().chain(found.attachments.findings).collect();
        let provided = provided::find(source, &settings, &found.cases, &mut findings)?;
        let tests = groups::arrange(found.cases, &settings).map_err(|fault| fault.within(text::path(folder)))?;

        let mut verify_findings = found.pairing.ignored_tests();
        verify_findings.extend(extra_answers::contradictions(&found.extra_answers, &comparison::checker(&settings)));
        let aliases = source.aliases(&settings);
        let names = source.names_with(&aliases);
        let jury = jury::find(folder, &names, source.languages(), !provided.is_empty(), &mut verify_findings)?;
        Ok(Some(PackageSpec {
            authoring: AuthoringSpec { jury, unpaired: found.unpaired, verify_findings, ..AuthoringSpec::default() },
            admission: Admission { rules: BuildRules { provided, ..BuildRules::default() }, ..Admission::default() },
            findings,
            ..PackageSpec::new(tests)
        }))
    }

    fn help_without_cases(&self) -> &'static str {
        "a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder; for other names, set `case_files`"
    }
}
