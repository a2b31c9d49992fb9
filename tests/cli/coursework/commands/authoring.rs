//! `regen`, `verify`, `stress` and `init` on command tests.

use super::*;

#[test]
fn regen_keeps_every_answer_in_step_and_verify_checks_each() {
    let folder = show(&[
        ("1.args", "a.txt"),
        ("2.run", "./show a.txt gone > copy"),
        ("2.rc", "0\n"),
        ("2.err", ""),
        ("2.outfiles/copy", ""),
        ("files/a.txt", "A\n"),
        ("ref.sh", SHOW_SH),
        ("problem.toml", "reference = 'ref.sh'"),
    ]);
    folder.juror("regen show --check").exits(1).prints("absent show/1.ans").prints("stale show/2.rc");
    assert_eq!(folder.read("show/2.rc"), "0\n");
    folder.juror("regen show").exits(0);
    let answers = ["1.ans", "2.ans", "2.rc", "2.err", "2.outfiles/copy", "1.args"];
    assert_eq!(
        answers.map(|name| folder.read(&format!("show/{name}"))),
        ["A\n", "", "1\n", "no gone\n", "A\n", "a.txt"]
    );
    folder.juror("regen show --check").exits(0);
    folder.juror("verify show --strict").exits(0).prints("printing nothing 0");
    for name in ["2.rc", "2.err", "2.outfiles/copy"] {
        let (path, right) = (format!("show/{name}"), folder.read(&format!("show/{name}")));
        folder.write(&path, "7").juror("verify show").exits(1).prints(&path).prints("juror regen");
        folder.write(&path, right);
    }
}

#[test]
fn a_failing_reference_writes_no_exit_code() {
    let folder = show(&[("1.args", "gone")]);
    folder.juror("regen show --reference ada.sh").exits(3).warns("write 1 into the case's .rc file");
    folder.write("show/1.rc", "0").write("broken.sh", "no-such-tool");
    folder.juror("regen show --reference broken.sh").exits(3).warns("the reference failed");
    assert_eq!(folder.read("show/1.rc"), "0");
}

#[test]
fn accepted_solutions_have_to_agree_on_a_new_exit_code() {
    let folder = show(&[("1.args", "gone"), ("1.ans", ""), ("1.rc", "5"), ("submissions/accepted/a.sh", SHOW_SH)]);
    folder.write("show/submissions/accepted/b.sh", "exit 2").juror("regen show").exits(3).warns("b.sh disagrees");
    assert_eq!(folder.read("show/1.rc"), "5");
}

#[test]
fn a_generated_input_goes_beside_its_command() {
    let settings = "reference = 'ref.sh'\ngenerator = 'gen.sh'\n[[generate]]\ncase = '1'\nseed = 7\nsize = 1\n";
    let folder = show(&[("1.args", "1.in"), ("ref.sh", SHOW_SH), ("gen.sh", "echo $1"), ("problem.toml", settings)]);
    folder.juror("regen show").exits(0);
    assert_eq!(["args", "in", "ans"].map(|end| folder.read(&format!("show/1.{end}"))), ["1.in", "7\n", "7\n"]);
}

#[test]
fn init_finds_them_and_stress_refuses_them() {
    let folder = show(&[("tests/1.run", "./show"), ("tests/1.out", "")]);
    folder.juror("stress ada.sh -p show --reference ada.sh").exits(2).warns("command test");
    folder.juror("init").exits(0);
    assert!(folder.read("config.toml").contains("\"show\""));
}
