//! What a diff shows.

use std::io::Cursor;

use super::*;
use crate::compare::diff;

/// The lines of the diff, each with its sign, and with brackets around the mark.
fn shown(rule: Comparison, answer: &str, output: &str) -> Vec<String> {
    let diff = diff(&mismatch(rule, answer, output).unwrap(), Cursor::new(answer), Cursor::new(output)).unwrap();
    let lines = diff.lines.into_iter().map(|mut line| {
        if let Some((start, end)) = line.mark {
            line.text.insert(end, ']');
            line.text.insert(start, '[');
        }
        match (line.answer_line, line.output_line) {
            (Some(number), None) => format!("{number}-{}", line.text),
            (None, Some(number)) => format!("{number}+{}", line.text),
            (number, _) => format!("{} {}", number.unwrap(), line.text),
        }
    });
    lines.collect()
}

#[test]
fn short_files() {
    for (rule, answer, output, lines) in [
        (TOKENS, "a\nb\nc\nd 17\ne\n", "a\nb\nc\nd 1\ne\n", "2 b|3 c|4-d [17]|4+d [1]|5 e"),
        (TOKENS, "a\nb\nc\nd\n", "a\nc\nd\n", "1 a|2-[b]|3 [c]|4 d"),
        (TOKENS, "a\nb\n", "a\ndebug\nb\n", "1 a|2+[debug]|2 [b]"),
        (TOKENS, "Y\nN\nY\n", "N\nN\nY\n", "1-[Y]|1+[N]|2 N|3 Y"),
        (TOKENS, "1\n2\n3\n", "1 2 4\n", "3-[3]|1+1 2 [4]"),
        (TOKENS, "1\n2\n", "3\r\n2\r\n", r"1-[1]|1+[3]\r|2 2\r"),
        (TOKENS, "1\n2\n", "1", "1 1|2-[2]"),
        (TOKENS, "1\n", "", "1-[1]"),
        (LINES, "1 2\n", "1\n2\n", r"1-1 [2]|1+1[\n]|2+2"),
        (EXACT, "1\n", "1  \n", r"1-1[\n]|1+1[··]"),
        (EXACT, "1\n", "1", r"1-1[\n]|1+1 [(no newline at the end)]"),
        (EXACT, "1\n", "1\n\n", r"1 1|2+[\n]"),
    ] {
        assert_eq!(shown(rule, answer, output).join("|"), lines);
    }
}

#[test]
fn a_long_line_is_shown_around_the_difference() {
    let line = |middle| format!("{0}{middle} {0}\n", "1 ".repeat(100_000));
    let around = |sign, middle| format!("1{sign}…{}[{middle}]{} …", "1 ".repeat(20), " 1".repeat(13));
    assert_eq!(shown(TOKENS, &line('a'), &line('b')), [around('-', 'a'), around('+', 'b')]);
}

#[test]
fn a_line_missing_from_a_long_file_is_the_only_change() {
    let answer: String = (1..50_000).map(|number| format!("{number}\n")).collect();
    let lines = shown(TOKENS, &answer, &answer.replace("\n30000\n", "\n"));
    assert_eq!(lines, ["29998 29998", "29999 29999", "30000-[30000]", "30001 [30001]", "30002 30002"]);
}
