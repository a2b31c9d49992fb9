use super::{all_pass, class_of, unjudged};
use crate::support::*;

const ADD: &str = "def add(a, b): return a + b\n";
const RUN: &str = "print(add(*map(int, input().split())))\n";

fn guarded() -> String {
    format!("{ADD}if __name__ == '__main__':\n    {RUN}")
}

#[test]
fn a_students_tests_are_set_aside() {
    if !has(&["python3"]) {
        return;
    }
    let unit_test = |module: &str| format!("import unittest\nfrom {module} import add\nunittest.main()");
    let folder = class_of(&[
        ("ada/main.py", &guarded()),
        ("ada/test_main.py", &unit_test("main")),
        ("bob/sum.py", &guarded()),
        ("bob/tests/test_sum.py", &unit_test("sum")),
        ("asserts/app.py", &guarded()),
        ("asserts/app_test.py", "from app import add\nassert add(1, 1) == 2"),
        ("asserts/conftest.py", ""),
        ("asserts/setup.py", "import setuptools"),
        ("asserts/env/pyvenv.cfg", ""),
        ("asserts/env/Lib/site-packages/pip/__main__.py", "input()"),
        ("checks/app.py", &guarded()),
        ("checks/checks.py", &unit_test("app")),
        ("demo/main.py", &guarded()),
        ("demo/demo.py", "import main\nprint(main.add(5, 5))"),
        ("beginner/test.py", &format!("from calc import add\n{RUN}")),
        ("beginner/calc.py", ADD),
    ]);
    all_pass(&folder);
    folder.juror("grade class -p sum --dry-run").prints("sum: sum.py (python)").prints("runs test.py");
    assert!(folder.read("reports/feedback/ada.txt").contains("program: main.py"));
    assert!(folder.read("reports/feedback/bob.html").contains("program: sum.py"));
}

#[test]
fn packages_start_as_they_do_with_dash_m() {
    if !has(&["python3"]) {
        return;
    }
    let (relative, absolute) = (format!("from .calc import add\n{RUN}"), format!("from hw.calc import add\n{RUN}"));
    all_pass(&class_of(&[
        ("relative/hw/__init__.py", ""),
        ("relative/hw/__main__.py", &relative),
        ("relative/hw/calc.py", ADD),
        ("loose/__main__.py", &relative),
        ("loose/calc.py", ADD),
        ("absolute/src/hw/__init__.py", ""),
        ("absolute/src/hw/cli.py", &absolute),
        ("absolute/src/hw/calc.py", ADD),
        ("sibling/app/main.py", &absolute),
        ("sibling/hw/calc.py", ADD),
        ("namesake/hw/main.py", &format!("from hw import add\n{RUN}")),
        ("namesake/hw/hw.py", ADD),
        ("script/pyproject.toml", "[project.scripts]\nhw = 'hw.cli:start'"),
        ("script/src/hw/cli.py", &format!("{ADD}def start():\n    {RUN}")),
        ("list/main.py", &format!("from hw import (\n    calc,\n)\nadd = calc.add\n{RUN}")),
        ("list/hw/calc.py", ADD),
    ]));
}

#[test]
fn data_files_are_in_the_working_folder_but_own_tests_are_not() {
    if !has(&["python3"]) {
        return;
    }
    let reading = |path: &str| format!("{ADD}assert open({path}).read() == 'x'\n{RUN}");
    let folder = class_of(&[
        ("beside/s.py", &reading("'words.txt'")),
        ("beside/words.txt", "x"),
        ("case/s.py", &reading("'words.txt'")),
        ("case/Words.TXT", "x"),
        ("root/src/s.py", &reading("'data/words.txt'")),
        ("root/data/words.txt", "x"),
        ("built/s.py", &reading("'levels/%d.map' % 1")),
        ("built/levels/1.map", "x"),
        (
            "local/s.py",
            &format!("import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n{ADD}{RUN}"),
        ),
        ("local/input.txt", "5 5\n"),
    ]);
    all_pass(&folder);

    let folder = class_of(&[("ada/s.py", "# writes\nname = 'result.txt'"), ("ada/result.txt", "3\n")]);
    folder.write("sum/problem.toml", "io = { output = 'result.txt' }").graded("grade class -p sum").expect("ada", "WA");
}

#[test]
fn runtimes_find_a_user_and_shared_memory_or_the_program_is_unjudged() {
    use crate::sandbox::lab::has_tier;
    if !has(&["python3"]) || !has_tier("namespaces") || !has_tier("landlock") {
        return;
    }
    let pool = "from multiprocessing.pool import ThreadPool\nwith ThreadPool(2) as pool: print(sum(pool.map(int, input().split())))";
    let folder = class_of(&[
        ("name.py", &format!("import getpass\ngetpass.getuser()\n{ADD}{RUN}")),
        ("entry.py", &format!("import os, pwd, grp\npwd.getpwuid(os.getuid()), grp.getgrgid(os.getgid())\n{ADD}{RUN}")),
        ("pool.py", pool),
    ]);
    folder
        .graded("grade class -p sum --sandbox namespaces")
        .expect("name", "AC")
        .expect("entry", "AC")
        .expect("pool", "AC");
    folder.juror("grade class -p sum --sandbox landlock").exits(3);
    folder.results().expect("name", "AC").unjudged("entry", "namespaces").unjudged("pool", "namespaces");
}

