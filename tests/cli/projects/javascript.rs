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
