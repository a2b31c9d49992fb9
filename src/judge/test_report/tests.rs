use super::{Status, parse};

fn summary(text: &str) -> Vec<(String, String, Status)> {
    parse(text).unwrap().tests.into_iter().map(|test| (test.class(), test.name, test.status)).collect()
}

/// Tests with awkward names, each in no suite or in one.
fn random_tests(random: &mut fastrand::Rng) -> Vec<(String, String, Status)> {
    let words = ["adds", "ok", "not ok", "# skip", "<b>", "&", "\"", "\\", "é", "1..2", "---"];
    let mut tests = Vec::new();
    for number in 0..random.usize(1..8) {
        let name = format!("t{number} {} {}", random.choice(words).unwrap(), random.choice(words).unwrap());
        let status = random.choice([Status::Passed, Status::Failed, Status::Skipped]).unwrap();
        tests.push((random.choice(["", "Stack"]).unwrap().to_owned(), name, status));
    }
    tests
}

fn as_tap(tests: &[(String, String, Status)]) -> String {
    let mut text = "TAP version 14\n".to_owned();
    for (at, (suite, name, status)) in tests.iter().enumerate() {
        let indent = if suite.is_empty() { "" } else { "    " };
        let name = name.replace('\\', r"\\").replace('#', r"\#");
        text += &match status {
            Status::Passed => format!("{indent}ok {} - {name}\n", at + 1),
            Status::Skipped => format!("{indent}ok {} - {name} # SKIP later\n", at + 1),
            _ => {
                format!("{indent}not ok - {name}\n{indent}  ---\n{indent}  error: |\n{indent}    ok 9\n{indent}  ...\n")
            }
        };
        if !suite.is_empty() {
            text += &format!("    1..1\nok - {suite}\n  ---\n  type: 'suite'\n  ...\n");
        }
    }
    text + &format!("1..{}\n", tests.len())
}

fn as_xml(tests: &[(String, String, Status)]) -> String {
    let mut text = "<?xml version=\"1.0\"?>\n<testsuites>".to_owned();
    for (suite, name, status) in tests {
        let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let inner = match status {
            Status::Passed => "",
            Status::Skipped => "<skipped/>",
            _ => "<failure message=\"no\">trace</failure>",
        };
        text += &format!("<testcase classname=\"{suite}\" name=\"{name}\">{inner}</testcase>");
    }
    text + "</testsuites>"
}

#[test]
fn both_formats_give_back_the_tests_that_were_written() {
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..300 {
        let tests = random_tests(&mut random);
        for text in [as_tap(&tests), as_tap(&tests).replace('\n', "\r\n"), as_xml(&tests)] {
            assert_eq!(summary(&text), tests, "{text}");
            assert!(parse(&text).unwrap().is_complete, "{text}");
        }
    }
}

#[test]
fn a_report_that_is_cut_short_is_never_complete() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..100 {
        let tests = random_tests(&mut random);
        for text in [as_tap(&tests), as_xml(&tests)] {
            let cut = text.floor_char_boundary(random.usize(..text.len() - 1));
            assert!(!parse(&text[..cut]).is_ok_and(|report| report.is_complete), "{}", &text[..cut]);
        }
    }
}

#[test]
fn a_test_stands_for_its_subtests_and_tells_of_the_first_that_failed() {
    let report = parse("    ok 1 - one\n    not ok 2 - two\n    # got 3\nnot ok 1 - outer\nok\n1..2\n").unwrap();
    let told: Vec<_> = report.tests.iter().map(|test| (test.name.as_str(), test.message.as_str())).collect();
    assert_eq!(told, [("outer", "two: got 3"), ("2", "")]);
}

#[test]
fn malformed_xml_is_an_error_with_its_place() {
    assert!(parse("<testsuites>\n<testcase name=\"a\"></testsuites>").unwrap_err().contains("2:"));
    assert!(parse("<testsuites>\n\n<testcase/></testsuites>").unwrap_err().contains("line 3"));
    assert!(parse("<?xml version=\"1.0\"?><results/>").unwrap_err().contains("<results>"));
}
