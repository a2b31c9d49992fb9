//! Converts between the layout of results.json and results with their grades.
//!
//! The file shows the grades in the fields of a record. Its `derivation` holds what else it takes to get the results
//! back.

use crate::model::Contestant;
use crate::record::{Derivation, Grades, Record, Standings, SubmissionRecord};
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// A class's grades as they are saved.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GradesFile<'a> {
    #[serde(flatten)]
    table: &'a Record,
    /// They are derived afresh, and never read back.
    #[serde(skip_serializing_if = "Option::is_none")]
    standings: Option<&'a Standings>,
    #[cfg_attr(test, schemars(with = "Option<Derivation>"))]
    derivation: &'a Derivation,
}

impl<'a> From<&'a Grades> for GradesFile<'a> {
    fn from(grades: &'a Grades) -> Self {
        Self { table: &grades.table, standings: grades.standings.as_ref(), derivation: &grades.derivation }
    }
}

/// The results that a saved table of grades was derived from.
pub fn results_of(table: Record, derivation: &Derivation) -> Record {
    let ungraded: HashSet<String> = table.ungraded.iter().map(|contestant| contestant.name.clone()).collect();
    let mut contestants = uploaders(table.contestants, &table.submissions, derivation);
    contestants.retain(|contestant| !ungraded.contains(&contestant.name));
    Record {
        contestants,
        submissions: unmarked_submissions(table.submissions, &ungraded),
        findings: derivation.run_findings.clone().unwrap_or(table.findings),
        ..table
    }
}

/// The contestants that the run knew: nobody whom a list added, and each team's upload in place of its authors.
fn uploaders(people: Vec<Contestant>, grades: &[SubmissionRecord], derivation: &Derivation) -> Vec<Contestant> {
    // For each person whom a list added, the upload that they share, if any.
    let mut added: HashMap<&String, Option<&String>> = HashMap::new();
    for grade in grades {
        if grade.marking.roster_only || grade.marking.upload_of.is_some() {
            added.insert(&grade.contestant, grade.marking.upload_of.as_ref());
        }
    }
    let mut team_uploads: HashMap<&String, &Contestant> =
        derivation.team_uploads.iter().map(|team| (&team.name, team)).collect();
    let mut uploaders = Vec::new();
    for person in people {
        let Some(&shared_upload) = added.get(&person.name) else {
            uploaders.push(person);
            continue;
        };
        if let Some(upload) = shared_upload
            && let Some(team) = team_uploads.remove(upload)
        {
            uploaders.push(team.clone());
        }
    }
    uploaders
}

/// One submission for each upload and problem, with the tests' score alone.
fn unmarked_submissions(grades: Vec<SubmissionRecord>, ungraded: &HashSet<String>) -> Vec<SubmissionRecord> {
    let mut submissions = Vec::new();
    let mut seen = HashSet::new();
    for mut submission in grades {
        let marking = std::mem::take(&mut submission.marking);
        if let Some(upload) = marking.upload_of {
            submission.contestant = upload;
        }
        if marking.roster_only || ungraded.contains(&submission.contestant) {
            continue;
        }
        submission.score = submission.test_score;
        if seen.insert((submission.contestant.clone(), submission.problem.clone())) {
            submissions.push(submission);
        }
    }
    submissions
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    /// It is the schema for reading, which the files of earlier releases fit too.
    #[test]
    fn the_published_schema_is_that_of_the_types() {
        let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<super::GradesFile>();
        schema.insert("title".to_owned(), "juror's results.json".into());
        schema.insert("description".to_owned(), "The results of `grade` or `verify`.".into());
        // The descriptions are comments, which speak of Rust's `None`.
        let generated = format!("{:#}\n", schema.as_value()).replace("`None`", "`null`");
        expect_test::expect_file!["../../../schemas/results.schema.json"].assert_eq(&generated);
    }
}
