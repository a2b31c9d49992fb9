//! Writes the text of a new config.toml.

use super::survey::{Tests, files_below, is_source};
use crate::commands::grade::may_be_calls;
use crate::config::Config;
use crate::model::{NamedFile, Problem, text};
use std::collections::BTreeSet;

const DEFAULTS: &str = r#"
# For every problem. A problem.toml in a problem's folder overrides these.
[defaults]
# time_limit = "2s"           # CPU time for one case
# memory_limit = "512MiB"
# compare = "tokens"          # or "lines", "exact"; with prompts "contains", "numbers", "regex"
# float_tolerance = 1e-6
# scoring = "per-case"        # or "all-or-nothing"
"#;

const PROBLEM_KEYS: &str = r#"# points = 10                 # spread over the cases; otherwise each is worth 1
# reference = "solution.cpp"  # computes the answers that are not stored
"#;

const CALL_KEY: &str = "# io = \"call\"                 # the inputs look like calls of the programs' functions\n";

pub fn config_file(tests: &[Tests], uploads: &[&NamedFile], config: &Config) -> String {
    let mut toml = String::from("# Settings for juror. Paths are relative to this file. Remove a # to use its line.\n");
    toml += "\n# Folders of tests: problems, or folders of problems.\n";
    toml += &format!("problems = {}\n", list(tests.iter().map(|tests| tests.place.as_str())));
    toml += "\n# A folder with an entry for each contestant, or a course's download.\n";
    toml += &format!("submissions = {}\n", list(uploads.iter().take(1).map(|entry| entry.name.as_str())));
    for other in uploads.iter().skip(1) {
        toml += &format!("# submissions = {}\n", list([other.name.as_str()]));
    }
    toml += DEFAULTS;

    let problems: Vec<_> = tests.iter().flat_map(|tests| &tests.problems).collect();
    let handed_in = uploads.first().map(|entry| files_below(entry)).unwrap_or_default();
    let unknown = unknown_names(&handed_in, &problems, config);
    // One name that means no problem, and one problem that nothing is named after, belong together.
    let guess = match (&unclaimed(&problems, &handed_in)[..], &unknown[..]) {
        (&[problem], &[name]) if problems.len() > 1 => Some((&problem.name, name)),
        _ => None,
    };
    if problems.len() > 1 && !unknown.is_empty() && guess.is_none() {
        toml += &format!("\n# Handed in, but no problem's name: {}. See `names` below.\n", text::list(&unknown, 8));
    }
    for problem in problems {
        let guessed_name = guess.filter(|(owner, _)| **owner == problem.name).map(|(_, name)| name);
        toml += &problem_table(problem, guessed_name);
    }
    toml
}

/// The names of handed-in sources that mean no problem, in order.
fn unknown_names<'a>(handed_in: &'a [NamedFile], problems: &[&Problem], config: &Config) -> Vec<&'a str> {
    let known: Vec<&str> = problems.iter().flat_map(|problem| problem.names()).collect();
    let sources = handed_in.iter().filter(|file| is_source(file, config) && file.name.contains('/'));
    let stems: BTreeSet<&str> = sources.map(NamedFile::stem).collect();
    stems.into_iter().filter(|stem| !known.iter().any(|name| name.eq_ignore_ascii_case(stem))).collect()
}

/// The problems that nothing is named after.
fn unclaimed<'a>(problems: &[&'a Problem], handed_in: &[NamedFile]) -> Vec<&'a Problem> {
    let parts: BTreeSet<_> =
        handed_in.iter().flat_map(|file| file.name.split(['/', '.'])).map(str::to_lowercase).collect();
    let mut unclaimed = problems.to_vec();
    unclaimed.retain(|problem| !problem.names().iter().any(|name| parts.contains(&name.to_lowercase())));
    unclaimed
}

fn problem_table(problem: &Problem, guessed_name: Option<&str>) -> String {
    let is_bare = problem.name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let key = if is_bare { problem.name.clone() } else { quoted(&problem.name) };
    let cases = &problem.tests.cases;
    let case_names = text::list(cases.iter().map(|case| &case.name), 3);
    let aliases = list(problem.aliases.iter().map(String::as_str).chain(guessed_name));
    let names_line = match guessed_name {
        Some(_) => format!("names = {aliases}  # a guess from the files handed in: check it"),
        None => format!("# names = {aliases:<19} # other file or folder names that mean this problem"),
    };
    let io_line = if may_be_calls(problem) { CALL_KEY } else { "" };
    format!(
        "\n# {}: {case_names}\n[problem.{key}]\n{names_line}\n{io_line}{PROBLEM_KEYS}",
        text::count(cases.len(), "case")
    )
}

fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", items.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}

/// A JSON string is a TOML string that stays on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
