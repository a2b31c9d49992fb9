//! What passes, and what is said about the rest.

use std::io::{self, Read};

use super::*;
use crate::compare::number::parse_number;

#[test]
fn number_syntax() {
    for (token, value) in [("1.", 1.0), (".5", 0.5), ("+1E+2", 100.0), ("-007e-1", -0.7), ("1e400", f64::INFINITY)] {
        assert_eq!(parse_number(token.as_bytes()), Some(value), "{token}");
    }
    for token in ["", ".", "-", "1e", "1e+", "e1", ".e1", "1.2.3", "1e1.0", "--1", "0x10", "inf", "nan", "1_0", "1\0"] {
        assert_eq!(parse_number(token.as_bytes()), None, "{token}");
    }
}

#[test]
fn tolerances_are_decided_exactly() {
    let absolute = |bound| tolerant(Some(bound), None);
    let relative = |bound| tolerant(None, Some(bound));
    let wide = |last: u8| format!("{0}.{1}{last}", "1234567890".repeat(4), "7".repeat(29));
    let huge = "0.".to_owned() + &"3".repeat(1 << 20);
    for (rule, answer, output, passes) in [
        (absolute(0.1), "1.0", "1.1", true),
        (absolute(0.1), "1.0", "+.9", true),
        (absolute(0.1), "1.0", "1.10000000000000000000000001", false),
        (relative(0.1), "-10", "-11", true),
        (relative(0.1), "-10", "-8.99999999999999999999", false),
        (relative(1e-6), "1000000000", "1000000001", true),
        (relative(0.5), "0", "1e-9", false),
        (tolerant(Some(1e-6), Some(1e-6)), "0", "1e-9", true),
        (absolute(0.0), "0", "1e-4000", false),
        (absolute(0.0), "0", "-0e999999999999999999999999", true),
        (absolute(0.0), "1e400", "10E+399", true),
        (relative(1e-6), "1e400", "2e400", false),
        (relative(1e-6), "1e400", "1.000001e400", true),
        (relative(1e-6), "1e-400", "2e-400", false),
        (absolute(1.0), "1", "1e-99999999999999999999999", true),
        (absolute(1.0), "1", "-1e-99999999999999999999999", false),
        (absolute(1.0), "1", "1e99999999999999999999999", false),
        (absolute(f64::INFINITY), "1", "1e400", true),
        (absolute(1e-30), &wide(1), &wide(2), true),
        (absolute(1e-30), &wide(1), &wide(3), false),
        (absolute(1e9), "1", "nan", false),
        (absolute(1e9), "16", "0x10", false),
        (absolute(1e9), "1e400", "inf", false),
        (absolute(0.0), "nan", "nan", true),
        (absolute(0.1), &huge, &huge, true),
        (absolute(0.1), "0.3", &huge, false),
    ] {
        assert_eq!(mismatch(rule, answer, output).is_none(), passes, "{rule:?} {answer:.90} {output:.90}");
    }
}

#[test]
fn messages() {
    let close = tolerant(Some(1e-6), None);
    for (rule, answer, output, message) in [
        (TOKENS, "1\n2\n3 17\n", "1\n2\n3 18\n", r#"line 3, token 2: expected "17", found "18""#),
        (TOKENS, "1\n5\n", "1", r#"line 2: expected "5", but the output ends"#),
        (TOKENS, "1\n", "1\nx\n", r#"line 2: the answer ends, but the output goes on with "x""#),
        (TOKENS, "3\n", "", r#"the output is empty; expected "3""#),
        (TOKENS, "a", "a\0\x1b", r#"line 1, token 1: expected "a", found "a\x00\x1B""#),
        (LINES, "1 2\n", "1\n2\n", r#"line 1, token 2: expected "2", but the line ends"#),
        (LINES, "1\n2\n", "1 2\n", r#"line 1: the answer's line ends, but the output goes on with "2""#),
        (EXACT, "1\n", "1\r\n", r#"line 1: the whitespace differs: expected "\n", found "\r\n""#),
        (EXACT, "1 2", "1  2", r#"line 1: the whitespace differs: expected " ", found "  ""#),
        (EXACT, "1\n", "1", r#"line 1: expected "\n", but the output ends"#),
        (close, "1.5", "1.6", r#"line 1, token 1: expected "1.5", found "1.6" (off by 0.1; at most 1e-6 is allowed)"#),
        (close, "1.5", "1,5", r#"line 1, token 1: expected "1.5", found "1,5" (not a decimal number)"#),
        (close, "1", "1e400", r#"line 1, token 1: expected "1", found "1e400" (off by more than the allowed 1e-6)"#),
    ] {
        assert_eq!(mismatch(rule, answer, output).unwrap().message, message);
    }
}

#[test]
fn a_long_token_is_quoted_around_the_difference() {
    let token = |middle| format!("{0}{middle}{0}", "ő".repeat(200_000));
    let found = mismatch(TOKENS, &token('a'), &token('b')).unwrap().found.unwrap();
    assert_eq!(found, format!("…{}b{}…", "ő".repeat(12), "ő".repeat(11)));
}

#[test]
fn an_endless_output_is_not_read_to_its_end() {
    assert!(compare(&tolerant(Some(0.1), None), &b"1"[..], io::repeat(b'1')).unwrap().is_some());
}

#[test]
fn a_failed_read_is_not_a_verdict() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    assert!(compare(&TOKENS, &b"1"[..], b"1".chain(Broken)).is_err());
}
