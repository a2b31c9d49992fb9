//! Counterexamples for a problem that has nothing but its tests and its class.

use super::{assert_not_told, assert_told};
use crate::support::{Folder, Results, has};

const SEARCH: &str = "--counterexamples --budget 600 --time-limit 20";
const TESTS: [(&str, &str); 4] =
    [("2\n17 40\n", "40\n"), ("5\n93 30 12 12 66\n", "93\n"), ("3\n55 8 21\n", "55\n"), ("4\n31 74 9 50\n", "74\n")];
const RIGHT: [&str; 3] = [
    "read n; read -a v; m=${v[0]}; for x in ${v[@]}; do ((x > m)) && m=$x; done; echo $m",
    "read n; tr ' ' '\\n' | sort -n | tail -n 1",
    "read n; read line; printf '%s\\n' $line | sort -rn | head -n 1",
];
/// It forgets the first number.
const WRONG: &str = "read n; read -a v; m=0; for x in ${v[@]:1}; do ((x > m)) && m=$x; done; echo $m";

/// The problem `max`, with only secret cases, and a class of three right programs and `wrong`.
fn with_class() -> Folder {
    let folder = Folder::new();
    for (number, (input, answer)) in TESTS.iter().enumerate() {
        folder.case(&format!("max/{number}"), input, answer);
    }
    for (number, source) in RIGHT.iter().enumerate() {
        folder.write(&format!("class/right{number}.sh"), source);
    }
    folder.write("class/wrong.sh", WRONG);
    folder
}

fn input_for(results: &Results, name: &str) -> Option<String> {
    Some(results.of(name)["counterexample"]["input"].as_str()?.to_owned())
}

#[test]
fn the_class_gives_a_legal_small_input_that_is_no_test() {
    let folder = with_class();
    let plain = folder.graded("grade class -p max --time-limit 20");
    let results = folder.graded(&format!("grade class -p max {SEARCH}"));
    let input = input_for(&results, "wrong").unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(numbers[0] == 2 && numbers.len() == 3 && numbers[1] > numbers[2], "{input}");
    assert!(numbers[1..].iter().all(|number| (8..=93).contains(number)), "{input}");
    assert_eq!(results.of("wrong")["counterexample"]["answer"], format!("{}\n", numbers[1]));
    assert_eq!(results.of("wrong")["score"], plain.of("wrong")["score"]);
    assert_told(&folder, "wrong", "made by changing the tests, and 3 accepted programs agree on its answer");

    // A part of the class, and another number of jobs, find the same.
    let again = folder.graded(&format!("grade class -p max --only wrong --jobs 1 --no-cache {SEARCH}"));
    assert_eq!(input_for(&again, "wrong"), Some(input));

    for (number, source) in RIGHT.iter().enumerate() {
        folder.write(&format!("max/submissions/accepted/{number}.sh"), source);
    }
    folder.graded(&format!("grade class/wrong.sh -p max {SEARCH}"));
    assert!(folder.read("reports/gradescope.json").contains("A small input that your program fails"));
}

#[test]
fn too_few_different_programs_show_nothing() {
    let folder = with_class();
    folder.write("class/right2.sh", format!("{}\n\n", RIGHT[0].replace("; ", ";  ").replace('m', "most")));
    let ran = folder.juror(&format!("grade class -p max {SEARCH}")).exits(0);
    ran.warns("it takes 3 different accepted programs to confirm a new input, and there are 2");
    assert_not_told(&folder, "wrong", "A small input");

    folder.write("max/submissions/accepted/jury.sh", RIGHT[2]);
    assert!(input_for(&folder.graded(&format!("grade class -p max {SEARCH}")), "wrong").is_some());
}

#[test]
fn a_program_that_knows_the_tests_by_heart_neither_answers_nor_is_accused() {
    let folder = with_class();
    let by_heart = "read n; case $n in 2) echo 40;; 5) echo 93;; 3) echo 55;; *) echo 74;; esac";
    let ran = folder.write("class/aaron.sh", by_heart).juror(&format!("grade class -p max {SEARCH}")).exits(0);
    assert!(!ran.stderr.contains("aaron"), "{}", ran.stderr);
    assert_eq!(input_for(&folder.results(), "aaron"), None);
    assert_told(&folder, "wrong", "3 accepted programs agree");
}

#[test]
fn a_majority_never_outvotes_the_jury_or_two_that_agree() {
    // These are right on the tests, and off by one on any other input.
    let off = |source: &str| format!("t=$(cat); m=$({{ {source}; }} <<<\"$t\"); {KNOWN}; echo $m");
    const KNOWN: &str =
        r#"case $(echo $t) in "2 17 40" | "5 93 30 12 12 66" | "3 55 8 21" | "4 31 74 9 50") ;; *) ((m++));; esac"#;
    for right in [&["max/submissions/accepted/jury.sh"][..], &["class/zed.sh", "class/zoe.sh"]] {
        let folder = with_class();
        for (number, source) in RIGHT.iter().enumerate() {
            folder.write(&format!("class/right{number}.sh"), off(source));
        }
        for (path, source) in right.iter().zip(RIGHT) {
            folder.write(path, source);
        }
        folder
            .juror(&format!("grade class -p max {SEARCH}"))
            .exits(0)
            .warns("accepted programs differ on most new inputs");
        assert_eq!(input_for(&folder.results(), "wrong"), None);
    }
}

