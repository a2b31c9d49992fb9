//! The demands of `2025-09` on jury solutions: submissions.yaml, over the defaults of the standard folders.

use super::yaml::{Yaml, scalar};
use super::{glob::Glob, labels};
use crate::model::{Case, Expectation, Fault, Points, Result, Rule, Verdict};
use serde_json::{Map, Value, json};
use std::{cell::OnceCell, path::Path};

const INFORMATIVE_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];
const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];

/// Each pattern is tried on every solution or every case, so their number and length are bounded.
const MOST_PATTERNS: usize = 2_000;
const LONGEST_PATTERN: usize = 4_096;

type Table = Map<String, Value>;

pub struct Promises<'a> {
    path: &'a Path,
    entries: Vec<Entry>,
}

struct Entry {
    pattern: String,
    glob: Glob,
    table: Table,
    is_written: bool,
    /// What it demands, worked out for the first solution that it matches.
    demands: OnceCell<Result<Expectation, String>>,
}

impl<'a> Promises<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        let written: std::collections::BTreeMap<String, Option<Table>> = Yaml::read(path)?.parse()?;
        let inner_keys = written.values().flatten().flat_map(Map::keys);
        if written.len() + inner_keys.filter(|key| is_pattern(key)).count() > MOST_PATTERNS {
            return Err(Fault::at(path, format!("it has more than {MOST_PATTERNS} patterns"))
                .help("cover several solutions or cases with one pattern"));
        }
        let defaults = json!({
            "accepted": { "permitted": ["AC"] },
            "wrong_answer": { "permitted": ["AC", "WA"], "required": ["WA"] },
            "time_limit_exceeded": { "permitted": ["AC", "TLE"], "required": ["TLE"] },
            "run_time_error": { "permitted": ["AC", "RTE"], "required": ["RTE"] },
            "rejected": { "required": ["WA", "TLE", "RTE"] },
            "brute_force": { "permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"] },
        });
        let mut patterns: Vec<_> = defaults.as_object().into_iter().flat_map(Map::keys).chain(written.keys()).collect();
        patterns.sort();
        patterns.dedup();
        let entry = |pattern: &String| {
            let mut table = defaults[pattern].as_object().cloned().unwrap_or_default();
            table.extend(written.get(pattern).cloned().flatten().unwrap_or_default());
            let glob = glob(pattern).map_err(|why| Fault::at(path, why))?;
            Ok(Entry {
                pattern: pattern.clone(),
                glob,
                table,
                is_written: written.contains_key(pattern),
                demands: OnceCell::new(),
            })
        };
        Ok(Self { path, entries: patterns.into_iter().map(entry).collect::<Result<_>>()? })
    }

    /// The patterns that match none of `names`.
    pub fn idle(&self, names: &[String]) -> Vec<&str> {
        let is_idle = |entry: &&Entry| entry.is_written && !names.iter().any(|name| entry.glob.matches(name));
        self.entries.iter().filter(is_idle).map(|entry| entry.pattern.as_str()).collect()
    }

    pub fn text(&self, solution: &str, key: &str) -> Option<&str> {
        let matching = self.entries.iter().filter(|entry| entry.glob.matches(solution));
        matching.filter_map(|entry| entry.table.get(key)?.as_str()).next_back()
    }

    /// `None` where nothing is demanded of it.
    pub fn expectation(&self, solution: &str, cases: &[Case]) -> Result<Option<Expectation>> {
        let mut expectation = Expectation::default();
        for entry in self.entries.iter().filter(|entry| entry.glob.matches(solution)) {
            let demands = entry.demands.get_or_init(|| demands_of(&entry.table, cases)).clone().map_err(|why| {
                Fault::at(self.path, format!("under `{}`: {why}", entry.pattern)).help("correct that entry")
            })?;
            expectation.rules.extend(demands.rules);
            expectation.timing.fast_on.extend(demands.timing.fast_on);
            expectation.timing.slow_on.extend(demands.timing.slow_on);
        }
        Ok((!expectation.rules.is_empty()).then_some(expectation))
    }
}

fn is_pattern(key: &str) -> bool {
    !INFORMATIVE_KEYS.contains(&key) && !RULE_KEYS.contains(&key)
}

fn glob(pattern: &str) -> Result<Glob, String> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(format!("a pattern is longer than {LONGEST_PATTERN} bytes"));
    }
    Glob::new(pattern).ok_or_else(|| format!("the braces of `{pattern}` do not pair up"))
}

