//! The content of test files.

use crate::support::*;

/// Prints its input in hexadecimal.
const DUMP_SH: &str = "od -An -v -tx1";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}\n")).collect()
}

#[test]
fn a_byte_order_mark_and_crlf_are_evened_out_unless_that_is_turned_off() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}1 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (at, saved) in [&b"\xEF\xBB\xBF1 2\n"[..], b"1 2\r\n", &utf16].into_iter().enumerate() {
        folder.write(&format!("dump/{at}.in"), saved).write(&format!("dump/{at}.ans"), hex(b"1 2\n"));
    }
    let ran = folder.write("ada.sh", DUMP_SH).juror("grade ada.sh -p dump");
    assert_eq!(ran.exits(0).stderr.matches("3 test files had a BOM").count(), 1);
    assert_eq!(folder.results().cases("ada"), "AC AC AC");
    folder.write("dump/problem.toml", "clean_text = false");
    assert_eq!(folder.graded("grade ada.sh -p dump").cases("ada"), "WA WA WA");
}

#[test]
fn older_encodings_and_colours_are_text_too() {
    let texts: [(&[u8], &[u8]); 8] = [
        (b"\xCF\xF0\xE8\xE2\xE5\xF2\r\n", b"\xCF\xF0\xE8\xE2\xE5\xF2\n"),
        (b"\xC4\xE3\xBA\xC3\r\n", b"\xC4\xE3\xBA\xC3\n"),
        (b"\x82\xB1\x82\xF1\r\n", b"\x82\xB1\x82\xF1\n"),
        (b"1\r\n\x84\xA0\r\n", b"1\n\x84\xA0\n"),
        (b"\x1B[31mred\x1B[0m\r\n", b"\x1B[31mred\x1B[0m\n"),
        (b"a\r\n\x0Cb\r\n\x1A", b"a\n\x0Cb\n\x1A"),
        (b"\xEF\xBB\xBF\x1B[0mx\n", b"\x1B[0mx\n"),
        (b"\xEF\xBB\xBF1\r2\r\r\n", b"1\r2\n"),
    ];
    let folder = Folder::new();
    for (at, (saved, even)) in texts.into_iter().enumerate() {
        folder.write(&format!("dump/{at}.in"), saved).write(&format!("dump/{at}.ans"), hex(even));
    }
    assert_eq!(folder.write("ada.sh", DUMP_SH).graded("grade ada.sh -p dump").cases("ada"), ["AC"; 8].join(" "));
}

#[test]
fn an_output_that_lacks_only_the_crs_of_a_kept_answer_is_pointed_out() {
    let folder = Folder::new();
    folder.case("p/1", "1\n", "\x01\r\n").write("p/problem.toml", "compare = 'exact'");
    folder.write("ada.sh", r"printf '\001\n'").juror("grade ada.sh -p p").exits(0).warns("not plainly text");
    assert!(folder.results().expect("ada", "WA").of("ada")["hints"].to_string().contains("the answer file's CRs"));
}

#[test]
fn any_other_input_reaches_the_program_as_it_is_stored() {
    let inputs: [&[u8]; 9] = [
        b"abc",
        b"\xFF\xD8\x01\x02\x03",
        b"\x81\r\n",
        b"a\rb\r",
        b"a\rb\r\n",
        b"\xFF\xFE\x01\x02\x03\x04",
        b"A\0B\0C\0\n\0",
        b"\x89PNG\r\n\x1A\n",
        b"\xEF\xBB\xBF\x01\xFF\r\n",
    ];
    let folder = Folder::new();
    for (at, input) in inputs.into_iter().enumerate() {
        folder.write(&format!("dump/{at}.in"), input).write(&format!("dump/{at}.ans"), hex(input));
    }
    folder.write("ada.sh", DUMP_SH).juror("grade ada.sh -p dump").exits(0).warns("2.in: this is not plainly text");
    assert_eq!(folder.results().cases("ada"), ["AC"; 9].join(" "));
}

