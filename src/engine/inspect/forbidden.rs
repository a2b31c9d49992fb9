//! The rubric's `forbid`: names and keywords that the author's code must not use.

use crate::model::{EXECUTABLE, Fault, Inspection, Remark, Result, SourceLine, text};
use crate::syntax::uses::Tokens;
use crate::toolchain::{BuildPlan, Builder};

/// The error is that a person has to look, since a use may be none.
pub fn check(plan: &BuildPlan, builder: &Builder, forbidden: &[String]) -> Result<Inspection> {
    if plan.language == EXECUTABLE {
        return Err(Fault::new("the program has no source to search"));
    }
    let rules = &builder.language(&plan.language)?.syntax;
    let mut doubt = None;
    let mut parsed = Vec::new();
    for file in plan.authors_code() {
        let source = file.text();
        if let Some(tokens) = rules.grammar.and_then(|grammar| Tokens::of(grammar, &source)) {
            parsed.push((text::visible(&file.name), tokens));
        } else if let Some(name) = forbidden.iter().find(|name| may_hold(&source, name)) {
            doubt = Some(format!("{} cannot be parsed, and may use `{name}`", text::visible(&file.name)));
        }
    }
    let mut remarks = Vec::new();
    for name in forbidden {
        let mut uses = Vec::new();
        for (file, tokens) in &parsed {
            uses.extend(tokens.uses_of(name).into_iter().map(|found| (file, found)));
        }
        if uses.iter().all(|(_, found)| !found.is_definition) {
            let text = format!("`{}` is not allowed here", text::visible(name));
            for (file, found) in uses {
                remarks.push(Remark {
                    place: Some(SourceLine { file: file.clone(), line: found.line }),
                    text: text.clone(),
                });
            }
        } else if uses.iter().any(|(_, found)| found.is_call) {
            doubt = Some(format!("the program calls `{name}`, and has something of its own with that name"));
        }
    }
    remarks.dedup();
    match doubt {
        Some(doubt) if remarks.is_empty() => Err(Fault::new(doubt)),
        _ => Ok(Inspection::of(remarks)),
    }
}

fn may_hold(source: &str, name: &str) -> bool {
    text::simplified(source).contains(&text::simplified(name))
}
