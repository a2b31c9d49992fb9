//! Teams and attempts.

use super::*;

#[test]
fn teammates_by_the_roster_are_no_pair_until_it_parts_them() {
    let folder = class();
    folder.write("roster.csv", "name,team\nada,red\nbob,red\ncy,blue\n");
    assert!(!folder.juror(&format!("{GRADE} --roster roster.csv")).exits(0).stderr.contains(NOTE));
    assert!(pairs(&folder).iter().all(|(names, _)| names != "ada bob"));
    folder.write("roster.csv", "name,team\nada,red\nbob,green\ncy,blue\n");
    folder.juror("report reports --roster roster.csv").exits(0).warns(NOTE);
    assert_eq!(alike(&folder), "ada bob");
}

#[test]
fn the_authors_of_one_upload_are_no_pair() {
    let folder = Folder::with_sum();
    folder.write("class/submission_1/a.sh", program(1)).write("class/submission_2/a.sh", copy_of(1));
    let authors =
        "submission_1:\n  :submitters:\n  - :name: Ada\n  - :name: Bo\nsubmission_2:\n  :submitters:\n  - :name: Cy\n";
    folder.write("class/submission_metadata.yml", authors).juror(GRADE).exits(0).warns(NOTE);
    assert_eq!(alike(&folder), "Ada Cy, Bo Cy");
}

#[test]
fn attempts_of_one_person_are_no_pair_and_an_earlier_copy_is_found() {
    let folder = Folder::with_sum();
    folder.write("config.toml", "attempts = \"last\"\n");
    folder.write("class/ada/attempt1/sum.sh", program(1)).write("class/ada/attempt2/sum.sh", copy_of(1));
    folder.write("class/bob/attempt1/sum.sh", copy_of(1)).write("class/bob/attempt2/sum.sh", program(2));
    let results = folder.graded(GRADE);
    assert_eq!(pairs(&folder), [("ada bob".to_owned(), 1.0)]);
    assert_eq!(results.0["similarity"][0]["programs"][1], serde_json::json!({"name": "bob", "attempt": 1}));
}

#[test]
fn teammates_by_the_roster_do_not_raise_the_threshold() {
    let folder = Folder::with_sum();
    let mut roster = "name,team\n".to_owned();
    for team in 0..12 {
        let shared = if team < 2 { functions(50) + &functions(51) } else { String::new() };
        for member in ["a", "b"] {
            folder.write(&format!("class/{member}{team}.sh"), format!("{shared}{}", program(team)));
            roster += &format!("{member}{team},team{team}\n");
        }
    }
    folder.write("roster.csv", roster).juror(&format!("{GRADE} --roster roster.csv")).exits(0).warns("for 4 pairs");
    assert_eq!(alike(&folder), "a0 a1, a0 b1, a1 b0, b0 b1");
}
