//! `juror solve`.

use crate::support::*;
use std::fs::{self, File};

#[test]
fn both_solvers_answer_on_streams_and_on_files() {
    let folder = Folder::new();
    for solver in ["beer-can-game", "jenga"] {
        let sample = |end| repository(&format!("testdata/problems/{solver}/sample/01.{end}"));
        let answer = fs::read_to_string(sample("ans")).unwrap();
        let ran = Ran::of(folder.command(&format!("solve {solver}")).stdin(File::open(sample("in")).unwrap()));
        assert_eq!(ran.exits(0).stdout, answer);
        folder.write("in", fs::read(sample("in")).unwrap()).juror(&format!("solve {solver} in out")).exits(0);
        assert_eq!(folder.read("out"), answer);
    }
}

#[test]
fn bad_input_is_explained_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("in", "beer\n?!\n").juror("solve beer-can-game in out").exits(2).warns("in: line 2");
    assert!(!folder.path("out").exists());
    folder.juror("solve jenga").exits(2).warns("standard input: line 1");
    folder.juror("solve jenga absent").exits(2).warns("absent");
    folder.juror("solve chess").exits(2).warns("jenga");
}
