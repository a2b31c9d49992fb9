//! Gradescope numbers its folders, and names their owners in a file beside them.

use crate::files::encoding;
use crate::model::{Contestant, Fault, Result, System};
use serde::Deserialize;
use std::{collections::BTreeMap, path::Path};

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: String,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// By the name of the folder. A group's folder has several.
pub fn owners(metadata: &Path) -> Result<BTreeMap<String, Vec<Contestant>>> {
    let submissions: BTreeMap<String, Submission> = serde_saphyr::from_str(&encoding::read_text(metadata)?)
        .map_err(|error| Fault::new(format!("{METADATA}: {error}")).help("export the submissions again"))?;
    let owners = |(folder, submission): (String, Submission)| {
        let submitted = submission.created_at.as_deref().and_then(time);
        let contestant = |person: Submitter| Contestant {
            name: person.name,
            system: Some(System::Gradescope),
            ids: person.sid.into_iter().chain(person.email).filter(|id| !id.is_empty()).collect(),
            submitted: submitted.clone(),
            ..Contestant::default()
        };
        (folder, submission.submitters.into_iter().map(contestant).collect())
    };
    Ok(submissions.into_iter().map(owners).collect())
}

/// Ruby writes `2024-06-11 20:50:44.123456000 -07:00`.
fn time(written: &str) -> Option<String> {
    let offset = written.get(19..)?.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()).trim();
    Some(format!("{}T{}{}", written.get(..10)?, written.get(11..19)?, offset.replace('Z', "+00:00")))
}
