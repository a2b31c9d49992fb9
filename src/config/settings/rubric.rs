//! `[[rubric]]`: points beside those of the tests.

use super::values::Worth;
use crate::config::parse::Words;
use crate::model::{Marker, RubricItem, text};
use serde::Deserialize;

/// The simplified names that the marks sheet has other uses for.
const RESERVED: [&str; 9] =
    ["", "override", "comment", "contestant", "name", "student", "problem", "documents", "outof"];

/// The items of a rubric, with distinct names.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Vec<Item>"))]
#[serde(try_from = "Vec<Item>")]
pub struct Rubric(pub Vec<RubricItem>);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Item {
    name: String,
    points: Worth,
    given_by: Option<GivenBy>,
    forbid: Option<Words>,
    command: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum GivenBy {
    Person,
    Convention,
    NoWarnings,
    Memcheck,
}

impl Item {
    fn marker(&self) -> Result<Marker, String> {
        let is_blank = |text: &String| text.trim().is_empty();
        let name = &self.name;
        Ok(match (self.given_by, &self.forbid, &self.command) {
            (None | Some(GivenBy::Person), None, None) => Marker::Person,
            (Some(GivenBy::Convention), None, None) => Marker::Convention,
            (Some(GivenBy::NoWarnings), None, None) => Marker::NoWarnings,
            (Some(GivenBy::Memcheck), None, None) => Marker::Memcheck,
            (None, Some(Words(names)), None) if names.is_empty() || names.iter().any(is_blank) => {
                return Err(format!("`forbid` of the rubric item {name:?} is empty, or has an empty name"));
            }
            (None, Some(Words(names)), None) if names.iter().any(|name| name.len() > 1 && name.contains(',')) => {
                return Err(format!("`forbid` of the rubric item {name:?} is a list: write [\"sorted\", \"goto\"]"));
            }
            (None, Some(_), None) => Marker::Forbid,
            (None, None, Some(command)) if is_blank(command) => {
                return Err(format!("`command` of the rubric item {name:?} is empty"));
            }
            (None, None, Some(_)) => Marker::Command,
            _ => {
                return Err(format!(
                    "the rubric item {name:?} can have only one of `given_by`, `forbid` and `command`"
                ));
            }
        })
    }
}

impl TryFrom<Vec<Item>> for Rubric {
    type Error = String;

    /// Names become columns of the marks sheet, so they have to differ in more than spelling.
    fn try_from(items: Vec<Item>) -> Result<Self, String> {
        let mut taken = RESERVED.map(String::from).to_vec();
        let mut rubric = Vec::new();
        for item in items {
            let given_by = item.marker()?;
            let Item { name, points, forbid, command, .. } = item;
            let simple = text::simplified(&name);
            if taken.contains(&simple) {
                return Err(format!("a rubric item cannot be called {name:?}: the name is empty or taken"));
            }
            taken.push(simple);
            rubric.push(RubricItem { name, points: points.0, given_by, forbid: forbid.unwrap_or_default().0, command });
        }
        Ok(Self(rubric))
    }
}
