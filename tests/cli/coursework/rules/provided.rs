use super::*;

#[test]
fn functions_alone_or_beside_a_main_of_their_own_run_under_the_provided_main() {
    let folder = assignment(
        "flags = '-Wall -Werror'",
        &[
            ("class/lone.c", ADD),
            ("class/several/a.c", "long neg(long);\nlong add(long a, long b) { return a - neg(b); }\n"),
            ("class/several/b.c", "long neg(long a) { return -a; }\n"),
            ("class/own_main.c", &format!("{ADD}{OWN_MAIN}")),
            ("class/starter/src/main.c", "#error replaced"),
            ("class/starter/include/add.h", "#error replaced"),
            ("class/starter/src/add.c", &format!("#include \"../include/add.h\"\n{ADD}")),
            ("class/demos/add.c", &format!("{ADD}{OWN_MAIN}")),
            ("class/demos/try.c", "int main(void) { return unfinished }"),
            ("class/in_cpp.cpp", ADD),
            ("class/prints.c", &format!("#include <stdio.h>\n{WRONG_ADD}int main(void) {{ puts(\"3\"); }}\n")),
            ("class/broken.c", BROKEN_ADD),
            ("class/misnamed.c", &ADD.replace("add", "plus")),
            ("class/replaced/main.c", SUM_C),
            ("class/script.py", "print(3)"),
        ],
    );
    provide_main(&folder);
    let results = grade(&folder, 3);
    expect_all(&results, "lone several own_main starter demos in_cpp", "AC");
    expect_all(&results, "broken misnamed", "CE");
    results.expect("prints", "WA").unjudged("replaced", "provided/ replaces main.c");
    results.unjudged("script", "none for python");
    folder.juror("grade class -p sum --dry-run").exits(0).prints("runs the problem's main.c");
}

#[test]
fn each_language_gets_its_own_provided_files() {
    if !has(&["python3", "node", "javac"]) {
        return;
    }
    let java_main = "public class Main { public static void main(String[] x) { \
        var in = new java.util.Scanner(System.in); System.out.println(Sum.add(in.nextLong(), in.nextLong())); } }";
    let java_sum = "public class Sum { static long add(long a, long b) { return a + b; } \
        public static void main(String[] x) { } }";
    let folder = assignment(
        "flags = { java = '-Xlint:all -Werror' }",
        &[
            ("sum/provided/main.py", "from sum import add\nprint(add(*map(int, input().split())))\n"),
            ("sum/provided/main.js", "console.log(require('./calc').add(1, 2));\n"),
            ("sum/provided/Main.java", java_main),
            ("class/c.c", ADD),
            ("class/loose.py", "def add(a, b): return a + b\nif __name__ == '__main__': print(0)\n"),
            ("class/modules/sum.py", "from ops import plus as add\n"),
            ("class/modules/ops.py", "def plus(a, b): return a + b\n"),
            ("class/modules/notes.py", "x = 1\n"),
            ("class/modules/main.py", "print(0)\n"),
            ("class/syntax.py", "def add(a, b) return a + b\n"),
            ("class/node.js", "exports.add = (a, b) => a + b;\n"),
            ("class/java.java", java_sum),
            ("class/two_mains.java", java_main),
        ],
    );
    provide_main(&folder);
    let results = grade(&folder, 3);
    expect_all(&results, "c loose modules node java", "AC");
    results.expect("syntax", "CE").unjudged("two_mains", "provided/ has a class Main");
}

#[test]
fn a_header_alone_is_a_solution() {
    let folder = assignment(
        "",
        &[
            ("sum/provided/main.cpp", MAIN),
            ("class/ada/add.h", "template <class T> T add(T a, T b) { return a + b; }\n"),
            ("class/ada/main.cpp", "#error replaced"),
            ("class/bob/add (1).h", ADD),
            ("class/cy.h", ADD),
        ],
    );
    expect_all(&grade(&folder, 0), "ada bob cy", "AC");
}

#[test]
fn a_library_with_a_main_starts_the_provided_tests() {
    if !std::path::Path::new("/usr/include/gtest/gtest.h").exists() {
        return skip("GoogleTest is not installed");
    }
    let tests =
        "#include <gtest/gtest.h>\nextern \"C\" long add(long, long);\nTEST(Add, Small) { EXPECT_EQ(add(1, 2), 3); }\n";
    let folder = assignment(
        "flags = '-lgtest -lgtest_main'",
        &[("sum/provided/tests.cpp", tests), ("class/ada.c", &format!("{WRONG_ADD}{OWN_MAIN}"))],
    );
    folder.write("sum/submissions/accepted/right.c", ADD);
    let results = grade(&folder, 0);
    assert!(results.of("ada")["cases"][0].to_string().contains("Add.Small"), "{:#}", results.of("ada"));
}

