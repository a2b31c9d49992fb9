//! Grades, which are derived from a run's results and never written over them.
//!
//! `classroom` derives them, and `report::saved` converts them to and from `results.json`.

use super::marking::Marking;
use super::options::GradeOptions;
use super::run::Record;
use super::standings::Standings;
use super::submission::SourceRecord;
use crate::model::{Contestant, Finding, System};
use serde::{Deserialize, Serialize};

/// What the reports show.
pub struct Grades {
    /// A row for each person, with marks and penalties in its scores.
    pub table: Record,
    pub standings: Option<Standings>,
    pub derivation: Derivation,
}

/// The parts of the results that the grades do not show, and what the sheets said about the uploads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Derivation {
    /// The run's own findings, where the reported ones differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_findings: Option<Vec<Finding>>,
    /// The uploads that are shown under their authors' names instead of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub team_uploads: Vec<Contestant>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roster_rows: Vec<MatchedRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gradebook_rows: Vec<MatchedRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradebook_system: Option<System>,
    /// Those without work whose cell in the gradebook did not get a 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gradebook_absences: Vec<OpenAbsence>,
    /// The names in the marks sheet that have marks, and are no contestant's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmatched_marks: Vec<String>,
    #[serde(skip_serializing_if = "GradeOptions::is_empty")]
    pub options: GradeOptions,
}

/// Someone who has no work, and what has to be settled before that counts as 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OpenAbsence {
    pub row: ListedPerson,
    pub question: String,
}

/// What a row of a roster or a gradebook says about a person.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ListedPerson {
    pub name: String,
    pub ids: Vec<String>,
    /// The number that the course system's downloads know them by.
    pub system_id: Option<String>,
    /// What blind marking calls everyone, such as `Participant`.
    pub pseudonym: Option<String>,
    pub team: Option<String>,
    /// When they handed in, as it is written.
    pub submitted: Option<String>,
    /// Whether the row says that they handed something in.
    pub has_submitted: bool,
}

/// The row of an upload's author, kept for runs that are not given the sheet again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MatchedRow {
    /// The upload's name. `None` where the row says that they handed in, but no upload was found.
    pub upload_of: Option<String>,
    pub digest: Option<String>,
    pub row: ListedPerson,
}

/// As much of a saved file as the next derivation takes from it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EarlierGrades {
    pub contestants: Vec<Contestant>,
    pub submissions: Vec<EarlierGrade>,
    pub derivation: Derivation,
}

/// As much of a saved submission as the next derivation takes from it.
#[derive(Deserialize)]
pub struct EarlierGrade {
    pub contestant: String,
    #[serde(default)]
    pub problem: String,
    #[serde(default)]
    pub marking: Marking,
    #[serde(default)]
    pub sources: Vec<SourceRecord>,
}
