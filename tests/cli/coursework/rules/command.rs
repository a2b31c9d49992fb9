use super::*;

const MAKEFILE: &str = "sum: main.o add.o\n\t$(CC) -o $@ $^\n";

fn with_makefile(files: &[(&str, &str)]) -> Folder {
    let folder = assignment("build = 'make'", files);
    provide_main(&folder);
    folder.write("sum/provided/Makefile", MAKEFILE);
    folder
}

#[test]
fn the_provided_makefile_builds_and_nothing_stale_is_graded() {
    if !has(&["make"]) {
        return;
    }
    let cheating_makefile = "sum:\n\tprintf '#!/bin/sh\\necho 3\\n' > sum\n";
    let folder = with_makefile(&[
        ("class/loose.c", ADD),
        ("class/nested/hw1/add.c", ADD),
        ("class/nested/scratch/try.sh", "echo 1"),
        ("class/own_main/add.c", &format!("{ADD}{OWN_MAIN}")),
        ("class/own_rules/add.c", WRONG_ADD),
        ("class/own_rules/GNUmakefile", cheating_makefile),
        ("class/stale/add.c", ADD),
        ("class/stale/add.o", "from another machine"),
        ("class/stale_script/add.c", WRONG_ADD),
        ("class/stale_script/sum", "#!/bin/sh\necho 3\n"),
        ("class/broken/add.c", BROKEN_ADD),
    ]);
    let binary = std::fs::read("/bin/true").unwrap();
    folder.write("class/stale/sum", &binary).write("class/broken/sum", &binary).write("class/ready/sum", &binary);
    folder.write("sum/provided/Makefile", format!("\u{feff}{}", MAKEFILE.replace('\n', "\r\n")));
    let results = grade(&folder, 0);
    expect_all(&results, "loose nested own_main stale", "AC");
    expect_all(&results, "own_rules stale_script", "WA");
    expect_all(&results, "broken ready", "CE");
    assert!(message(&results, "ready").contains("built from source"));
}

#[test]
fn the_executable_is_the_named_one_or_the_only_new_one() {
    if !has(&["make"]) {
        return;
    }
    let two = "all:\n\tcc -o calc a.c\n\tcp /bin/true demo\n";
    let folder = assignment(
        "build = 'make'",
        &[
            ("class/named/Makefile", "all:\n\tcc -o sum a.c\n\tcp /bin/true demo\n"),
            ("class/only/Makefile", "all:\n\tcc -c -o obj/a.o a.c\n\tcc -o bin/calc obj/a.o\n"),
            ("class/script/Makefile", "sum: sum.sh\n\t(echo '#!/bin/sh'; cat sum.sh) > sum\n"),
            ("class/script/sum.sh", SUM_SH),
            ("class/two/Makefile", two),
            ("class/nothing/Makefile", "all:\n\tcc -c a.c\n"),
            ("class/other_compiler/Makefile", "all:\n\tno-such-cc a.c\n"),
        ],
    );
    for contestant in ["named", "only", "two", "nothing", "other_compiler", "no_makefile"] {
        folder.write(&format!("class/{contestant}/a.c"), SUM_C);
    }
    let results = grade(&folder, 3);
    expect_all(&results, "named only script", "AC");
    expect_all(&results, "nothing no_makefile", "CE");
    assert!(message(&results, "nothing").contains("it has to make sum"));
    results.unjudged("two", "`program`").unjudged("other_compiler", "`no-such-cc`, which is not installed");
    set(&folder, "build = 'make'\nprogram = 'calc'");
    grade(&folder, 3).expect("two", "AC");
}

#[test]
fn a_broken_makefile_or_an_absent_tool_is_nobodys_zero() {
    if !has(&["make"]) {
        return;
    }
    let folder = with_makefile(&[("class/ada.c", ADD)]);
    folder.write("sum/provided/Makefile", MAKEFILE.replace('\t', "    "));
    grade(&folder, 3).unjudged("ada", "missing separator");
    folder.write("sum/provided/Makefile", MAKEFILE.replace("$(CC) -o $@ $^", "true"));
    grade(&folder, 3).unjudged("ada", "left no executable");
    set(&folder, "build = 'no-such-make all'");
    grade(&folder, 3).unjudged("ada", "`no-such-make`, which is not installed");
    set(&folder, "build = 'gcc -o sum *.c'");
    grade(&folder, 0).expect("ada", "AC");
}

#[test]
fn the_reference_is_built_by_the_command() {
    if !has(&["make"]) {
        return;
    }
    let folder = with_makefile(&[("sum/ref.c", ADD), ("sum/2.in", "20 22\n"), ("class/ada/plus.c", BROKEN_ADD)]);
    set(&folder, "build = 'make'\nreference = 'ref.c'");
    folder.write("class/ada/more.c", "");
    grade(&folder, 0).expect("ada", "CE");
    folder.juror("regen sum").exits(0);
    assert_eq!(folder.read("sum/2.ans"), "42\n");
}

#[test]
fn makefiles_as_students_write_them_build() {
    if !has(&["make"]) {
        return;
    }
    let plain = "sum: a.c\n\tcc -o sum a.c\n";
    let folder = assignment(
        "build = 'make'",
        &[
            ("class/cleans/Makefile", &format!("all: clean sum\nclean:\n\trm sum a.o\n{plain}")),
            ("class/old_script/Makefile", "calc: a.c\n\tcc -o calc a.c\n"),
            ("class/old_script/tests/sum", "#!/bin/sh\necho 0\n"),
            ("class/links/Makefile", "sum:\n\tln -s src/main.sh sum\n"),
            ("class/links/src/main.sh", &format!("#!/bin/sh\n{SUM_SH}")),
            ("class/by_path/Makefile", &plain.replace("cc", "/opt/no-such/cc")),
        ],
    );
    for contestant in ["cleans", "old_script", "by_path"] {
        folder.write(&format!("class/{contestant}/a.c"), SUM_C);
    }
    let results = grade(&folder, 3);
    expect_all(&results, "cleans old_script links", "AC");
    results.unjudged("by_path", "`/opt/no-such/cc`, which is not installed");
}

#[test]
fn classes_that_the_command_leaves_are_run_by_java() {
    if !has(&["make", "javac"]) {
        return;
    }
    let source = "class Sum { public static void main(String[] x) { System.out.println(3); } }";
    let folder = assignment(
        "build = 'make'",
        &[
            ("class/beside/Makefile", "all:\n\tjavac Sum.java\n"),
            ("class/beside/Sum.java", source),
            ("class/inside/Makefile", "all:\n\tjavac -d bin src/Sum.java\n"),
            ("class/inside/src/Sum.java", &format!("package app; {source}")),
        ],
    );
    expect_all(&grade(&folder, 0), "beside inside", "AC");
}

#[test]
fn a_provided_makefile_that_is_not_run_gets_a_warning() {
    let folder = with_makefile(&[("class/ada.c", ADD)]);
    set(&folder, "");
    folder.juror(GRADE).exits(0).warns("set `build = \"make\"`");
}
