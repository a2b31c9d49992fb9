//! Gradescope numbers its folders, and names their owners in a file beside them.

use super::by_contestant::UploadsByContestant;
use super::item::Item;
use crate::files::encoding;
use crate::model::{About, Contestant, Fault, Finding, LONGEST_NAME, Result, System, text};
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};
use std::{fmt::Display, path::Path};

/// The file that names the owners.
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

/// Adds the folders that the metadata lists to `found`, and returns the other items.
pub fn add_listed(items: Vec<Item>, found: &mut UploadsByContestant) -> Result<Vec<Item>> {
    let Some(metadata) = items.iter().find(|item| item.name == METADATA).and_then(Item::file) else {
        return Ok(items);
    };
    let authors_by_folder = read_authors(&metadata.path)?;
    let mut rest = Vec::new();
    let mut present = HashSet::new();
    for item in items {
        if let Some((folder, authors)) = authors_by_folder.get_key_value(item.top()) {
            present.insert(folder);
            for author in authors {
                found.add(author.clone(), item.renamed(item.inner().unwrap_or(&item.name)));
            }
        } else if item.name == METADATA {
            found.leave_out(&item.name, "Gradescope's list of names");
        } else {
            rest.push(item);
        }
    }
    let mut absent = Vec::new();
    for (folder, authors) in &authors_by_folder {
        if !present.contains(folder) {
            absent.extend_from_slice(authors);
        }
    }
    if !absent.is_empty() {
        found.findings.push(warning_of_absent(absent));
    }
    Ok(rest)
}

fn warning_of_absent(authors: Vec<Contestant>) -> Finding {
    let names = text::names(authors.iter().map(|author| &author.name), 10);
    Finding::warning(format!("{METADATA} lists uploads that are not there, of {names}"))
        .help("check that the download is whole")
        .about(About::AbsentUploads(authors))
}

/// The authors of each folder, by its name.
fn read_authors(metadata: &Path) -> Result<BTreeMap<String, Vec<Contestant>>> {
    let mut authors_by_folder = BTreeMap::new();
    for (folder, submission) in parse(&encoding::read_text(metadata)?)?.into_iter().flatten() {
        let authors = authors_of(submission, &folder)?;
        if !authors.is_empty() {
            authors_by_folder.insert(folder, authors);
        }
    }
    Ok(authors_by_folder)
}

fn authors_of(submission: Submission, folder: &str) -> Result<Vec<Contestant>> {
    let shared = Contestant {
        system: Some(System::Gradescope),
        submitted: submission.created_at.as_deref().and_then(time),
        team: if submission.submitters.len() > 1 { Some(folder.to_owned()) } else { None },
        ..Contestant::default()
    };
    let mut authors = Vec::new();
    for person in submission.submitters {
        let ids: Vec<String> = [person.sid, person.email].into_iter().flatten().filter(|id| !id.is_empty()).collect();
        let name = match person.name {
            Some(name) if !name.is_empty() => name,
            _ => ids.first().map_or(folder, String::as_str).to_owned(),
        };
        if ids.iter().chain([&name]).any(|written| written.chars().count() > LONGEST_NAME) {
            return Err(fault(format!("a name or id is longer than {LONGEST_NAME} characters")));
        }
        authors.push(Contestant { name, ids, ..shared.clone() });
    }
    Ok(authors)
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

fn fault(what: impl Display) -> Fault {
    Fault::new(format!("{METADATA}: {what}")).help("export the submissions again")
}

/// Turns Ruby's `2024-06-11 20:50:44.123456000 -07:00` into `2024-06-11T20:50:44-07:00`.
fn time(written: &str) -> Option<String> {
    let offset = written.get(19..)?.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()).trim();
    Some(format!("{}T{}{}", written.get(..10)?, written.get(11..19)?, offset.replace('Z', "+00:00")))
}
