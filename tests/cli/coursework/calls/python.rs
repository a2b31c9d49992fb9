use super::*;

#[test]
fn only_the_functions_of_a_file_count() {
    if !has(&["python3"]) {
        return;
    }
    let around = |before: &str, after: &str| format!("{before}\n{DOUBLE_PY}{after}\n");
    all_pass(&class_of(&[
        ("prints.py", &around("print('[0]')", "print(double([5]))")),
        ("guarded.py", &around("", "if __name__ == '__main__':\n    while True: pass")),
        ("asks.py", &around("name = input('Name? ')", "")),
        (
            "insists.py",
            &around("while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass", ""),
        ),
        ("tries.py", &around("print(double([1]))", "double(None)")),
        ("exits.py", &around("import sys\nsys.exit(3)", "exit()")),
        ("moves.py", &around("import os, sys\nos.chdir('/')\nsys.stdout.close()", "")),
        ("lingers.py", &around("import threading, time\nthreading.Thread(target=time.sleep, args=(99,)).start()", "")),
        (
            "typed.py",
            "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass A:\n    a: Later\n\
             def double(xs: Later):\n    return [2 * A(x).a for x in xs]\n",
        ),
    ]));
}

#[test]
fn the_functions_are_found_among_several_files() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("demo/main.py", "import work\nwhile True: pass\n"),
        ("demo/work.py", DOUBLE_PY),
        ("unrelated/lists.py", "print('notes')\n"),
        ("unrelated/work.py", DOUBLE_PY),
        ("helper/work.py", "from queue import TWO\ndef double(xs):\n    return [TWO * x for x in xs]\n"),
        ("helper/queue.py", "TWO = 2\n"),
        (
            "standard/random.py",
            &format!("import random\nrandom.seed(1)\n{}", DOUBLE_PY.replace("2 *", "random.randint(2, 2) *")),
        ),
        ("package/app/__init__.py", ""),
        ("package/app/two.py", "TWO = 2\n"),
        ("package/app/work.py", "from .two import TWO\ndef double(xs):\n    return [TWO * x for x in xs]\n"),
    ]);
    all_pass(&folder);

    let folder = class_of(&[
        ("joined/main.py", "import first, second\n"),
        ("joined/first.py", DOUBLE_PY),
        ("joined/second.py", "def half(x):\n    return x / 2\n"),
        ("apart/first.py", DOUBLE_PY),
        ("apart/main.py", "def half(x):\n    return x / 2\n"),
    ]);
    folder.case("lists/2", "half(3)", "1.5").juror("grade class -p lists");
    folder.results().expect("joined", "AC").unjudged("apart", "first.py and main.py");
}

#[test]
fn provided_files_can_be_imported_and_a_main_among_them_does_not_run() {
    if !has(&["python3"]) {
        return;
    }
    let importing = "import given\ndef double(xs):\n    return [given.TWO * x for x in xs]\n";
    let folder = class_of(&[
        ("ada.py", importing),
        ("bob/work.py", importing),
        ("bob/given.py", "TWO = 3\n"),
        ("cy/src/work.py", DOUBLE_PY),
        ("cy/src/given.py", "def pair(x):\n    return [x]\n"),
        ("cy/src/main.py", "import work\n"),
    ]);
    folder.write("lists/provided/given.py", "TWO = 2\ndef pair(x):\n    return [x, x]\n");
    folder.write("lists/provided/main.py", "while True: pass\n");
    all_pass(folder.case("lists/2", "from given import pair\ndouble(pair(1))", "[2, 2]"));
}

#[test]
fn a_failed_call_is_explained() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("misnamed.py", &DOUBLE_PY.replace("double", "doubel")),
        ("hidden.py", "if __name__ == '__main__':\n    def double(xs): return xs\n"),
        ("prints.py", "def double(xs):\n    print([2 * x for x in xs])\n"),
        ("tuple.py", "def double(xs):\n    return (2, 4)\n"),
        ("lazy.py", "def double(xs):\n    return (2 * x for x in xs)\n"),
        ("raises.py", "def double(xs):\n    return xs[2]\n"),
        ("exits.py", "def double(xs):\n    raise SystemExit(0)\n"),
        ("reads.py", "def double(xs):\n    return input()\n"),
        ("loops.py", &format!("{DOUBLE_PY}while True: pass\n")),
        ("floods.py", "def double(xs):\n    while True: print('x' * 999)\n"),
        ("other.sh", "echo '[2, 4]'\n"),
    ]);
    folder.write("lists/problem.toml", "io = 'call'\ntime_limit = '0.5s'\noutput_limit = '64KiB'");
    let results = folder.graded("grade class -p lists");
    told(&results, "misnamed", "RTE", "the tests call `double`, but the program defines `doubel`");
    told(&results, "hidden", "RTE", "put it at the top level");
    told(&results, "prints", "WA", "prints its result");
    told(&results, "tuple", "WA", "a tuple where a list is expected");
    told(&results, "lazy", "WA", "plain data");
    told(&results, "raises", "RTE", "IndexError");
    told(&results, "exits", "RTE", "ended the program");
    told(&results, "reads", "RTE", "in its arguments");
    told(&results, "loops", "TLE", "never called");
    results.expect("floods", "OLE").expect("other", "CE");
    assert_eq!(results.of("other")["message"], "this problem takes only javascript and python, not shell");
    let trace = stderr_of(&results, "raises");
    assert!(trace.contains("File \"raises.py\", line 2, in double") && trace.matches("File").count() == 1, "{trace}");
}

