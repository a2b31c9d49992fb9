//! Counterexamples, generated tests, and the strength of a test set.

mod generated;
mod search;
mod strength;

use crate::support::{Folder, repository};
use std::fs;

fn best_run_source(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/programs/best-run/{name}.c"))).unwrap()
}

/// The problem `p`, with an external generator and one weak case. `more` goes into its problem.toml.
fn with_best_run(has_validator: bool, more: &str) -> Folder {
    let folder = Folder::new();
    for name in ["generator", "validator", "reference"] {
        folder.write(&format!("p/{name}.c"), best_run_source(name));
    }
    let validator = if has_validator { "validator = { program = 'validator.c', protocol = 'testlib' }" } else { "" };
    folder.write(
        "p/problem.toml",
        format!("reference = 'reference.c'\ngenerator = 'generator.c'\ntime_limit = 20\n{validator}\n{more}"),
    );
    folder.case("p/secret/1", "3\n111 222 333\n", "666\n");
    folder
}
