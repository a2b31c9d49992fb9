//! Tests in JUnit 4 and 5.

use super::*;

const TESTS_5: &str = "\
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalcTest {
    @ParameterizedTest @ValueSource(ints = {1, 2})
    void adds(int n) { assertEquals(n + 1, Calc.add(n, 1)); }

    @Nested class Halves {
        @Test void even() { assertEquals(4, Calc.half(8)); }
    }

    @Disabled(\"later\") @Test void later() { fail(\"run\"); }
}
";

const TESTS_4: &str = "\
package course;
import static org.junit.Assert.*;
import org.junit.*;

public class CalcTest extends Base {
    @Test public void adds() { assertEquals(3, Calc.add(1, 2)); }
    @Ignore @Test public void later() { fail(\"run\"); }
}

abstract class Base {
    @Test public void halves() { assertEquals(4, Calc.half(8)); }
}
";

fn calc(half: &str) -> String {
    format!(
        "public class Calc {{\n static int add(int a, int b) {{ return a + b; }}\n static int half(int n) {{ {half} }}\n}}\n"
    )
}

#[test]
fn each_method_of_junit_5_is_a_case_that_no_other_can_spoil() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/src/test/java/CalcTest.java", TESTS_5).write("hw/src/main/java/Calc.java", calc("return n / 2;"));
    folder.write("class/right/app/src/Calc-1.java", format!("package app; {}", calc("return n / 2;")));
    folder.write("class/right/app/src/Test.java", "package app; class Test {}");
    folder.write("class/right/app/src/Draft.java", "package app; class Draft { oops }");
    folder.write("class/cheat/Calc.java", calc("return 5;")).write("class/cheat/CalcTest.java", "class CalcTest {}");
    folder.write(
        "class/cheat/org/junit/jupiter/api/Assertions.java",
        "package org.junit.jupiter.api; class Assertions {}",
    );
    folder
        .write("class/throws.java", calc("return n / (n - 8);"))
        .write("class/exits.java", calc("System.exit(0); return 4;"));
    folder.juror("grade class --problem hw").exits(0).warns("leaves out 1 disabled test, such as CalcTest/later");
    let results = folder.results();
    assert_eq!(
        ["right", "cheat", "throws", "exits"].map(|who| results.cases(who)),
        ["AC AC", "AC WA", "AC RTE", "AC RTE"]
    );
    assert_eq!(results.of("right")["cases"][1]["name"], "CalcTest/Halves/even");
    assert!(told(&results, "cheat", 1).contains("expected: <4> but was: <5>"));
    let trace = told(&results, "throws", 1);
    assert!(trace.contains("at Calc.half(") && !trace.contains("CalcTest"), "{trace}");
}

#[test]
fn junit_4_runs_inherited_tests_and_ignored_ones_when_asked() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/CalcTest.java", format!("\u{feff}{}", TESTS_4.replace('\n', "\r\n")));
    folder
        .write("hw/problem.toml", "[unit_tests]\nrun_disabled = true\n")
        .write("class/ada.java", calc("return n / 2;"));
    let results = folder.graded("grade class --problem hw");
    assert_eq!(results.cases("ada"), "AC WA AC");
    assert!(told(&results, "ada", 1).starts_with("run"));
}

