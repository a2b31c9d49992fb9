use super::{all_pass, class_of, unjudged};
use crate::support::*;

const ADD: &str = "long add(long a, long b) { return a + b; }\n";
const HEADER: &str = "#pragma once\nlong add(long, long);\n";

fn main_with(lines: &str) -> String {
    format!("{lines}\n{}", SUM_C.replace("a + b", "add(a, b)"))
}

#[test]
fn headers_are_found_in_other_folders_and_other_letter_case() {
    let quoted = main_with("#include \"add.h\"");
    all_pass(&class_of(&[
        ("folders/src/main.c", &quoted),
        ("folders/src/add.c", &format!("#include \"add.h\"\n{ADD}")),
        ("folders/include/add.h", HEADER),
        ("folders/Makefile", "sum: src/*.c\n\t$(CC) -std=c99 -Iinclude -o $@ $^\n"),
        ("angled/src/main.c", &main_with("#include <calc/add.h>")),
        ("angled/src/add.c", ADD),
        ("angled/include/calc/add.h", HEADER),
        ("case/main.c", &quoted),
        ("case/Add.c", ADD),
        ("case/Add.h", HEADER),
        ("backslash/main.c", &main_with("#include \"lib\\add.h\"")),
        ("backslash/lib/add.c", ADD),
        ("backslash/lib/add.h", HEADER),
    ]));
}

#[test]
fn comments_and_code_that_is_switched_off_decide_nothing() {
    all_pass(&class_of(&[
        ("include/main.c", &main_with("long add(long, long);\n// #include \"add.c\"")),
        ("include/add.c", ADD),
        ("macro/main.c", &main_with("long add(long, long);\n#if 0\n#include \"add.c\"\n#endif")),
        ("macro/add.c", ADD),
        ("main/a.c", &main_with("long add(long, long);")),
        ("main/b.c", &format!("{ADD}/* int main() {{}} */")),
        ("selftest/main.c", &main_with("#include \"add.h\"")),
        ("selftest/add.h", HEADER),
        ("selftest/add.c", &format!("{ADD}#ifdef TEST\nint main() {{}}\n#endif")),
        ("judge.c", &SUM_C.replace("long a, b;", "long a, b;\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n")),
    ]));
}

#[test]
fn a_students_tests_are_set_aside_but_a_program_may_be_called_test() {
    let test = "#include <assert.h>\nint main() { assert(0); }";
    all_pass(&class_of(&[
        ("folder/app.c", SUM_C),
        ("folder/tests/check.c", test),
        ("beside/app.c", SUM_C),
        ("beside/test_app.c", test),
        ("beginner/test.c", &main_with("long add(long, long);")),
        ("beginner/add.c", ADD),
        ("wrapped/test/app.c", SUM_C),
        ("wrapped/test/build.sh", "cc app.c"),
    ]));
}

#[test]
fn a_project_gets_the_standard_that_it_names_unless_the_teacher_set_the_command() {
    if !has(&["g++"]) {
        return;
    }
    let main = format!("#include <string>\n{}", SUM_C.replace("a + b", "a + b + std::string().contains('x')"));
    let folder = class_of(&[("ada/main.cpp", &main), ("ada/CMakeLists.txt", "set(CMAKE_CXX_STANDARD 23)")]);
    all_pass(&folder);
    folder.write("config.toml", "[language.cpp]\ncompile = '{tool} -std=c++17 -o solution {sources}'");
    folder.graded("grade class -p sum").expect("ada", "CE");
}

#[test]
fn own_headers_hide_none_of_the_systems() {
    let timed = SUM_C.replace("a + b", "a + b + (long) (time(0) * 0 + M_PI / 10)");
    all_pass(&class_of(&[
        ("angled/src/main.c", &format!("#include <time.h>\n#include <math.h>\n{timed}")),
        ("angled/include/time.h", "#error own"),
        ("quoted/main.c", &format!("#include \"time.h\"\n#include \"math.h\"\n{timed}")),
        ("quoted/old/Math.h", "#error own"),
        ("library/src/main.c", &main_with("#include <add.h>")),
        ("library/lib/add.c", ADD),
        ("library/lib/add.h", HEADER),
    ]));
}

#[test]
fn helpers_count_wherever_they_lie_and_their_copies_do_not() {
    let (main, wrong) = (main_with("long add(long, long);"), ADD.replace('+', "-"));
    all_pass(&class_of(&[
        ("testing/main.c", &main),
        ("testing/testing/add.c", ADD),
        ("mock/main.c", &main),
        ("mock/src/add.c", ADD),
        ("mock/tests/fake.c", &wrong),
        ("backup/main.c", &main),
        ("backup/src/add.c", ADD),
        ("backup/old/add.c", &wrong),
        ("namesake/main.c", &main),
        ("namesake/add.c", "long one(void); long add(long a, long b) { return a + b * one(); }"),
        ("namesake/more/add.c", "long one(void) { return 1; }"),
    ]));
}

#[test]
fn a_cpp_program_may_have_helpers_in_c() {
    if !has(&["g++"]) {
        return;
    }
    all_pass(&class_of(&[
        ("linked/main.cpp", &main_with("extern \"C\" long add(long, long);")),
        ("linked/add.c", ADD),
        ("included/main.cpp", &main_with("#include \"add.c\"")),
        ("included/add.c", ADD),
    ]));
}

#[test]
fn a_build_files_settings_help_and_never_harm() {
    let folder = class_of(&[
        ("oldest/main.c", "int printf(const char *, ...); int main() { printf(\"3\\n\"); }"),
        ("oldest/Makefile", "CFLAGS = -std=c89"),
        ("macro/main.c", &SUM_C.replace("a + b", "a + b + ZERO")),
        ("macro/Makefile", "# CFLAGS = -std=c2z -DZERO=1\nCFLAGS = -DZERO=0"),
    ]);
    all_pass(&folder);
    folder.write("class/computed/main.c", "int main() { return VERSION; }");
    folder.write("class/computed/CMakeLists.txt", "add_compile_definitions(VERSION=${PROJECT_VERSION})");
    folder.write("class/two/main.c", "#include \"add.h\"\nint main() {}");
    folder.write("class/two/a/add.h", HEADER).write("class/two/b/add.h", "");
    folder.write("class/wrong/main.c", "int main() { return 0 }").write("class/wrong/Makefile", "CFLAGS = -std=c23");
    unjudged(&folder, &[("computed", "needs VERSION"), ("two", "does not find its own file")]).expect("wrong", "CE");
}

#[test]
fn a_helper_may_call_main_and_a_teachers_pattern_wins_over_the_parser() {
    let folder = class_of(&[
        ("ada/app.c", &main_with("long add(long, long);")),
        ("ada/menu.c", &format!("{ADD}void again(void) {{ int main(); main(); }}")),
    ]);
    all_pass(&folder);
    folder.write("config.toml", "[language.c]\nmain = 'main'");
    unjudged(&folder, &[("ada", "more than one file could be the program")]);
}
