//! Reads one entry of submissions.yaml into rules about verdicts, scores and running times.

use super::labels;
use crate::config::Glob;
use crate::model::{Case, CaseId, Expectation, Points, Rule, Verdict};
use crate::problems::yaml::scalar;
use serde_json::{Map, Value, json};
use std::slice;

const INFORMATIVE_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];
const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];

/// Each pattern is tried on every solution or every case, so its length is bounded.
const LONGEST_PATTERN: usize = 4_096;

pub type Table = Map<String, Value>;

/// A pattern of solutions or of cases.
pub struct Pattern {
    glob: Glob,
    /// The start that all matching names share. Testing it first spares most names the slower glob.
    prefix: String,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_PATTERN {
            return Err(format!("a pattern is longer than {LONGEST_PATTERN} bytes"));
        }
        let glob = Glob::icpc(text).ok_or_else(|| format!("the braces of `{text}` do not pair up"))?;
        let prefix = text.trim_end_matches('/').split(['*', '{']).next().unwrap_or_default().to_owned();
        Ok(Self { glob, prefix })
    }

    pub fn text(&self) -> &str {
        &self.glob.text
    }

    pub fn matches(&self, name: &str) -> bool {
        name.starts_with(&self.prefix) && self.glob.matches(name)
    }
}

/// Whether a key within an entry is a pattern of cases.
pub fn is_pattern(key: &str) -> bool {
    !INFORMATIVE_KEYS.contains(&key) && !RULE_KEYS.contains(&key)
}

/// What an entry expects on all cases, and on those that its inner patterns choose.
pub fn expectation(entry: &Table, cases: &[Case]) -> Result<Expectation, String> {
    let mut expectation = Expectation::default();
    if RULE_KEYS.iter().any(|key| entry.contains_key(*key)) {
        let rule = verdict_rule(entry, None)?;
        add_timing(&mut expectation, entry, &rule)?;
        let score = score_range(entry)?.map(|(least, most)| (String::new(), least, most));
        expectation.rules.push(Rule { score, ..rule });
    }
    for (key, value) in entry {
        if is_pattern(key) {
            add_for_cases(&mut expectation, &Pattern::new(key)?, value, cases)?;
        }
    }
    Ok(expectation)
}

/// Adds the rules that `value` states for the cases that match `pattern`.
fn add_for_cases(
    expectation: &mut Expectation,
    pattern: &Pattern,
    value: &Value,
    cases: &[Case],
) -> Result<(), String> {
    let chosen: Vec<CaseId> = CaseId::all(cases).filter(|&id| pattern.matches(&cases[id].name)).collect();
    let table = match value.as_object() {
        Some(table) if !chosen.is_empty() => table,
        _ => return Err(format!("`{}` is neither a known key nor a rule for existing cases", pattern.text())),
    };
    if let Some(key) = table.keys().find(|key| !RULE_KEYS.contains(&key.as_str())) {
        return Err(format!("`{}` has the unknown key `{key}`", pattern.text()));
    }
    let rule = verdict_rule(table, Some(chosen.clone()))?;
    add_timing(expectation, table, &rule)?;
    expectation.rules.push(rule);
    // A score is expected of every group that the pattern names.
    if let Some((least, most)) = score_range(table)? {
        let mut groups: Vec<&str> = chosen.iter().map(|&id| outermost_match(pattern, &cases[id].name)).collect();
        groups.dedup();
        for group in groups {
            expectation.rules.push(Rule { score: Some((group.to_owned(), least, most)), ..Rule::default() });
        }
    }
    Ok(())
}

/// The outermost group around the case `name` that `pattern` matches, or else the case.
fn outermost_match<'a>(pattern: &Pattern, name: &'a str) -> &'a str {
    let mut groups = name.match_indices('/').map(|(end, _)| &name[..end]);
    groups.find(|group| pattern.matches(group)).unwrap_or(name)
}

/// The verdicts and the message that `table` expects on `cases`.
fn verdict_rule(table: &Table, cases: Option<Vec<CaseId>>) -> Result<Rule, String> {
    Ok(Rule {
        cases,
        permitted: verdicts(table.get("permitted"))?,
        required: verdicts(table.get("required"))?,
        score: None,
        message: table.get("message").map(scalar),
    })
}

/// Adds what the running times on the cases of `rule` say about the time limit.
fn add_timing(expectation: &mut Expectation, table: &Table, rule: &Rule) -> Result<(), String> {
    let cases = &rule.cases;
    match table.get("use_for_time_limit").map(scalar).as_deref() {
        None | Some("true") => {
            if !rule.permitted.is_empty() && !rule.permitted.contains(&Verdict::TimeLimit) {
                expectation.timing.fast_on.push(cases.clone());
            }
            if Some(rule.required.as_slice()) == labels::verdicts("TLE") {
                expectation.timing.slow_on.push(cases.clone());
            }
        }
        Some("false") => {}
        // A solution that bounds the limit is also expected to be on that side of it.
        Some("lower") => {
            let permitted = verdicts(Some(&json!(["AC", "WA", "RTE"])))?;
            expectation.rules.push(Rule { cases: cases.clone(), permitted, ..Rule::default() });
            expectation.timing.fast_on.push(cases.clone());
        }
        Some("upper") => {
            let required = verdicts(Some(&json!("TLE")))?;
            expectation.rules.push(Rule { cases: cases.clone(), required, ..Rule::default() });
            expectation.timing.slow_on.push(cases.clone());
        }
        Some(other) => return Err(format!("`use_for_time_limit` is `false`, `lower` or `upper`, not `{other}`")),
    }
    Ok(())
}

/// The least and the most that `score` allows. It is one number, or a list of two.
fn score_range(table: &Table) -> Result<Option<(Points, Points)>, String> {
    let (least, most) = match table.get("score") {
        None => return Ok(None),
        Some(Value::Array(range)) if range.len() == 2 => (&range[0], &range[1]),
        Some(exact) => (exact, exact),
    };
    Ok(Some((scalar(least).parse()?, scalar(most).parse()?)))
}

/// The verdicts that one word, or a list of words, stands for.
fn verdicts(value: Option<&Value>) -> Result<Vec<Verdict>, String> {
    let words = match value {
        None => &[],
        Some(Value::Array(list)) => list.as_slice(),
        Some(word) => slice::from_ref(word),
    };
    let mut all = Vec::new();
    for word in words {
        let meant = labels::verdicts(&scalar(word)).ok_or_else(|| format!("{word} is none of AC, WA, TLE and RTE"))?;
        for verdict in meant {
            if !all.contains(verdict) {
                all.push(*verdict);
            }
        }
    }
    Ok(all)
}
