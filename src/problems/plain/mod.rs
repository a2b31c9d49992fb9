//! A folder of test files, with or without a problem.toml.

mod doubts;
mod membership;
pub(super) mod scoring;

use super::{cases, discover, jury, site::Site};
use crate::config::Settings;
use crate::model::{Result, text};
use crate::problems::draft::Draft;

/// `None` if it has no cases.
pub fn load(site: &Site) -> Result<Option<Draft>> {
    let (folder, config) = (site.folder, site.config);
    let settings = site.settings(&Settings::default())?;
    let mut found = cases::find(folder, settings.case_files.as_ref(), site.uploads)?;
    super::generated::add_absent(&mut found, folder, &settings);
    let cases::Found { mut cases, unpaired, rivals, mut findings, mut verify_findings } = found;
    if cases.is_empty() {
        return Ok(None);
    }
    let (root, max_score) =
        scoring::arrange(&mut cases, &settings).map_err(|fault| fault.within(text::path(folder)))?;
    if settings.group.is_none() {
        findings.extend(discover::merged_problems(folder, &cases, config));
    }
    findings.extend(doubts::misspelt_tables(&site.name, folder, config));
    let problem = site.problem(&settings, cases, root)?;
    verify_findings
        .extend(rivals.iter().filter_map(|(answer, rival)| doubts::contradiction(answer, rival, &problem.checker)));
    let jury = jury::find(folder, &problem.names(), &config.languages, &mut verify_findings)?;
    Ok(Some(Draft { max_score, unpaired, jury, verify_findings, findings, ..problem }))
}
