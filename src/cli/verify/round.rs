//! One pass of `verify`: it chooses what to check, checks it, and saves and shows the results.

use super::choice;
use super::git::Difference;
use super::options::Arguments;
use crate::cache::Key;
use crate::cli::footprint::{self, Footprint};
use crate::cli::workspace::{Location, Workspace};
use crate::cli::{Exit, conclude, lock, output, repeat};
use crate::commands::verify::{self, Part, left_out};
use crate::files;
use crate::model::{Context, Fault, Finding, FindingCode, Problem, Result, Severity, text};
use crate::record::{Record, VerifyOutcome};
use crate::report::{self, annotations, saved, terminal};
use std::env;
use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

const REPORTS_IN_CACHE: &str = "juror-reports";

pub struct Round<'a> {
    pub arguments: &'a Arguments,
    pub workspace: &'a Workspace,
    pub location: &'a Location,
}

/// What the options leave to be verified.
pub struct Selection<'a> {
    pub parts: Vec<Part<'a>>,
    /// Notes on the other problems.
    notes: Vec<Finding>,
}

impl Round<'_> {
    pub fn load(&self) -> Result<Vec<Problem>> {
        self.workspace.load(&self.arguments.run, self.location, &[])
    }

    pub fn select<'p>(&self, problems: &'p [Problem]) -> Result<Selection<'p>> {
        let Arguments { only, cases, changed, .. } = self.arguments;
        let mut parts = choice::parts(problems, only, cases)?;
        let option = match (only.is_empty(), cases.is_empty()) {
            (false, false) => "--only with --case",
            (false, true) => "--only",
            (true, _) => "--case",
        };
        let names = problems.iter().map(|problem| &problem.name);
        let unchosen = names.filter(|name| parts.iter().all(|part| part.whole.name != **name));
        let mut notes = Vec::from_iter(left_out(option, "problem", unchosen));
        if let Some(revision) = changed {
            let difference = Difference::since(revision, &self.location.paths[0], &self.own_folders())?;
            let is_unchanged = |part: &mut Part| !difference.may_touch(&Footprint::of(part.whole, self.workspace));
            let unchanged: Vec<_> = parts.extract_if(.., is_unchanged).map(|part| part.whole).collect();
            notes.extend(left_out("--changed", "problem", unchanged.iter().map(|problem| &problem.name)));
            // That folder may be a problem whose change is the loss of its tests.
            let findings = unchanged.iter().flat_map(|problem| &problem.findings);
            notes.extend(findings.filter(|finding| finding.code == Some(FindingCode::FolderWithoutTests)).cloned());
        }
        Ok(Selection { parts, notes })
    }

    /// `problems` are all that were loaded, which programs must not read.
    pub fn check(&self, problems: &[Problem], parts: &[&Part]) -> Result<Record> {
        let secrets = [self.create_out()?];
        let mut record = self.workspace.with_engine(&self.arguments.run, problems, &secrets, |engine| {
            verify::verify(engine, parts, self.arguments.stop_at())
        })?;
        repeat::fill_for_jury(&mut record, problems, self.workspace.work());
        Ok(record)
    }

    /// Saves the reports of `record`, which has results for the `selection`, and says how it all ended.
    pub fn conclude(&self, mut record: Record, selection: &Selection) -> Result<Exit> {
        let Arguments { strict, changed, .. } = self.arguments;
        let names = selection.parts.iter().map(|part| &part.whole.name);
        let unreached = names.filter(|name| record.problems.iter().all(|problem| problem.name != **name));
        let mut notes = selection.notes.clone();
        notes.extend(left_out("--fail-fast", "problem", unreached));
        show_findings(&notes);
        record.findings.splice(..0, notes);

        let out = self.out()?;
        let _lock = lock::acquire(&out, &self.workspace.cancel)?;
        output::warn_all(&saved::keep_grades(&out, "`verify`")?);
        let is_saved = conclude::is_written(report::write_check(&record, *strict, &out));
        if is_saved && self.location.is_implied {
            output::remark(format!("the report is {}", text::path(&out.join("index.html"))));
        }
        let outcome = match record.verify_outcome(*strict) {
            VerifyOutcome::Passed | VerifyOutcome::Partial if !is_saved => VerifyOutcome::Incomplete,
            outcome => outcome,
        };
        match changed {
            Some(revision) if selection.parts.is_empty() && outcome != VerifyOutcome::Failed => {
                output::say(format!("nothing to verify: no problem differs from {}", text::visible(revision)));
            }
            _ => output::say(format!("{outcome}: {}; sandbox: {}", counts(&record), record.sandbox)),
        }
        Ok(match outcome {
            VerifyOutcome::Passed | VerifyOutcome::Partial => Exit::Done,
            VerifyOutcome::Failed => Exit::CheckFailed,
            VerifyOutcome::Incomplete => Exit::Incomplete,
        })
    }

    /// The folder of the reports. For the problems of the current folder it is in the cache, so as to leave no file.
    pub fn out(&self) -> Result<PathBuf> {
        if !self.has_reports_in_cache() {
            return Ok(self.arguments.out.path(self.workspace.config_in_force()));
        }
        let Some(cache) = self.arguments.run.cache.folder(self.workspace.config_in_force()) else {
            return Err(Fault::new("there is no cache folder to write the reports to").help("name a folder with --out"));
        };
        let place = footprint::real(&self.location.paths[0]);
        let digest = Key::portable(&place).to_string();
        Ok(cache.join(REPORTS_IN_CACHE).join(format!("{}-{}", files::name_of(&place), &digest[..8])))
    }

    /// The folders that juror writes to, unless problems are in them.
    pub fn own_folders(&self) -> Vec<PathBuf> {
        let folders = self.out().into_iter().chain(self.workspace.cache_folders(&self.arguments.run));
        let mut folders: Vec<PathBuf> = folders.map(|folder| footprint::real(&folder)).collect();
        for path in &self.location.paths {
            let problems = footprint::real(path);
            folders.retain(|folder| !problems.starts_with(folder));
        }
        folders
    }

    fn has_reports_in_cache(&self) -> bool {
        self.location.is_implied && self.arguments.out.stated(self.workspace.config_in_force()).is_none()
    }

    fn create_out(&self) -> Result<PathBuf> {
        if !self.has_reports_in_cache() {
            return self.arguments.out.create(self.workspace.config_in_force());
        }
        // The reports quote secret cases.
        let out = self.out()?;
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&out).cannot("write reports to", &out);
        created.map_err(|fault| fault.help("name another folder with --out"))?;
        Ok(out)
    }
}

/// Prints each problem's table, and the findings.
pub fn show(record: &Record) {
    if !record.problems.is_empty() {
        output::print(terminal::jury(record) + "\n");
    }
    show_findings(&record.findings);
}

fn show_findings(findings: &[Finding]) {
    for finding in findings {
        output::print(terminal::finding(finding, false));
    }
    if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        let checkout = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        for finding in findings {
            output::print(annotations::line(finding, checkout.as_deref()));
        }
    }
}

fn counts(record: &Record) -> String {
    let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
        text::count(record.findings.iter().filter(|finding| finding.severity == severity).count(), noun)
    });
    format!("{errors}, {warnings}")
}
