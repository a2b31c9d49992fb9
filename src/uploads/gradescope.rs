//! Gradescope numbers its folders, and names their owners in a file beside them.

use crate::files::encoding;
use crate::model::{Contestant, Fault, LONGEST_NAME, Result, System};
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
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// The authors of each folder, by its name.
pub fn owners(metadata: &Path) -> Result<BTreeMap<String, Vec<Contestant>>> {
    let mut owners = BTreeMap::new();
    for (folder, submission) in parse(&encoding::read_text(metadata)?)?.into_iter().flatten() {
        let submitted = submission.created_at.as_deref().and_then(time);
        let team = (submission.submitters.len() > 1).then(|| folder.clone());
        let mut authors = Vec::new();
        for person in submission.submitters {
            let ids: Vec<String> = person.sid.into_iter().chain(person.email).filter(|id| !id.is_empty()).collect();
            let name = person.name.filter(|name| !name.is_empty()).or(ids.first().cloned()).unwrap_or(folder.clone());
            if ids.iter().chain([&name]).any(|written| written.chars().count() > LONGEST_NAME) {
                return Err(fault(format!("a name or id is longer than {LONGEST_NAME} characters")));
            }
            let (system, submitted, team) = (Some(System::Gradescope), submitted.clone(), team.clone());
            authors.push(Contestant { name, system, ids, submitted, team, ..Contestant::default() });
        }
        if !authors.is_empty() {
            owners.insert(folder, authors);
        }
    }
    Ok(owners)
}

fn parse(source: &str) -> Result<Vec<BTreeMap<String, Submission>>> {
    // Ruby writes the mark for a document's end after some texts, and goes on with the same document.
    let source: String =
        source.split_inclusive('\n').map(|line| if line.trim_end() == "..." { "\n" } else { line }).collect();
    // The file holds every test of every attempt, so the parser's limits have to grow with it.
    let most = source.len() * 2 + 1000;
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: most,
            max_nodes: most,
            max_aliases: most,
            max_anchors: most,
            max_documents: most,
            max_recorded_anchor_events: most,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: most },
    };
    serde_saphyr::from_multiple_with_options(&source, options).map_err(fault)
}

fn fault(what: impl std::fmt::Display) -> Fault {
    Fault::new(format!("{METADATA}: {what}")).help("export the submissions again")
}

/// Ruby writes `2024-06-11 20:50:44.123456000 -07:00`.
fn time(written: &str) -> Option<String> {
    let offset = written.get(19..)?.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()).trim();
    Some(format!("{}T{}{}", written.get(..10)?, written.get(11..19)?, offset.replace('Z', "+00:00")))
}
