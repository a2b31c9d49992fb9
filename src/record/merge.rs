//! One record from the records of all shards.

use super::{Record, Shard};
use crate::model::units::Time;
use crate::model::{Fault, Finding, Result, Severity, text};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

impl Record {
    /// The paths are for messages.
    pub fn merged(mut shards: Vec<(PathBuf, Self)>) -> Result<Self> {
        check(&shards)?;
        shards.sort_by_key(|(_, record)| record.shard.map(|shard| shard.index));
        let mut records = shards.into_iter().map(|(_, record)| record);
        let mut whole = records.next().expect("checked to be there");
        let mut told: HashSet<String> = whole.findings.iter().map(identity).collect();
        for mut record in records {
            // Every shard notes the same things, though a note may quote its own timings.
            for finding in record.findings.iter().filter(|finding| finding.severity > Severity::Note) {
                if told.insert(identity(finding)) {
                    whole.findings.push(finding.clone());
                }
            }
            whole.take_in_conditions(&record);
            whole.submissions.append(&mut record.submissions);
        }
        whole.warn_of_machines();
        whole.shard = None;
        whole.sort_submissions();
        if whole.submissions.len() != whole.contestants.len() * whole.problems.len() {
            return Err(Fault::new("the shards do not add up to one result for each contestant and problem")
                .help("grade all shards again with the same version of juror"));
        }
        Ok(whole)
    }

    pub(super) fn add_finding(&mut self, finding: Finding) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }

    /// By contestant and then by problem, as one run leaves them.
    pub(super) fn sort_submissions(&mut self) {
        let rows: HashMap<_, _> = self.contestants.iter().enumerate().map(|(at, one)| (&one.name, at)).collect();
        self.submissions.sort_by_cached_key(|one| {
            (rows.get(&one.contestant).copied(), self.problems.iter().position(|problem| problem.name == one.problem))
        });
    }

    /// Warns where the results of `other` came about differently. The record keeps the weaker tier.
    pub(super) fn take_in_conditions(&mut self, other: &Self) {
        if let Some((own, other)) = self.batch.as_mut().zip(other.batch.as_ref()) {
            own.machines.extend(other.machines.iter().cloned());
        }
        if self.sandbox != other.sandbox {
            let (best, worst) = (self.sandbox.min(other.sandbox), self.sandbox.max(other.sandbox));
            let warning = Finding::warning(format!("the sandbox tiers differ: {best} and {worst}"));
            self.add_finding(warning.help("name one tier with --sandbox, and grade again"));
            self.sandbox = worst;
        }
        for theirs in &other.problems {
            let Some(own) = self.problems.iter().find(|own| own.name == theirs.name) else { continue };
            let mut limits = [own.time_limit_us, theirs.time_limit_us];
            limits.sort();
            let [low, high] = limits.map(|limit| Time(Duration::from_micros(limit)));
            if low != high {
                let warning = Finding::warning(format!("the derived time limits differ: {low} and {high}"));
                self.add_finding(warning.problem(&theirs.name).help("set `time_limit`, and grade again"));
            }
        }
    }

    pub(super) fn warn_of_machines(&mut self) {
        if let Some(batch) = self.batch.as_ref().filter(|batch| batch.machines.len() > 1) {
            let warning = Finding::warning(format!("the machines differ: {}", text::list(&batch.machines, 4)));
            self.add_finding(warning.help("times near the limit may not be fair; grade on machines of one kind"));
        }
    }
}

fn identity(finding: &Finding) -> String {
    format!("{finding:?}")
}

fn check(shards: &[(PathBuf, Record)]) -> Result<()> {
    let (first_path, first) = shards.first().ok_or_else(|| Fault::new("no shard was named"))?;
    let count = place_of(first_path, first)?.count;
    let mut seen = BTreeMap::new();
    for (path, record) in shards {
        let shard = place_of(path, record)?;
        if let Some(difference) = difference(first, record) {
            let what = format!("it is from another batch than {}: {difference}", text::path(first_path));
            return Err(Fault::at(path, what).help("grade every shard with the same files and options"));
        }
        if let Some(twin) = seen.insert(shard.index, path) {
            return Err(Fault::at(path, format!("shard {shard} is repeated: {} holds it too", text::path(twin)))
                .help("name each shard once"));
        }
    }
    let absent = (1..=count).filter(|index| !seen.contains_key(index)).map(|index| Shard { index, count });
    let shown: Vec<String> = absent.take(20).map(|shard| shard.to_string()).collect();
    let Some(example) = shown.first() else { return Ok(()) };
    let names = match count as usize - seen.len() - shown.len() {
        0 => text::list(&shown, usize::MAX),
        rest => format!("{} and {rest} more", shown.join(", ")),
    };
    Err(Fault::new(format!("shards are absent: {names}"))
        .help(format!("run each with `juror grade --shard {example}` and the like, then merge all {count}")))
}

fn place_of(path: &Path, record: &Record) -> Result<Shard> {
    let shard = record.shard.filter(|shard| record.batch.is_some() && (1..=shard.count).contains(&shard.index));
    shard.ok_or_else(|| Fault::at(path, "it is not a shard").help("name only results of `juror grade --shard I/N`"))
}

fn difference(a: &Record, b: &Record) -> Option<String> {
    let (counts, batches) = ((a.shard?.count, b.shard?.count), (a.batch.as_ref()?, b.batch.as_ref()?));
    let changed = batches.0.changed_problems(batches.1);
    let rubrics = |record: &Record| {
        format!("{:?}", record.problems.iter().map(|problem| (&problem.name, &problem.rubric)).collect::<Vec<_>>())
    };
    match () {
        () if counts.0 != counts.1 => Some(format!("it is one of {} shards, not of {}", counts.1, counts.0)),
        () if !changed.is_empty() => Some(format!("the tests or settings of {} differ", text::list(changed, 3))),
        () if rubrics(a) != rubrics(b) => Some("the rubrics or the order of the problems differ".to_owned()),
        () if batches.0.submissions != batches.1.submissions => {
            Some("the submissions or the settings of their languages differ".to_owned())
        }
        () => None,
    }
}
