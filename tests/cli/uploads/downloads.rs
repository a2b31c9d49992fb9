//! The bulk downloads of course systems.

use super::*;
use crate::support::*;
use serde_json::json;

const SUM: &[u8] = SUM_SH.as_bytes();
const WRONG: &[u8] = WRONG_SH.as_bytes();

fn grade(entries: &[(&str, &[u8])], exit: i32) -> Results {
    let folder = Folder::with_sum();
    folder.write("download.zip", zip(entries)).juror("grade download.zip -p sum").exits(exit);
    folder.results()
}

#[test]
fn moodle_in_folders_flat_blind_and_in_groups() {
    let results = grade(
        &[
            ("Kővári Gábor_11_assignsubmission_file/a.sh", SUM),
            ("Kővári Gábor_11_assignsubmission_file/leírás.pdf", b"%PDF"),
            ("Kővári Gábor_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Hello</p>"),
            ("Doe, Jane_12_assignsubmission_file_/hw.zip", &zip(&[("hw/a.sh", SUM)])),
            ("Doe, Jane_13_assignsubmission_file_my_a.sh", WRONG),
            ("Participant_14_assignsubmission_file/a.sh", SUM),
            ("Team A-Bo Li_15_assignsubmission_file/a.sh", SUM),
            ("=1+1_16_assignsubmission_onlinetext/onlinetext.html", b"<p>#include &lt;stdio.h&gt;</p>"),
        ],
        3,
    );
    results.expect("Kővári Gábor", "AC").expect("Doe, Jane (12)", "AC").expect("Doe, Jane (13)", "WA");
    results.expect("Participant 14", "AC").expect("Team A-Bo Li", "AC").unjudged("=1+1", "onlinetext.html");
    let gabor = contestant(&results, "Kővári Gábor");
    assert_eq!(
        (&gabor["system"], &gabor["ids"], &gabor["submitted"]),
        (&json!("moodle"), &json!(["11"]), &Value::Null)
    );
    assert_eq!(gabor["documents"], json!(["leírás.pdf", "onlinetext.html"]));
    assert_eq!(contestant(&results, "Doe, Jane (12)")["feedback_folder"], "Doe, Jane_12_assignsubmission_file_");
    assert_eq!(contestant(&results, "Doe, Jane (13)")["feedback_folder"], "Doe, Jane_13_assignsubmission_file");
}

#[test]
fn canvas_with_late_anonymous_and_repeated_uploads() {
    let results = grade(
        &[
            ("doejane_LATE_21_1000_a-1.sh", SUM),
            ("libo_22_902_hw.tar-1.gz", &tar_gz("hw/a.sh", SUM)),
            ("LATE_anon_x7Kq_903_a.sh", SUM),
        ],
        0,
    );
    results.expect("doejane", "AC").expect("libo", "AC").expect("anon (x7Kq)", "AC");
    let jane = contestant(&results, "doejane");
    assert_eq!((&jane["ids"], &jane["flagged_late"]), (&json!(["21"]), &json!(true)));
    assert_eq!(contestant(&results, "libo")["flagged_late"], false);
}

#[test]
fn blackboard_counts_the_last_attempt() {
    let results = grade(
        &[
            ("HW_1_ada_e_attempt_2024-06-11-20-50-44.txt", b"Name: Ada Example (ada_e)\n"),
            ("HW_1_ada_e_attempt_2024-06-11-20-50-44_new.sh", SUM),
            ("HW_1_ada_e_attempt_2024-06-10-08-00-00_old.sh", WRONG),
            ("HW_1_bob_attempt_2024-06-11-20-50-44.txt", b"Name: Bob (bob)\n"),
            ("HW_1_cy_d_attempt_2024-06-11-20-50-44_a.sh", SUM),
        ],
        0,
    );
    results.expect("ada_e", "AC").expect("bob", "MISSING").expect("cy_d", "AC");
    assert_eq!(contestant(&results, "ada_e")["submitted"], "2024-06-11T20:50:44");
}

