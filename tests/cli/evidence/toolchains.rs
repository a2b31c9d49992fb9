//! Compilers that break, and commands that a teacher has changed.

use crate::support::*;

fn with_compiler(script: &str) -> Folder {
    let folder = Folder::with_sum();
    folder.write("tools/compiler", format!("#!/bin/sh\n{script}")).chmod("tools/compiler", 0o755);
    folder
}

#[test]
fn a_compiler_that_crashes_on_one_program_gives_no_compile_error() {
    let crashes =
        ["kill -SEGV $$", "echo 'solution.c:1:1: internal compiler error: in fold' >&2; exit 1", "absent-stage"];
    for crash in crashes {
        let folder = with_compiler(&format!("if grep -q long solution.c; then {crash}; exit; fi; exec cc \"$@\""));
        folder.write("config.toml", "[language.c]\ntool = 'tools/compiler'");
        folder.write("class/ada.c", SUM_C).write("class/bob.c", "#error internal compiler error");
        folder.juror("grade class -p sum").exits(3);
        folder.results().unjudged("ada", "the compiler broke down").expect("bob", "CE");
    }
}

#[test]
fn a_programs_own_words_are_no_compiler_crash() {
    let folder = Folder::with_sum();
    folder.write("class/ada.c", "_Static_assert(0, \"internal \" \"compiler error\"); int main() {}");
    folder.write("class/bob.c", "#pragma message \"Cannot allocate memory\"\nint main() { return 0 }");
    folder.write("class/cyd.c", "#include \"Input/output error\"\nint main() {}");
    folder.graded("grade class -p sum").expect("ada", "CE").expect("bob", "CE").expect("cyd", "CE");
}

#[test]
fn an_added_language_whose_compiler_never_works_gives_no_zeros_in_silence() {
    let folder = with_compiler("echo 'cannot find my library' >&2; exit 1");
    folder.write(
        "config.toml",
        "[language.own]\nextensions = 'own'\ncompile = 'tools/compiler'\nrun = 'sh {program}/{entry}'",
    );
    folder.write("class/ada.own", SUM_SH).write("class/bob.own", "echo 3");
    folder.juror("grade class -p sum").exits(3);
    folder.results().unjudged("ada", "cannot find my library").unjudged("bob", "add a `trial`");
    folder.juror("grade class/ada.own -p sum").exits(0).warns("no own program builds and runs");

    folder.write("tools/compiler", "#!/bin/sh\ngrep -q read solution.own || { echo 'nothing is read'; exit 1; }");
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "CE");
}

#[test]
fn a_class_in_which_nothing_builds_gets_a_warning() {
    let folder = Folder::with_sum();
    folder.write("class/ada.c", "?").write("class/bob.c", "!");
    folder.juror("grade class -p sum").exits(0).warns("no program at all builds");
}

#[test]
fn a_teachers_driver_need_not_suit_the_built_in_trial() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.case("first/1", "first([])\n", "None\n").write("class/ada.py", "def first(xs): return xs[0]");
    folder.write("class/bob.py", "def first(xs): return xs[0] if xs else None");
    let set_driver = |last: &str| {
        let driver = format!("import sys; call = input(); exec(open(sys.argv[1]).read()); print({last}(call))");
        folder.write(
            "config.toml",
            format!("[language.python]\nrun = ['{{tool}}', '-c', '{driver}', '{{program}}/{{entry}}']"),
        )
    };
    set_driver("eval").graded("grade class -p first").expect("ada", "RTE").expect("bob", "AC");
    folder.graded("grade class -p first --only ada").expect("ada", "RTE");
    set_driver("evl").juror("grade class -p first").exits(3);
    folder.results().unjudged("ada", "evl").unjudged("bob", "evl");
    set_driver("(").juror("grade class/bob.py -p first").exits(3);
    folder.results().unjudged("bob", "toolchain does not work");
}

#[test]
fn a_teachers_main_on_the_compile_line_leaves_compile_errors_to_their_authors() {
    let folder = Folder::with_sum();
    folder.write("course/main.c", format!("long add(long, long);\n{}", SUM_C.replace("a + b", "add(a, b)")));
    let compile = format!("{{tool}} -o solution {} {{sources}}", folder.path("course/main.c").display());
    folder.write("config.toml", format!("[language.c]\nmounts = './course'\ncompile = '{compile}'"));
    folder.write("class/ada.c", "long add(long a, long b) { return a + b; }").write("class/bob.c", "long add(");
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "CE");
    folder.write("course/main.c", "?").juror("grade class -p sum").exits(3);
    folder.results().unjudged("ada", "main.c");
}

#[test]
fn java_files_keep_their_class_names_under_any_run_command() {
    if !has(&["javac"]) {
        return;
    }
    let folder = Folder::with_sum();
    let main = "public class Main { public static void main(String[] x) {
        java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }";
    folder.write("class/ada/Main.java", main);
    folder.write("config.toml", "[language.java]\nrun = 'java -XX:+UseSerialGC -Xmx256m -cp {program} Main'");
    folder.graded("grade class -p sum --time-limit 20").expect("ada", "AC");

    folder.write("config.toml", "[language.java]\ncompile = ['sh', '-c', 'echo junk > Main.class', '{tool}']");
    folder.juror("grade class -p sum").exits(3);
    folder.results().unjudged("ada", "cannot read Main.class");
}

#[test]
fn a_teacher_who_asks_for_the_address_sanitizer_hears_that_leaks_go_unchecked() {
    let folder = Folder::with_sum();
    folder
        .write("ada.c", SUM_C)
        .write("config.toml", "[language.c]\ncompile = '{tool} -fsanitize=address {sources} -o solution'");
    for _ in ["afresh", "from the cache"] {
        folder.juror("grade ada.c -p sum --time-limit 20").exits(0).warns("memory leaks are not being checked");
    }
}
