//! NAME.run: the program under a shell.

use super::*;

#[test]
fn the_program_has_its_name_in_every_language() {
    if !has(&["gcc", "python3", "javac", "node"]) {
        return;
    }
    let folder = show(&[("1.run", "echo 1 | ./next \"a 'b\" | tr a A\r\n"), ("1.ans", "2 A 'b\n")]);
    folder.write("show/problem.toml", "program = './next'");
    let c = "#include <stdio.h>\n#include <string.h>\nint main(int c, char **v) { printf(\"%c %s\", getchar() + 1, v[1]); \
             return strcmp(v[0], \"./next\"); }";
    let java = "class Main { public static void main(String[] a) throws Exception { \
                System.out.println((char) (System.in.read() + 1) + \" \" + a[0]); } }";
    folder
        .write("c.c", c)
        .write("java.java", java)
        .write("py.py", "import sys\nprint(int(input()) + 1, sys.argv[1])\n");
    folder.write("js.js", "console.log(Number(require('fs').readFileSync(0, 'utf8')) + 1, process.argv[2]);");
    let results = folder.graded("grade c.c java.java py.py js.js -p show");
    results.expect("c", "AC").expect("java", "AC").expect("py", "AC").expect("js", "AC");
}

#[test]
fn crashes_and_limits_keep_their_verdicts_inside_a_pipeline() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let folder = show(&[("1.run", "./show | sort"), ("1.ans", "a\n")]);
    folder.write("show/problem.toml", "time_limit = '300ms'\nmemory_limit = 64\noutput_limit = 1");
    folder.write("crash.c", "#include <stdio.h>\nint main(void) { puts(\"a\"); fflush(0); *(volatile int *) 0 = 1; }");
    folder.write("loop.sh", LOOP_SH).write("large.py", "a = b'x' * (200 << 20)\nprint('a')\n");
    folder.write("refused.py", "raise MemoryError\n").write("code.sh", "echo a; exit 139");
    let results = folder.graded("grade crash.c loop.sh large.py refused.py code.sh -p show");
    results.expect("crash", "RTE").expect("loop", "TLE").expect("large", "MLE").expect("refused", "MLE");
    assert!(message(&results, "crash", 0).contains("SIGSEGV"));
    results.expect("code", "AC");
}

#[test]
fn the_memory_of_the_shell_is_not_the_programs() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = show(&[("1.run", "./show | sort"), ("1.ans", ""), ("problem.toml", "memory_limit = 32")]);
    let program = "#include <unistd.h>\nvolatile char a[30 << 20];\n\
                   int main(void) { for (int i = 0; i < sizeof a; i += 512) a[i] = 1; usleep(50000); }";
    folder.write("bob.c", program).graded("grade bob.c -p show").expect("bob", "AC");
}

#[test]
fn a_command_can_signal_the_program_and_expect_it_to_abort() {
    let folder = show(&[
        ("1.run", "./show wait & until [ -f ready ]; do sleep 0.01; done; kill $!; wait $!"),
        ("1.ans", "bye"),
        ("1.rc", "3"),
        ("2.run", "timeout -s INT 0.5 ./show wait | uniq; echo done"),
        ("2.ans", "bye done"),
        ("3.run", "./show abort"),
        ("3.ans", ""),
        ("3.err", ""),
        ("3.rc", "134"),
    ]);
    let program =
        "[ $1 = abort ] && kill -ABRT $$\ntrap 'echo bye; exit 3' INT TERM; : > ready; while :; do sleep 0.01; done";
    assert_eq!(folder.write("bob.sh", program).graded("grade bob.sh -p show").cases("bob"), "AC AC AC");
}

#[test]
fn a_program_in_the_background_can_catch_an_interrupt() {
    if !has(&["python3"]) {
        return;
    }
    let folder =
        show(&[("1.run", "./show & until [ -f ready ]; do sleep 0.01; done; kill -INT $!; wait"), ("1.ans", "2")]);
    let program =
        "import signal, time\nsignal.signal(2, lambda n, _: exit(print(n)))\nopen('ready', 'w')\ntime.sleep(60)\n";
    folder.write("bob.py", program).graded("grade bob.py -p show").expect("bob", "AC");
}

