use super::*;

const ARROW: &str = "(xs) => xs.map((x) => 2 * x)";

#[test]
fn a_function_may_be_declared_or_exported_in_any_way() {
    if !has(&["node"]) {
        return;
    }
    let folder = class_of(&[
        ("declared.js", &format!("#!/usr/bin/env node\nconsole.log(double(null));\n{DOUBLE_JS}")),
        (
            "constant.js",
            &format!("class Set {{}}\nconst double = {ARROW};\nsetInterval(() => {{}}, 9);\nprocess.exit(1);"),
        ),
        ("guarded.js", &format!("{DOUBLE_JS}if (require.main === module) for (;;);")),
        ("exported.js", &format!("module.exports = {{ double: {ARROW} }};")),
        ("nameless.js", &format!("module.exports = {ARROW};")),
        ("module.mjs", &format!("import fs from 'node:fs';\nawait fs.promises.stat('.');\nconst double = {ARROW};")),
        ("renamed.mjs", &format!("const twice = {ARROW};\nexport {{ twice as double }};")),
        ("promise.js", "const double = (xs) => new Promise((done) => setTimeout(done, 1, xs.map((x) => 2 * x)));"),
        ("typed/package.json", r#"{ "type": "module" }"#),
        ("typed/two.js", "export const TWO = 2;"),
        (
            "typed/work.js",
            "import { TWO } from './two.js';\nexport default function double(xs) { return xs.map((x) => TWO * x); }",
        ),
        ("demo/main.js", "require('./work'); for (;;);"),
        ("demo/work.js", DOUBLE_JS),
    ]);
    all_pass(&folder);
    let folder =
        class_of(&[("ada.js", "const { TWO } = require('./given');\nconst double = (xs) => xs.map((x) => TWO * x);")]);
    all_pass(folder.write("lists/provided/given.js", "exports.TWO = 2;"));
}

#[test]
fn a_failed_call_is_explained() {
    if !has(&["node"]) {
        return;
    }
    let results = class_of(&[
        ("misnamed.js", &DOUBLE_JS.replace("double", "Double")),
        ("prints.js", "function double(xs) { console.log(xs.map((x) => 2 * x)); }"),
        ("throws.js", "'use strict';\nfunction double(xs) { return (undeclared = [2, 4]); }"),
        ("rejects.mjs", "\nexport async function double(xs) { return xs.a.b; }"),
        ("waits.js", "const double = () => new Promise(() => {});"),
        ("exits.js", "function double() { process.exit(0); }"),
    ])
    .graded("grade class -p lists");
    told(&results, "misnamed", "RTE", "the program defines `Double`");
    told(&results, "prints", "WA", "prints its result");
    told(&results, "throws", "RTE", "ReferenceError");
    told(&results, "rejects", "RTE", "TypeError");
    told(&results, "waits", "RTE", "never settled");
    told(&results, "exits", "RTE", "ended the program");
    for (who, place) in [("throws", "(throws.js:2:"), ("rejects", "(rejects.mjs:2:")] {
        let trace = stderr_of(&results, who);
        assert!(trace.contains(place) && trace.lines().count() == 2, "{trace}");
    }
}

#[test]
fn a_value_counts_for_what_it_holds() {
    if !has(&["node"]) {
        return;
    }
    let source =
        "const same = (x) => x;\nclass Point { x = 1; toJSON() { return 2; } }\nasync function later(x) { return x; }";
    judges(
        "ada.js",
        source,
        &[
            ("same({ b: new Set([2, 1]), 1: [NaN, True] });", "{1: (nan, true), 'b': {1, 2}}", "AC"),
            ("same(new Map([['a', 2n ** 64n]]))", "{ a: 18446744073709551616 }", "AC"),
            ("[await later('\\ud800😀'), Int8Array.of(1)]", "['\\ud800😀', [1]]", "AC"),
            ("const xs = [2, 1];\nxs.sort();\nsame(xs)", "[1, 2]", "AC"),
            ("new Point()", "{ x: 1 }", "AC"),
            ("same()", "null", "WA"),
            ("parseInt(same('7'))", "7", "AC"),
            ("parseInt('7', null)", "7", "RTE"),
            ("const x = same(1);", "1", "JE"),
            ("same(new Date(0))", "{}", "WA"),
            ("const xs = []; xs.push(xs); xs", "[[]]", "WA"),
        ],
    );
}

#[test]
fn a_prelude_serves_programs_of_its_language() {
    if !has(&["node", "python3"]) {
        return;
    }
    let folder = class_of(&[("ada.js", &format!("const TWO = 2;\n{DOUBLE_JS}")), ("bob.py", DOUBLE_PY)]);
    folder.write("lists/problem.toml", "io = 'call'\nprelude = ['data.js', 'data.py']");
    folder.write("lists/data.js", "const TWO = 2, DATA = [TWO];").write("lists/data.py", "DATA = [2]");
    all_pass(folder.case("lists/2", "double(DATA)", "[4]"));
    folder.write("lists/data.js", "\nconst = 2;").juror("grade class -p lists");
    folder.results().unjudged("ada", "data.js:2").expect("bob", "AC");
    folder.case("lists/sample/1", "double([x for x in (1, 2)])", "[2, 4]").juror("grade class -p lists");
    folder.results().unjudged("ada", "1.in: this input is not a call in JavaScript: line 1").expect("bob", "AC");
}

#[test]
fn an_input_keeps_the_preludes_data_and_answers_for_its_own_faults() {
    if !has(&["node"]) {
        return;
    }
    let folder = class_of(&[("ada.js", &format!("{DOUBLE_JS}const DATA = [7];\n"))]);
    folder
        .write("lists/problem.toml", "io = 'call'\nprelude = 'data.js'\n")
        .write("lists/data.js", "var DATA = [1];\n");
    all_pass(folder.case("lists/sample/2", "double(DATA)", "[2]"));
    folder.case("lists/sample/2", "double(JSON.parse('['))", "[]").juror("grade class -p lists").exits(3);
    folder.results().unjudged("ada", "this input fails before it uses the program");
}
