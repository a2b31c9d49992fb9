//! Time, memory and output, for programs and for compilers.

use crate::support::*;

fn with_settings(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "3\n").write("sum/problem.toml", settings);
    folder
}

#[test]
fn looping_sleeping_and_finishing_within_the_grace_are_all_too_slow() {
    let folder = with_settings("time_limit = '200ms'");
    folder.write("class/loops.sh", LOOP_SH).write("class/sleeps.sh", "echo 3; sleep 1000");
    let late = "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < 230000); puts(\"3\"); }";
    let results = folder.write("class/late.c", late).graded("grade class -p sum");
    results.expect("loops", "TLE").expect("sleeps", "TLE").expect("late", "TLE");
}

#[test]
fn memory_output_and_crashes_are_told_apart() {
    let folder = with_settings("time_limit = 20\nmemory_limit = 64\noutput_limit = '1MiB'");
    let array = |used| {
        format!(
            "#include <stdio.h>\nvolatile char a[800000000];
            int main() {{ for (int i = 0; i < {used}; i += 4096) a[i] = 1; puts(\"3\"); }}"
        )
    };
    folder.write("class/used.c", array(800_000_000)).write("class/unused.c", array(1));
    folder.write("class/floods.sh", "yes").write("class/exits.sh", "echo 3; exit 1");
    let results =
        folder.write("class/crashes.c", "int main() { *(volatile int *)0 = 1; }").graded("grade class -p sum");
    results.expect("used", "MLE").expect("unused", "AC").expect("floods", "OLE");
    results.expect("exits", "RTE").expect("crashes", "RTE");
}

#[test]
fn java_runs_in_64_mib_and_running_out_is_no_crash() {
    if !has(&["javac"]) {
        return;
    }
    let folder = with_settings("time_limit = 20\nmemory_limit = 64");
    for (who, mib) in [("fits", 32), ("greedy", 500)] {
        let body = format!("System.out.println((new byte[{mib} << 20])[0] + 3);");
        folder.write(
            &format!("class/{who}.java"),
            format!("class A {{ public static void main(String[] a) {{ {body} }} }}"),
        );
    }
    folder.graded("grade class -p sum").expect("fits", "AC").expect("greedy", "MLE");
}

#[test]
fn a_source_that_exhausts_the_compiler_does_not_compile() {
    let folder = with_settings("compile_time_limit = 2\ncompile_memory_limit = 256");
    let doublings: String = (1..50).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    folder.write("class/macros.c", format!("#define M0 +1\n{doublings}int main() {{ return M49; }}"));
    folder.write("class/random.c", "#include </dev/random>\n").write("class/ada.c", SUM_C);
    folder.graded("grade class -p sum").expect("macros", "CE").expect("random", "CE").expect("ada", "AC");
}

#[test]
fn an_executable_past_the_compilers_cap_is_a_compile_error() {
    let folder = Folder::with_sum();
    folder.write("ada.c", "char cells[300 << 20] = {1};\nint main(void) { return cells[1]; }");
    folder.graded("grade ada.c -p sum").expect("ada", "CE");
}
