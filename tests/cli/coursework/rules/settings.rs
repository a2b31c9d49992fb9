use super::*;

#[test]
fn other_languages_and_ready_executables_are_refused() {
    let folder = assignment(
        "languages = ['C']",
        &[("class/c.c", SUM_C), ("class/sh.sh", SUM_SH), ("class/both/a.c", SUM_C), ("class/both/main.cpp", SUM_C)],
    );
    folder.write("class/ready/sum", std::fs::read("/bin/true").unwrap());
    let results = grade(&folder, 0);
    expect_all(&results, "c both", "AC");
    expect_all(&results, "sh ready", "CE");
    assert!(message(&results, "ready").contains("takes only c, not executable"));
    set(&folder, "languages = 'executable'");
    grade(&folder, 0).expect("ready", "WA").expect("c", "CE");
}

#[test]
fn flags_override_the_standard_and_link_libraries() {
    let modern = format!("// a comment\n{SUM_C}").replace("b); }", "b); return 0; }");
    let library = "#include <stdio.h>\n#include <resolv.h>\n\
        int main(void) { unsigned char n[2] = {0, 3}; printf(\"%u\\n\", ns_get16(n)); return 0; }\n";
    let folder = assignment("", &[("class/modern.c", &modern), ("class/library.c", library), ("class/sh.sh", SUM_SH)]);
    grade(&folder, 0).expect("modern", "AC").expect("library", "CE");
    set(&folder, "flags = '-lresolv'");
    grade(&folder, 0).expect("library", "AC").expect("sh", "AC");
    set(&folder, "flags = { c = '-Wall -ansi' }");
    grade(&folder, 0).expect("modern", "CE");
}

#[test]
fn a_flag_that_the_compiler_rejects_is_nobodys_zero() {
    let folder = assignment("", &[("class/ada.c", SUM_C)]);
    for flag in ["-Wnonsense", "-lnonsense"] {
        set(&folder, &format!("flags = '{flag}'"));
        grade(&folder, 3).unjudged("ada", &format!("the flags `{flag}`"));
    }
}

#[test]
fn bad_rules_are_refused_with_their_cure() {
    let folder = assignment("", &[("class/ada.c", SUM_C)]);
    for (settings, cure) in [
        ("languages = ['pyhton']", "did you mean `python`?"),
        ("languages = []", "remove the key"),
        ("flags = { cobol = '-x' }", "unknown language `cobol`"),
        ("flags = { python = '-O' }", "has no compiler"),
        ("flags = '-D\"A'", "unclosed quote"),
        ("flags = '-Wall'\nbuild = 'make'", "make CFLAGS="),
    ] {
        set(&folder, settings);
        folder.juror(GRADE).exits(2).warns("sum").warns(cure);
    }
    set(&folder, "provided = true");
    folder.write("sum/provided/a.c", SUM_C).write("sum/provided/b.c", SUM_C);
    folder.juror(GRADE).exits(2).warns("more than one file has a `main`: a.c and b.c");
}

#[test]
fn flags_that_leave_no_program_are_nobodys_zero() {
    let folder = assignment("", &[("class/ada.c", SUM_C)]);
    for flag in ["-c", "-shared -fPIC"] {
        set(&folder, &format!("flags = '{flag}'"));
        grade(&folder, 3).unjudged("ada", &format!("does not run with the flags `{flag}`"));
    }
}

#[test]
fn a_warning_that_only_our_optimisation_brings_out_is_no_error() {
    let source = "#include <stdio.h>\nint main(void) { int a, b, sum;\n\
        if (scanf(\"%d %d\", &a, &b) == 2) sum = a + b;\n return printf(\"%d\\n\", sum) < 0; }\n";
    let folder = assignment("flags = '-Wall -Werror'", &[("class/ada.c", source), ("class/bob.c", SUM_C)]);
    folder.write("class/cy.c", source.replace("sum;", "sum, unused;"));
    grade(&folder, 0).expect("ada", "AC").expect("cy", "CE");
    set(&folder, "flags = '-Wall -Werror -O2'");
    grade(&folder, 0).expect("ada", "CE");
}