#[test]
fn the_teacher_is_told_who_would_pass_with_a_final_newline() {
    let folder = Folder::new();
    folder.case("count/1", "abc", "3\n").write("class/ada.sh", "wc -c").write("class/bob.sh", "echo $(($(wc -c) - 1))");
    folder.write("class/cyd.sh", "echo 0");
    for _ in ["afresh", "from the cache"] {
        folder.juror("grade class -p count").exits(0).warns("no final newline, and with one bob would pass");
        let results = folder.results();
        results.expect("ada", "AC").expect("bob", "WA").expect("cyd", "WA");
        assert!(results.of("bob")["hints"].to_string().contains("case 1 would pass"));
        assert!(!results.of("cyd")["hints"].to_string().contains("newline"));
    }
    folder.case("count/1", "abc\n", "4").write("count/problem.toml", "compare = 'exact'");
    folder.juror("grade class -p count").exits(0).warns("with one ada would pass");
}

#[test]
fn an_output_equal_to_the_stored_answer_is_right_under_every_comparison() {
    let answers: [&[u8]; 5] = [b"3", b"3\r\n", b"\xEF\xBB\xBF3\n", b"\xFF\xFE3\0\r\0\n\0", b"nan \x81\r\n"];
    let folder = Folder::new();
    for (at, answer) in answers.into_iter().enumerate() {
        let escaped: String = answer.iter().map(|byte| format!("\\{byte:03o}")).collect();
        folder.write(&format!("p/{at}.in"), format!("{escaped}\n")).write(&format!("p/{at}.ans"), answer);
    }
    folder.write("ada.sh", "read -r escaped; printf \"$escaped\"").write("p/same.sh", "cmp -s \"$2\" \"$3\"");
    let checker = "checker = { program = 'same.sh', protocol = 'testlib' }";
    for setting in
        ["compare = 'exact'", "compare = 'lines'", "float_tolerance = 0.1", "compare = 'builtin:jenga'", checker]
    {
        folder.write("p/problem.toml", setting);
        assert_eq!(folder.graded("grade ada.sh -p p").cases("ada"), "AC AC AC AC AC", "{setting}");
    }
}

#[test]
fn a_built_in_solver_forgives_the_end_of_an_input_only_when_grading() {
    let folder = Folder::new();
    folder.write("game/problem.toml", "reference = 'builtin:beer-can-game'").write("ada.sh", "echo 1");
    folder
        .case("game/1", "beer\n4", "1")
        .case("game/2", "bear\n4\n\n \n", "1\n")
        .write("game/3.in", "deer\r\n4\r\n\r\n");
    assert_eq!(folder.graded("grade ada.sh -p game").cases("ada"), "AC AC AC");
    folder.juror("verify game").exits(1).prints("2.in: line 3: invalid input");
}

#[test]
fn regen_adds_no_newline_and_leaves_one_that_makes_no_difference() {
    let folder = Folder::new();
    folder.write("p/1.in", "a\n").case("p/2", "b\n", "b\n").write("echo.sh", "read word; printf $word");
    folder.juror("regen p --reference echo.sh").exits(0);
    assert_eq!([folder.read("p/1.ans"), folder.read("p/2.ans")], ["a", "b\n"]);
    folder.write("p/problem.toml", "compare = 'exact'").juror("regen p --reference echo.sh").exits(0);
    assert_eq!(folder.read("p/2.ans"), "b");
}

#[test]
fn only_keeps_results_that_differ_in_final_newlines_alone_and_says_so() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", "echo 3").graded("grade class -p sum");
    folder.case("sum/1", "1 2", "3").juror("grade class -p sum --only ada").exits(0).warns("to treat everyone alike");
    folder.results().expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn empty_answers_and_an_idle_reference_are_pointed_out() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("sum/2.ans", "");
    let ran = folder.juror("grade ada.sh -p sum --reference ada.sh").exits(0);
    ran.warns("sum/2.ans: this answer is empty").warns("the reference was not run");
    folder.write("sum/1.ans", "\n").write("sum/3.ans", "");
    folder.juror("grade ada.sh -p sum").exits(0).warns("every stored answer is empty");
}
