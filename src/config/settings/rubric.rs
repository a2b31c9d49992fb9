//! `[[rubric]]`: points beside those of the tests.

use super::values::Worth;
use crate::model::{Marker, RubricItem, text};
use serde::Deserialize;

/// The simplified names that the marks sheet has other uses for.
const RESERVED: [&str; 9] =
    ["", "override", "comment", "contestant", "name", "student", "problem", "documents", "outof"];

/// The items of a rubric, with distinct names.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Item>")]
pub struct Rubric(pub Vec<RubricItem>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    name: String,
    points: Worth,
    given_by: Option<Marker>,
}

impl TryFrom<Vec<Item>> for Rubric {
    type Error = String;

    /// Names become columns of the marks sheet, so they have to differ in more than spelling.
    fn try_from(items: Vec<Item>) -> Result<Self, String> {
        let mut taken = RESERVED.map(String::from).to_vec();
        let mut rubric = Vec::new();
        for Item { name, points, given_by } in items {
            let simple = text::simplified(&name);
            if taken.contains(&simple) {
                return Err(format!("a rubric item cannot be called {name:?}: the name is empty or taken"));
            }
            taken.push(simple);
            rubric.push(RubricItem { name, points: points.0, given_by: given_by.unwrap_or(Marker::Person) });
        }
        Ok(Self(rubric))
    }
}