#[test]
fn a_command_that_cannot_work_is_no_zero() {
    for (command, reason) in [
        ("./show | no-such-tool 2>/dev/null; true", "`no-such-tool`"),
        ("./helper.sh | ./show", "`./helper.sh`"),
        ("./show; env no-such-tool", "not in the sandbox"),
        ("./other", "`program`"),
        ("./show\nif", "syntax error"),
        ("./show < gone.txt", "gone.txt"),
        ("echo", "did not run ./show"),
    ] {
        let folder = show(&[("1.run", command), ("1.ans", "")]);
        folder.juror("grade ada.sh -p show").exits(3);
        folder.results().unjudged("ada", reason);
    }
}

#[test]
fn the_programs_own_127_and_a_file_that_it_did_not_make_are_its_own_failures() {
    let folder = show(&[("1.run", "./show 1"), ("1.ans", "x"), ("2.run", "./show; wc < made.txt"), ("2.ans", "x")]);
    assert_eq!(folder.write("bob.sh", "no-such-tool").graded("grade bob.sh -p show").cases("bob"), "RTE RTE");
}

#[test]
fn steps_before_and_after_run_in_the_same_folder_and_their_results_do_not_count() {
    let folder = show(&[
        ("tests/1.pre", "echo noise; echo A > tests-out/a; false"),
        ("tests/1.run", "./show tests-out/a gone > tests-out/1.other"),
        ("tests/1.post", "echo noise; echo B >> tests-out/1.other; exit 9"),
        ("tests/1.other", "A\nB\n"),
        ("tests/1.out", ""),
        ("tests/1.rc", "1"),
        ("tests-out/1.other", "A\nB\n"),
    ]);
    let results = folder.write("idle.sh", "exit 1").graded("grade ada.sh idle.sh -p show");
    results.expect("ada", "AC").expect("idle", "WA");
}

#[test]
fn a_case_without_a_shell_still_forbids_processes() {
    if !has(&["python3"]) {
        return;
    }
    let folder = show(&[("1.run", "./show"), ("1.ans", "x"), ("2.args", "a"), ("2.ans", "x")]);
    folder.write("bob.py", "import os\nif os.fork():\n    os.wait()\n    print('x')\n");
    assert_eq!(folder.graded("grade bob.py -p show -j1").cases("bob"), "AC RTE");
}

#[test]
fn an_uncaught_error_passes_neither_in_a_pipeline_nor_for_an_exit_code() {
    if !has(&["python3", "javac"]) {
        return;
    }
    let folder = show(&[("1.run", "./show | sort"), ("1.ans", "a"), ("2.args", "x"), ("2.ans", "a"), ("2.rc", "1")]);
    let java = "class Main { public static void main(String[] a) { System.out.println('a'); throw new Error(); } }";
    folder.write("py.py", "print('a')\n1 / 0\n").write("java.java", java);
    folder.write("calm.py", "import sys\nprint('a')\nsys.exit('fatal error: cannot open it')\n");
    let results = folder.graded("grade py.py java.java calm.py -p show");
    assert_eq!(["py", "java", "calm"].map(|who| results.cases(who)), ["RTE RTE", "RTE RTE", "AC AC"]);
}

#[test]
fn a_reader_that_goes_away_is_no_crash() {
    if !has(&["python3"]) {
        return;
    }
    let folder = show(&[("1.run", "./show | head -1"), ("1.ans", "y")]);
    folder.write("bob.py", "while True:\n    print('y')\n").graded("grade bob.py -p show").expect("bob", "AC");
}

#[test]
fn a_tool_that_inspects_the_program_gets_the_executable() {
    if !has(&["nm"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("p/1.run", "./p; nm -D ./p | grep -v malloc >other; nm -D ./p | cmp -s - other").write("p/1.ans", "");
    folder.write("class/ada.c", "int main(void) { return 0; }").write("class/cy.sh", ":");
    folder.write("class/bob.c", "#include <stdlib.h>\nvoid *volatile p;\nint main(void) { p = malloc(1); }");
    folder.juror("grade class -p p").exits(3);
    folder.results().expect("ada", "AC").expect("bob", "WA").unjudged("cy", "no machine code");
}

#[test]
fn the_lines_of_a_command_may_end_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        let folder = Folder::new();
        folder.write("sum/1.run", format!("echo 1 2 | ./sum{end}echo done{end}")).write("sum/1.ans", "3\ndone\n");
        folder.write("ada.sh", SUM_SH).graded("grade ada.sh -p sum").expect("ada", "AC");
    }
}
