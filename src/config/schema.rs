//! Generates the JSON Schemas of config.toml and problem.toml, and holds those in `schemas/` to them.

use super::deadline::Written;
use super::parse::Words;
use super::{CompareSetting, Config, Settings, ToolList, ToolSetting, Worth};
use crate::model::units::{Size, Time};
use crate::solvers;
use expect_test::expect_file;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::borrow::Cow;

/// States the schema of a type that reads itself in its own way.
macro_rules! schema_of {
    ($type:ident, |$generator:pat_param| $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema_of!(Words, |_| { "type": ["string", "array"], "items": { "type": "string" } });
schema_of!(Time, |_| { "type": ["string", "number"], "examples": ["2s", "500ms"] });
schema_of!(Size, |_| { "type": ["string", "number"], "examples": ["256MiB", "1GiB"] });
schema_of!(Worth, |_| { "type": ["number", "string"], "minimum": 0, "maximum": 1_000_000 });
// Editors disagree on the type of a TOML date, so none is stated.
schema_of!(Written, |_| {});
schema_of!(CompareSetting, |_| { "type": "string", "enum": comparisons() });
schema_of!(ToolList, |generator| {
    "anyOf": [generator.subschema_for::<ToolSetting>(), generator.subschema_for::<Vec<ToolSetting>>()]
});

fn comparisons() -> Vec<String> {
    let methods = CompareSetting::METHODS.iter().map(|(name, _)| name.to_string());
    methods.chain(solvers::all().iter().map(|solver| format!("builtin:{}", solver.name()))).collect()
}

/// TOML has no null, and the defaults of the types are not those that hold.
fn fit_to_toml(schema: &mut Schema) {
    schema.remove("default");
    if let Some(Value::Array(words)) = schema.get_mut("enum")
        && words.contains(&json!("per-case"))
    {
        // The derived schema lacks serde's aliases.
        words.push(json!("sum"));
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| *choice != json!({ "type": "null" }));
    }
}

fn generate<T: JsonSchema>(title: &str) -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(fit_to_toml));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".to_owned(), title.into());
    format!("{:#}\n", schema.as_value())
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    expect_file!["../../schemas/config.schema.json"].assert_eq(&generate::<Config>("juror's config.toml"));
    expect_file!["../../schemas/problem.schema.json"].assert_eq(&generate::<Settings>("juror's problem.toml"));
}
