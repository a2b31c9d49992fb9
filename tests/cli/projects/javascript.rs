use super::{all_pass, class_of, unjudged};
use crate::support::*;

#[test]
fn package_json_says_how_the_program_starts_and_what_it_needs() {
    if !has(&["node"]) {
        return;
    }
    let folder = class_of(&[
        ("ada/package.json", r#"{ "type": "module", "scripts": { "start": "node src/app.js" } }"#),
        ("ada/src/app.js", "import { three } from './calc.js'; console.log(three);"),
        ("ada/src/calc.js", "export const three = 3;"),
        ("ada/src/calc.test.js", "import { three } from './calc.js'; test('three', () => {});"),
        ("ada/src/old.js", "console.log(0);"),
        ("ada/jest.config.js", "export default {};"),
    ]);
    all_pass(&folder);
    folder.write("class/bob/package.json", r#"{ "dependencies": { "prompt-sync": "4" } }"#);
    unjudged(folder.write("class/bob/index.js", "require('prompt-sync');"), &[("bob", "prompt-sync")]);
}

#[test]
fn modules_are_found_as_node_finds_them() {
    if !has(&["node"]) {
        return;
    }
    let printing = |module: &str| format!("console.log(require('{module}').three);");
    let folder = class_of(&[
        ("hyphen/main.js", &printing("./my-lib/calc")),
        ("hyphen/my-lib/calc.js", "exports.three = 3;"),
        ("folder/index.js", &printing("./lib")),
        ("folder/lib/index.js", "exports.three = 3;"),
        ("json/main.js", &printing("./numbers")),
        ("json/numbers.json", r#"{ "three": 3 }"#),
        ("function/app.js", &format!("function test(name) {{ {} }}\ntest('x');", printing("./calc"))),
        ("function/calc.js", "exports.three = 3;"),
    ]);
    all_pass(&folder);
    unjudged(folder.write("class/bob.js", printing("prompt-sync")), &[("bob", "prompt-sync")]);
}
