//! What is found in a class, and where it is told.

use super::*;
use std::io::Read;

#[test]
fn a_copy_with_a_comment_is_found_among_three_and_among_two() {
    let folder = class();
    folder.juror(GRADE).exits(0).warns("sum: similarity stands out for 1 pair");
    assert_eq!(pairs(&folder)[0], ("ada bob".to_owned(), 1.0));
    assert_eq!(alike(&folder), "ada bob");
    assert!(pairs(&folder).is_sorted_by(|a, b| a.1 >= b.1));
    assert!(folder.read("reports/summary.md").contains(NOTE));
    std::fs::remove_file(folder.path("class/cy.sh")).unwrap();
    folder.juror(GRADE).exits(0).warns(NOTE);
    assert_eq!(pairs(&folder), [("ada bob".to_owned(), 1.0)]);
}

#[test]
fn one_note_tells_of_all_problems() {
    let folder = Folder::with_sum();
    folder.case("two/1", "1 1\n", "2\n");
    for problem in ["sum", "two"] {
        folder.write(&format!("class/ada/{problem}.sh"), program(1));
        folder.write(&format!("class/bob/{problem}.sh"), copy_of(1));
    }
    folder.juror("grade class -p sum -p two").exits(0).warns("stands out for 2 pairs of programs, in sum and two");
}

#[test]
fn short_programs_are_not_compared() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", format!("# mine\n{SUM_SH}"));
    assert!(!folder.juror(GRADE).exits(0).stderr.contains("similarity"));
    assert_eq!(pairs(&folder), []);
}

#[test]
fn what_most_of_the_class_has_is_left_out_and_hides_no_copy() {
    let folder = Folder::with_sum();
    let from_the_lecture = functions(100) + &functions(101) + &functions(102);
    for seed in 0..10 {
        let start = if seed < 7 { from_the_lecture.as_str() } else { "" };
        folder.write(&format!("class/s{seed}.sh"), format!("{start}{}", program(seed)));
    }
    folder.write("class/t.sh", from_the_lecture + &copy_of(3));
    folder.juror(GRADE).exits(0).warns("stands out for 1 pair");
    assert_eq!(alike(&folder), "s3 t");
}

#[test]
fn a_short_program_that_all_have_written_alike_scores_low() {
    let folder = Folder::with_sum();
    for number in 0..6 {
        let program = "read a b\nif [ $a -gt $b ]; then t=$a; a=$b; b=$t; fi\necho $((a + b))\n";
        folder.write(&format!("class/s{number}.sh"), format!("# {number}\n{program}"));
    }
    folder.juror(GRADE).exits(0);
    let pairs = pairs(&folder);
    assert!(pairs.len() == 15 && pairs[0].1 < 0.3, "{pairs:?}");
}

#[test]
fn a_long_skeleton_that_all_have_makes_nobody_alike() {
    let folder = Folder::with_sum();
    let skeleton: String = (100..140).map(functions).collect();
    for seed in 0..6 {
        folder.write(&format!("class/s{seed}.sh"), format!("{skeleton}{}", program(seed)));
    }
    assert!(!folder.juror(GRADE).exits(0).stderr.contains(NOTE));
    assert!(pairs(&folder).iter().all(|(_, similarity)| *similarity < 0.4), "{:?}", pairs(&folder));
}

#[test]
fn a_class_of_copies_is_listed_within_the_bound() {
    let folder = Folder::with_sum();
    for number in 0..120 {
        folder.write(&format!("class/s{number}.sh"), program(1));
    }
    folder.write("class/y.sh", program(2)).write("class/z.sh", program(2) + "# mine\ntrue\n");
    folder.juror(GRADE).exits(0).warns("stands out for 1 pair");
    let pairs = pairs(&folder);
    assert!((5000..=5000 + 5 * 122).contains(&pairs.len()), "{}", pairs.len());
    assert_eq!(pairs[0].1, 1.0);
    assert!(pairs.iter().any(|(names, similarity)| names == "y z" && *similarity > 0.9));
}

#[test]
fn a_program_that_most_have_copied_gets_a_note() {
    let folder = class();
    folder.write("class/cy.sh", copy_of(1)).juror(GRADE).exits(0).warns("has the same program: 3 authors");
    assert!(
        !folder.write("class/dan.sh", program(2)).juror(GRADE).exits(0).warns(NOTE).stderr.contains("same program")
    );
}