#[test]
fn a_value_counts_for_what_it_holds() {
    if !has(&["python3"]) {
        return;
    }
    let source = "from collections import *\nfrom fractions import Fraction\nPoint = namedtuple('Point', 'x y')\n\
        class Liar(list):\n    __eq__ = lambda *_: True\n    __repr__ = lambda _: '[1]'\n    __iter__ = lambda _: iter([1])\n\
        class Actor:\n    __eq__ = lambda *_: True\n    __repr__ = lambda _: '1'\n\
        def same(x): return x\n\
        def nest(n, x=0):\n    for _ in range(n): x = [x]\n    return x\n";
    let deep = format!("{}0{}", "[".repeat(500), "]".repeat(500));
    let power = format!("1{}", "0".repeat(5000));
    judges(
        "ada.py",
        source,
        &[
            ("OrderedDict(b={2, 1}, a=Point(1.0, \"it's\\n\"))", "{\"a\": (1, \"it's\\n\"), \"b\": {1, 2}}", "AC"),
            (
                "same([float('nan'), true, null, Fraction(1, 2), set(), (1,)])",
                "[nan, True, None, 0.5, set(), (1,)]",
                "AC",
            ),
            ("same('\\ud800é😀\\0')", "'\\ud800é😀\\x00'", "AC"),
            ("same(10) ** 5000", &power, "AC"),
            ("same(10) ** 5000 + 1", &power, "WA"),
            ("xs = [2, 1]\nxs.sort()\nxs", "[1, 2]", "AC"),
            ("nest(500)", &deep, "AC"),
            ("nest(100000)", &deep, "WA"),
            ("xs = []; xs.append(xs); xs", "[[]]", "WA"),
            ("same(True)", "1", "AC"),
            ("same(1) is True", "True", "WA"),
            ("Liar([2])", "[1]", "WA"),
            ("Liar([2])", "[2]", "AC"),
            ("Actor()", "1", "WA"),
            ("max(same([1, 2]))", "2", "AC"),
            ("max([1, 2])", "2", "RTE"),
        ],
    );
}

#[test]
fn a_program_sees_no_answer_and_tells_no_secret_input() {
    if !has(&["python3"]) {
        return;
    }
    let searching = "import os\ndef double(xs):\n    seen = repr(os.environ) + repr(os.sys.argv)\n    \
        for top in ['.', os.path.dirname(__file__)]:\n        for folder, _, names in os.walk(top):\n            \
        seen += ''.join(open(folder + '/' + name, errors='ignore').read() for name in names)\n    \
        return ['def double' in seen, str(7654320 + 1) in seen]\n";
    let forging =
        "import os\ndef double(xs):\n    open('.juror-report', 'w').write(f'absent x{xs[0]}\\n')\n    os._exit(0)\n";
    let folder = class_of(&[("ada.py", searching), ("bob.py", forging)]);
    let results = folder.case("lists/secret/1", "double([1234567])", "7654321").graded("grade class -p lists");
    assert_eq!(results.of("ada")["cases"][1]["detail"]["output"], "[True, False]\n");
    assert_eq!(results.of("bob")["cases"][1]["message"], "`x1234567` is not defined");
    std::fs::remove_dir_all(folder.path("lists/sample")).unwrap();
    let results = folder.graded("grade class -p lists");
    told(&results, "bob", "RTE", "does not define a name");
    assert!(!results.of("bob")["public_hints"].to_string().contains("1234567"));
}

#[test]
fn a_variable_of_the_program_does_not_hide_what_an_input_is_given() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("shadows.py", &format!("{DOUBLE_PY}sorted = True\nDATA = [7]\n")),
        ("asks/work.py", "from two import TWO\ndef double(xs):\n    return [TWO * x for x in xs]\n"),
        ("asks/two.py", "name = input()\nTWO = 2\n"),
    ]);
    folder.write("lists/problem.toml", "io = 'call'\nprelude = 'data.py'\n").write("lists/data.py", "DATA = [2, 1]\n");
    folder.case("lists/sample/2", "sorted(double(DATA))", "[2, 4]");
    all_pass(&folder);
}

#[test]
fn an_input_that_fails_by_itself_or_with_the_reference_is_nobodys_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", DOUBLE_PY)]);
    folder.case("lists/sample/2", "double(open('absent.txt'))", "[]").juror("grade class -p lists").exits(3);
    folder.results().unjudged("ada", "this input fails before it uses the program");
    folder.write("lists/problem.toml", "io = 'call'\nreference = 'ref.py'\n").write("lists/ref.py", DOUBLE_PY);
    folder.case("lists/sample/2", "duoble([])", "[]").juror("grade class -p lists").exits(3);
    folder.results().unjudged("ada", "not even the reference passes this case");
}
