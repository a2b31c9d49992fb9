//! The rubric's `forbid`: names and keywords that the author's code must not use.

use crate::model::{EXECUTABLE, Fault, Inspection, Remark, Result, SourceLine, code, text};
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
        match sure_uses(&parsed, name) {
            Ok(places) => {
                let text = format!("`{}` is not allowed here", text::visible(name));
                remarks.extend(places.into_iter().map(|place| Remark { place: Some(place), text: text.clone() }));
            }
            Err(why) => doubt = Some(format!("the program may use `{name}`, {why}")),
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

/// The lines that use a name. The error is why it may be used all the same, where there is none.
fn sure_uses(parsed: &[(String, Tokens)], name: &str) -> Result<Vec<SourceLine>, &'static str> {
    let uses = uses_of(parsed, name);
    let words: Vec<&str> = code::words(name).collect();
    // `.sort` may be the program's own method, while `Arrays.sort` and `import numpy` say whose they are.
    let is_own = if let [word] = words[..] { is_defined(&uses_of(parsed, word)) } else { false };
    if is_own {
        return if are_of_own_variable(&uses) {
            Ok(Vec::new())
        } else {
            Err("and has something of its own with that name")
        };
    }
    // A field such as `limits.max`, or a word that is echoed.
    let is_doubtful = |found: &Use| found.is_shell_argument || (words == [name] && found.is_member && !found.is_call);
    let sure = uses.iter().filter(|(_, found)| !is_doubtful(found));
    let places: Vec<_> = sure.map(|(file, found)| SourceLine { file: (*file).clone(), line: found.line }).collect();
    match &words[..] {
        _ if !places.is_empty() => Ok(places),
        _ if !uses.is_empty() => Err("or something else of that name"),
        [.., qualifier, last] if may_use_unqualified(parsed, qualifier, last) => Err("by its last word alone"),
        _ => Ok(places),
    }
}

fn is_defined(uses: &[(&String, Use)]) -> bool {
    uses.iter().any(|(_, found)| found.is_definition)
}

/// For a name that the program defines. A call is never known to be its own, since `sum = sum(v)` is common.
fn are_of_own_variable(uses: &[(&String, Use)]) -> bool {
    let is_function = uses.iter().any(|(_, found)| found.defines_function);
    let is_variable = |found: &Use| {
        !is_function && !found.is_call && !found.is_shell_argument && (found.is_member || found.is_in_own_scope)
    };
    uses.iter().all(|(_, found)| found.is_definition || is_variable(found))
}

/// Whether a name such as `std::sort` may be used as `sort`, after `using namespace std` or an import.
fn may_use_unqualified(parsed: &[(String, Tokens)], qualifier: &str, last: &str) -> bool {
    let uses = uses_of(parsed, last);
    let is_unused = uses.is_empty() || (is_defined(&uses) && are_of_own_variable(&uses));
    !is_unused && !["h", "hpp"].contains(&last) && !uses_of(parsed, qualifier).is_empty()
}

fn may_hold(source: &str, name: &str) -> bool {
    text::simplified(source).contains(&text::simplified(name))
}
