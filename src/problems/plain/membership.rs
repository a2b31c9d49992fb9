//! Matches the patterns of `[[group]]` against the cases, without trying each pattern on every case.

use crate::config::GroupSetting;
use crate::model::{Case, Fault, Result, text};
use std::collections::HashMap;

/// How often patterns may be tried on cases in all.
const MOST_TRIES: usize = 10_000_000;

/// For each case, the places of the groups that hold it. Fails if a pattern matches no case.
pub fn owners(groups: &[GroupSetting], cases: &[Case]) -> Result<Vec<Vec<usize>>> {
    let index = Index::of(cases);
    let patterns = groups.iter().flat_map(|group| &group.cases);
    if patterns.map(|glob| index.candidates(&glob.text).len()).sum::<usize>() > MOST_TRIES {
        return Err(Fault::new(format!("the patterns of the groups would be tried on over {MOST_TRIES} cases in all"))
            .help("give each group a folder of its own"));
    }
    let mut owners = vec![Vec::new(); cases.len()];
    for (place, group) in groups.iter().enumerate() {
        for glob in &group.cases {
            let literals = literal_runs(&glob.text);
            let mut is_used = false;
            for &at in index.candidates(&glob.text) {
                let name = &cases[at].name;
                // A case in two groups is an error already, so further owners need not be found.
                let is_settled = is_used && (owners[at].len() > 4 || owners[at].last() == Some(&place));
                if is_settled || !literals.iter().all(|run| name.contains(run)) || !glob.matches(name) {
                    continue;
                }
                is_used = true;
                if owners[at].last() != Some(&place) {
                    owners[at].push(place);
                }
            }
            if !is_used {
                let names = text::list(cases.iter().map(|case| &case.name), 4);
                return Err(Fault::new(format!("group {:?}: {:?} matches no case", group.name, glob.text))
                    .help(format!("set `cases` to patterns of case names, which here are {names}")));
            }
        }
    }
    Ok(owners)
}

/// The cases by each part of their names.
struct Index<'a> {
    all: Vec<usize>,
    by_part: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn of(cases: &'a [Case]) -> Self {
        let mut by_part: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, case) in cases.iter().enumerate() {
            for part in case.name.split('/') {
                by_part.entry(part).or_default().push(at);
            }
        }
        Self { all: (0..cases.len()).collect(), by_part }
    }

    /// The cases that have the rarest folder or file name that `pattern` spells out.
    fn candidates(&self, pattern: &str) -> &[usize] {
        let mut fewest = self.all.as_slice();
        let mut previous = "";
        for part in pattern.split('/').take_while(|part| !part.contains(['[', '{'])) {
            // `a**/b` matches `ab`.
            let may_be_joined = previous.ends_with("**") && previous != "**";
            if !part.is_empty() && !part.contains(['*', '?']) && !may_be_joined {
                let with_part = self.by_part.get(part).map(Vec::as_slice).unwrap_or_default();
                if with_part.len() < fewest.len() {
                    fewest = with_part;
                }
            }
            previous = part;
        }
        fewest
    }
}

/// Pieces of `pattern` that every name that it matches contains.
fn literal_runs(pattern: &str) -> Vec<&str> {
    let certain = pattern.split(['[', '{']).next().unwrap_or_default();
    certain.split(['*', '?', '/']).filter(|run| !run.is_empty()).collect()
}
