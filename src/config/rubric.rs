//! `[[rubric]]`: points beside those of the tests.

use super::Worth;
use crate::model::{Marker, RubricItem};
use serde::Deserialize;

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
        let mut taken: Vec<String> =
            ["", "override", "comment", "contestant", "name", "student", "problem", "documents", "outof"]
                .map(String::from)
                .into();
        let mut rubric = Vec::new();
        for Item { name, points, given_by } in items {
            let simple = crate::model::text::simplified(&name);
            if taken.contains(&simple) {
                return Err(format!("a rubric item cannot be called {name:?}: the name is empty or taken"));
            }
            taken.push(simple);
            rubric.push(RubricItem { name, points: points.0, given_by: given_by.unwrap_or(Marker::Person) });
        }
        Ok(Self(rubric))
    }
}
