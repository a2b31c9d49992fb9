//! Folders of packages, where one package must not stop the others.

use super::MODERN;
use crate::support::{Folder, SUM_SH};

fn contest() -> Folder {
    let folder = Folder::new();
    folder.write("contest/sum/problem.yaml", "").case("contest/sum/data/secret/1", "1 2\n", "3\n");
    folder.write("contest/sum/submissions/accepted/sum.sh", SUM_SH);
    folder
}

#[test]
fn a_problem_without_cases_is_an_error_of_its_own() {
    for mark in ["problem.yaml", "problem.toml"] {
        let folder = contest();
        folder.write(&format!("contest/draft/{mark}"), "");
        folder.write("class/ada/sum.sh", SUM_SH).write("class/ada/draft.sh", SUM_SH);
        folder.juror("verify contest").exits(1).prints("draft: no test cases").prints("1 error, 0 warnings");
        folder.results().expect("accepted/sum.sh", "AC");
        folder.juror("grade class -p contest").exits(3);
        let results = folder.results();
        let verdicts: Vec<_> = results.submissions().iter().map(|one| one["verdict"].as_str().unwrap()).collect();
        assert_eq!(verdicts, ["JE", "AC"]);
        folder.juror("regen contest").exits(3).warns("no test cases").prints("sum: 1 up to date");
        folder.juror("verify contest/draft").exits(2).warns("no test cases");
    }
}

#[test]
fn regen_finds_nothing_stale_in_a_sound_contest() {
    let folder = contest();
    folder.write("contest/sum/data/secret/1.ans", " 3 \n\n");
    folder.write("contest/sum/submissions/accepted/a.rb", "puts 3\n");
    folder.write("config.toml", "[language.ruby]\nextensions = ['rb']\ntool = 'absent-ruby'\nrun = '{tool} {entry}'\n");
    folder.write("contest/talk/problem.yaml", format!("{MODERN}type: interactive\n"));
    folder.case("contest/talk/data/secret/1", "1\n", "").write("contest/talk/output_validator/talk.sh", "exit 42\n");
    folder.juror("regen --check contest").exits(0).prints("1 up to date, 0 stale").prints("talk: passed over");
    folder.juror("regen --check contest/talk").exits(2).warns("interactive");
}
