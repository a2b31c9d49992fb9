//! A person, as far as the uploads and the roster tell.

use super::Attachment;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Contestant {
    /// Their name, which is unique within a class: namesakes get their id added.
    pub name: String,
    /// Whose download the upload came in.
    pub system: Option<System>,
    /// What that system knows them by: a participant id, a user id, a user name, a student number or an address.
    pub ids: Vec<String>,
    /// When they handed in, as the download says: `2024-06-11T20:50:44`, with an offset if it gives one.
    pub submitted: Option<String>,
    /// Whether the download calls the upload late without saying by how much.
    pub flagged_late: bool,
    /// The name of the folder that Moodle expects their feedback in.
    pub feedback_folder: Option<String>,
    /// The files that a person may want to read, such as descriptions, by their paths in the upload.
    pub documents: Vec<String>,
    /// The documents, and the other files that are in no program. Results of older versions have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    /// A digest of all that they handed in, or [`NO_UPLOAD`]. Results of older versions have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
    /// Where there are several problems, a digest of the files that may be for each.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub upload_parts: BTreeMap<String, String>,
    /// What the authors of one upload are called together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
}

impl Contestant {
    /// What a mark for `problem` remembers: the upload's digest, then that of the problem's part, if it has one.
    pub fn upload_for(&self, problem: &str) -> Option<String> {
        let whole = self.upload.as_ref()?;
        Some(self.upload_parts.get(problem).map_or_else(|| whole.clone(), |part| format!("{whole}-{part}")))
    }
}

/// Stands for the digest of someone who handed in no file.
pub const NO_UPLOAD: &str = "none";

/// The most characters in a person's name or id. Tables pad every row to the longest.
pub const LONGEST_NAME: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum System {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
    Gradescope,
}