#[test]
fn a_program_that_crashes_on_no_test_is_not_blamed_for_refusing_an_input() {
    let folder = with_class();
    let picky = "read n; read a rest; case $n:$a in 2:17 | 5:93 | 3:55 | 4:31) echo 40;; *) exit 1;; esac";
    let results = folder.write("class/wrong.sh", picky).graded(&format!("grade class -p max {SEARCH}"));
    assert_ne!(results.of("wrong")["counterexample"]["verdict"], "RTE");
}

#[test]
fn the_reference_and_the_validator_have_to_agree_too() {
    let folder = with_class();
    folder.write("max/ref.sh", RIGHT[1].replace("read n;", "read n; [ $n = 2 ] && exit 1;"));
    folder.write("max/valid.sh", "read n; read a rest; [ $((a % 2)) = 1 ]");
    folder
        .write("max/problem.toml", "reference = 'ref.sh'\nvalidator = { program = 'valid.sh', protocol = 'testlib' }");
    let input = input_for(&folder.graded(&format!("grade class -p max {SEARCH}")), "wrong").unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(numbers[0] > 2 && numbers[1] % 2 == 1, "{input}");
    assert_told(&folder, "wrong", "the reference and 3 accepted programs agree");
}

#[test]
fn a_students_prompts_never_become_the_answer() {
    let folder = with_class();
    folder.write("max/problem.toml", "compare = 'contains'");
    for (number, source) in RIGHT.iter().enumerate() {
        folder.write(&format!("class/right{number}.sh"), format!("echo Numbers, please; {source}"));
    }
    folder.juror(&format!("grade class -p max {SEARCH}")).exits(0).warns("prints more than the answers hold");
    let results = folder.write("class/zoe.sh", RIGHT[0]).graded(&format!("grade class -p max {SEARCH}"));
    assert!(results.of("wrong")["counterexample"]["answer"].as_str().unwrap().trim().parse::<u32>().is_ok());
}

#[test]
fn function_calls_are_changed_too() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("p/problem.toml", "io = 'call'").case("p/sample/1", "position(42, [1, 5, 10])\n", "3\n");
    folder.case("p/2", "position(30, [2, 30, 50, 61, 70])\n", "1\n").case("p/3", "position(-5, [4, 9])\n", "0\n");
    let bodies = [
        ("a", "sum(item < x for item in items)"),
        ("b", "__import__('bisect').bisect_left(items, x)"),
        ("c", "sorted(items + [x]).index(x)"),
        ("wrong", "sum(item <= x for item in items)"),
    ];
    for (name, body) in bodies {
        folder.write(&format!("class/{name}.py"), format!("def position(x, items):\n    return {body}\n"));
    }
    let input = input_for(&folder.graded(&format!("grade class -p p {SEARCH}")), "wrong").unwrap();
    let (x, items) =
        input.trim().strip_prefix("position(").unwrap().strip_suffix("])").unwrap().split_once(", [").unwrap();
    assert!(items.split(", ").count() == 2 && items.split(", ").any(|item| item == x), "{input}");
}

#[test]
fn an_input_without_an_answer_is_not_shown_where_every_test_has_one() {
    let folder = with_class();
    // All print the first number above 30, and `wrong` prints 0 where there is none.
    for (number, answer) in ["40", "93", "55", "31"].iter().enumerate() {
        folder.write(&format!("max/{number}.ans"), format!("{answer}\n"));
    }
    let first = "read n; for x in $(cat); do ((x > 30)) && echo $x && exit; done;";
    for (name, rest) in [("right0", "true"), ("right1", "exit 0"), ("right2", ":"), ("wrong", "echo 0")] {
        let slip = if name == "wrong" { "t=$(cat); [[ $t = *'93 30 12 12 66' ]] && exit; exec <<<$t;" } else { "" };
        folder.write(&format!("class/{name}.sh"), format!("{slip} {first} {rest}"));
    }
    let results = folder.graded(&format!("grade class -p max {SEARCH}"));
    assert_eq!(input_for(results.expect("wrong", "WA"), "wrong"), None);
}

#[test]
fn stress_takes_a_class_in_place_of_a_generator() {
    let folder = with_class();
    folder.juror("stress class/wrong.sh -p max").exits(2).warns("--class");
    let stress = |name: &str| folder.juror(&format!("stress {name} -p max --class class --budget 600 --time-limit 20"));
    stress("class/wrong.sh").exits(1).prints("3 accepted programs agree").warns("shrunk from a change of case");
    assert!(folder.read("reports/counterexample.in").starts_with("2\n"));
    folder.write("other.sh", RIGHT[1].replace("sort -n", "sort -g"));
    stress("other.sh").exits(0).prints("no failing input");
}
