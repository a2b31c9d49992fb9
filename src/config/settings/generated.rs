//! `[[generate]]`: cases whose inputs a command makes.

use crate::model::SEED;
use regex_lite::Regex;
use serde::Deserialize;

/// What stands for a case's number within its entry.
const NUMBER: &str = "{i}";

const MOST_CASES: u32 = 10_000;

/// One entry, as the cases that it stands for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "GenerateTable"))]
#[serde(try_from = "GenerateTable")]
pub struct GenerateSetting {
    pub cases: Vec<CaseToGenerate>,
}

#[derive(Clone, Debug)]
pub struct CaseToGenerate {
    /// A relative path without `.in` and without hidden parts.
    pub name: String,
    pub seed: u64,
    /// The command, with `{seed}` still in it. Without one, the problem's `generator` is called with `size`.
    pub run: Option<String>,
    pub size: usize,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GenerateTable {
    case: String,
    run: Option<String>,
    count: Option<u32>,
    seed: Option<u64>,
    size: Option<usize>,
}

impl TryFrom<GenerateTable> for GenerateSetting {
    type Error = String;

    fn try_from(table: GenerateTable) -> Result<Self, String> {
        check_command(&table)?;
        check_count(&table)?;
        let mut cases = Vec::new();
        for number in 1..=table.count.unwrap_or(1) {
            let name = case_name(&table, number)?;
            let run = table.run.as_ref().map(|run| run.trim().replace(NUMBER, &number.to_string()));
            let seed = match table.seed {
                Some(first) => first.wrapping_add(u64::from(number) - 1),
                None => seed_of(&name, run.as_deref().unwrap_or_default()),
            };
            cases.push(CaseToGenerate { name, seed, run, size: table.size.unwrap_or_default() });
        }
        Ok(Self { cases })
    }
}

fn check_command(table: &GenerateTable) -> Result<(), String> {
    let Some(run) = &table.run else {
        if table.seed.is_none() || table.size.is_none() {
            return Err(
                "`run` is absent; write a command such as \"gen.py {seed} 1000\", or both `seed` and `size`".into()
            );
        }
        return Ok(());
    };
    if table.size.is_some() {
        return Err("`size` has no effect beside `run`; put it into the command".into());
    }
    if let Some(name) = ["i", "seed"].into_iter().find(|name| run.contains(&format!("${{{name}}}"))) {
        return Err(format!("`run` has ${{{name}}}; write {{{name}}} for juror's number, or ${name} for the shell's"));
    }
    if table.seed.is_some() && !run.contains(SEED) {
        return Err("`seed` has no effect, since `run` has no {seed}".into());
    }
    if shlex::split(run).is_none_or(|words| words.is_empty()) {
        return Err("`run` is empty, or has a quotation mark that is not closed".into());
    }
    match misspelt_placeholder(run) {
        Some(word) => Err(format!("`run` has {word}, which stands for nothing; there are {SEED} and {NUMBER}")),
        None => Ok(()),
    }
}

/// Other words in braces are left alone, since a command may hold code.
fn misspelt_placeholder(run: &str) -> Option<&str> {
    let placeholder = Regex::new(r"(?:^|[^$])(\{ *([\w:]+) *\})").expect("a valid pattern");
    for found in placeholder.captures_iter(run) {
        let (whole, word) = (found.get(1)?.as_str(), found[2].to_lowercase());
        let is_meant = ["i", "count", "size", "index"].contains(&word.as_str())
            || word.starts_with("i:")
            || word.starts_with("seed")
            || strsim::damerau_levenshtein(&word, "seed") == 1;
        if is_meant && whole != SEED && whole != NUMBER {
            return Some(whole);
        }
    }
    None
}

fn check_count(table: &GenerateTable) -> Result<(), String> {
    let run = table.run.as_deref();
    let Some(count) = table.count else {
        if run.is_some_and(|run| run.contains(NUMBER) || table.case.contains(NUMBER)) {
            return Err(format!("`count` is absent, so {NUMBER} stands for nothing"));
        }
        return Ok(());
    };
    if !(1..=MOST_CASES).contains(&count) {
        return Err(format!("`count` is from 1 to {MOST_CASES}"));
    }
    if count > 1 && !table.case.contains(NUMBER) {
        return Err(format!("`case` needs {NUMBER} to tell {count} cases apart, as in \"secret/tree-{NUMBER}\""));
    }
    if count > 1 && run.is_some_and(|run| !run.contains(NUMBER) && !run.contains(SEED)) {
        return Err(format!("`run` needs {SEED} or {NUMBER}, or all {count} inputs would be the same"));
    }
    Ok(())
}

fn case_name(table: &GenerateTable, number: u32) -> Result<String, String> {
    let written = table.case.strip_suffix(".in").unwrap_or(&table.case);
    let name = if table.count.is_some() { written.replace(NUMBER, &number.to_string()) } else { written.to_owned() };
    let is_odd = |part: &str| part.is_empty() || part.starts_with('.') || part.contains(char::is_control);
    if name.split('/').any(is_odd) || (table.run.is_some() && name.contains(['{', '}', '\\'])) {
        return Err(format!("{written:?} is not the name of a case, such as \"secret/05\""));
    }
    if let Some((first @ ("data" | "submissions"), rest)) = name.split_once('/')
        && table.run.is_some()
    {
        return Err(format!("the name of a case does not start with {first}/; write {rest:?}"));
    }
    Ok(name)
}

/// Stored tests depend on this, so it stays as it is. It is below 2^31, since most generators read it into an `int`.
fn seed_of(case: &str, run: &str) -> u64 {
    let words: Vec<&str> = run.split_whitespace().collect();
    let hash = blake3::hash(format!("{case}\n{}", words.join(" ")).as_bytes());
    u64::from(u32::from_be_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")) >> 1)
}
