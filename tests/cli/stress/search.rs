use super::{best_run_source, with_best_run};
use crate::support::{Folder, Ran, repository};
use std::fs;

/// The budget is far above what a search needs, so that load cannot cut it short.
fn stress(folder: &Folder, program: &str, problem: &str, budget: &str) -> Ran {
    let mut command = folder.command(&format!("stress --time-limit 20 --budget {budget} --problem"));
    Ran::of(command.arg(repository("testdata/problems").join(problem)).arg(repository(program)))
}

fn wrong_programs(problem: &str, own: &str) -> Vec<String> {
    let folder = format!("testdata/problems/{problem}/submissions/wrong_answer");
    let names =
        fs::read_dir(repository(&folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    // A lost carry between words takes more than 64 cans to show.
    names
        .filter(|name| name != "lost_carry.rs")
        .map(|name| format!("{folder}/{name}"))
        .chain([format!("tests/programs/wrong/{own}")])
        .collect()
}

#[test]
fn wrong_beer_can_programs_get_at_most_twelve_characters() {
    let folder = Folder::new();
    for program in wrong_programs("beer-can-game", "zero_is_one_can.c") {
        stress(&folder, &program, "beer-can-game", "600")
            .exits(1)
            .prints("input:")
            .prints("expected:")
            .prints("output:");
        let input = folder.read("reports/counterexample.in");
        assert!(input.len() <= 12, "{program}: {input:?}");
        let answer = folder.juror("solve beer-can-game reports/counterexample.in").exits(0).stdout;
        assert_eq!(answer, folder.read("reports/counterexample.ans"));
    }
}

#[test]
fn wrong_jenga_programs_get_at_most_six_lines() {
    let folder = Folder::new();
    for program in wrong_programs("jenga", "one_cause.c") {
        stress(&folder, &program, "jenga", "600").exits(1);
        let input = folder.read("reports/counterexample.in");
        assert!(input.lines().count() <= 6, "{program}: {input:?}");
        assert_eq!(folder.juror("solve jenga reports/counterexample.in").exits(0).stderr, "");
    }
}

#[test]
fn correct_programs_get_none() {
    let folder = Folder::new();
    for (problem, program) in [("beer-can-game", "table.c"), ("jenga", "patterns.c")] {
        folder.write("reports/counterexample.in", "of another program");
        let program = format!("testdata/problems/{problem}/submissions/accepted/{program}");
        stress(&folder, &program, problem, "1").exits(0).prints("no failing input");
        assert!(!folder.path("reports/counterexample.in").exists());
    }
    with_best_run(true, "").juror("stress p/reference.c -p p --budget 1").exits(0);
}

/// Allows the empty run, which matters only when every number is negative.
fn empty_run() -> String {
    best_run_source("reference").replace("best = -1000", "best = 0")
}

#[test]
fn an_external_generator_and_validator_give_generic_shrinking_and_the_seed_decides() {
    let folder = with_best_run(true, "");
    folder
        .write("empty.c", empty_run())
        .write("greedy.c", best_run_source("reference").replace("(run > 0 ? run : 0)", "run"));
    folder.juror("stress empty.c -p p --budget 600").exits(1);
    assert_eq!(
        (folder.read("reports/counterexample.in"), folder.read("reports/counterexample.ans")),
        ("1\n-1\n".into(), "-1\n".into())
    );
    let [first, again] = [(); 2].map(|()| folder.juror("stress greedy.c -p p --budget 600 --seed 5").exits(1));
    assert_eq!((first.stdout, first.stderr), (again.stdout, again.stderr));
    assert!(folder.read("reports/counterexample.in").len() <= 12);
}

#[test]
fn without_a_validator_only_what_the_generator_prints_is_shown() {
    let folder = with_best_run(false, "");
    folder.write("empty.c", empty_run()).juror("stress empty.c -p p --budget 600").exits(1);
    // The generator never prints fewer than five numbers.
    let input = folder.read("reports/counterexample.in");
    assert!(input.starts_with("5\n") && input.matches('-').count() == 5, "{input}");
}

#[test]
fn saving_adds_a_case_that_a_regrade_applies() {
    let folder = with_best_run(true, "");
    folder.write("empty.c", empty_run()).graded("grade empty.c -p p").expect("empty", "AC");
    folder.juror("stress empty.c -p p --budget 600 --save").exits(1).warns("p/secret/stress-");
    assert_eq!(folder.graded("grade empty.c -p p").cases("empty"), "AC WA");
}

#[test]
fn what_keeps_a_search_from_running_is_never_a_pass() {
    let folder = with_best_run(true, "");
    folder.write("broken.c", "oops").juror("stress broken.c -p p").exits(2).warns("does not compile");
    folder
        .write("p/generator.c", "int main(void) { return 9; }")
        .juror("stress p/reference.c -p p")
        .exits(2)
        .warns("status 9");
    folder
        .write("p/generator.c", "int main(void) {}")
        .juror("stress p/reference.c -p p --budget 1")
        .exits(2)
        .warns("no generated input");
    folder
        .write("p/problem.toml", "reference = 'reference.c'")
        .juror("stress p/reference.c -p p")
        .exits(2)
        .warns("no generator");
}

#[test]
fn a_doubtful_reference_blames_nobody() {
    let folder = with_best_run(true, "");
    folder.write("right.c", best_run_source("reference")).write("p/reference.c", empty_run()).case(
        "p/secret/2",
        "1\n-7\n",
        "-7\n",
    );
    folder.juror("stress right.c -p p --save").exits(2).warns("contradicts the reference");

    let folder = with_best_run(true, "");
    folder.write("p/problem.toml", folder.read("p/problem.toml").replace("reference = 'reference.c'", ""));
    folder
        .write("p/submissions/accepted/a.c", empty_run())
        .write("p/submissions/accepted/b.c", best_run_source("reference"));
    folder.juror("stress p/reference.c -p p --budget 600").exits(2).warns("disagrees with the first accepted solution");

    let folder = with_best_run(true, "");
    folder.write("right.c", best_run_source("reference"));
    folder
        .write("p/reference.c", best_run_source("reference").replace("run = (run", "if (n > 4) return 1; run = (run"));
    let ran = folder.juror("stress right.c -p p --budget 2").warns("the reference failed");
    assert_ne!(ran.code, Some(1));
}

#[test]
fn grading_adds_counterexamples_but_changes_no_score_and_leaks_no_case() {
    let folder = with_best_run(true, "");
    let fails_the_case =
        best_run_source("reference").replace("printf(\"%d\\n\", best)", "printf(\"%d\\n\", best + (best > 600))");
    folder
        .write("class/right.c", best_run_source("reference"))
        .write("class/lucky.c", empty_run())
        .write("class/wrong.c", fails_the_case);
    folder.juror("grade class -p p --counterexamples --budget 8").exits(0).warns("full marks, but WA").warns("lucky");
    let results = folder.results();
    assert_eq!(results.expect("lucky", "AC").of("lucky")["score"], 1);
    assert!(results.of("right")["counterexample"].is_null());
    let input = results.of("wrong")["counterexample"]["input"].as_str().unwrap();
    let letters: Vec<_> =
        fs::read_dir(folder.path("reports/feedback")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let letter = fs::read_to_string(letters.iter().find(|path| path.file_stem().unwrap() == "wrong").unwrap()).unwrap();
    assert!(letter.contains(input.lines().last().unwrap()) && !letter.contains("111 222"), "{letter}");
}
