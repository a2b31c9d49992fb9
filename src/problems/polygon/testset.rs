//! The cases of a test set, and the groups and points that score them.

use super::xml::Element;
use crate::config::Worth;
use crate::model::{Case, Extras, Fault, Group, Node, Points, Result, Scoring, text};
use regex_lite::Regex;
use std::collections::{BTreeSet, HashMap};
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
    let what = format!("this Polygon package declares tests whose inputs it lacks: {}", text::list(&absent, 8));
    let help = "download the full package (Linux or Windows), or generate the tests with its doall.sh";
    (!absent.is_empty()).then(|| Fault::at(testset.file, what).help(help))
}

/// The cases in the order in which they run: those without a group, then each group after those that it depends on.
pub fn arrange(testset: Element, tests: &[Test]) -> Result<(Vec<Case>, Group)> {
    let mut cases = Vec::new();
    let mut names = Vec::new();
    let mut members: HashMap<&str, Vec<Case>> = HashMap::new();
    for test in tests {
        let Some(name) = test.group else {
            cases.push(test.case.clone());
            continue;
        };
        if !members.contains_key(name) {
            names.push(name);
        }
        members.entry(name).or_default().push(test.case.clone());
    }
    let mut declared = HashMap::new();
    for element in testset.all("groups/group") {
        declared.entry(element.attribute("name").unwrap_or_default()).or_insert(element);
    }
    let groups = names.iter().map(|name| described(name, &declared, &members)).collect::<Result<Vec<_>>>()?;

    let mut children: Vec<Node> = (0..cases.len()).map(crate::model::CaseId).map(Node::Case).collect();
    for group in in_running_order(testset, &groups)? {
        let start = cases.len();
        cases.extend(members.remove(group.name.as_str()).unwrap_or_default());
        children.push(Node::Group(Group {
            children: (start..cases.len()).map(crate::model::CaseId).map(Node::Case).collect(),
            ..group.clone()
        }));
    }
    Ok((cases, Group::new("", children, Scoring::Sum)))
}

/// Always takes the first group whose dependencies have all been taken.
fn in_running_order<'a>(testset: Element, groups: &'a [Group]) -> Result<Vec<&'a Group>> {
    let mut dependents: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, group) in groups.iter().enumerate() {
        for needed in &group.requires {
            dependents.entry(needed).or_default().push(at);
        }
    }
    let mut unmet: Vec<usize> = groups.iter().map(|group| group.requires.len()).collect();
    let mut ready: BTreeSet<usize> = (0..groups.len()).filter(|&at| unmet[at] == 0).collect();
    let mut ordered = Vec::new();
    while let Some(at) = ready.pop_first() {
        ordered.push(&groups[at]);
        for dependent in dependents.remove(groups[at].name.as_str()).unwrap_or_default() {
            unmet[dependent] -= 1;
            if unmet[dependent] == 0 {
                ready.insert(dependent);
            }
        }
    }
    if ordered.len() < groups.len() {
        let waiting = groups.iter().zip(unmet).filter(|(_, unmet)| *unmet > 0);
        let names = text::list(waiting.map(|(group, _)| &group.name), 8);
        return Err(testset.fault(format!("the dependencies of these groups form a circle: {names}")));
    }
    Ok(ordered)
}

/// A group, still without its cases.
fn described(name: &str, declared: &HashMap<&str, Element>, members: &HashMap<&str, Vec<Case>>) -> Result<Group> {
    let mut group = Group::new(name, Vec::new(), Scoring::Sum);
    let Some(&element) = declared.get(name) else { return Ok(group) };
    let total = members.get(name).into_iter().flatten().map(|case| case.worth).sum();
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
        if members.contains_key(needed) {
            group.requires.push(needed.to_owned());
        } else if !declared.contains_key(needed) {
            return Err(dependency.fault(format!("there is no group {needed:?} to depend on")));
        }
    }
    Ok(group)
}
