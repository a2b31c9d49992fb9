use super::{all_pass, class_of};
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
