//! `verify --watch`: verifies again the problems whose files change, and keeps the others' results.

use super::options::Arguments;
use super::round::{self, Round};
use super::watcher::Watcher;
use crate::cli::footprint::{self, Footprint};
use crate::cli::workspace::Workspace;
use crate::cli::{Exit, output};
use crate::commands::verify::Part;
use crate::model::{Fault, Result, text};
use crate::os::CancelToken;
use crate::record::{Record, fails_verify};
use std::collections::BTreeSet;
use std::path::PathBuf;

struct Watch<'a> {
    arguments: &'a Arguments,
    watcher: Watcher,
    /// The files that changed since the last round that came to its end.
    changed: BTreeSet<PathBuf>,
    /// The latest results of each problem.
    results: Option<Record>,
    /// Whether the last thing shown was a fault, and not those results.
    shows_fault: bool,
}

/// Ends only with a signal, or if there is nothing to watch. `first` is the round to start with.
pub fn run(first: &Round) -> Result<Exit> {
    let (arguments, cancel) = (first.arguments, &first.workspace.cancel);
    check_out(first)?;
    let mut watch =
        Watch { arguments, watcher: Watcher::new(), changed: BTreeSet::new(), results: None, shows_fault: false };
    let mut outcome = watch.verify(first);
    loop {
        cancel.check()?;
        watch.shows_fault = outcome.is_err();
        if let Err(fault) = &outcome {
            output::warn(&fault.clone().into());
        }
        if outcome != Ok(false) {
            output::remark("watching for changes; Ctrl-C ends it");
        }
        watch.changed.extend(watch.watcher.changes(cancel)?);
        outcome = watch.reload_and_verify(cancel);
    }
}

/// Reports among the problem's own files would set off the next round.
fn check_out(round: &Round) -> Result<()> {
    let out = round.out()?;
    if round.own_folders().contains(&footprint::real(&out)) {
        return Ok(());
    }
    Err(Fault::at(&out, "--watch cannot tell its reports from the problems in this folder")
        .help("give the reports a folder of their own with --out"))
}

impl Watch<'_> {
    fn reload_and_verify(&mut self, cancel: &CancelToken) -> Result<bool> {
        let workspace = Workspace::another(self.arguments.run.config.load()?, cancel)?;
        let location = workspace.locate(&self.arguments.problems)?;
        let round = Round { arguments: self.arguments, workspace: &workspace, location: &location };
        check_out(&round)?;
        self.verify(&round)
    }

    /// False if there was nothing new to show.
    fn verify(&mut self, round: &Round) -> Result<bool> {
        // Files are stamped before they are read, so that an edit in mid-run sets off another round.
        self.watcher.ignore(round.own_folders());
        self.watcher.add(footprint::with_links(&places_of(round)));
        let problems = round.load()?;
        let mut touched = Vec::new();
        for problem in &problems {
            let footprint = Footprint::of(problem, round.workspace);
            if self.changed.iter().any(|path| footprint.is_touched_by(path)) {
                touched.push(&problem.name);
            }
            self.watcher.add(footprint.used.into_iter().chain(footprint.settings));
        }
        let selection = round.select(&problems)?;
        let (kept, due): (Vec<&Part>, Vec<&Part>) = selection
            .parts
            .iter()
            .partition(|part| self.has_results_of(&part.whole.name) && !touched.contains(&&part.whole.name));
        let is_as_shown = self.results.as_ref().is_some_and(|results| results.problems.len() == kept.len());
        if due.is_empty() && is_as_shown && !self.shows_fault {
            self.changed.clear();
            return Ok(false);
        }
        if self.results.is_some() && !due.is_empty() {
            output::say(format!("\nverifying {} again\n", text::list(due.iter().map(|part| &part.whole.name), 8)));
        }
        let mut record = round.check(&problems, &due)?;
        round::show(&record);
        if let Some(earlier) = self.results.take() {
            add_earlier(&mut record, earlier, &kept);
            record.problems.sort_by_key(|one| problems.iter().position(|problem| problem.name == one.name));
            self.show_earlier_failures(&record, &kept);
        }
        self.changed.clear();
        self.results = Some(record.clone());
        round.conclude(record, &selection)?;
        Ok(true)
    }

    fn has_results_of(&self, name: &str) -> bool {
        self.results.iter().flat_map(|record| &record.problems).any(|problem| problem.name == name)
    }

    fn show_earlier_failures(&self, record: &Record, kept: &[&Part]) {
        let failures = record.findings.iter().filter(|finding| fails_verify(finding.severity, self.arguments.strict));
        let mut names: BTreeSet<&String> = failures.filter_map(|finding| finding.problem.as_ref()).collect();
        names.retain(|name| is_among(name, kept));
        if !names.is_empty() {
            output::say(format!("unchanged and still failing: {}", text::list(names, 8)));
        }
    }
}

/// The problems, and the settings that say how to read them.
fn places_of(round: &Round) -> Vec<PathBuf> {
    let (config, options) = (round.workspace.config_in_force(), &round.arguments.run);
    let mut places = round.location.paths.clone();
    places.push(options.config.path().to_owned());
    places.extend(config.path.clone());
    for settings in config.problem.values().chain([&config.defaults, &options.settings()]) {
        places.extend(settings.jury_programs());
    }
    places
}

fn add_earlier(record: &mut Record, earlier: Record, kept: &[&Part]) {
    record.problems.extend(earlier.problems.into_iter().filter(|problem| is_among(&problem.name, kept)));
    record.submissions.extend(earlier.submissions.into_iter().filter(|one| is_among(&one.problem, kept)));
    for finding in earlier.findings {
        // One about no problem, such as a toolchain's, may have come from any of them.
        let is_kept = finding.problem.as_ref().map_or(!kept.is_empty(), |name| is_among(name, kept));
        if is_kept && !record.findings.contains(&finding) {
            record.findings.push(finding);
        }
    }
}

fn is_among(name: &str, parts: &[&Part]) -> bool {
    parts.iter().any(|part| part.whole.name == name)
}