#[test]
fn brightspace_orders_attempts_by_their_time() {
    let results = grade(
        &[
            ("all/10001-500001 - Ada Example - Oct 10, 2025 1222 AM/a.sh", WRONG),
            ("all/10001-500001 - Ada Example - Oct 10, 2025 105 PM/a.sh", SUM),
            ("all/index.html", b"<p>"),
        ],
        0,
    );
    assert_eq!(results.expect("Ada Example", "AC").submissions().len(), 1);
    let ada = contestant(&results, "Ada Example");
    assert_eq!((&ada["ids"], &ada["submitted"]), (&json!(["10001"]), &json!("2025-10-10T13:05:00")));
}

#[test]
fn gradescope_names_every_member_of_a_group() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: Ada Example\n    :sid: '007'\n    :email: ada@example.org\n  \
        - :name: Bo Li\n    :sid: 12\n  :created_at: 2024-06-11 20:50:44.120000000 -07:00\n  :score: 0.0\n";
    let results =
        grade(&[("export/submission_7/a.sh", SUM), ("export/submission_metadata.yml", metadata.as_bytes())], 0);
    let ada = contestant(results.expect("Ada Example", "AC").expect("Bo Li", "AC"), "Ada Example");
    assert_eq!(ada["ids"], json!(["007", "ada@example.org"]));
    assert_eq!(ada["submitted"], "2024-06-11T20:50:44-07:00");
}

#[test]
fn cloned_repositories_and_contest_folders() {
    let folder = Folder::with_sum();
    folder.write("hw-1-submissions/hw-1-ada-e/a.sh", SUM).write("hw-1-submissions/hw-1-ada-e/.git/hooks/x.sh", WRONG);
    folder.write("hw-1-submissions/hw-1-bob/.git/HEAD", "ref");
    folder.write("contest/source/cy/sum/sum.sh", SUM).write("contest/source/di/sum.sh", SUM);
    let results = folder.graded("grade hw-1-submissions contest -p sum");
    results.expect("ada-e", "AC").expect("bob", "MISSING").expect("cy", "AC").expect("di", "AC");
}

#[test]
fn a_dry_run_accounts_for_every_file() {
    let folder = Folder::with_sum();
    let own = zip(&[("a.sh", SUM), ("a.sh~", SUM), ("essay.pdf", b"%PDF"), ("out.bin", b"\0")]);
    let two = zip(&[("a.sh", SUM), ("b.sh", WRONG)]);
    let entries: [(_, &[u8]); 3] = [("ada_1_6_hw-1.zip", &own), ("bob_2_7_hw.zip", &two), ("marks.csv", b"")];
    let ran = folder.write("class/download.zip", zip(&entries)).juror("grade class -p sum --dry-run").exits(0);
    let ran = ran.prints("ada [Canvas, 1]\n  sum: hw.zip/a.sh (shell)").prints("hw.zip/essay.pdf (a document)");
    let ran = ran.prints("a.sh~ (hidden, a backup").prints("out.bin (not a program").prints("marks.csv (not a program");
    let ran = ran.prints("2 contestants: 1 program, 0 missing, 1 to look at");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
    assert!(!folder.path("reports").exists());
}

#[test]
fn the_attempt_that_is_graded_dates_the_upload() {
    let results = grade(
        &[
            ("HW_ada_attempt_2024-06-10-08-00-00_sum.sh", SUM),
            ("HW_ada_attempt_2024-06-12-08-00-00_notes.pdf", b"%PDF"),
            ("HW_bob_attempt_2024-06-10-08-00-00_sum.sh", WRONG),
            ("HW_bob_attempt_2024-06-12-08-00-00.txt", b"Name: Bob (bob)\nprint(3)\n"),
        ],
        3,
    );
    results.expect("ada", "AC").unjudged("bob", "looks like source code");
    assert_eq!(contestant(&results, "ada")["submitted"], "2024-06-10T08:00:00");
}

#[test]
fn canvas_counters_are_taken_off_unless_the_owner_meant_them() {
    if !has(&["gcc"]) {
        return;
    }
    let including = |header: &str| format!("#include \"{header}\"\n{SUM_C}").into_bytes();
    let uuid = "3f2a9c1e-7b4d-4e0a-9c55-0d1e2f3a4b5c";
    let results = grade(
        &[
            ("orreltavi_101_9001_main-7.c", &including("util.h")),
            ("orreltavi_101_9002_util-7.h", b""),
            (&format!("pendryilsa_102_9003_main-{uuid}.c"), &including("util.h")),
            (&format!("pendryilsa_102_9004_util-{uuid}.h"), b""),
            ("quellbram_103_9005_main.c", &including("part-1.h")),
            ("quellbram_103_9006_part-1.h", b""),
            (&format!("rusknola_104_9007_hw-{uuid}.tar.gz"), &tar_gz("hw/a.sh", SUM)),
        ],
        0,
    );
    results.expect("orreltavi", "AC").expect("pendryilsa", "AC").expect("quellbram", "AC").expect("rusknola", "AC");
}

