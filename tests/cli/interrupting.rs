//! Ctrl-C.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process_group};
use std::os::unix::process::CommandExt;
use std::{fs, thread, time::Duration};

fn is_running(marker: &str) -> bool {
    let mut commands =
        fs::read_dir("/proc").unwrap().flatten().flat_map(|entry| fs::read(entry.path().join("cmdline")));
    commands.any(|command| String::from_utf8_lossy(&command).contains(marker))
}

#[test]
fn nothing_is_left_behind_and_earlier_reports_stay() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).graded("grade ada.sh -p sum");
    let reports = || ["results.json", "grades.csv", "junit.xml"].map(|name| folder.read(&format!("reports/{name}")));
    let before = reports();
    let marker = format!("600.{}1", std::process::id());
    folder.write("ada.sh", format!("sleep {marker} & sleep {marker}"));
    for sandbox in ["auto", "none"] {
        let line = format!("grade ada.sh -p sum --time-limit 60s --sandbox {sandbox}");
        let mut juror = folder.command(&line).process_group(0).spawn().unwrap();
        while !is_running(&marker) {
            assert_eq!(juror.try_wait().unwrap(), None, "it ended before the program ran");
            thread::sleep(Duration::from_millis(20));
        }
        kill_process_group(Pid::from_child(&juror), Signal::INT).unwrap();
        assert_eq!(juror.wait().unwrap().code(), Some(130));
        assert!(!is_running(&marker), "a program outlived the {sandbox} sandbox");
        assert_eq!(fs::read_dir(folder.path(".tmp")).unwrap().count(), 0);
        assert_eq!(reports(), before);
    }
}
