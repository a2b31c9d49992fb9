use super::{GRADE, class};
use crate::support::Folder;
use serde_json::{Value, json};

fn grade_shards(folder: &Folder, command: &str, count: usize) -> String {
    for index in 1..=count {
        folder.juror(&format!("{command} --shard {index}/{count} --out s{index}")).exits(0);
    }
    (1..=count).rev().map(|index| format!("s{index}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn merged_shards_equal_one_run_even_if_some_are_empty() {
    let folder = class();
    folder.write("roster.csv", "name\nada\nbob\ncy\ndan\neve\nzoe\n");
    let whole = folder.graded(&format!("{GRADE} --roster roster.csv"));
    let grades = folder.read("reports/grades.csv");
    let shards = grade_shards(&folder, GRADE, 6);
    assert_eq!(folder.path("s1").read_dir().unwrap().count(), 1);
    std::fs::remove_dir_all(folder.path("reports")).unwrap();
    let merged = folder.graded(&format!("merge {shards} --roster roster.csv"));
    assert_eq!(folder.read("reports/grades.csv"), grades);
    for field in ["findings", "contestants", "problems", "batch", "shard"] {
        assert_eq!(merged.0[field], whole.0[field], "{field}");
    }
    assert!(merged.0["findings"].to_string().contains("identical sources: ada and eve"));
}

#[test]
fn absent_repeated_and_foreign_shards_are_refused() {
    let folder = class();
    grade_shards(&folder, GRADE, 2);
    folder.juror("merge s1").exits(2).warns("absent: 2/2");
    folder.juror("merge s1 s2 s1/results.json").exits(2).warns("shard 1/2 is repeated");
    folder.juror("report s1").exits(2).warns("only shard 1/2");
    folder.juror(&format!("{GRADE} --shard 3/2")).exits(2);
    let refuses = |options: &str, reason: &str| {
        folder.juror(&format!("{GRADE} {options} --out other")).exits(0);
        folder.juror("merge s1 other").exits(2).warns(reason);
    };
    refuses("", "not a shard");
    refuses("--shard 2/3", "one of 3 shards");
    refuses("--shard 2/2 --time-limit 9s", "settings of sum differ");
    folder.write("class/cy.sh", "echo 1\n");
    refuses("--shard 2/2", "the submissions");
    folder.case("sum/1", "2 1\n", "3\n");
    refuses("--shard 2/2", "settings of sum differ");
    assert!(!folder.path("reports").exists());
}

#[test]
fn shards_from_other_folders_and_machines_merge_with_warnings() {
    let (here, there) = (class(), class());
    here.juror(&format!("{GRADE} --shard 1/2 --out s1")).exits(0);
    let problem = there.path("sum");
    let mut other: Value = there.graded(&format!("grade class -p {} --shard 2/2 --sandbox none", problem.display())).0;
    other["batch"]["machines"] = json!(["abacus"]);
    other["problems"][0]["time_limit_us"] = json!(77_000_000);
    here.write("other.json", other.to_string());
    let ran = here.juror("merge s1 other.json").exits(0);
    ran.warns("the machines differ").warns("tiers differ").warns("derived time limits differ");
    assert_eq!(here.results().0["sandbox"], "none");
}
