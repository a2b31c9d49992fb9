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

#[test]
fn an_output_is_held_to_thirty_decimals() {
    let folder = Folder::new();
    for (whole, zeros, exit) in [("7", 29, 1), ("7", 30, 0), ("-7", 50, 0), ("0", 50, 1)] {
        folder.write("answer", whole).write("output", format!("{whole}.{}1", "0".repeat(zeros)));
        folder.juror("compare answer output float_tolerance 0").exits(exit);
    }
}
