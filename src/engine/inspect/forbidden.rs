//! The rubric's `forbid`: names and keywords that the author's code must not use.

use crate::model::{EXECUTABLE, Fault, Inspection, Remark, Result, SourceLine, text};
use crate::syntax::uses::{Tokens, Use};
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
        let uses = uses_of(&parsed, name);
        if uses.iter().any(|(_, found)| found.is_definition) {
            if !uses.iter().all(|(_, found)| is_own_variable(found)) {
                doubt = Some(format!("the program may use `{name}`, and has something of its own with that name"));
            }
        } else if uses.is_empty() && may_call_unqualified(&parsed, name) {
            doubt = Some(format!("the program may use `{name}` by its last word alone"));
        } else {
            let text = format!("`{}` is not allowed here", text::visible(name));
            for (file, found) in uses {
                let place = Some(SourceLine { file: file.clone(), line: found.line });
                remarks.push(Remark { place, text: text.clone() });
            }
        }
    }
    remarks.dedup();
    match doubt {
        Some(doubt) if remarks.is_empty() => Err(Fault::new(doubt)),
        _ => Ok(Inspection::of(remarks)),
    }
}

/// Each with the name of its file.
fn uses_of<'a>(parsed: &'a [(String, Tokens)], name: &str) -> Vec<(&'a String, Use)> {
    let mut uses = Vec::new();
    for (file, tokens) in parsed {
        uses.extend(tokens.uses_of(name).into_iter().map(|found| (file, found)));
    }
    uses
}

/// For a name that the program defines. A call is never known to be its own, since `sum = sum(v)` is common.
fn is_own_variable(found: &Use) -> bool {
    found.is_definition || (!found.is_call && (found.is_member || found.is_in_own_scope))
}

/// Whether a name such as `std::sort` may be called as `sort`, after `using namespace std` or an import.
fn may_call_unqualified(parsed: &[(String, Tokens)], name: &str) -> bool {
    let mut words = name.trim_end_matches("()").rsplit(['.', ':']).filter(|word| !word.is_empty());
    let (Some(last), Some(qualifier)) = (words.next(), words.next()) else { return false };
    let is_called = uses_of(parsed, last).iter().any(|(_, found)| found.is_call && !found.is_definition);
    is_called && !uses_of(parsed, qualifier).is_empty()
}

fn may_hold(source: &str, name: &str) -> bool {
    text::simplified(source).contains(&text::simplified(name))
}
