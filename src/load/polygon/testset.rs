//! The cases of a test set, and the groups and points that score them.

use super::xml::Element;
use crate::config::Worth;
use crate::model::{Case, Extras, Fault, Group, Node, Points, Result, Scoring, text};
use regex_lite::Regex;
use std::path::PathBuf;

pub struct Test<'a> {
    pub case: Case,
    pub group: Option<&'a str>,
}

pub fn tests(testset: Element<'_>) -> Result<Vec<Test<'_>>> {
    let (listed, count) = (testset.all("tests/test"), testset.required("test-count")?);
    if count.number::<usize>(count.text())? != listed.len() {
        return Err(count.fault(format!("the test count is {}, and {} are listed", count.text(), listed.len())));
    }
    let (inputs, answers) = (testset.required("input-path-pattern")?, testset.required("answer-path-pattern")?);
    let placeholder = Regex::new(r"%(?:0(\d))?d").expect("the pattern is valid");
    let numbered = |pattern: Element, number: usize| -> Result<PathBuf> {
        let found = placeholder.captures(pattern.text()).ok_or_else(|| pattern.fault("the pattern has no %d"))?;
        let width = found.get(1).map_or(Ok(0), |width| pattern.number(width.as_str()))?;
        pattern.inside(&pattern.text().replacen(&found[0], &format!("{number:0width$}"), 1))
    };
    let mut tests = Vec::new();
    for (number, test) in (1..).zip(listed) {
        let (input, answer) = (numbered(inputs, number)?, numbered(answers, number)?);
        let points = test.attribute("points").map_or(Ok(Points::ZERO), |points| test.number(points))?;
        let case = Case {
            name: format!("{number:02}"),
            has_answer: answer.symlink_metadata().is_ok(),
            input,
            answer,
            public: test.attribute("sample") == Some("true"),
            worth: Worth::try_from(points).map_err(|why| test.fault(why))?.0,
            extras: Extras::default(),
        };
        tests.push(Test { case, group: test.attribute("group") });
    }
    Ok(tests)
}

/// Polygon's standard packages hold only the commands that generate their tests.
pub fn absent_inputs(testset: Element, cases: &[Case]) -> Option<Fault> {
    let absent: Vec<_> = cases.iter().filter(|case| !case.input.exists()).map(|case| &case.name).collect();
    let what = format!("the package lacks the inputs of these tests: {}", text::list(&absent, 8));
    let help = "download the full package (Linux or Windows), or generate the tests with its doall.sh";
    (!absent.is_empty()).then(|| Fault::at(testset.file, what).help(help))
}

/// The cases in the order in which they run: those without a group, then each group after those that it depends on.
pub fn arrange(testset: Element, tests: &[Test]) -> Result<(Vec<Case>, Group)> {
    let members = |name| tests.iter().filter(move |test| test.group == name).map(|test| test.case.clone());
    let mut cases: Vec<Case> = members(None).collect();
    let mut children: Vec<Node> = (0..cases.len()).map(Node::Case).collect();
    let mut waiting: Vec<Group> = Vec::new();
    for name in tests.iter().filter_map(|test| test.group) {
        if !waiting.iter().any(|group| group.name == name) {
            waiting.push(described(testset, name, tests)?);
        }
    }
    let is_ready = |group: &Group, waiting: &[Group]| !waiting.iter().any(|other| group.requires.contains(&other.name));
    while let Some(at) = waiting.iter().position(|group| is_ready(group, &waiting)) {
        let (group, start) = (waiting.remove(at), cases.len());
        cases.extend(tests.iter().filter(|test| test.group == Some(&group.name)).map(|test| test.case.clone()));
        children.push(Node::Group(Group { children: (start..cases.len()).map(Node::Case).collect(), ..group }));
    }
    if !waiting.is_empty() {
        let names = text::list(waiting.iter().map(|group| &group.name), 8);
        return Err(testset.fault(format!("the dependencies of these groups form a circle: {names}")));
    }
    Ok((cases, Group::new("", children, Scoring::Sum)))
}

/// A group, still without its cases.
fn described(testset: Element, name: &str, tests: &[Test]) -> Result<Group> {
    let mut group = Group::new(name, Vec::new(), Scoring::Sum);
    let declared = |name: &str| testset.all("groups/group").into_iter().find(|one| one.attribute("name") == Some(name));
    let Some(element) = declared(name) else { return Ok(group) };
    let total = tests.iter().filter(|test| test.group == Some(name)).map(|test| test.case.worth).sum();
    match element.attribute("points-policy") {
        None | Some("each-test") => {}
        Some("complete-group") => {
            let points = element.attribute("points").map_or(Ok(total), |points| element.number(points))?;
            group.scoring = Scoring::AllOrNothing(if total > Points::ZERO { total } else { points });
        }
        Some(other) => return Err(element.fault(format!("the points policy {other:?} is not supported"))),
    }
    for dependency in element.all("dependencies/dependency") {
        let needed = dependency.attribute("group").unwrap_or_default();
        if tests.iter().any(|test| test.group == Some(needed)) {
            group.requires.push(needed.to_owned());
        } else if declared(needed).is_none() {
            return Err(dependency.fault(format!("there is no group {needed:?} to depend on")));
        }
    }
    Ok(group)
}