#[test]
fn no_file_of_a_canvas_download_replaces_another() {
    let results = grade(
        &[
            ("orreltavi_101_9001_task-1.sh", SUM),
            ("orreltavi_101_9002_task-2.sh", WRONG),
            ("pendryilsa_102_9003_task.sh", SUM),
            ("pendryilsa_102_9004_task-1.sh", WRONG),
        ],
        3,
    );
    results.unjudged("orreltavi", "task-1.sh and task-2.sh").unjudged("pendryilsa", "task.sh");
}

#[test]
fn blackboards_word_for_an_attempt_may_be_translated() {
    let results = grade(
        &[
            ("Som_torrel_poging_2026-03-01-10-00-00.txt", b"Naam: Tavi Orrel (torrel)\n"),
            ("Som_torrel_poging_2026-03-01-10-00-00_som.sh", WRONG),
            ("Som_torrel_poging_2026-03-01-11-00-00.txt", b"Naam: Tavi Orrel (torrel)\n"),
            ("Som_torrel_poging_2026-03-01-11-00-00_som.sh", SUM),
        ],
        0,
    );
    assert_eq!(results.expect("torrel", "AC").submissions().len(), 1);
}

#[test]
fn gradescopes_list_may_be_large_and_have_document_ends() {
    let tests = "    - name: t\n      score: 1.0\n".repeat(30_000);
    let submission = |number: u32, name: &str| {
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: {name}\n  :results:\n    tests:\n{tests}    \
             output: |+\n      ok\n\n...\n  :created_at: 2026-03-01 10:00:00.123456000 Z\n...\n"
        )
    };
    let folder = Folder::with_sum();
    folder.write("class/submission_1/a.sh", SUM).write("class/submission_2/a.sh", WRONG);
    folder.write("class/submission_metadata.yml", format!("---\n{}{}", submission(1, "Tavi"), submission(2, "Ilsa")));
    let results = folder.graded("grade class -p sum");
    results.expect("Tavi", "AC").expect("Ilsa", "WA");
    assert_eq!(contestant(&results, "Ilsa")["submitted"], "2026-03-01T10:00:00+00:00");
}

#[test]
fn plain_names_that_fit_a_systems_pattern_stay_apart() {
    for (ada, bob) in [
        ("hw_one_ada_2024-06-11-20-50-44_sum", "hw_one_bob_2024-06-11-20-51-44_sum"),
        ("lab_1_2024_ada", "lab_1_2024_bob"),
        ("cs_lab_2024_101_ada", "cs_lab_2024_101_bob"),
        ("cs_lab_2024_101_ada", "cs_lab_2024_102_bob"),
        ("ada_lee_2024_101_x", "bob_ray_2024_102_x"),
    ] {
        let folder = Folder::with_sum();
        folder.write(&format!("class/{ada}.sh"), SUM).write(&format!("class/{bob}.sh"), WRONG);
        for places in ["class".to_owned(), format!("class/{ada}.sh class/{bob}.sh")] {
            folder.graded(&format!("grade {places} -p sum")).expect(ada, "AC").expect(bob, "WA");
        }
    }
}

#[test]
fn the_names_beside_a_doubtful_one_show_that_it_is_a_systems() {
    let results = grade(&[("team_a_104_9002_a.sh", SUM), ("team_b_105_9003_a.sh", WRONG)], 0);
    results.expect("team_a", "AC").expect("team_b", "WA");
    let stem = "Sum_torrel_försök_2026-03-01-10-00-00";
    let results = grade(&[(&format!("{stem}.txt"), b"Namn: Tavi (torrel)\n"), (&format!("{stem}_a.sh"), SUM)], 0);
    results.expect("torrel", "AC");
}
