//! The jury's own programs and files.

use crate::support::*;

fn grade_with_checker(name: &str, source: &str, program: &str) -> Results {
    let folder = Folder::with_sum();
    folder.write(&format!("sum/{name}"), source).write("ada.sh", program);
    folder.write("sum/problem.toml", format!("checker = {{ program = '{name}', protocol = 'testlib' }}"));
    folder.juror("grade ada.sh -p sum");
    folder.results()
}

#[test]
fn an_interpreted_checker_that_dies_has_given_no_verdict() {
    let checkers = [
        ("node", "check.js", "process.exit(expected ? 0 : 1);"),
        ("node", "check.js", "Promise.reject(7);"),
        ("python3", "check.py", "print('wrong so far', file=__import__('sys').stderr); raise KeyError(1)"),
        ("bash", "check.sh", "if then fi"),
        ("bash", "check.sh", "set -u; echo $unset"),
        ("bash", "check.sh", "if dif \"$2\" \"$3\"; then exit 1; fi"),
        ("go", "check.go", "package main\nfunc main() { panic(1) }"),
        ("mcs", "check.cs", "class C { static void Main() { throw new System.Exception(); } }"),
    ];
    for (_, name, source) in checkers.into_iter().filter(|(tool, ..)| has(&[tool])) {
        grade_with_checker(name, source, SUM_SH).unjudged("ada", "the checker");
    }
}

#[test]
fn a_checker_may_reject_in_silence_or_in_its_own_words() {
    let checkers = [
        ("node", "check.js", "process.exit(1);"),
        ("node", "check.js", "console.error('Error: expected 4'); process.exit(2);"),
        ("python3", "check.py", "import warnings; warnings.warn('old'); sys.exit('too small')"),
        ("bash", "check.sh", "echo 'wrong answer, it printed:\nTraceback (most recent call last)' >&2; exit 1"),
    ];
    for (tool, name, rejection) in checkers.into_iter().filter(|(tool, ..)| has(&[tool])) {
        let acceptance = match tool {
            "node" => "if (require('fs').readFileSync(process.argv[3], 'utf8') != 'no\\n') process.exit(0);",
            "python3" => "import sys\nif open(sys.argv[2]).read() != 'no\\n': sys.exit(0)",
            _ => "grep -qx no \"$2\" || exit 0",
        };
        grade_with_checker(name, &format!("{acceptance}\n{rejection}"), "echo no").expect("ada", "WA");
    }
}

#[test]
fn a_fault_while_probing_the_convention_gives_no_convention_mark() {
    let folder = Folder::with_sum();
    folder
        .write("sum/check.sh", "grep -q junk \"$2\" && exit 3; cmp -s \"$2\" \"$3\"")
        .write("ada.sh", "echo junk > notes; echo 0");
    let checker = "checker = { program = 'check.sh', protocol = 'testlib' }";
    folder.write("sum/problem.toml", checker).graded("grade ada.sh -p sum").expect("ada", "WA");
    folder
        .write("sum/problem.toml", format!("{checker}\n[[rubric]]\nname = 'io'\npoints = 1\ngiven_by = 'convention'"));
    folder.juror("grade ada.sh -p sum").exits(3);
    folder.results().unjudged("ada", "I/O convention");
}

fn package_with(include: &str, content: &str) -> Folder {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", "name: Sum").write("sum/.timelimit", "20").case(
        "sum/data/secret/1",
        "1 2\n",
        "3\n",
    );
    folder.write(&format!("sum/include/{include}"), content);
    folder
}

#[test]
fn no_build_leaves_out_the_jurys_grader() {
    let folder = package_with("c/grader.c", &format!("long add(long, long);\n{}", SUM_C.replace("a + b", "add(a, b)")));
    let add = "long add(long a, long b) { return a + b; }\n";
    folder.write("class/ada.c", add).write("class/bob.c", SUM_C);
    folder.write("class/cyd.c", format!("#if 0\n#include \"grader.c\"\n#endif\n{SUM_C}"));
    folder.write("class/dan/sum.c", add).write("class/dan/draft.c", "?");
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "CE").expect("cyd", "CE").expect("dan", "AC");
}

#[test]
fn a_java_program_starts_in_the_jurys_grader() {
    if !has(&["javac"]) {
        return;
    }
    let grader = "public class Grader { public static void main(String[] x) { System.out.println(Sum.add(1, 2)); } }";
    let folder = package_with("java/Grader.java", grader);
    let with_main = |add: &str, printed: u8| {
        format!(
            "public class Sum {{ static int add(int a, int b) {{ return {add}; }}
            public static void main(String[] x) {{ System.out.println({printed}); }} }}"
        )
    };
    folder.write("class/ada.java", with_main("a + b", 0)).write("class/bob.java", with_main("0", 3));
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "WA");
}
