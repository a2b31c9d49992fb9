//! Layers of settings, and the messages for bad ones.

use crate::support::*;

#[test]
fn each_layer_overrides_the_one_before() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH);
    let seconds = |flags| {
        let results = folder.graded(&format!("grade ada.sh -p sum {flags}"));
        results.0["problems"][0]["time_limit_us"].as_u64().unwrap() / 1_000_000
    };
    assert_eq!(seconds(""), 2);
    folder.write("config.toml", "[defaults]\ntime_limit = 3");
    assert_eq!(seconds(""), 3);
    folder.write("sum/problem.toml", "time_limit = '4s'");
    assert_eq!(seconds(""), 4);
    folder.write("config.toml", "[problem.sum]\ntime_limit = '5000ms'");
    assert_eq!((seconds(""), seconds("--time-limit 6s")), (5, 6));
}

#[test]
fn paths_are_relative_to_the_file_that_names_them() {
    let folder = Folder::new();
    folder.write("week/sum/1.in", "1 2\n").write("week/jury.sh", SUM_SH).write("week/class/ada.sh", SUM_SH);
    folder.write("week/sum/problem.toml", "reference = '../jury.sh'");
    folder.write("week/config.toml", "problems = ['sum']\nsubmissions = ['class']");
    folder.graded("grade --config week/config.toml").expect("ada", "AC");
}

#[test]
fn bad_settings_name_the_file_the_line_and_the_cure() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH);
    for (line, said) in [
        ("time_limt = 1", "did you mean `time_limit`?"),
        ("compare = 'token'", "did you mean `tokens`?"),
        ("time_limit = 2s", "in quotes"),
        ("time_limit = -1", "help:"),
        ("time_limit = 1e300", "help:"),
        ("memory_limit = 'lots'", "help:"),
        ("float_tolerance = nan", "a tolerance"),
        ("reference = 'builtin:chess'", "jenga"),
        ("io = { input = '../x' }", "plain file name"),
    ] {
        folder.write("config.toml", format!("[defaults]\n{line}"));
        folder.juror("grade ada.sh -p sum").exits(2).warns("config.toml: line 2").warns(said);
    }
    folder.write("config.toml", "problems = 'sum'\n[problem.summ]");
    folder.juror("grade ada.sh").exits(2).warns("did you mean `sum`?");
    folder.juror("grade --config absent.toml").exits(2).warns("absent.toml");
    folder.juror("grade --jobs 0").exits(2).warns("--jobs");
}

#[test]
fn an_error_underlines_the_wrong_part_of_its_line() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("config.toml", "[defaults]\ntime_limt = 1");
    folder.juror("grade ada.sh -p sum").exits(2).warns("2 | time_limt = 1\n").warns("  | ^^^^^^^^^\n");
}

#[test]
fn misplaced_keys_odd_spaces_and_impossible_limits_are_explained() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH);
    for (config, said) in [
        ("time_limit = 1", "move `time_limit` under `[defaults]`"),
        ("[defaults]\ntime_limit\u{a0}= 1", "no-break"),
        ("[defaults]\ntime_limit =\u{a0}1", "no-break"),
        ("[defaults]\nmemory_limit = '256KiB'", "8 MiB or more"),
        ("[defaults]\nignore_case = 'true'", "help: write true without quotes"),
        ("jobs = \"2\"", "help: write 2 without quotes"),
        ("[[defaults.rubric]]\nname = 'style'", "help: add `points`"),
        ("```toml\njobs = 2\n```", "help: remove this line"),
    ] {
        folder.write("config.toml", config).juror("grade ada.sh -p sum").exits(2).warns(said);
    }
}

#[test]
fn a_table_that_nearly_names_the_problem_is_pointed_out() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("config.toml", "[problem.summ]");
    folder.juror("grade ada.sh -p sum").exits(0).warns("did you mean `[problem.sum]`?");
    folder.juror("grade ada.sh -p sum --dry-run").exits(0).warns("did you mean `[problem.sum]`?");
    folder.case("queues/1", "1 2\n", "3\n").write("config.toml", "[problem.qeue]");
    folder.juror("grade ada.sh -p queues").exits(0).warns("did you mean `[problem.queues]`?");
    folder.case("summ/1", "1\n", "1\n");
    assert!(!folder.juror("grade ada.sh -p sum").exits(0).stderr.contains("did you mean"));
}
