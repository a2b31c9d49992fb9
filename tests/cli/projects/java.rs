use super::{all_pass, class_of, unjudged};
use crate::support::*;

const TEST: &str = "package hw;\nimport org.junit.Test;\npublic class AppTest { @Test public void adds() {} }";

fn printing(value: &str) -> String {
    format!(
        "package hw;\npublic class App {{ public static void main(String[] x) throws Exception {{ System.out.println({value}); }} }}"
    )
}

#[test]
fn maven_and_gradle_folders_build_without_their_tests() {
    if !has(&["javac"]) {
        return;
    }
    let currency = "java.text.NumberFormat.getCurrencyInstance().format(3).equals(\"$3.00\") ? 3 : 0";
    all_pass(&class_of(&[
        (
            "maven/pom.xml",
            "<project><properties><maven.compiler.release>99</maven.compiler.release></properties></project>",
        ),
        ("maven/src/main/java/hw/App.java", &printing("Adder.add(1, 2)")),
        (
            "maven/src/main/java/hw/Adder.java",
            "package hw;\nclass Adder { static int add(int a, int b) { return a + b; } }",
        ),
        ("maven/src/main/java/module-info.java", "module hw { requires junit; }"),
        ("maven/src/test/java/hw/AppTest.java", TEST),
        ("gradle/gradlew", "#!/bin/sh\nexit 1"),
        ("gradle/app/build.gradle.kts", ""),
        (
            "gradle/app/src/main/java/hw/App.java",
            &printing("(char) App.class.getResourceAsStream(\"/three.txt\").read()"),
        ),
        ("gradle/app/src/main/resources/three.txt", "3"),
        ("gradle/app/src/test/java/hw/AppTest.java", TEST),
        ("currency/App.java", &printing(currency)),
    ]));
}

#[test]
fn a_projects_own_jars_are_on_the_class_path() {
    if !has(&["javac", "jar"]) {
        return;
    }
    let folder = class_of(&[("ada/src/hw/App.java", &printing("own.Three.get()")), ("ada/lib/.keep", "")]);
    folder.write("Three.java", "package own; public class Three { public static int get() { return 3; } }");
    Ran::of(&mut folder.command_of("sh".as_ref(), "-c 'javac -d . Three.java && jar cf class/ada/lib/own.jar own'"))
        .exits(0);
    all_pass(&folder);
}

#[test]
fn a_project_that_needs_more_than_is_installed_is_unjudged() {
    if !has(&["javac"]) {
        return;
    }
    let folder = class_of(&[
        ("library/pom.xml", "<project><dependency><artifactId>gson</artifactId></dependency></project>"),
        ("library/src/main/java/hw/App.java", &printing("new com.google.gson.Gson()")),
        ("newer/build.gradle", "java { toolchain { languageVersion = JavaLanguageVersion.of(99) } }"),
        ("newer/src/main/java/hw/App.java", &printing("new syntax")),
        (
            "wrong/pom.xml",
            "<project><properties><maven.compiler.source>1.8</maven.compiler.source></properties></project>",
        ),
        ("wrong/src/main/java/hw/App.java", &printing("?")),
    ]);
    unjudged(&folder, &[("library", "gson"), ("newer", "java 99")]).expect("wrong", "CE");
}

#[test]
fn a_module_gets_the_classes_of_the_others_and_its_resources() {
    if !has(&["javac"]) {
        return;
    }
    all_pass(&class_of(&[
        ("modules/pom.xml", "<project/>"),
        ("modules/app/pom.xml", "<project/>"),
        ("modules/app/src/main/java/hw/App.java", &printing("core.Numbers.THREE")),
        ("modules/core/pom.xml", "<project/>"),
        (
            "modules/core/src/main/java/core/Numbers.java",
            "package core; public class Numbers { public static int THREE = 3; }",
        ),
        ("bundle/pom.xml", "<project/>"),
        (
            "bundle/src/main/java/hw/App.java",
            &printing("java.util.ResourceBundle.getBundle(\"texts\").getString(\"n\")"),
        ),
        ("bundle/src/main/resources/texts.properties", "n=3"),
    ]));
    super::none_fails(&class_of(&[
        ("first/App.java", &printing("java.util.List.of(3).getFirst()")),
        ("compact/Main.java", "void main() { IO.println(3); }"),
    ]));
}
