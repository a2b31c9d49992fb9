//! A problem without cases, which must not keep the others from being judged.

use super::site::Site;
use crate::config::Settings;
use crate::model::{Case, Extras, Fault, Group, Node, Points, Result, Scoring};
use crate::problems::draft::Draft;

/// Every program would pass an empty test set. So one absent case stands in for it, and fails with `lack`.
pub fn refused(site: &Site, lack: Fault) -> Result<Draft> {
    let settings = site.settings(&Settings::default())?;
    let absent = Case {
        name: "absent".to_owned(),
        input: site.folder.join("absent.in"),
        answer: site.folder.join("absent.ans"),
        has_answer: false,
        public: false,
        worth: settings.points.map_or(Points::ONE, |points| points.0),
        extras: Extras::default(),
    };
    let problem =
        site.problem(&settings, vec![absent], Group::new("", vec![Node::Case(crate::model::CaseId(0))], Scoring::Sum))?;
    Ok(Draft { unsupported: Some(lack), reference: None, ..problem })
}