#[test]
fn a_project_that_needs_more_than_is_installed_is_unjudged() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("library/s.py", "import absent_library"),
        ("library/requirements.txt", "absent-library==1.0"),
        ("newer/s.py", "new syntax"),
        ("newer/pyproject.toml", "[project]\nrequires-python = '>=3.99'"),
        ("wrong/s.py", "print(1 / 0)"),
        ("wrong/requirements.txt", "absent-library"),
    ]);
    unjudged(&folder, &[("library", "absent-library"), ("newer", "3.99")]).expect("wrong", "RTE");
}

#[test]
fn nothing_that_the_program_needs_is_set_aside() {
    if !has(&["python3"]) {
        return;
    }
    let main = format!("from calc import add\n{RUN}");
    all_pass(&class_of(&[
        ("selftest/main.py", &main),
        ("selftest/calc.py", &format!("import unittest\n{ADD}if __name__ == '__main__': unittest.main()")),
        ("folder/test/main.py", &guarded()),
        ("folder/hello.py", "print('hello')"),
        ("loaded/main.py", &format!("import importlib\nadd = importlib.import_module('calc').add\n{RUN}")),
        ("loaded/calc.py", ADD),
        ("starter/calc.py", &format!("{ADD}def run():\n    {RUN}")),
        ("starter/calc_tester.py", "import calc\ncalc.run()"),
        ("shadow/main.py", &format!("import random, src.random\nrandom.seed(1)\n{ADD}{RUN}")),
        ("shadow/src/random.py", "x = 1"),
        ("poetry/pyproject.toml", "[tool.poetry.scripts]\nhw = 'main:start'"),
        ("poetry/main.py", &format!("{ADD}def start():\n    {RUN}")),
    ]));
}

#[test]
fn an_authors_sample_never_replaces_the_test_and_a_lost_data_file_is_no_zero() {
    if !has(&["python3"]) {
        return;
    }
    let prefers_file = "import os, sys\nif os.path.exists('dados.txt'): sys.stdin = open('dados.txt')\n";
    let folder = class_of(&[
        ("sample/s.py", &format!("{prefers_file}{ADD}{RUN}")),
        ("sample/dados.txt", "5 5\n"),
        ("wrong/s.py", &format!("{prefers_file}{}{RUN}", ADD.replace('+', "-"))),
        ("wrong/dados.txt", "5 5\n"),
        ("numbered/s.py", &format!("open(f'level{{1}}.txt')\n{ADD}{RUN}")),
        ("numbered/level1.txt", ""),
        ("listed/s.py", &format!("import os\nassert os.listdir('maps')\n{ADD}{RUN}")),
        ("listed/maps/a.map", ""),
        ("lost/s.py", "open('../../words.txt')"),
        ("lost/words.txt", ""),
        ("typo/s.py", "import maths"),
        ("typo/requirements.txt", "pytest"),
    ]);
    let results = unjudged(&folder, &[("lost", "its own file words.txt")]);
    results.expect("sample", "AC").expect("numbered", "AC").expect("listed", "AC");
    results.expect("wrong", "WA").expect("typo", "RTE");
}

#[test]
fn a_later_feature_passes_or_is_unjudged() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("batched.py", "from itertools import batched\nprint(3)"),
        ("quotes.py", "d = {'a': 3}\nprint(f'{d['a']}')"),
    ]);
    super::none_fails(&folder);
}

#[test]
fn a_project_may_lie_inside_its_environment() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("package/hw/main.py", &format!("from calc.ops import add\n{RUN}")),
        ("package/hw/calc/ops.py", ADD),
        ("inside/hw/src/app.py", &guarded()),
        ("top/src/app.py", &guarded()),
        ("library/main.py", &format!("from lib.ops import add\n{RUN}")),
        ("library/lib/ops.py", ADD),
    ]);
    for environment in ["package/hw", "inside/hw", "top", "library"] {
        folder.write(&format!("class/{environment}/pyvenv.cfg"), "");
        folder.write(&format!("class/{environment}/lib/python3.11/site-packages/pip/__main__.py"), "input()");
        folder.write(&format!("class/{environment}/bin/activate"), "");
        std::os::unix::fs::symlink("/usr/bin/python3", folder.path(&format!("class/{environment}/bin/python")))
            .unwrap();
    }
    all_pass(&folder);
}
