//! Matches the patterns of `[[group]]` against the cases, without trying each pattern on every case.

use crate::config::{Glob, GroupSetting};
use crate::model::{Case, CaseId, Fault, Result, text};
use std::collections::HashMap;

/// How often patterns may be tried on cases in all.
const MOST_TRIES: usize = 10_000_000;

/// A case in two groups is an error, whose message names only so many of them.
pub const MOST_OWNERS_SHOWN: usize = 4;

/// For each case, the positions in `groups` of those that hold it. Fails if a pattern matches no case.
pub fn owners(groups: &[GroupSetting], cases: &[Case]) -> Result<Vec<Vec<usize>>> {
    let index = Index::of(cases);
    let patterns = groups.iter().flat_map(|group| &group.cases);
    let tries: usize = patterns.map(|pattern| index.candidates(&pattern.text).len()).sum();
    if tries > MOST_TRIES {
        return Err(Fault::new(format!("the patterns of the groups would be tried on over {MOST_TRIES} cases in all"))
            .help("give each group a folder of its own"));
    }
    let mut owners = vec![Vec::new(); cases.len()];
    for (position, group) in groups.iter().enumerate() {
        for pattern in &group.cases {
            if !add_owner(position, pattern, cases, &index, &mut owners) {
                let names = text::list(cases.iter().map(|case| &case.name), 4);
                return Err(Fault::new(format!("group {:?}: {:?} matches no case", group.name, pattern.text))
                    .help(format!("set `cases` to patterns of case names, which here are {names}")));
            }
        }
    }
    Ok(owners)
}

/// Adds `group` to the owners of the cases that `pattern` matches, and returns whether there are any.
fn add_owner(group: usize, pattern: &Glob, cases: &[Case], index: &Index, owners: &mut [Vec<usize>]) -> bool {
    let literals = literal_runs(&pattern.text);
    let mut has_match = false;
    for &id in index.candidates(&pattern.text) {
        let name = &cases[id].name;
        let is_owner = owners[id].last() == Some(&group);
        let is_settled = is_owner || owners[id].len() > MOST_OWNERS_SHOWN;
        if has_match && is_settled {
            continue;
        }
        if literals.iter().all(|run| name.contains(run)) && pattern.matches(name) {
            has_match = true;
            if !is_owner {
                owners[id].push(group);
            }
        }
    }
    has_match
}

/// The cases by each part of their names.
struct Index<'a> {
    all: Vec<CaseId>,
    by_part: HashMap<&'a str, Vec<CaseId>>,
}

impl<'a> Index<'a> {
    fn of(cases: &'a [Case]) -> Self {
        let mut by_part: HashMap<&str, Vec<CaseId>> = HashMap::new();
        for (id, case) in CaseId::with_each(cases) {
            for part in case.name.split('/') {
                by_part.entry(part).or_default().push(id);
            }
        }
        Self { all: CaseId::all(cases).collect(), by_part }
    }

    /// The cases that have the rarest folder or file name that `pattern` spells out.
    fn candidates(&self, pattern: &str) -> &[CaseId] {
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
