//! Archives, sound and unsound.

use super::*;
use crate::support::*;

const SUM: &[u8] = SUM_SH.as_bytes();

#[test]
fn the_program_is_found_in_nested_archives_among_junk() {
    let folder = Folder::with_sum();
    let junk = ["__MACOSX/hw/._a.sh", "hw/._a.sh", "hw/a.sh~", "hw/#a.sh#", "hw/CMakeFiles/id.c", "hw/a.o"];
    let mut entries = junk.map(|name| (name, WRONG_SH.as_bytes())).to_vec();
    entries.push(("hw\\a.sh", SUM));
    folder.write("class/ada.tar.gz", tar_gz("inner.ZIP", &zip(&entries))).write("class/bob.zip", zip(&entries));
    folder.write("cy.zip", zip(&[("work/game.sh", SUM)]));
    folder.graded("grade class cy.zip -p sum").expect("ada", "AC").expect("bob", "AC").expect("cy", "AC");
}

#[test]
fn names_in_dos_code_pages_keep_their_accents() {
    let mut download = zip(&[("K1v2ri/a.sh", SUM), ("M3ller/a.sh", SUM), ("Rene\u{301}/a.sh", SUM)]);
    for (stand_in, real) in [(b"K1v2ri", b"K\x8Bv\xA0ri"), (b"M3ller", b"M\x81ller")] {
        while let Some(at) = download.windows(6).position(|bytes| bytes == stand_in) {
            download[at..at + 6].copy_from_slice(real);
        }
    }
    let results = Folder::with_sum().write("all.zip", download).graded("grade all.zip -p sum");
    results.expect("Kővári", "AC").expect("Müller", "AC").expect("René", "AC");
}

#[test]
fn a_bad_entry_costs_only_its_owner() {
    let folder = Folder::with_sum();
    let deep = (0..5).fold(zip(&[("a.sh", SUM)]), |inner, _| zip(&[("more.zip", &inner)]));
    let download = zip(&[
        ("ada/a.sh", SUM),
        ("bomb/a.sh", &vec![b' '; 17 << 20]),
        ("climber/../../a.sh", SUM),
        ("copier/a.sh", b"-> ../ada/a.sh"),
        ("rooted.zip", &zip(&[("a.sh", b"-> /a.sh")])),
        ("linker/a.sh", b"-> code/real"),
        ("linker/code/real", SUM),
        ("deep.zip", &deep),
        ("cut.tgz", &tar_gz("a.sh", SUM)[..40]),
    ]);
    folder.write("all.zip", download).juror("grade all.zip -p sum").exits(3);
    let results = folder.results();
    results.expect("ada", "AC").expect("linker", "AC").unjudged("bomb", "would unpack to");
    results
        .unjudged("climber", "leads out")
        .unjudged("copier", "a.sh is refused")
        .unjudged("rooted", "rooted.zip/a.sh");
    results.unjudged("deep", "nested").unjudged("cut", "damaged");
    assert!(!folder.read("reports/results.json").contains("unpacked-"));
}

#[test]
fn a_download_that_is_no_archive_stops_the_command() {
    Folder::with_sum()
        .write("all.zip", "<html>")
        .juror("grade all.zip -p sum")
        .exits(2)
        .warns("all.zip: it is damaged");
}

#[test]
fn messages_name_a_zipped_problems_files_by_the_archive() {
    let folder = crate::support::Folder::new();
    folder.write("ada.sh", crate::support::SUM_SH);
    folder.write("tests.zip", super::zip(&[("1.in", b"1 2\n"), ("1.ans", b"3\n"), ("problem.toml", b"colour = 1\n")]));
    let ran = folder.juror("grade ada.sh -p tests.zip").exits(2).warns("tests.zip/tests/problem.toml");
    assert!(!ran.stderr.contains(".tmp"), "{}", ran.stderr);
}