#[test]
fn a_test_class_that_does_not_compile_costs_points_only_if_it_can_compile() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let extra = "package course; public class ExtraTest { @org.junit.Test public void twice() { Calc.twice(1); } }";
    folder.write("hw/CalcTest.java", TESTS_4).write("hw/ExtraTest.java", extra);
    folder.write("class/ada.java", calc("return n / 2;")).write("class/bob.java", calc("return"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "hw/ExtraTest.java: it compiles with no program").expect("bob", "CE");
    folder.write("hw/starter/Calc.java", calc("return 0; } static void twice(int n) {"));
    let results = folder.graded("grade class --problem hw");
    assert_eq!(results.cases("ada"), "AC AC WA");
    assert!(told(&results, "ada", 2).contains("method twice(int)"));

    folder.write("hw/ExtraTest.java", extra.replace("} }", "}\n} oops"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "hw/ExtraTest.java:2: the tests do not load");
}

#[test]
fn jars_come_from_the_problems_lib() {
    if !has_junit() || !has(&["jar"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/CalcTest.java", TESTS_4.replace("half(8)", "half(tools.Eight.VALUE)"));
    folder.write("class/ada.java", calc("return n / 2;"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "put jars in lib/");
    folder.write("Eight.java", "package tools; public class Eight { public static int VALUE = 8; }");
    Ran::of(&mut folder.command_of(Path::new("javac"), "-d classes Eight.java")).exits(0);
    folder.write("hw/lib/junit-4.jar", std::fs::read("/usr/share/java/junit4.jar").unwrap());
    Ran::of(&mut folder.command_of(Path::new("jar"), "cf hw/lib/tools.jar -C classes tools")).exits(0);
    folder.graded("grade class --problem hw").expect("ada", "AC");
}

#[test]
fn look_alikes_of_junit_have_no_effect_and_an_idle_import_does_no_harm() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let tests = "import org.junit.*;\n\
        public class CalcTest { @Test public void halves() { Assert.assertEquals(4, Calc.half(8)); } }";
    let look_alike = "public class Assert { public static void assertEquals(long a, long b) {} }";
    folder.write("hw/CalcTest.java", tests);
    folder.write("class/imports/Calc.java", format!("import org.junit.Test;\n{}", calc("return n / 2;")));
    folder.write("class/own_class/Calc.java", calc("return 5;") + &look_alike.replacen("public ", "", 1));
    folder.write("class/own_package/Calc.java", calc("return 5;"));
    folder.write("class/own_package/Assert.java", format!("package org.junit; {look_alike}"));
    let results = folder.graded("grade class --problem hw");
    assert_eq!(["imports", "own_class", "own_package"].map(|who| results.cases(who)), ["AC", "WA", "WA"]);
}

#[test]
fn the_compiler_quotes_no_line_of_a_secret_test() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let tests = "public class CalcHiddenTest { @org.junit.Test public void halves() {\n\
        org.junit.Assert.assertEquals(4321, Calc.half(8642));\n} }";
    folder.write("hw/CalcHiddenTest.java", tests).write("class/ada.java", calc("return n / 2;"));
    folder.write("class/bob.java", calc("return n / 2;").replace("half", "halve"));
    folder.graded("grade class --problem hw").expect("ada", "AC").expect("bob", "CE");
    let feedback = folder.read("reports/feedback/bob.txt");
    assert!(feedback.contains("method half(int)") && !feedback.contains("4321"), "{feedback}");
}

#[test]
fn a_test_that_a_condition_disables_is_nobodys_zero() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let tests = "import org.junit.jupiter.api.Test; import org.junit.jupiter.api.condition.*;\n\
        class CalcTest { @Test @EnabledOnOs(OS.WINDOWS) void halves() { Calc.half(8); } }";
    folder.write("hw/CalcTest.java", tests).write("class/ada.java", calc("return n / 2;"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "a condition disables it");
}

#[test]
fn an_editors_main_does_no_harm_and_a_second_version_goes_to_a_person() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/CalcTest.java", TESTS_4).write("class/ada/src/Main.java", "public class Main {}");
    folder.write("class/ada/src/hw/Calc.java", format!("package hw; {}", calc("return n / 2;")));
    folder.write("class/bob/Calc.java", calc("return n / 2;"));
    folder.write("class/bob/Attempt1.java", calc("return 0;").replace("public ", ""));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().expect("ada", "AC").unjudged("bob", "has the class Calc");
}

#[test]
fn an_interface_that_was_given_out_and_not_handed_in_is_no_zero() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/CalcTest.java", TESTS_4).write("hw/Halver.java", "package course; interface Halver {}");
    folder.write("class/ada.java", calc("return n / 2;").replace("Calc", "Calc implements Halver"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "move it into provided/");
    folder.write("hw/provided/Halver.java", folder.read("hw/Halver.java"));
    folder.graded("grade class --problem hw").expect("ada", "AC");
}

#[test]
fn a_library_that_a_project_declares_is_no_zero_where_some_tests_compile() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let other = "package course; public class OtherTest { @org.junit.Test public void idle() { new Other(); } }";
    folder.write("hw/CalcTest.java", TESTS_4).write("hw/OtherTest.java", other);
    folder.write("class/ada/src/Calc.java", format!("import org.jetbrains.annotations.*;\n{}", calc("return n / 2;")));
    folder.write("class/ada/src/Other.java", "class Other {}");
    folder.write("class/ada/pom.xml", "<dependency><artifactId>annotations</artifactId></dependency>");
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "the project depends on annotations");
}
