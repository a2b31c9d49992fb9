use super::{cached, outcomes};
use crate::support::{Folder, SUM_C};
use rustix::process::{Pid, Signal, kill_process};
use std::{fs, process::Stdio, thread::sleep, time::Duration};

const GRADE: &str = "grade class -p sum --time-limit 20";

fn with_slow_class() -> Folder {
    let folder = Folder::new();
    (0..20)
        .for_each(|case| _ = folder.case(&format!("sum/{case}"), &format!("{case} 1\n"), &format!("{}\n", case + 1)));
    let slow = "#include <unistd.h>\n".to_owned() + &SUM_C.replace("scanf", "usleep(10000); scanf");
    (0..6).for_each(|id| _ = folder.write(&format!("class/s{id}.c"), format!("{slow}int id = {id};")));
    folder
}

#[test]
fn killing_at_random_points_spoils_no_report_and_no_result() {
    let folder = with_slow_class();
    let expected = outcomes(&folder.graded(&format!("{GRADE} --no-cache")));
    let grades = folder.read("reports/grades.csv");
    let mut random = fastrand::Rng::with_seed(8);
    for round in 0..12 {
        let mut juror = folder.command(GRADE).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        sleep(Duration::from_millis(random.u64(..400)));
        kill_process(Pid::from_child(&juror), [Signal::KILL, Signal::INT][round % 2]).unwrap();
        juror.wait().unwrap();
        assert_eq!(
            (outcomes(&folder.results()), folder.read("reports/grades.csv")),
            (expected.clone(), grades.clone())
        );
    }
    assert_eq!(outcomes(&folder.graded(GRADE)), expected);
}

#[test]
fn the_same_command_carries_on_after_a_kill_and_clears_up() {
    let folder = with_slow_class();
    folder.write("class/z.sh", "sleep 25");
    let mut juror = folder.command(&format!("{GRADE} --jobs 1")).spawn().unwrap();
    let saved_lines = || {
        let entries = fs::read_dir(folder.path(".cache/juror/juror-store")).into_iter().flatten().flatten();
        entries
            .map(|entry| {
                String::from_utf8_lossy(&fs::read(entry.path()).unwrap_or_default()).matches("\"verdict\"").count()
            })
            .sum::<usize>()
    };
    while saved_lines() < 25 {
        assert!(juror.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(20));
    }
    juror.kill().unwrap();
    juror.wait().unwrap();
    fs::remove_file(folder.path("class/z.sh")).unwrap();
    let results = folder.graded(GRADE);
    assert_eq!(cached(&results, "s0"), "+".repeat(20));
    assert!(cached(&results, "s1").starts_with("++++"));
    assert_eq!(fs::read_dir(folder.path(".tmp")).unwrap().count(), 0);
}
