//! How a program gets its input and gives its output.

use crate::support::*;

#[test]
fn each_mode_accepts_only_the_programs_that_follow_it() {
    let folder = Folder::with_sum();
    folder.write("class/stdio.sh", SUM_SH).write("class/args.sh", "read a b < \"$1\"; echo $((a + b)) > \"$2\"");
    folder.write("class/files.sh", "read a b < x.in; echo $((a + b)) > x.out");
    for (meant, io) in [("stdio", "'stdio'"), ("args", "'args'"), ("files", "{ input = 'x.in', output = 'x.out' }")] {
        let results = folder.write("sum/problem.toml", format!("io = {io}")).graded("grade class -p sum");
        for who in ["stdio", "args", "files"] {
            assert_eq!(results.of(who)["score"], if who == meant { 3 } else { 0 }, "{who} under {io}");
        }
    }
}

#[test]
fn the_end_of_input_arrives_and_windows_text_is_cleaned() {
    let folder = Folder::new();
    folder.case("size/1", "\u{feff}a\r\nb", "3\r\n").write("ada.sh", "wc -c");
    folder.graded("grade ada.sh -p size").expect("ada", "AC");
}
