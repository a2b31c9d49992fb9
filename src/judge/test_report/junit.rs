//! JUnit XML, as Ant began it and GoogleTest, Catch2, Node and others write it.

use super::reported::{Report, ReportedTest, Status};
use roxmltree::{Document, Error, Node};

/// Node's reporter gives every test this class, and names only its suites.
const NO_CLASS: &str = "test";

pub fn parse(text: &str) -> Result<Report, String> {
    let document = match Document::parse(text) {
        Ok(document) => document,
        Err(Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode) => return Ok(Report::default()),
        Err(error) => return Err(format!("it is no well-formed XML: {error}")),
    };
    let root = document.root_element().tag_name().name();
    if !["testsuites", "testsuite"].contains(&root) {
        return Err(format!("its outermost element is <{root}>, where JUnit XML has <testsuites> or <testsuite>"));
    }
    let mut report = Report { is_complete: true, ..Report::default() };
    for node in document.descendants() {
        if node.has_tag_name("testcase") {
            let line = || document.text_pos_at(node.range().start).row;
            report.tests.push(test_of(node).ok_or_else(|| format!("the <testcase> on line {} has no name", line()))?);
        } else if node.is_comment() {
            report.remarks.extend(node.text().map(|remark| remark.trim().to_owned()));
        }
    }
    Ok(report)
}

fn test_of(node: Node) -> Option<ReportedTest> {
    let name = node.attribute("name")?.to_owned();
    let mut test = ReportedTest {
        suites: suites_of(node),
        name,
        status: Status::Passed,
        message: String::new(),
        trace: String::new(),
    };
    if node.attribute("status") == Some("notrun") {
        test.status = Status::Skipped;
    }
    for (tag, status) in [("failure", Status::Failed), ("error", Status::Error), ("skipped", Status::Skipped)] {
        if let Some(detail) = node.children().find(|child| child.has_tag_name(tag)) {
            test.status = status;
            test.trace = detail.text().unwrap_or_default().trim().to_owned();
            test.message = detail.attribute("message").unwrap_or(&test.trace).trim().to_owned();
            break;
        }
    }
    // Node 20 escapes the quotes in attributes twice.
    if node.attribute("classname") == Some(NO_CLASS) {
        for text in test.suites.iter_mut().chain([&mut test.name, &mut test.message]) {
            *text = text.replace("&quot;", "\"");
        }
    }
    Some(test)
}

fn suites_of(test: Node) -> Vec<String> {
    if let Some(class) = test.attribute("classname").filter(|class| !class.is_empty() && *class != NO_CLASS) {
        return vec![class.to_owned()];
    }
    let suites = test.ancestors().filter(|node| node.has_tag_name("testsuite"));
    let mut names: Vec<String> = suites.filter_map(|suite| suite.attribute("name")).map(String::from).collect();
    names.reverse();
    names
}
