use super::{cached, outcomes};
use crate::support::{Folder, Ran, SUM_C, SUM_SH};
use std::{fs, path::PathBuf};

const GRADE: &str = "grade class -p sum --time-limit 20";

fn with_class() -> Folder {
    let folder = Folder::with_sum();
    folder.write("class/ada.c", SUM_C).write("class/bob.sh", "echo 12").write("class/cy.c", "oops");
    folder
}

fn entries(folder: &Folder) -> Vec<PathBuf> {
    fs::read_dir(folder.path(".cache/juror/juror-store")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn one_new_test_runs_only_that_test_and_new_weights_run_nothing() {
    let folder = with_class();
    assert_eq!(cached(&folder.graded(GRADE), "ada"), "---");
    assert_eq!(cached(&folder.case("sum/0", "8 9\n", "17\n").graded(GRADE), "ada"), "-+++");
    let results = folder.write("sum/problem.toml", "points = 10").graded(GRADE);
    assert_eq!((cached(&results, "ada"), cached(&results, "bob")), ("++++".into(), "++++".into()));
    assert_eq!(results.expect("cy", "CE").of("bob")["score"], 2.5);
    assert_eq!(cached(&folder.graded(&format!("{GRADE} --no-cache")), "ada"), "----");
}

#[test]
fn whatever_can_change_a_result_is_part_of_its_key() {
    let folder = with_class();
    folder.graded(GRADE);
    for flags in ["--time-limit 21", "--time-limit 20 --memory-limit 100", "--time-limit 20 --sandbox none"] {
        assert_eq!(cached(&folder.graded(&format!("grade class -p sum {flags}")), "ada"), "---", "{flags}");
    }
    let settings = [
        "[defaults]\nio = 'args'",
        "[defaults]\ncompare = 'exact'",
        "[defaults]\nprocesses = true",
        "[language.c]\ncompile = '{tool} -O0 -o solution {sources}'",
        "[language.c]\nenv = { A = 'b' }",
    ];
    for config in settings {
        assert_eq!(cached(&folder.write("config.toml", config).graded(GRADE), "ada"), "---", "{config}");
    }
}

#[test]
fn a_toolchain_that_keeps_its_name_and_files_but_changes_its_version_is_another() {
    let folder = Folder::with_sum();
    let wrapper =
        format!("#!/bin/sh\n[ \"$1\" = --version ] && exec cat {:?}\nexec sh \"$@\"\n", folder.path("version"));
    folder.write("tool", wrapper).chmod("tool", 0o755).write("config.toml", "[language.shell]\ntool = './tool'");
    folder.write("class/ada.sh", SUM_SH);
    for (version, expected) in [("1", "---"), ("1", "+++"), ("2", "---")] {
        assert_eq!(cached(folder.write("version", version).graded(GRADE).expect("ada", "AC"), "ada"), expected);
    }
}

#[test]
fn judge_errors_and_borderline_times_are_not_kept() {
    let folder = Folder::new();
    let near = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC * 0.46); }";
    folder.case("p/1", "\n", "x\n").write("class/near.c", near).write("class/alien", "#!/no/such/interpreter\n");
    folder.write("p/problem.toml", "time_limit = 0.5\nwall_limit = 100");
    for _ in 0..2 {
        folder.juror("grade class -p p").exits(3);
        let results = folder.results();
        assert_eq!(results.expect("alien", "JE").of("near")["cases"][0]["borderline"], true);
        assert_eq!((cached(&results, "near"), cached(&results, "alien")), ("-".into(), "-".into()));
    }
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let folder = with_class();
    let expected = outcomes(&folder.graded(GRADE));
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..6 {
        for entry in entries(&folder) {
            let mut bytes = fs::read(&entry).unwrap();
            let at = random.usize(..bytes.len());
            match round % 3 {
                0 => bytes[at] ^= 1,
                1 => bytes.truncate(at + 1),
                _ => bytes = String::from_utf8_lossy(&bytes).replace("\"WA\"", "\"AC\"").into_bytes(),
            }
            fs::write(entry, bytes).unwrap();
        }
        assert_eq!(outcomes(&folder.graded(GRADE)), expected);
    }
}

#[test]
fn two_jurors_share_a_cache() {
    let folder = with_class();
    let expected = outcomes(&folder.graded(&format!("{GRADE} --no-cache")));
    std::thread::scope(|scope| {
        for out in ["one", "two", "three"] {
            let mut command = folder.command(&format!("{GRADE} --out {out}"));
            scope.spawn(move || Ran::of(&mut command).exits(0));
        }
    });
    let results = folder.graded(GRADE);
    assert_eq!((outcomes(&results), cached(&results, "ada")), (expected, "+++".into()));
    assert_eq!(folder.read("one/grades.csv"), folder.read("two/grades.csv"));
}

#[test]
fn the_cache_is_capped_shown_and_cleared() {
    let folder = Folder::with_sum();
    (0..8).for_each(|id| _ = folder.write(&format!("class/s{id}.c"), format!("{SUM_C}int id = {id};")));
    folder.write("config.toml", "cache_limit = '64KiB'").write(".cache/juror/mine.txt", "not juror's").graded(GRADE);
    let held: u64 = entries(&folder).iter().map(|entry| entry.metadata().unwrap().len()).sum();
    assert!((1..=64 << 10).contains(&held), "{held}");
    folder.juror("cache").exits(0).prints("of at most 64 KiB");
    folder.juror("cache clear").exits(0).prints("removed");
    assert!(entries(&folder).is_empty() && folder.path(".cache/juror/mine.txt").exists());
}

#[test]
fn a_cache_that_cannot_be_written_is_only_a_warning() {
    let folder = with_class();
    folder.write("file", "").juror(&format!("{GRADE} --cache-dir file/cache")).exits(0).warns("--cache-dir");
    folder.results().expect("ada", "AC");
}

#[test]
fn a_cache_that_others_can_write_to_is_not_trusted() {
    let folder = with_class();
    folder.graded(GRADE);
    folder.chmod(".cache/juror/juror-store", 0o777).juror(GRADE).exits(0).warns("other users");
    assert_eq!(cached(&folder.results(), "ada"), "---");
}

#[test]
fn computed_answers_are_kept() {
    let folder = Folder::new();
    folder.write("p/1.in", "1\n").write("reference.sh", "date +%N").juror("regen p --reference reference.sh").exits(0);
    folder.juror("regen p --reference reference.sh --check").exits(0);
    folder.juror("regen p --reference reference.sh --check --no-cache").exits(1);
}
