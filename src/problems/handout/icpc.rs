//! An ICPC package stays one, since problem.toml has no keys for its validators' flags, its includes and its arguments.

use super::cases::add_input_and_answer;
use super::listing::{Contents, Material};
use crate::model::units::KIB;
use crate::model::{Problem, Protocol, Result};
use crate::problems::format::Format;
use crate::problems::icpc::Icpc;
use serde_json::{Value, json};

/// Whether it is such a package, and no setting gave it a tool of another convention.
pub fn fits(problem: &Problem) -> bool {
    Icpc.recognises(&problem.folder) && problem.task.tools().iter().all(|(tool, _)| tool.protocol == Protocol::Icpc)
}

pub fn add(contents: &mut Contents, Material { public, tests, .. }: &Material) -> Result<()> {
    // Only the legacy version leaves stderr out of the output limit.
    let is_legacy = !public.limits.counts_stderr;
    contents.write("problem.yaml", yaml(&metadata(public, is_legacy)))?;
    for (case, test) in public.tests.cases.iter().zip(*tests) {
        let (stem, extras) = (format!("data/{}", case.name), &case.extras);
        add_input_and_answer(contents, &stem, case, test)?;
        contents.copy_into(&format!("{stem}.files"), &extras.files)?;
        let has_words = !extras.arguments.is_empty() || !extras.checker_flags.is_empty();
        if has_words && !is_legacy {
            let keys = json!({ "args": extras.arguments, "output_validator_args": extras.checker_flags });
            contents.write(&format!("{stem}.yaml"), yaml(&keys))?;
        }
    }
    for (language, include) in &public.admission.includes {
        let folder = if language.is_empty() { "default" } else { language };
        contents.copy_into(&format!("include/{folder}"), &include.files)?;
    }
    for (tool, _) in public.task.tools() {
        contents.copy_into(&format!("output_validators/{}", tool.name), &tool.program.files)?;
    }
    Ok(())
}

fn metadata(problem: &Problem, is_legacy: bool) -> Value {
    let task = &problem.task;
    let mut kinds = Vec::new();
    if task.is_interactive() {
        kinds.push("interactive");
    }
    if task.most_passes() > 1 {
        kinds.push("multi-pass");
    }
    let mut keys = if is_legacy {
        // With `score`, a validator may give one.
        kinds.extend(if task.tools().is_empty() { &["default"][..] } else { &["custom", "score"] });
        json!({ "validation": kinds.join(" "), "validator_flags": problem.tests.cases[0].extras.checker_flags })
    } else {
        kinds.push("pass-fail");
        json!({ "problem_format_version": "2025-09", "type": kinds })
    };
    if task.most_passes() > 1 {
        keys["limits"]["validation_passes"] = json!(task.most_passes());
    }
    if let Some(bytes) = problem.admission.code_limit {
        keys["limits"]["code"] = json!(bytes / KIB);
    }
    if let Some(languages) = &problem.admission.languages {
        keys["languages"] = json!(languages);
    }
    keys
}

/// JSON is YAML too.
fn yaml(keys: &Value) -> String {
    format!("{keys:#}\n")
}
