//! What `<judging>` says: the test sets, the limits and the files of input and output.

use super::xml::Element;
use crate::config::{IoSetting, Settings};
use crate::model::units::{Size, Time};
use crate::model::{Fault, Finding, Io, Result};
use std::str::FromStr;

/// The test set that is judged.
pub fn main_testset(judging: Element<'_>) -> Result<Element<'_>> {
    let testset = judging.all("testset").into_iter().find(|testset| testset.attribute("name") == Some("tests"));
    testset.ok_or_else(|| judging.fault("there is no test set named \"tests\""))
}

/// A note for each test set but `main`.
pub fn unused_testsets(judging: Element, main: Element) -> Vec<Finding> {
    let mut notes = Vec::new();
    for testset in judging.all("testset") {
        if testset.node != main.node {
            let name = testset.attribute("name").unwrap_or_default();
            notes.push(Finding::note(format!("the test set {name:?} is not used")).file(testset.file));
        }
    }
    notes
}

pub fn settings(judging: Element, testset: Element) -> Result<Settings> {
    let time = testset.required("time-limit")?;
    let memory = testset.required("memory-limit")?;
    let io = match (file_name(judging, "input-file", "stdin")?, file_name(judging, "output-file", "stdout")?) {
        (None, None) => Io::Stdio,
        (input, output) => Io::Files { input, output },
    };
    Ok(Settings {
        time_limit: Some(limit::<Time>(time, "ms")?),
        memory_limit: Some(limit::<Size>(memory, "B")?),
        io: Some(IoSetting(io)),
        ..Settings::default()
    })
}

/// The file that `attribute` names. `None` if it names none, or the standard `stream`.
fn file_name(judging: Element, attribute: &str, stream: &str) -> Result<Option<String>> {
    let Some(name) = judging.attribute(attribute).filter(|name| *name != stream) else { return Ok(None) };
    if name.contains('/') || name.trim_matches('.').is_empty() {
        return Err(judging.fault(format!("{name:?} is not a plain file name")));
    }
    Ok(Some(name.to_owned()))
}

/// Reads a whole number of `unit`s, within the bounds that settings have.
fn limit<T: FromStr<Err = String>>(element: Element, unit: &str) -> Result<T> {
    let amount: u64 = element.number(element.text())?;
    format!("{amount} {unit}").parse().map_err(|why: String| element.fault(why.split(';').next().unwrap_or_default()))
}

/// The first feature of the package that would affect verdicts and that we lack.
pub fn unsupported_feature(root: Element, judging: Element, testset: Element) -> Option<Fault> {
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Some(unsupported(judging, "running a solution more than once on a test"));
    }
    for asset in root.all("files/resources/file/assets/asset") {
        if asset.attribute("name") == Some("solution") {
            return Some(unsupported(asset, "building solutions together with the jury's files"));
        }
    }
    let element = [judging, testset].into_iter().find(takes_points_as_percent)?;
    Some(unsupported(element, "taking the checker's points as a percentage"))
}

fn takes_points_as_percent(element: &Element) -> bool {
    const KEY: &str = "treat-points-from-checker-as-percent";
    element.attribute(KEY) == Some("true") || element.first(KEY).is_some_and(|child| child.text() == "true")
}

fn unsupported(element: Element, feature: &str) -> Fault {
    element.fault(format!("{feature} is not supported")).help("turn it off in Polygon, or judge the problem there")
}
