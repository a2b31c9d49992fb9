use super::with_best_run;
use crate::support::{Folder, Ran, repository};

const CALL: &str = "[[generate]]\ncase = 'secret/2'\nseed = 7\nsize = 20\n";

#[test]
fn regen_builds_listed_inputs_and_drift_is_noticed() {
    let folder = with_best_run(true, CALL);
    folder.juror("grade p/reference.c -p p").exits(0).warns("generated for this run: secret/2");
    folder.juror("regen p --check").exits(1).prints("absent p/secret/2.in");
    assert!(!folder.path("p/secret/2.in").exists());
    folder.juror("regen p").exits(0).prints("added p/secret/2.in").prints("added p/secret/2.ans");
    let input = folder.read("p/secret/2.in");
    assert!(input.starts_with("24\n"));
    folder.juror("verify p --strict").exits(0);

    folder.case("p/secret/2", "1\n5\n", "5\n");
    folder.juror("regen p --check").exits(1).prints("stale p/secret/2.in");
    folder.juror("verify p").exits(1).prints("not what the generator makes");
    folder.juror("regen p").exits(0);
    assert_eq!(folder.read("p/secret/2.in"), input);
}

#[test]
fn a_generator_that_varies_or_breaks_the_rules_writes_nothing() {
    let varies = "#include <stdio.h>\n#include <time.h>\nint main(void) { printf(\"1\\n%ld\\n\", time(0) % 1000); }";
    for (source, complaint) in
        [(varies, "not deterministic"), ("#include <stdio.h>\nint main(void) { puts(\"1\\n5000\"); }", "invalid input")]
    {
        let folder = with_best_run(true, CALL);
        folder.write("p/generator.c", source).case("p/secret/2", "1\n5\n", "5\n");
        folder.juror("regen p").exits(3).warns(complaint);
        folder.juror("verify p").exits(1);
        assert_eq!(folder.read("p/secret/2.in"), "1\n5\n");
    }
}

#[test]
fn a_call_that_cannot_work_is_refused() {
    with_best_run(true, &CALL.repeat(2)).juror("regen p").exits(2).warns("listed twice");
    with_best_run(true, &CALL.replace("secret/2", "../out")).juror("regen p").exits(2).warns("not the name of a case");
    Folder::with_sum().write("sum/problem.toml", CALL).juror("verify sum").exits(2).warns("no generator");
}

#[test]
fn the_bundled_sets_are_what_their_generators_make() {
    Ran::of(Folder::new().command("regen --check").arg(repository("testdata/problems"))).exits(0);
}
