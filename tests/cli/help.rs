//! `--help`, man pages, and the form of messages.

use crate::support::*;

#[test]
fn help_is_grouped_and_has_an_example() {
    let folder = Folder::new();
    folder.juror("--help").exits(0).prints("Setting problems:\n  new ").prints("juror init --example");
    let ran = folder.juror("grade --help").exits(0).prints("Grading a part:\n      --only").prints("Examples:\n");
    assert!(ran.stdout.lines().all(|line| line.len() <= 100), "{}", ran.stdout);
}

#[test]
fn each_command_has_a_man_page() {
    let folder = Folder::new();
    folder.juror("man pages").exits(0);
    assert!(folder.read("pages/juror.1").contains("juror\\-verify(1)"));
    assert!(folder.read("pages/juror-verify.1").contains("juror verify problems \\-\\-strict"));
}

#[test]
fn a_word_that_is_no_near_miss_gets_the_choices() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", SUM_SH);
    for (settings, flags, said) in [
        ("colour = 1", "", "the keys here are names, task, time_limit,"),
        ("compare = 'diff'", "", "the choices are tokens, lines,"),
        ("languages = 'cobol'", "", "the languages are "),
        ("", "--only zoe", "the contestants are ada and bob"),
        ("", "--case large", "the cases are sum/1, sum/2 and sum/3"),
    ] {
        let ran = folder.write("sum/problem.toml", settings).juror(&format!("grade class -p sum {flags}"));
        assert!(!ran.exits(2).warns(said).stderr.contains("did you mean"));
    }
}

#[test]
fn sentences_wrap_in_a_terminal_but_not_in_a_pipe() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("sum/problem.toml", "colour = 1");
    let piped = folder.juror("grade ada.sh -p sum").exits(2).stderr;
    let narrow = Ran::of(folder.command("grade ada.sh -p sum").env("COLUMNS", "40")).warns("1 | colour = 1\n").stderr;
    assert!(piped.lines().any(|line| line.len() > 200), "{piped}");
    assert!(narrow.lines().all(|line| line.len() <= 40), "{narrow}");
    assert!(narrow.split_whitespace().eq(piped.split_whitespace()));
}

#[test]
fn the_sentences_of_results_wrap_too() {
    const WIDTH: usize = 44;
    let folder = Folder::new();
    let name = "the-sum-of-two-whole-numbers";
    for number in 1..=6 {
        let case = format!("{name}/sample/case-number-{number}");
        folder.case(&case, &format!("{number} 2\n"), &format!("{}\n", number + 2));
    }
    let wrong = "read a b; echo \"The sum is $((a + b))\"";
    folder.write(&format!("{name}/submissions/accepted/right.sh"), SUM_SH);
    folder.write(&format!("{name}/submissions/wrong_answer/wrong.sh"), wrong);
    folder.write("class/Ada King Lovelace.sh", wrong).write("class/bob.sh", SUM_SH);
    folder.write("config.toml", format!("problems = '{name}'\nsubmissions = 'class'"));
    folder.write("log.csv", format!("team,problem,time,path,verdict\nada,{name},0:10:00,class/bob.sh,WA\n"));
    for line in [
        "grade",
        "grade --case sample/case-number-1",
        "report --since reports/results.json",
        "total reports",
        "grade log.csv --ranking icpc --out contest",
        "check 'class/Ada King Lovelace.sh'",
        "verify --out verified",
        "limits",
        "regen --check",
        "gradescope",
    ] {
        let printed = Ran::of(folder.command(line).env("COLUMNS", WIDTH.to_string())).stdout;
        assert!(!printed.is_empty(), "{line}");
        for printed_line in printed.lines().filter(|line| line.chars().count() > WIDTH) {
            let is_table_or_quote = printed_line.trim().contains("   ") || printed_line.contains(" | ");
            assert!(is_table_or_quote || !printed_line.trim().contains(' '), "{line}: {printed_line}");
        }
    }
}

#[test]
fn a_quote_is_not_broken_at_the_spaces_that_it_shows() {
    let folder = Folder::new();
    folder.case("pair/sample/1", "\n", "a b\n").write("pair/problem.toml", "compare = 'exact'");
    folder.write("ada.sh", "echo 'a     b'");
    let piped = folder.juror("grade ada.sh -p pair").stdout;
    let quote = piped.lines().find_map(|line| line.split_once("found ")).unwrap().1;
    assert!(quote.contains("  "), "{piped}");
    for width in 30..50 {
        Ran::of(folder.command("grade ada.sh -p pair").env("COLUMNS", width.to_string())).prints(quote);
    }
}

#[test]
fn the_list_of_commands_wraps_and_only_a_near_option_is_suggested() {
    let folder = Folder::new();
    let help = Ran::of(folder.command("--help").env("COLUMNS", "60")).stdout;
    assert!(help.lines().all(|line| line.len() <= 60), "{help}");
    Ran::of(folder.command("grade --help").env("COLUMNS", "40")).prints("--problem tests --gradebook export.csv\n");
    folder.juror("grade --colt").exits(2).warns("--cold");
    folder.juror("grade --output x").exits(2).warns("'--out'");
    assert!(!folder.juror("grade --colour").exits(2).warns("--help").stderr.contains("--cold"));
}

#[test]
fn verify_says_where_its_reports_go() {
    let folder = Folder::new();
    folder.juror("verify --help").prints("one in the cache");
    assert!(!folder.juror("grade --help").prints("[default: reports]").stdout.contains("one in the cache"));
}

#[test]
fn wrapping_starts_no_line_with_a_command_to_github() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH);
    for width in 20..60 {
        let mut command = folder.command("grade ada.sh -p sum --only 'one ::error::two'");
        let ran = Ran::of(command.env("COLUMNS", width.to_string())).exits(2).warns("::error::");
        assert!(ran.stderr.lines().all(|line| !line.trim_start().starts_with("::")), "{}", ran.stderr);
    }
}

#[test]
fn report_takes_the_results_of_the_output_folder() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).juror("report").exits(2).warns("reports/results.json");
    folder.juror("grade ada.sh -p sum").exits(0);
    folder.juror("report").exits(0).prints("ada");
}
