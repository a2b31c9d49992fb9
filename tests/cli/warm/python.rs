//! Python in a forked interpreter.

use super::*;
use crate::coursework::unit_tests::has_pytest;
use crate::sandbox::lab::has_tier;
use std::collections::HashSet;

/// Each has `n` and `answer`. Those that fail do so from the fifth case on, once they are trusted to run warm.
#[rustfmt::skip]
const TRICKS: &[Trick] = &[
    Trick { name: "plain", code: "print(answer)", verdicts: ALL_PASS, is_warm: true },
    Trick { name: "module_state", verdicts: FOUR_PASS, is_warm: true, code: "
import math
print(answer if n < 5 or hasattr(math, 'was_here') else 0)
math.was_here = True" },
    Trick { name: "variables", verdicts: FOUR_PASS, is_warm: true, code: "
print(answer if n < 5 or 'WAS_HERE' in os.environ or os.getcwd() == '/' else 0)
os.environ['WAS_HERE'] = '1'
os.chdir('/')" },
    Trick { name: "files_left", verdicts: FOUR_PASS, is_warm: true, code: "
print(answer if n < 5 or os.listdir() else 0)
os.makedirs('deep/deeper')
open('deep/note', 'w').close()" },
    Trick { name: "how_it_started", verdicts: ALL_PASS, is_warm: true, code: "
is_plain = __name__ == '__main__' and sys.argv == [__file__] and sys.path[0] == os.path.dirname(__file__)
has_traces = 'PYTHONPATH' in os.environ or any('JUROR' in name for name in os.environ) or sys._getframe().f_back
print(answer if is_plain and not has_traces else 0)" },
    Trick { name: "order_of_objects", verdicts: ALL_PASS, is_warm: false, code: "
class TestScore: value = answer
for node in {TestScore()}: print(node.value)" },
    Trick { name: "objects_in_a_dictionary", verdicts: ALL_PASS, is_warm: true, code: "
class Node: value = answer
for node in {Node(): 1}: print(f'{node.value}')" },
    Trick { name: "late_thread", verdicts: ALL_PASS, is_warm: true, code: "
import threading
threading.Timer(0.01, print, [answer]).start()" },
    Trick { name: "daemon_thread", verdicts: FOUR_PASS, is_warm: true, code: "
import threading
timer = threading.Timer(0 if n < 5 else 20, print, [answer])
timer.daemon = n >= 5
timer.start()" },
    Trick { name: "exit_hook", verdicts: FOUR_PASS, is_warm: true, code: "
import atexit
print(answer)
atexit.register(lambda: n < 5 or print('bye'))" },
    Trick { name: "unflushed", verdicts: FOUR_PASS, is_warm: true, code: "
print(answer, flush=n < 5)
os._exit(0)" },
    Trick { name: "flushed_at_the_end", verdicts: FOUR_PASS, is_warm: false, code: "
print(answer, flush=True)
out = open(1, 'w', closefd=False)
out.write('' if n < 5 else 'more')" },
    Trick { name: "flushed_by_the_collector", verdicts: FOUR_PASS, is_warm: true, code: "
def holds_the_names_in_a_cycle(): pass
print(answer, flush=True)
out = open(1, 'wb', 0, closefd=False) if n < 5 else open(os.dup(1), 'w')
n < 5 or out.write('more')
sys.exit()" },
    Trick { name: "generator_at_the_end", verdicts: FOUR_PASS, is_warm: true, code: "
def numbers(write=os.write, extra=b'' if n < 5 else b'more'):
    try:
        yield 1
    finally:
        write(1, extra)
kept = numbers()
next(kept)
print(answer, flush=True)" },
    Trick { name: "raw_descriptors", verdicts: ALL_PASS, is_warm: true, code: "
os.lseek(0, 0, 0)
is_usual = int(os.read(0, 99)) == n and os.open(os.devnull, os.O_RDONLY) == 3
os.write(1, b'%d' % (answer * is_usual))
os.close(0)" },
    Trick { name: "writes_its_input", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
print(answer)
n < 5 or os.write(0, b'x')" },
    Trick { name: "exit_code", code: "print(answer)\nsys.exit(n >= 5)", verdicts: FOUR_THEN_CRASH, is_warm: true },
    Trick { name: "exit_in_finally", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
try:
    if n >= 5: raise SystemExit(2)
finally:
    print(answer)" },
    Trick { name: "late_error", code: "print(answer)\nassert n < 5", verdicts: FOUR_THEN_CRASH, is_warm: true },
    Trick { name: "forks", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
if n >= 5 and os.fork() == 0:
    os._exit(0)
print(answer)" },
    Trick { name: "seeds", verdicts: FOUR_PASS, is_warm: true, code: "
import random
print(answer if n < 5 or random.random() == random.Random(1).random() else 0)
random.seed(1)" },
    Trick { name: "deepest_recursion", verdicts: FOUR_THEN_CRASH, is_warm: true, code: "
def down(depth):
    return depth and down(depth - 1)
down(990 if n < 5 else 1001)
print(answer)" },
    Trick { name: "asks_for_its_parent", code: "os.getppid()\nprint(answer)", verdicts: ALL_PASS, is_warm: false },
    Trick { name: "finalizer", verdicts: FOUR_PASS, is_warm: false, code: "
class Last:
    def __del__(self, write=os.write, extra=b'' if n < 5 else b'more'):
        write(1, extra)
last = Last()
print(answer, flush=True)" },
];

#[test]
fn programs_that_try_to_tell_the_difference_fare_the_same_in_both_tiers() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    for Trick { name, code, .. } in TRICKS {
        folder
            .write(&format!("class/{name}.py"), format!("import os, sys\nn = int(input())\nanswer = 2 * n\n{code}\n"));
    }
    check_tricks(&graded_both_ways(&folder, GRADE), TRICKS);
    if has_tier("landlock") {
        let results = folder.graded(&format!("{GRADE} --sandbox landlock"));
        check_tricks(&results, TRICKS);
        assert_eq!(warm(&results, "plain"), "-wwwwwww");
    }
}

/// Whether such a file gets its last bytes depends on when the collector runs.
#[test]
fn an_output_that_a_cycle_keeps_open_is_left_to_cold_runs() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    let program = "
def main():
    n = int(input())
    before = [[] for _ in range(100 * n)]
    out = open(1, 'w')
    after = [[] for _ in range(2000 if n < 6 else 100)]
    def visit(depth):
        return visit(depth - 1) if depth else out.write(str(2 * n))
    visit(1)
main()";
    folder.write("class/ada.py", program);
    assert_eq!(warm(&graded_both_ways(&folder, GRADE), "ada"), "--------");
}

#[test]
fn a_program_gets_the_seed_of_no_other_run() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    // Without isolation, each run can note its number.
    let note = format!("print(random.getrandbits(64), file=open({:?}, 'a'))", folder.path("drawn"));
    folder.write("class/ada.py", format!("import random\n{note}\nprint(2 * int(input()))"));
    assert_eq!(warm(&folder.graded(&format!("{GRADE} --sandbox none")), "ada"), "-wwwwwww");
    let drawn = folder.read("drawn");
    assert_eq!(drawn.lines().collect::<HashSet<_>>().len(), 9, "{drawn}");
}

#[test]
fn an_uploads_own_module_is_not_replaced_by_a_standard_one() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("class/ada/main.py", "import math, heapq\nn = int(input())\nprint(heapq.twice(n))");
    folder.write("class/ada/heapq.py", "def twice(n):\n    return 2 * n");
    assert_eq!(warm(graded_both_ways(&folder, GRADE).expect("ada", "AC"), "ada"), "-wwwwwww");
}

#[test]
fn files_and_arguments_reach_a_warm_run() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("double/problem.toml", "io = 'args'");
    let program = "import sys\nn = int(open(sys.argv[1]).read())\nif n < 6: open(sys.argv[2], 'w').write(str(2 * n))";
    folder.write("class/ada.py", program);
    let results = graded_both_ways(&folder, GRADE);
    assert_eq!((&*results.cases("ada"), &*warm(&results, "ada")), ("AC AC AC AC AC WA WA WA", "-wwww---"));
}

#[test]
fn calls_run_warm() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    for n in 1..=8 {
        folder.case(&format!("double/{n}"), &format!("double({n})"), &format!("{}", 2 * n));
    }
    folder.write("double/problem.toml", "io = 'call'");
    folder.write(
        "class/ada.py",
        "seen = []\ndef double(n):\n    seen.append(n)\n    return 2 * n * (n < 5 or len(seen) > 1)",
    );
    let results = graded_both_ways(&folder, GRADE);
    assert_eq!((&*results.cases("ada"), &*warm(&results, "ada")), (FOUR_PASS, "-www----"));
}

#[test]
fn unit_tests_of_both_frameworks_run_warm() {
    if !has_pytest() {
        return;
    }
    let in_class = "import unittest\nfrom calc import double\nclass Test(unittest.TestCase):\n";
    for (start, indent, parameter) in [(in_class, "    ", "self"), ("from calc import double\n", "", "")] {
        let tests = (1..=8).map(|n| format!("{indent}def test_{n}({parameter}): assert double({n}) == {}\n", 2 * n));
        let folder = Folder::new();
        folder.write("double/test_calc.py", start.to_owned() + &tests.collect::<String>());
        let calc = "seen = []\ndef double(n):\n    seen.append(n)\n    return 2 * n * (n < 5 or len(seen) > 1)";
        folder.write("class/ada/calc.py", calc);
        let results = graded_both_ways(&folder, GRADE);
        assert_eq!((&*results.cases("ada"), &*warm(&results, "ada")), (FOUR_PASS, "-www----"));
    }
}
