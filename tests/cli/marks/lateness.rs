use super::*;

const DEADLINE: &str = "[deadline]\ntime = \"2026-03-01 23:00\"\nzone = \"UTC\"\npenalty = \"50%\"\n";

#[test]
fn a_zone_is_understood_or_warned_of() {
    let folder = graded(&["ada"], "");
    folder.write("config.toml", DEADLINE).write("roster.csv", "name,submitted\nada,2026-03-01 18:59 EST\n");
    folder.juror(&format!("{REPORT} --roster roster.csv")).exits(0).warns("a time zone that is not understood");
    folder.write("config.toml", DEADLINE.replace("23:00", "23:00 PST"));
    folder.juror(REPORT).exits(2).warns("a time zone that is not understood");
    folder.write("config.toml", DEADLINE.replace("23:00", "23:00Z").replace("UTC", "America/New_York"));
    assert_eq!(reported(&folder, "--roster roster.csv"), "ada,1.5,1.5\n");
}

/// Ada is late by the worksheet alone.
fn graded_late() -> Folder {
    let folder = Folder::with_sum();
    folder.write("class/Ada Lee_11_assignsubmission_file/sum.sh", SUM_SH).write("class/bob.sh", SUM_SH);
    folder.write("config.toml", DEADLINE).write(
        "export.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n\
         Participant 11,Ada Lee,,10.00,\"Friday, 6 March 2026, 10:00 AM\"\n",
    );
    folder.graded(&format!("{GRADE} --gradebook export.csv"));
    folder
}

#[test]
fn a_penalty_stays_when_the_sheet_with_the_time_is_not_given_again() {
    let folder = graded_late();
    for command in ["report reports", "report reports", GRADE, "grade class -p sum --only bob"] {
        folder.graded(command);
        assert_eq!(totals(&folder), "Ada Lee: 1.5; bob: 3", "{command}");
    }
    folder.write("config.toml", format!("{DEADLINE}extensions.\"Ada Lee\" = \"2026-03-07 12:00\"\n"));
    assert_eq!(reported(&folder, ""), "Ada Lee,3,3\nbob,3,3\n");
}

#[test]
fn a_new_upload_does_not_inherit_the_old_ones_time() {
    let folder = graded_late();
    folder.write("class/Ada Lee_11_assignsubmission_file/sum.sh", "echo 3\n");
    folder.juror(GRADE).exits(0).warns("for Ada Lee and bob: the upload has no time");
    assert_eq!(totals(&folder), "Ada Lee: 1; bob: 3");
}

#[test]
fn a_penalty_in_results_that_kept_no_time_is_pending() {
    let folder = graded_late();
    edit_results(&folder, |results| results["derivation"] = serde_json::json!({}));
    for _ in 0..2 {
        assert_eq!(reported(&folder, ""), "Ada Lee,3 + pending,3 + pending\nbob,3,3\n");
    }
    assert_eq!(reported(&folder, "--gradebook export.csv"), "Ada Lee,1.5,1.5\nbob,3,3\n");
}
