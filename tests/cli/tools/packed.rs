use crate::support::{Folder, SUM_SH};
use std::io::{Cursor, Write};

fn zipped(wrapper: &str, answer: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("1.in", "1 2\n"), ("1.ans", answer), ("submissions/accepted/sum.sh", SUM_SH)] {
        zip.start_file(format!("{wrapper}{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn archives_are_problems_alone_and_in_a_folder() {
    let folder = Folder::new();
    folder.write("all/a.zip", zipped("", "3\n")).write("all/b.kpp", zipped("wrapper/", "3\n"));
    folder.write("all/c-7$linux.zip", zipped("", "3\n"));
    folder.graded("verify all/b.kpp").expect("accepted/sum.sh:b", "AC");
    let results = folder.graded("verify all");
    results.expect("accepted/sum.sh:a", "AC").expect("accepted/sum.sh:b", "AC").expect("accepted/sum.sh:c", "AC");
    folder.write("all/d.zip", "damaged").juror("verify all").exits(2).warns("d.zip");
}

#[test]
fn regen_only_checks_an_archive() {
    let folder = Folder::new();
    folder.write("sum.zip", zipped("", "4\n"));
    folder.juror("regen sum.zip").exits(2).warns("--check");
    folder.juror("regen sum.zip --check").exits(1).prints("1 stale");
}

#[test]
fn init_offers_an_archive_of_tests() {
    let folder = Folder::new();
    folder.write("sum.zip", zipped("sum/", "3\n")).write("class/ada.sh", SUM_SH);
    folder.juror("init").exits(0).prints("problems: sum").prints("submissions: class");
    folder.graded("grade").expect("ada", "AC");
}
