use crate::support::{Folder, SUM_SH};

#[test]
fn every_validator_is_asked_in_verify_and_regen() {
    let folder = Folder::with_sum();
    let settings =
        "validator = [{ program = 'any.sh', protocol = 'icpc' }, { program = 'small.sh', protocol = 'testlib' }]";
    folder.write("sum/problem.toml", settings).write("sum/submissions/accepted/sum.sh", SUM_SH);
    folder.write("sum/any.sh", "exit 42\n").write("sum/small.sh", "exit 0\n");
    folder.juror("verify sum").exits(0);

    folder.write("sum/small.sh", "read a b; [ $a -lt 100 ] || { echo too large >&2; exit 3; }\n");
    folder.juror("verify sum").exits(1);
    assert!(folder.results().0["findings"].to_string().contains("too large"));

    folder.write("sum/2.ans", "0\n").write("sum/3.ans", "0\n").juror("regen sum").exits(3).warns("too large");
    assert_eq!([folder.read("sum/2.ans"), folder.read("sum/3.ans")], ["12\n", "0\n"]);
}