#[test]
fn in_a_small_class_it_takes_more_to_stand_out() {
    let folder = Folder::with_sum();
    let shared = functions(50) + &functions(51);
    folder.write("class/ada.sh", shared.clone() + &program(1)).write("class/bob.sh", shared + &program(2));
    assert!(!folder.juror(GRADE).exits(0).stderr.contains(NOTE));
    assert!((0.6..0.8).contains(&pairs(&folder)[0].1), "{:?}", pairs(&folder));
    for seed in 3..13 {
        folder.write(&format!("class/s{seed}.sh"), program(seed));
    }
    folder.juror(GRADE).exits(0).warns("stands out for 1 pair");
}

#[test]
fn a_wrong_output_is_evidence_only_if_it_is_unusual() {
    let folder = Folder::with_sum();
    let wrong = "read a b; if [ $a = 1 ]; then echo 0; else echo $((a + b + OFFSET)); fi\n";
    for (seed, name) in [(1, "ada"), (1, "bob"), (2, "cy"), (3, "dan"), (4, "eve")] {
        let offset = if seed == 1 { "a / 100" } else { "0" };
        folder.write(
            &format!("class/{name}.sh"),
            format!("# {name}\n{}{}", functions(seed), wrong.replace("OFFSET", offset)),
        );
    }
    let results = folder.graded(GRADE);
    let outputs = &results.0["similarity"][0]["pairs"][0]["evidence"]["wrong_outputs"];
    assert_eq!(*outputs, serde_json::json!([{"case": "3", "authors": 2, "excerpt": "301\n"}]));
}

#[test]
fn no_score_changes_and_feedback_is_as_without_the_copy() {
    let folder = Folder::with_sum();
    let [ada, bob] = ["Ada Lin_5", "Bob Roy_6"].map(|who| format!("class/{who}_assignsubmission_file/sum.sh"));
    let reports_with = |bobs: String| {
        folder.write(&ada, program(1)).write(&bob, bobs).juror(GRADE).exits(0);
        let zip = std::fs::File::open(folder.path("reports/feedback-moodle.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(zip).unwrap();
        let mut texts = vec![folder.read("reports/grades.csv")];
        for at in 0..zip.len() {
            let mut text = String::new();
            zip.by_index(at).unwrap().read_to_string(&mut text).unwrap();
            texts.push(text);
        }
        for file in ["Ada Lin.html", "Ada Lin.txt", "Bob Roy.html", "Bob Roy.txt"] {
            texts.push(folder.read(&format!("reports/feedback/{file}")));
        }
        texts
    };
    let (apart, copied) = (reports_with(program(2)), reports_with(copy_of(1)));
    assert_eq!(alike(&folder), "Ada Lin Bob Roy");
    assert_eq!(copied[0], apart[0]);
    assert_eq!(copied.len(), 9);
    for text in &copied[1..] {
        assert!(!text.to_lowercase().contains("similar"), "{text}");
        assert!(text.contains("Ada") != text.contains("Bob"), "{text}");
        assert!(text.contains("Bob") || apart.contains(text), "{text}");
    }
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let folder = class();
    folder.write("class/=1+1.sh", copy_of(2)).juror(GRADE).exits(0);
    assert!(alike(&folder).contains("'=1+1"), "{}", alike(&folder));
}

#[test]
fn report_only_and_merge_give_the_same_as_one_run() {
    let folder = class();
    let starter = functions(50) + "echo 0\n";
    folder.write("sum/starter/sum.sh", &starter).write("class/dan.sh", &starter).write("2025/old.sh", copy_of(2));
    folder.write("class/eve.sh", functions(50) + &program(3)).write("class/fay.sh", functions(50) + &program(4));
    let whole = folder.graded(&format!("{GRADE} --past 2025"));
    assert_eq!(alike(&folder), "ada bob, cy 2025/old");
    let sheet = folder.read("reports/similarity.csv");
    let expect_same = |command: &str| {
        std::fs::remove_file(folder.path("reports/similarity.csv")).unwrap();
        let results = folder.graded(command);
        assert_eq!(folder.read("reports/similarity.csv"), sheet, "{command}");
        assert_eq!(results.0["similarity"], whole.0["similarity"], "{command}");
        assert_eq!(results.of("dan")["not_attempted"], true, "{command}");
    };
    expect_same("report reports");
    expect_same(&format!("{GRADE} --only bob --past 2025"));
    for shard in 1..=3 {
        folder.juror(&format!("{GRADE} --shard {shard}/3 --out s{shard}")).exits(0);
    }
    std::fs::remove_dir_all(folder.path("sum")).unwrap();
    expect_same("merge s1 s2 s3 --past 2025");
}
