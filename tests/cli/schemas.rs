//! The JSON Schemas. Every test that reads results holds them and its settings to these.

use crate::support::*;
use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;
use std::sync::LazyLock;
use walkdir::WalkDir;

static CONFIG: LazyLock<Schema> = LazyLock::new(|| Schema::printed("config"));
static PROBLEM: LazyLock<Schema> = LazyLock::new(|| Schema::printed("problem"));
static RESULTS: LazyLock<Schema> = LazyLock::new(|| Schema::printed("results"));

struct Schema(Schemas, SchemaIndex);

impl Schema {
    fn printed(name: &str) -> Self {
        let printed = Folder::new().juror(&format!("schema {name}")).exits(0).stdout;
        let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
        compiler.add_resource("urn:schema", serde_json::from_str(&printed).unwrap()).unwrap();
        let index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn complaint(&self, value: &Value) -> Option<String> {
        self.0.validate(value, self.1).err().map(|error| format!("{error:#}"))
    }

    fn complaint_of_toml(&self, text: &str) -> Option<String> {
        self.complaint(&serde_json::to_value(text.parse::<toml::Table>().ok()?).unwrap())
    }
}

#[track_caller]
pub fn check_results(results: &Value) {
    assert_eq!(RESULTS.complaint(results), None);
}

/// For a folder whose settings juror has taken.
#[track_caller]
pub fn check_settings(folder: &Folder) {
    for entry in WalkDir::new(folder.path("")).max_depth(3).into_iter().flatten() {
        let schema = match entry.file_name().to_str() {
            Some("config.toml") if entry.depth() == 1 => &CONFIG,
            Some("problem.toml") => &PROBLEM,
            _ => continue,
        };
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        assert_eq!(schema.complaint_of_toml(&text), None, "{text}");
    }
}

#[test]
fn what_juror_refuses_the_schemas_refuse() {
    for line in [
        "time_limt = 1",
        "compare = 'token'",
        "processes = 'yes'",
        "io = { imput = 'x' }",
        "checker = { program = 'check.cpp' }",
        "[[rubric]]\nname = 'style'\npoints = -1",
    ] {
        let folder = Folder::with_sum();
        folder.write("sum/problem.toml", line).write("ada.sh", SUM_SH).juror("grade ada.sh -p sum").exits(2);
        assert!(PROBLEM.complaint_of_toml(line).is_some(), "{line}");
    }
    assert!(CONFIG.complaint_of_toml("time_limit = 1").is_some());
    assert!(CONFIG.complaint_of_toml("[language.c]\ncompiler = 'cc'").is_some());
}

#[test]
fn released_results_fit_and_damaged_ones_do_not() {
    let released = std::fs::read(repository("tests/fixtures/released/results.json")).unwrap();
    let mut results: Value = serde_json::from_slice(&released).unwrap();
    check_results(&results);
    results["submissions"][0]["verdict"] = "fine".into();
    assert!(RESULTS.complaint(&results).is_some());
}

#[test]
fn the_built_in_languages_and_every_key_of_a_problem_are_described() {
    let languages: toml::Table =
        std::fs::read_to_string(repository("src/config/languages.toml")).unwrap().parse().unwrap();
    assert_eq!(CONFIG.complaint(&serde_json::json!({ "language": languages })), None);
    let schema: Value = serde_json::from_str(&Folder::new().juror("schema problem").stdout).unwrap();
    let manual = std::fs::read_to_string(repository("docs/settings.md")).unwrap();
    for (key, about) in schema["properties"].as_object().unwrap() {
        assert!(about["description"].is_string() && manual.contains(key), "{key}");
    }
}