#[test]
fn provided_code_that_does_not_work_is_nobodys_zero() {
    let folder = assignment("", &[("class/ada.c", ADD), ("class/bob.c", &format!("{WRONG_ADD}{OWN_MAIN}"))]);
    provide_main(&folder);
    let faults = [MAIN.replace("long a, b;", "long a, b"), MAIN.replace("add(a", "ad(a"), MAIN.replace("!= 2", "== 2")];
    for main in faults.into_iter().chain([String::new()]) {
        folder.write("sum/provided/main.c", main);
        grade(&folder, 3).unjudged("ada", "the files of provided/").unjudged("bob", "the files of provided/");
    }
    folder.write("sum/provided/main.c", MAIN.replace("long a, b;", "long a, b"));
    folder.juror("grade class/ada.c -p sum").exits(3);
    folder.results().unjudged("ada", "main.c:3");
    provide_main(&folder);
    grade(&folder, 0).expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn a_provided_script_with_a_syntax_error_is_nobodys_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = assignment("", &[("sum/provided/util.py", "def f(:\n"), ("class/ada.py", "import util\nprint(3)\n")]);
    grade(&folder, 3).unjudged("ada", "util.py");
}

#[test]
fn a_compile_error_stands_if_it_lies_in_the_own_file_or_another_program_builds() {
    let folder = assignment("", &[("class/ada.c", BROKEN_ADD)]);
    provide_main(&folder);
    grade(&folder, 0).expect("ada", "CE");
    folder.write("class/ada.c", ADD.replace("add", "plus"));
    grade(&folder, 3).unjudged("ada", "`reference`");
    folder.write("class/bob.c", ADD);
    folder.graded("grade class -p sum --only ada").expect("ada", "CE");
}

#[test]
fn the_jurys_solutions_get_the_provided_files_and_its_tools_do_not() {
    let checker = "#include <stdio.h>\n// Not ANSI.\nint main(int c, char **v) { long a, b; \
        return fscanf(fopen(v[2], \"r\"), \"%ld\", &a) == 1 && scanf(\"%ld\", &b) == 1 && a == b ? 42 : 43; }\n";
    let folder = assignment(
        "flags = '-ansi'\nreference = 'ref.c'\nchecker = { program = 'check.c', protocol = 'icpc' }",
        &[
            ("sum/ref.c", ADD),
            ("sum/check.c", checker),
            ("sum/2.in", "20 22\n"),
            ("sum/submissions/accepted/two/a.c", ADD),
            ("sum/submissions/accepted/two/b.c", "int unused;\n"),
            ("sum/submissions/wrong_answer/minus.c", WRONG_ADD),
        ],
    );
    provide_main(&folder);
    folder.juror("regen sum").exits(0);
    assert_eq!(folder.read("sum/2.ans"), "42\n");
    folder.juror("verify sum").exits(0);
}

#[test]
fn a_folder_of_cases_may_be_called_provided() {
    let folder = assignment("", &[("class/ada.c", SUM_C), ("sum/provided/main.c", "#error no part of a build")]);
    folder.case("sum/provided/2", "2 2\n", "4\n");
    folder.juror(GRADE).exits(0).warns("holds cases");
    assert_eq!(folder.results().cases("ada"), "AC AC");
}

#[test]
fn documents_and_templates_in_provided_are_no_cases() {
    let folder = assignment("", &[("class/ada.c", SUM_C)]);
    let digest = grade(&folder, 0).0["batch"]["problems"].clone();
    assert!(digest["sum"].is_string());
    folder.write("sum/provided/README.md", "Read me.");
    assert_eq!(grade(&folder, 0).0["batch"]["problems"], digest);
    folder.write("sum/provided/config.h.in", "").write("sum/provided/input1.c", "int one;");
    folder.write("sum/provided/output1.c", "int two;");
    let results = grade(&folder, 0);
    assert_eq!(results.cases("ada"), "AC");
    assert_ne!(results.0["batch"]["problems"], digest);
}

#[test]
fn a_main_that_is_set_aside_breaks_no_strict_flag() {
    let source = format!("#include \"add.h\"\n{ADD}{OWN_MAIN}");
    let folder = assignment("flags = '-Wmissing-prototypes -Werror'", &[("class/ada.c", &source)]);
    provide_main(&folder);
    grade(&folder, 0).expect("ada", "AC");
}

#[test]
fn a_package_that_an_editor_made_up_does_not_hide_a_class() {
    if !has(&["javac"]) {
        return;
    }
    let folder = assignment(
        "",
        &[
            ("sum/provided/Main.java", "class Main { public static void main(String[] x) { Sum.show(1, 2); } }"),
            (
                "class/ada/src/hw/Sum.java",
                "package hw;\nclass Sum { static void show(int a, int b) { System.out.println(a + b); } }",
            ),
        ],
    );
    grade(&folder, 0).expect("ada", "AC");
}

#[test]
fn a_module_that_the_driver_does_not_find_is_nobodys_zero() {
    if !has(&["python3"]) {
        return;
    }
    let add = "def add(a, b): return a + b\n";
    let folder = assignment("", &[("class/ada/hw1.py", add), ("class/bob.py", add)]);
    folder.write("sum/provided/main.py", "import hw1\nprint(hw1.add(1, 2))\n");
    grade(&folder, 3).expect("ada", "AC").unjudged("bob", "names = [\"hw1\"]");
    set(&folder, "names = ['hw1']");
    expect_all(&grade(&folder, 0), "ada bob", "AC");
}
