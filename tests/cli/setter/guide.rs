//! Follows docs/setters.md block by block.

use super::*;
use std::fs;

const FAILS: &str = "  # exits with 1";

/// A reader of the guide, and the folder that they are in.
struct Reader {
    folder: Folder,
    place: String,
}

impl Reader {
    /// The first line of `text` is a comment that names the file.
    fn write(&self, text: &str) {
        let name = text.lines().next().unwrap().strip_prefix("# ").unwrap();
        let path = format!("{}/{}", self.place, name.trim_end_matches(", at the end"));
        let before = if name.ends_with(", at the end") { self.folder.read(&path) } else { String::new() };
        self.folder.write(&path, before + text);
    }

    fn run(&mut self, line: &str) -> String {
        let code = if line.ends_with(FAILS) { 1 } else { 0 };
        match line.trim_end_matches(FAILS).split_once(' ').unwrap() {
            ("juror", arguments) => return juror_in(&self.folder, &self.place, arguments).exits(code).stdout,
            ("git", arguments) => return git_in(&self.folder, &self.place, arguments),
            ("cd", name) => self.place = format!("{}/{name}", self.place),
            ("echo", rest) => {
                let (content, name) = rest.split_once(" > ").unwrap();
                self.folder.write(&format!("{}/{name}", self.place), format!("{content}\n"));
            }
            _ => panic!("{line:?} is not tested"),
        }
        String::new()
    }

    /// Runs `verify` as CI would: in a fresh clone, on a branch that changes a solution.
    fn verify_a_clone(&mut self) -> String {
        git_in(&self.folder, &self.place, "branch --move main");
        git_in(&self.folder, "work", "clone --quiet gain clone");
        self.place = "work/clone".to_owned();
        assert!(!self.folder.path("work/clone/secret").exists());
        self.write("# submissions/accepted/linear.py, at the end\n");
        self.run("juror verify --strict --changed origin/main --out reports")
    }
}

#[test]
fn the_setters_guide_leads_from_nothing_to_ci() {
    if !has(&["python3", "git"]) {
        return;
    }
    let mut reader = Reader { folder: Folder::new(), place: "work".to_owned() };
    fs::create_dir(reader.folder.path("work")).unwrap();
    let page = fs::read_to_string(repository("docs/setters.md")).unwrap();
    let mut printed = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml" | "python", text) => reader.write(text),
            ("sh", text) => printed.extend(text.lines().map(|line| reader.run(line))),
            (kind, _) => panic!("a block of {kind:?} is not tested"),
        }
    }
    for line in ["expected RTE", "proposed time limit", "nothing to verify"] {
        assert!(printed.contains(line), "{line:?} is not in {printed}");
    }
    assert!(reader.folder.read("work/gain/secret/small/one-day.in").starts_with("1\n"));
    let printed_in_ci = reader.verify_a_clone();
    assert!(printed_in_ci.contains("\npassed: "), "{printed_in_ci}");
    assert!(reader.folder.path("work/clone/reports/index.html").exists());
}
