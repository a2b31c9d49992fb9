//! Files that change during a run or between two. Without a sandbox, a program can be the one to change them.

use crate::support::*;

#[test]
fn a_test_that_is_edited_during_a_run_is_unjudged_and_not_cached() {
    for (file, restores_at_once) in [("sum/2.ans", false), ("sum/2.in", false), ("sum/2.ans", true)] {
        let folder = Folder::with_sum();
        let (path, switch, original) = (folder.path(file), folder.path("edit"), folder.read(file));
        let restore = if restores_at_once { format!("echo {} > {path:?}", original.trim()) } else { "true".to_owned() };
        folder.write("ada.sh", format!("if [ -f {switch:?} ]; then echo 9 9 > {path:?}; {restore}; fi\n{SUM_SH}"));
        folder.write("edit", "").juror("grade ada.sh -p sum --sandbox none --jobs 1").exits(3);
        folder.results().unjudged("ada", "changed while juror was running");
        std::fs::remove_file(switch).unwrap();
        folder.write(file, original).graded("grade ada.sh -p sum --sandbox none").expect("ada", "AC");
    }
}

#[test]
fn a_program_that_is_replaced_during_a_run_does_not_change_its_twin() {
    let folder = Folder::with_sum();
    folder.write("class/abe.sh", format!("echo 'echo 0' > {:?}\n{SUM_SH}", folder.path("class/bob.sh")));
    folder.write("class/bob.sh", SUM_SH.replace('\n', "\r\n")).write("class/cyd.sh", SUM_SH);
    let results = folder.graded("grade class -p sum --sandbox none --jobs 1");
    results.expect("bob", "AC").expect("cyd", "AC");
    assert_eq!(results.of("bob")["sources"][0]["text"], SUM_SH);
    folder.graded("grade class -p sum --sandbox none --jobs 1").expect("bob", "WA").expect("cyd", "AC");
}

#[test]
fn an_edit_to_a_file_that_a_language_mounts_or_names_gives_a_fresh_result() {
    let folder = Folder::with_sum();
    let course = folder.path("course");
    folder.write("ada.c", SUM_C.replace("a + b", "a OPERATOR b"));
    let compile = format!("compile = '{{tool}} -include {}/deep/course.h -o solution {{sources}}'", course.display());
    for (mounts, sandbox) in [("mounts = './course'", "auto"), ("", "none")] {
        folder.write("config.toml", format!("[language.c]\n{compile}\n{mounts}"));
        for (operator, verdict, is_cached) in [("+", "AC", false), ("", "AC", true), ("-", "WA", false)] {
            if !operator.is_empty() {
                folder.write("course/deep/course.h", format!("#define OPERATOR {operator}\n"));
            }
            let results = folder.graded(&format!("grade ada.c -p sum --time-limit 20 --sandbox {sandbox}"));
            assert_eq!(results.expect("ada", verdict).of("ada")["cases"][0]["cached"], is_cached);
        }
    }
}

#[test]
fn a_driver_that_is_edited_during_a_run_leaves_its_language_unjudged() {
    let folder = Folder::with_sum();
    let driver = folder.path("course/driver.sh");
    folder.write("course/driver.sh", ". \"$1\"\n").write("ada.sh", format!("echo '# edited' >> {driver:?}\n{SUM_SH}"));
    folder
        .write("config.toml", format!("[language.shell]\nrun = '{{tool}} {} {{program}}/{{entry}}'", driver.display()));
    folder.juror("grade ada.sh -p sum --sandbox none").exits(3);
    folder.results().unjudged("ada", "driver.sh: it changed");
}
