//! What is a value, and which values are equal.

use super::*;
use crate::model::{CallLanguage, Tolerance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

const PYTHON: Reading = Reading { language: CallLanguage::Python, ignores_case: false };
const JAVASCRIPT: Reading = Reading { language: CallLanguage::JavaScript, ignores_case: false };

fn said(reading: Reading, margin: Option<f64>, answer: &str, output: &str) -> Option<String> {
    let tolerance = margin.map(|_| Tolerance { absolute: margin, relative: margin, covers_integers: false });
    let (expected, found) = (parse(answer, reading).expect(answer), parse(output, reading).expect(output));
    difference(&expected, &found, tolerance.as_ref()).map(|difference| difference.to_string())
}

#[test]
fn spellings_of_one_value_are_equal() {
    for (a, b) in [
        ("{'a': 1, 'b': [True, None]}", "{ b: [true, null,], \"a\": 1.0 }"),
        ("{3, 1, 2, 1}", "new Set([1, 2, 3])"),
        ("set()", "frozenset()"),
        ("1, 2", "((1), 2,)"),
        ("OrderedDict([('a', 1), ('b', 2)])", "new Map([['b', 2], ['a', 0], ['a', 1]])"),
        ("[nan, inf, -inf, -0.0]", "[float('nan'), Infinity, -float(\"inf\"), 0]"),
        ("[255, 1000, 18446744073709551616]", "[0xFF, 1_000n, 1.8446744073709552e19]"),
        (r"'\U0001f600\xe9\n\\d'", "\"\\ud83d\\ude00é\\012\\d\""),
        (r"r'a\n'", r"'''a\\n'''"),
        (r"b'\x61'", "b\"a\""),
    ] {
        assert_eq!(said(PYTHON, None, a, b), None);
        assert_eq!(said(JAVASCRIPT, None, b, a), None);
    }
}

#[test]
fn each_language_keeps_the_distinctions_that_it_has() {
    for (a, b, in_python, in_javascript) in [
        ("(1, 2)", "[1, 2]", false, true),
        ("{1: 2}", "{'1': 2}", false, true),
        ("None", "undefined", true, false),
        ("1", "True", true, false),
        ("2", "True", false, false),
        ("'1'", "1", false, false),
        ("{}", "set()", false, false),
        ("'a'", "b'a'", false, false),
        ("9007199254740993", "9007199254740992.0", false, false),
        ("new Set([[1]])", "new Set([[1], [1]])", false, false),
    ] {
        assert_eq!(said(PYTHON, None, a, b).is_none(), in_python, "{a} {b}");
        assert_eq!(said(JAVASCRIPT, None, a, b).is_none(), in_javascript, "{a} {b}");
    }
    assert_eq!(said(Reading { ignores_case: true, ..PYTHON }, None, "{'A', 'b'}", "{'a', 'B'}"), None);
}

#[test]
fn a_tolerance_reaches_every_number_but_two_integers() {
    for (answer, output, passes) in [
        ("{'x': [0.3, {0.1, 2.0}]}", "{'x': [0.30000000000000004, {1.9999999, 0.1000001}]}", true),
        ("3", "3.0000001", true),
        ("0.3", "0.31", false),
        ("1000000000000", "1000000000001", false),
        ("inf", "1e308", false),
        ("1.0", "nan", false),
    ] {
        assert_eq!(said(PYTHON, Some(1e-6), answer, output).is_none(), passes, "{answer} {output}");
    }
}

#[test]
fn a_difference_is_told_with_its_place() {
    for (answer, output, message) in [
        ("[1, {'a': 2}]", "[1, {'a': 3}]", "at [1]['a']: expected 2, found 3"),
        ("[1,\n  2]", "[1]", "expected [1, 2], found [1], which has 1 item instead of 2"),
        ("[1, 2]", "[2, 1]", "expected [1, 2], found [2, 1], which is in another order"),
        ("{1, 2}", "{2}", "expected {1, 2}, found {2}, which lacks 1"),
        ("{2: 0}", "{1: 0, 2: 0}", "expected {2: 0}, found {1: 0, 2: 0}, which should not have 1"),
        ("'a'", "'\x1b'", r"expected 'a', found '\x1B'"),
    ] {
        assert_eq!(said(PYTHON, None, answer, output).as_deref(), Some(message));
    }
}

#[test]
fn an_error_has_its_line_and_column() {
    for (text, line, column) in
        [("", 1, 1), ("hello\n", 1, 1), ("[1,\n 2\n", 2, 3), ("1 2", 1, 3), ("['é', 'a]", 1, 7), ("{1: 2, 3}", 1, 9)]
    {
        let error = parse(text, PYTHON).expect_err(text);
        assert_eq!((error.line, error.column), (line, column), "{text}: {}", error.message);
    }
}

#[test]
fn nesting_is_bounded() {
    for (open, close) in [("[", "]"), ("{1: ", "}"), ("new Map([[1, ", "]])"), ("new Set([", "])")] {
        let nested = |depth, inner| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
        assert!(said(PYTHON, None, &nested(500, 1), &nested(500, 2)).is_some());
        assert!(parse(&nested(100_000, 1), PYTHON).is_err());
    }
}

/// From few enough scalars that two of them are often equal.
fn json() -> impl Strategy<Value = Json> {
    let scalar = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        (-1..2_i64).prop_map(Json::from),
        (-1..2_i32).prop_map(|whole| Json::from(f64::from(whole) + 0.5)),
        "[a\"\\\\\n\u{1}😀]?".prop_map(Json::from),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Json::from),
            prop::collection::btree_map("[ab]", inner, 0..3).prop_map(|fields| fields.into_iter().collect()),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn json_is_equal_exactly_when_serde_json_says_so(a in json(), b in json()) {
        prop_assert_eq!(said(PYTHON, None, &a.to_string(), &format!("{a:#}")), None);
        prop_assert_eq!(said(JAVASCRIPT, None, &a.to_string(), &format!("{b:#}")).is_none(), a == b);
    }

    #[test]
    fn the_order_of_a_set_does_not_count(members in prop::collection::vec(json(), 0..6)) {
        let reversed: Json = members.iter().rev().cloned().collect();
        let [a, b] = [Json::from(members), reversed].map(|list| format!("new Set({list})"));
        prop_assert_eq!(said(PYTHON, None, &a, &b), None);
    }

    #[test]
    fn any_text_is_a_value_that_equals_itself_or_an_error_within_it(
        text in r#"([\[\](){},:'"\\ \n]|[0-9ex.-]|é|\\u\{?|set|Map|float|nan|None){0,12}"#,
    ) {
        match parse(&text, JAVASCRIPT) {
            Ok(value) => prop_assert!(difference(&value, &value, None).is_none()),
            Err(error) => prop_assert!(error.line <= text.split('\n').count()),
        }
    }
}
