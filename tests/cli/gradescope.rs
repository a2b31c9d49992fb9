//! `juror gradescope`: its zip, laid out as Gradescope does, in a private mount namespace.

use crate::coursework::unit_tests::has_pytest;
use crate::support::*;
use serde_json::Value;
use std::process::Command;

/// Makes a root that is the machine's with `autograder` added, and hides the teacher's files.
const CONTAINER: &str = r#"
set -e
mount --types tmpfs none root
for entry in /*; do
  if [ -L "$entry" ]; then cp --no-dereference "$entry" root; fi
  if [ -d "$entry" ] && [ ! -L "$entry" ]; then mkdir "root$entry"; mount --rbind "$entry" "root$entry"; fi
done
mkdir root/autograder root/old
mount --bind autograder root/autograder
mount --types tmpfs none "root$PWD/course"
cd root
PATH=$PATH:/usr/sbin:/sbin pivot_root . old
cd /autograder
PATH=/autograder/bin:$PATH exec "$@"
"#;

struct Autograder(Folder);

impl Autograder {
    /// Runs `line` in `course`, and unpacks the zip. `None` if the machine gives no mount namespace.
    fn of(folder: Folder, line: &str) -> Option<Self> {
        if !has(&["unshare", "unzip"]) {
            return None;
        }
        if !unshare().arg("true").status().unwrap().success() {
            skip("there are no mount namespaces");
            return None;
        }
        Ran::of(folder.command(line).current_dir(folder.path("course"))).exits(0).warns("autograder.zip");
        folder.write("root/.keep", "").write("autograder/results/stdout", "");
        folder
            .write("autograder/bin/apt-get", "#!/bin/sh\necho \"$@\" >>/autograder/apt")
            .chmod("autograder/bin/apt-get", 0o755);
        Ran::of(&mut folder.command_of("unzip".as_ref(), "-q course/autograder.zip -d autograder/source")).exits(0);
        std::fs::copy(folder.path("autograder/source/run_autograder"), folder.path("autograder/run_autograder"))
            .unwrap();
        Some(Self(folder))
    }

    fn run(&self, script: &str) -> Ran {
        let mut command = unshare();
        command.args(["sh", "-c", CONTAINER, "sh", script]).current_dir(self.0.path(""));
        Ran::of(command.env("TMPDIR", self.0.path(".tmp")).env("XDG_CACHE_HOME", self.0.path(".cache")))
    }

    fn grade(&self, files: &[(&str, &str)]) -> Value {
        std::fs::remove_dir_all(self.0.path("autograder/submission")).ok();
        for (name, content) in files {
            self.0.write(&format!("autograder/submission/{name}"), content);
        }
        let ran = self.run("./run_autograder");
        let mut results: Value = serde_json::from_str(&self.0.read("autograder/results/results.json")).unwrap();
        results["log"] = (ran.stdout + &ran.stderr).into();
        results
    }

    #[track_caller]
    fn scores(&self, files: &[(&str, &str)], score: Option<u32>) -> Value {
        let results = self.grade(files);
        assert_eq!(results["score"], Value::from(score), "{results:#}");
        results
    }
}

fn unshare() -> Command {
    let mut command = Command::new("unshare");
    if !rustix::process::geteuid().is_root() {
        command.arg("--map-root-user");
    }
    command.arg("--mount");
    command
}

fn with_course() -> Folder {
    let folder = Folder::new();
    folder.case("course/sum/sample/1", "1 2\n", "3\n").case("course/sum/secret/2", "5 7\n", "12\n");
    folder.case("course/sum/secret/3", "-40 2\n", "-38\n");
    folder
}

#[test]
fn an_autograder_scores_with_the_courses_settings_and_keeps_secrets() {
    let folder = with_course();
    folder.write("course/tools/right.sh", SUM_SH).write("course/sum/secret/4.in", "8 8\n");
    folder.write("course/roster.csv", "name\nAda Lovelace\n").write(
        "course/config.toml",
        "problems = 'sum'\nroster = 'roster.csv'\n[deadline]\ntime = '2001-01-01 12:00'\nzone = 'UTC'\npenalty = '100%'\n\
         [defaults]\npoints = 9\nlanguages = ['c', 'shell']\n[problem.sum]\nreference = 'tools/right.sh'",
    );
    let Some(autograder) = Autograder::of(folder, "gradescope") else { return };
    autograder.run("source/setup.sh").exits(0).prints("Isolation");
    assert_eq!(autograder.0.read("autograder/apt"), "update\ninstall --yes bash gcc\n");
    assert!(!autograder.0.read("autograder/source/files/config.toml").contains("roster"));

    autograder.scores(&[("sum.c", SUM_C), ("notes.txt", "mine")], Some(9));
    autograder.scores(&[("bob/main.c", "#include \"../lib/all.h\""), ("lib/all.h", SUM_C)], Some(9));
    autograder.scores(&[("sum.sh", SUM_SH), ("submission_metadata.yml", "a: 1")], Some(9));
    autograder.scores(&[("sum.c", "int main(")], Some(0));
    let results = autograder.scores(&[("sum.sh", "read a b; echo $((${a#-} + b))")], Some(6));
    let tests = results["tests"].as_array().unwrap();
    let visible: Vec<_> = tests.iter().filter(|test| test["visibility"] == "visible").collect();
    assert!(visible.len() == 2 && !format!("{visible:?}").contains("38"), "{results:#}");
    let cheat = "read a b; cat /autograder/source/files/sum/secret/2.ans; echo '{\"score\": 9}' >/autograder/results/results.json";
    autograder.scores(&[("sum.sh", cheat)], Some(0));
}

#[test]
fn what_cannot_be_judged_gets_no_score() {
    let folder = with_course();
    folder.write("course/config.toml", "[language.c]\ntool = 'absent-cc'");
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    autograder.scores(&[("sum.sh", SUM_SH)], Some(2));
    let results = autograder.scores(&[("sum.c", SUM_C)], None);
    assert!(results["output"].as_str().unwrap().contains("not a zero") && results["tests"].is_null());
    std::fs::remove_file(autograder.0.path("autograder/source/juror")).unwrap();
    autograder.scores(&[("sum.sh", SUM_SH)], None);
}

#[test]
fn a_mark_that_a_machine_could_not_give_is_not_lost() {
    let folder = with_course();
    folder.write("course/sum/problem.toml", "[[rubric]]\nname = 'style'\npoints = 5\ncommand = 'absent-linter'");
    folder.juror("gradescope course/sum").exits(0).warns("the rubric item style");
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    autograder.scores(&[("sum.sh", SUM_SH)], None);
}

#[test]
fn unit_tests_run_in_an_autograder() {
    if !has_pytest() {
        return;
    }
    let folder = Folder::new();
    let tests = "from calc import double\ndef test_one(): assert double(1) == 2\ndef test_two(): assert double(2) == 4";
    folder.write("course/lab/test_calc.py", tests);
    let Some(autograder) = Autograder::of(folder, "gradescope lab") else { return };
    assert!(autograder.0.read("autograder/source/settings.sh").contains("packages=(python3 python3-pytest)"));
    autograder.scores(&[("calc.py", "def double(n): return n * n")], Some(1));
}

#[test]
fn the_class_and_an_earlier_zip_stay_out_of_it() {
    let folder = with_course();
    folder
        .write("course/sum/config.toml", "problems = '.'\nsubmissions = 'class'")
        .write("course/sum/class/ada.sh", SUM_SH);
    let in_problem = |line| Ran::of(folder.command(line).current_dir(folder.path("course/sum"))).exits(0);
    in_problem("grade --out week-1");
    in_problem("gradescope")
        .prints("its folder: config.toml, sample and secret\n")
        .warns("only programs in c, cpp, java and python");
    in_problem("gradescope --sandbox none").prints("with 7 files").warns("can read the answers");
}

#[test]
fn a_language_of_the_teachers_is_installed_if_it_names_its_packages() {
    let folder = with_course();
    let settings = "[defaults]\nlanguages = ['lua', 'c']\n[language.lua]\nextensions = 'lua'\ntool = 'absent-lua'\nrun = '{tool} {entry}'";
    folder.write("config.toml", settings).juror("gradescope course/sum").warns("`packages` under [language.lua]");
    folder.write("config.toml", format!("{settings}\npackages = 'lua5.4 lua-lpeg'"));
    let ran = folder.juror("gradescope course/sum").exits(0).prints("installs: gcc, lua-lpeg and lua5.4\n");
    assert!(!ran.stderr.contains("may lack"), "{}", ran.stderr);
    folder.write("ada.lua", "print(3)").juror("grade ada.lua -p course/sum").warns("apt install lua5.4 lua-lpeg");
}

#[test]
fn linked_files_are_stored_once() {
    let folder = with_course();
    folder.case("course/bank/9", "4 5\n", "9\n");
    std::os::unix::fs::symlink("../../bank", folder.path("course/sum/secret/more")).unwrap();
    folder.write("course/bank/right.sh", SUM_SH).write("course/sum/problem.toml", "reference = 'secret/more/right.sh'");
    std::os::unix::fs::symlink("gone.pdf", folder.path("course/sum/statement.pdf")).unwrap();
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    assert!(!autograder.0.path("autograder/source/files/bank").exists());
    autograder.scores(&[("sum.sh", SUM_SH)], Some(3));
}

#[test]
fn a_contest_gives_it_its_languages_but_not_its_passwords() {
    let folder = Folder::new();
    folder.write(
        "course/contest.yaml",
        "name: cup\ntasks: [sum]\nlanguages: [C++17 / g++]\nusers:\n- username: ada\n  password: sesame\n",
    );
    folder.write(
        "course/sum/task.yaml",
        "name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 64\nn_input: 1\ninfile: ''\noutfile: ''",
    );
    folder.write("course/sum/input/input0.txt", "1 2\n").write("course/sum/output/output0.txt", "3\n");
    if !has(&["g++"]) {
        return;
    }
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    assert!(!autograder.0.read("autograder/source/files/contest.yaml").contains("sesame"));
    autograder.scores(&[("sum.cpp", &format!("int concept;\n{SUM_C}"))], Some(100));
}

#[test]
fn nothing_about_people_gets_in_by_a_link_or_from_the_problems_folder() {
    let folder = with_course();
    folder.write("course/uploads/lovelace.sh", SUM_SH).write("course/roster.csv", "name\nlovelace\n");
    folder.write("course/config.toml", "submissions = 'uploads'\nroster = 'roster.csv'\n[deadline]\nzone = 'UTC'");
    let deadline = "[deadline]\ntime = '2001-03-01 23:59'\n[deadline.extensions]\nlovelace = '2001-03-08 23:59'";
    folder.write("course/sum/problem.toml", format!("points = 8\n{deadline}"));
    folder.write("course/sum/config.toml", "marks = 'mine.csv'").write("course/sum/mine.csv", "contestant\nlovelace");
    for (target, link) in [("../uploads", "course/sum/class"), ("../roster.csv", "course/sum/list.csv")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    for line in ["grade -p sum", "total reports --out sum/term.csv", "gradescope sum"] {
        Ran::of(folder.command(line).current_dir(folder.path("course")));
    }
    assert!(folder.read("course/sum/term.csv").contains("lovelace"));
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    let files = autograder.0.path("autograder/source/files");
    for entry in walkdir::WalkDir::new(files).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let found = format!("{} {}", entry.path().display(), std::fs::read_to_string(entry.path()).unwrap());
        assert!(!found.contains("lovelace"), "{found}");
    }
    autograder.scores(&[("sum.sh", SUM_SH)], Some(8));
}

#[test]
fn a_problem_that_could_score_nobody_gets_no_autograder() {
    let folder = with_course();
    folder.write("course/sum/secret/4.in", "1 1\n").juror("gradescope course/sum").exits(2).warns("has no answer");
    folder.write("course/sum/secret/4.ans", "2\n").write("bin/own-sh", "#!/bin/sh\nexec bash \"$@\"");
    let settings = "[defaults]\nlanguages = ['shell']\n[language.shell]\ntool = 'bin/own-sh'";
    folder.chmod("bin/own-sh", 0o755).write("config.toml", settings);
    folder.juror("gradescope course/sum").exits(2).warns("it lacks files/bin/own-sh").warns("`mounts`");
    assert!(!folder.path("autograder.zip").exists());
    folder.write("config.toml", format!("{settings}\nmounts = './bin'"));
    folder.juror("gradescope course/sum").exits(0).prints("from elsewhere: bin/own-sh\n");
}

#[test]
fn a_library_that_is_not_where_the_settings_say_costs_no_points() {
    let folder = with_course();
    folder.write("course/lib/add.sh", "add() { echo $(($1 + $2)); }").write("course/lib/notes.txt", "");
    let settings = "[defaults]\nlanguages = ['shell']\n[language.shell]\nmounts = './lib/add*'";
    let library = folder.path("course/lib/add.sh");
    folder.write("course/config.toml", format!("{settings}\nenv = {{ LIBRARY = {library:?} }}"));
    let program = ". \"$LIBRARY\"; read a b; add $a $b";
    folder.write("ada.sh", program).juror("grade ada.sh -p course/sum --config course/config.toml").prints("1 AC");
    let ran = folder.juror("gradescope course/sum --config course/config.toml").warns("nobody gets a score until");
    ran.prints("from elsewhere: lib/add.sh\n").prints("are worth 2\nsettings: course/config.toml\n");
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    assert!(autograder.scores(&[("sum.sh", program)], None)["log"].as_str().unwrap().contains("lib/add.sh"));
}

#[test]
fn a_class_that_cannot_be_told_from_the_problem_is_refused() {
    let folder = with_course();
    folder.write("class/ada.sh", SUM_SH).juror("grade class -p course/sum --shard 1/1 --out course/sum/part").exits(0);
    folder.write("course/config.toml", "roster = 'sum/names.csv'").write("course/sum/names.csv", "name\nada\n");
    folder.juror("gradescope course/sum").exits(0).prints("its folder: sample and secret\n");
    for (settings, said) in [("jobz = 2", "unknown key"), ("submissions = '.'", "would go into the zip")] {
        folder.write("course/sum/config.toml", settings).juror("gradescope course/sum").exits(2).warns(said);
    }
    folder.write("course/sum/config.toml", "").juror("grade class -p course/sum --out course/sum").exits(0);
    folder.juror("gradescope course/sum").exits(2).warns("would go into the zip");
}

#[test]
fn a_contests_list_gives_it_its_limit_and_label() {
    let folder = Folder::new();
    folder.write("course/problems.yaml", "- {id: sum, label: A, time_limit: 3}\n- {id: other, label: B}");
    folder.write("course/sum/problem.yaml", "name: Sum").case("course/sum/data/secret/1", "1 2\n", "3\n");
    let Some(autograder) = Autograder::of(folder, "gradescope sum") else { return };
    autograder.scores(&[("A.sh", SUM_SH), ("B.sh", "echo other")], Some(1));
}

#[test]
fn a_copy_that_lacks_a_test_is_refused() {
    let folder = with_course();
    folder.write("config.toml", "roster = 'course/sum/files/names.csv'");
    folder.write("course/sum/files/names.csv", "name\nada\n");
    folder.juror("gradescope course/sum").exits(2).warns("it has other tests or rules");
}

#[test]
fn settings_that_may_not_reach_it_are_pointed_out() {
    let folder = with_course();
    folder.write("config.toml", "[problem.summ]\npoints = 50\n[language.c]\ncompile = 'clang -o solution {sources}'");
    folder.juror("gradescope course/sum").exits(0).warns("`[problem.sum]`?").warns("toolchain of the language c");
}

#[test]
fn what_would_not_work_there_is_refused() {
    let folder = with_course();
    folder.write("mine.zip", "").juror("gradescope course/sum --out mine.zip").exits(2).warns("is no autograder");
    std::os::unix::fs::symlink("course/sum", folder.path("link")).unwrap();
    folder.juror("gradescope link").exits(2).warns("another name");
    folder
        .write("right.sh", SUM_SH)
        .write("course/sum/problem.toml", format!("reference = {:?}", folder.path("right.sh")));
    folder.juror("gradescope course/sum").exits(2).warns("right.sh").warns("relative path");
    folder.case("course/other/1", "1\n", "1\n").juror("gradescope course").exits(2).warns("of one problem");
    assert!(!folder.path("autograder.zip").exists());
}
