//! The content of test files.

use crate::support::*;

#[test]
fn programs_read_clean_text_unless_that_is_turned_off() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}1 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (at, saved) in [&b"\xEF\xBB\xBF1 2\n"[..], b"1 2\r\n", b"1 2", &utf16].into_iter().enumerate() {
        folder.write(&format!("size/{at}.in"), saved).write(&format!("size/{at}.ans"), "4\n");
    }
    let ran =
        folder.write("ada.sh", "wc -c").write("config.toml", "defaults.processes = true").juror("grade ada.sh -p size");
    assert_eq!(ran.exits(0).stderr.matches("4 test files had a BOM").count(), 1);
    assert_eq!(folder.results().cases("ada"), "AC AC AC AC");
    folder.write("size/problem.toml", "clean_text = false");
    assert_eq!(folder.graded("grade ada.sh -p size").cases("ada"), "WA WA WA WA");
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
