use crate::support::{Folder, Ran};

#[test]
fn compare_answers_with_its_exit_code() {
    let folder = Folder::new();
    folder.write("answer", "Yes 1.0\n").write("near", "yes\n1.001");
    folder.juror("compare answer near").exits(1).prints("1.001");
    folder.juror("compare answer near float_tolerance 0.01").exits(0);
    folder.juror("compare answer near float_tolerance 0.01 case_sensitive").exits(1);
    folder.juror("compare answer near sloppy").exits(2).warns("unknown flag");
    folder.juror("compare answer absent").exits(2).warns("absent");
    Ran::of(folder.command("compare answer -").stdin(std::fs::File::open(folder.path("answer")).unwrap())).exits(0);
}
