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

/// A zip without flags for UTF-8, in which each stand-in is replaced with as many other bytes.
fn zip_with_raw_names(entries: &[(&str, &[u8])], names: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip(entries);
    for (stand_in, raw) in names {
        while let Some(at) = archive.windows(raw.len()).position(|bytes| bytes == stand_in.as_bytes()) {
            archive[at..at + raw.len()].copy_from_slice(raw);
        }
    }
    archive
}

#[test]
fn names_that_are_not_utf8_are_read_in_the_code_page_that_is_set() {
    let download = zip_with_raw_names(
        &[("K1v2ri/a.sh", SUM), ("M3ller/a.sh", SUM), ("Rene45/a.sh", SUM), ("Győző/a.sh", SUM)],
        &[("K1v2ri", b"K\x8Bv\xA0ri"), ("M3ller", b"M\x81ller"), ("Rene45", "Rene\u{301}".as_bytes())],
    );
    let folder = Folder::with_sum();
    folder.write("all.zip", download).juror("grade all.zip -p sum").exits(0).warns("Kïvári").warns("archive_encoding");
    folder.results().expect("Kïvári", "AC").expect("Müller", "AC").expect("René", "AC").expect("Győző", "AC");

    let ran = folder.write("config.toml", "archive_encoding = 'cp852'").juror("grade all.zip -p sum").exits(0);
    assert!(!ran.stderr.contains("archive_encoding"), "{}", ran.stderr);
    folder.results().expect("Kővári", "AC").expect("Müller", "AC").expect("René", "AC").expect("Győző", "AC");

    folder.write("config.toml", "archive_encoding = 'hungarian'");
    folder.juror("grade all.zip -p sum").exits(2).warns("line 1: there is no code page \"hungarian\"");
}

#[test]
fn the_code_page_holds_in_nested_archives_and_packed_problems() {
    let names: [(&str, &[u8]); 1] = [("els1", b"els\x8B")];
    let folder = Folder::new();
    folder.write("sum.zip", zip_with_raw_names(&[("els1.in", b"1 2\n"), ("els1.ans", b"3\n")], &names));
    folder.write("class/ada.tgz", tar_gz("inner.zip", &zip_with_raw_names(&[("els1.sh", SUM)], &names)));
    folder.write("config.toml", "archive_encoding = 'cp852'");
    folder.juror("grade class -p sum.zip --dry-run").exits(0).prints("inner.zip/első.sh");
    folder.graded("grade class -p sum.zip").expect("ada", "AC");
    assert!(folder.read("reports/results.json").contains("\"első\""));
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