fn demands_of(table: &Table, cases: &[Case]) -> Result<Expectation, String> {
    let mut demands = Expectation::default();
    add_all(&mut demands, table, cases)?;
    Ok(demands)
}

fn add_all(expectation: &mut Expectation, table: &Table, cases: &[Case]) -> Result<(), String> {
    add(expectation, table, None, "")?;
    for (pattern, inner) in table.iter().filter(|(key, _)| is_pattern(key)) {
        let glob = glob(pattern)?;
        let chosen: Vec<crate::model::CaseId> =
            crate::model::CaseId::all(cases).filter(|&at| glob.matches(&cases[at].name)).collect();
        let inner = inner.as_object().filter(|_| !chosen.is_empty());
        let inner = inner.ok_or_else(|| format!("`{pattern}` is neither a known key nor a rule for existing cases"))?;
        if let Some(key) = inner.keys().find(|key| !RULE_KEYS.contains(&key.as_str())) {
            return Err(format!("`{pattern}` has the unknown key `{key}`"));
        }
        add(expectation, inner, Some(chosen.clone()), pattern)?;
        // A score is demanded of every group that the pattern names.
        if let Some((_, least, most)) = expectation.rules.last_mut().and_then(|rule| rule.score.take()) {
            let group_of = |&at: &crate::model::CaseId| {
                let name = &cases[at].name;
                name.match_indices('/').map(|(end, _)| &name[..end]).find(|group| glob.matches(group)).unwrap_or(name)
            };
            let mut groups: Vec<&str> = chosen.iter().map(group_of).collect();
            groups.dedup();
            let rule = |group: &str| Rule { score: Some((group.to_owned(), least, most)), ..Rule::default() };
            expectation.rules.extend(groups.into_iter().map(rule));
        }
    }
    Ok(())
}

fn add(
    expectation: &mut Expectation,
    table: &Table,
    cases: Option<Vec<crate::model::CaseId>>,
    group: &str,
) -> Result<(), String> {
    if cases.is_none() && RULE_KEYS.iter().all(|key| !table.contains_key(*key)) {
        return Ok(());
    }
    let (permitted, required) = (verdicts(table.get("permitted"))?, verdicts(table.get("required"))?);
    let usage = table.get("use_for_time_limit").map(scalar);
    let (is_fast, is_slow) = match usage.as_deref() {
        None | Some("true") => (
            !permitted.is_empty() && !permitted.contains(&Verdict::TimeLimit),
            Some(&required[..]) == labels::verdicts("TLE"),
        ),
        Some("false") => (false, false),
        Some("lower") => (true, false),
        Some("upper") => (false, true),
        Some(other) => return Err(format!("`use_for_time_limit` is `false`, `lower` or `upper`, not `{other}`")),
    };
    // To bound the limit is also to promise which side of it the solution is on.
    let side = Rule { cases: cases.clone(), ..Rule::default() };
    expectation.rules.extend(match usage.as_deref() {
        Some("lower") => Some(Rule { permitted: verdicts(Some(&json!(["AC", "WA", "RTE"])))?, ..side }),
        Some("upper") => Some(Rule { required: verdicts(Some(&json!("TLE")))?, ..side }),
        _ => None,
    });
    expectation.timing.fast_on.extend(is_fast.then(|| cases.clone()));
    expectation.timing.slow_on.extend(is_slow.then(|| cases.clone()));
    let points = |value: &Value| scalar(value).parse::<Points>();
    let score = match table.get("score") {
        None => None,
        Some(Value::Array(range)) if range.len() == 2 => {
            Some((group.to_owned(), points(&range[0])?, points(&range[1])?))
        }
        Some(exact) => Some((group.to_owned(), points(exact)?, points(exact)?)),
    };
    expectation.rules.push(Rule { cases, permitted, required, score, message: table.get("message").map(scalar) });
    Ok(())
}

fn verdicts(list: Option<&Value>) -> Result<Vec<Verdict>, String> {
    let mut all = Vec::new();
    for word in list.into_iter().flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice)) {
        let meant = labels::verdicts(&scalar(word)).ok_or_else(|| format!("{word} is none of AC, WA, TLE and RTE"))?;
        all.extend(meant.iter().filter(|verdict| !all.contains(*verdict)).copied().collect::<Vec<_>>());
    }
    Ok(all)
}
