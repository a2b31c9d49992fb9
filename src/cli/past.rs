//! `--past`: reads the programs of earlier years, from their submissions or their reports.

use super::quoted_files;
use crate::config::Config;
use crate::files;
use crate::model::{Context, Fault, Finding, Program, Result, Work, text};
use crate::record::{ProblemRecord, Record, SourceRecord};
use crate::report::saved;
use crate::similarity::PastProgram;
use crate::uploads::{self, ProblemNames};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PastOption {
    /// An earlier year's submissions or reports, to compare the class with; may be repeated
    #[arg(long, value_name = "DIR", help_heading = "Reports")]
    pub past: Vec<PathBuf>,
}

/// The programs of earlier years, and warnings about those that could not be read.
#[derive(Default)]
pub struct Past {
    pub programs: Vec<PastProgram>,
    pub findings: Vec<Finding>,
}

impl PastOption {
    /// Replaces each place by the years in it, less the present one, whose work is in `class` and goes to `out`.
    /// A misspelt folder is refused, since it would look like a year that nobody copied from.
    pub fn find_years(&mut self, class: &[PathBuf], out: &Path) -> Result<()> {
        let mut years: Vec<PathBuf> = Vec::new();
        for place in &self.past {
            let opened = place.metadata().cannot("open the earlier year", place);
            opened.map_err(|fault| {
                fault.help("give --past a folder or archive of submissions, or a folder of reports")
            })?;
            let mut found = years_in(place);
            found.retain(|year| !is_present_year(year, class, out));
            if found.is_empty() {
                let fault = Fault::at(place, "--past would compare this class with itself");
                return Err(fault.help("name a folder that holds neither these submissions nor their reports"));
            }
            found.retain(|year| !years.iter().any(|known| files::same_place(known, year)));
            years.extend(found);
        }
        self.past = years;
        Ok(())
    }

    /// Archives are unpacked in `work`.
    pub fn read(&self, problems: &[ProblemNames], config: &Config, work: &Path) -> Past {
        let mut past = Past::default();
        for place in &self.past {
            Year { place, problems, past: &mut past }.read(config, work);
        }
        past
    }

    /// A note for a run that keeps earlier results, but no longer compares them with earlier years.
    pub fn note_if_dropped(&self, kept: Option<&Record>) -> Option<Finding> {
        let mut programs = kept?.similarity.iter().flat_map(|problem| &problem.programs);
        if !self.past.is_empty() || !programs.any(|program| program.is_past) {
            return None;
        }
        Some(Finding::note("similarity no longer covers earlier years").help("give --past again"))
    }
}

/// As much as a record knows of a problem's names. Its rules for choosing a program are not among that.
pub fn names_of(problem: &ProblemRecord) -> ProblemNames {
    ProblemNames {
        name: problem.name.clone(),
        aliases: problem.names.clone(),
        folder: PathBuf::new(),
        called: Vec::new(),
        admission: Default::default(),
        has_attempts: false,
    }
}

/// The place itself, unless all that it holds are reports or are named after years.
fn years_in(place: &Path) -> Vec<PathBuf> {
    let entries = files::entries(place).unwrap_or_default();
    let holds_years = entries.iter().all(|entry| {
        is_report(&entry.path) || (names_a_year(&entry.name) && (entry.path.is_dir() || entry.extension() == "zip"))
    });
    if entries.is_empty() || !holds_years || is_report(place) {
        return vec![place.to_owned()];
    }
    entries.into_iter().map(|entry| entry.path).collect()
}

fn is_present_year(year: &Path, class: &[PathBuf], out: &Path) -> bool {
    let holds = |place: PathBuf| place.ancestors().any(|outer| files::same_place(outer, year));
    files::same_place(year, out)
        || files::same_place(year, &out.join(saved::FILE_NAME))
        || class.iter().filter_map(|place| place.canonicalize().ok()).any(holds)
}

fn names_a_year(name: &str) -> bool {
    name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4 && digits.starts_with("20"))
}

fn is_report(place: &Path) -> bool {
    place.join("results.json").is_file() || (place.is_file() && place.extension().is_some_and(|end| end == "json"))
}

/// One earlier year, while it is added to the others.
struct Year<'a> {
    place: &'a Path,
    problems: &'a [ProblemNames],
    past: &'a mut Past,
}

impl Year<'_> {
    fn read(&mut self, config: &Config, work: &Path) {
        let before = self.past.programs.len();
        let outcome = if is_report(self.place) { self.read_report() } else { self.read_uploads(config, work) };
        if let Err(fault) = outcome {
            let warning = Finding::warning(format!("an earlier year was not compared: {}", fault.what));
            self.past.findings.push(Finding { help: fault.help, ..warning });
        } else if self.past.programs.len() == before {
            let warning = Finding::warning("this earlier year has no program for these problems").file(self.place);
            self.past
                .findings
                .push(warning.help("if a problem had another name then, add that to its `names` in problem.toml"));
        }
    }

    fn read_report(&mut self) -> Result<()> {
        let (results, _) = saved::read(self.place)?.into_results();
        let contestants = results.contestants_by_name();
        for earlier in &results.problems {
            // A course's only problem is often named after its year.
            let is_only = self.problems.len() == 1 && results.problems.len() == 1;
            let Some(problem) = self.problems.iter().find(|own| is_only || shares_a_name(own, earlier)) else {
                continue;
            };
            for submission in results.submissions_to(earlier) {
                let Some(language) = &submission.language else { continue };
                let team = contestants.get(submission.contestant.as_str()).and_then(|one| one.team.as_deref());
                self.add(&problem.name, &submission.contestant, team, language, submission.sources.clone());
            }
        }
        Ok(())
    }

    fn read_uploads(&mut self, config: &Config, work: &Path) -> Result<()> {
        let class = uploads::load(&[self.place.to_owned()], self.problems, config, work)?;
        let mut left_out = Vec::new();
        for submission in &class.submissions {
            let name = &submission.contestant;
            match &submission.work {
                Work::Program(program) => {
                    let Ok(sources) = sources_of(program) else {
                        left_out.push(name);
                        continue;
                    };
                    let team =
                        class.contestants.iter().find(|one| one.name == *name).and_then(|one| one.team.as_deref());
                    self.add(&self.problems[submission.problem].name, name, team, &program.language, sources);
                }
                Work::Unclear(_) => left_out.push(name),
                Work::Outputs(_) | Work::Missing => {}
            }
        }
        left_out.dedup();
        if !left_out.is_empty() {
            let message =
                format!("not compared, as their program is unclear or unreadable: {}", text::names(left_out, 5));
            let warning = Finding::warning(message).file(self.place);
            self.past.findings.push(warning.help("`juror grade --dry-run` on this folder says why"));
        }
        Ok(())
    }

    fn add(&mut self, problem: &str, name: &str, team: Option<&str>, language: &str, sources: Vec<SourceRecord>) {
        let year = text::path(self.place.components().as_path());
        self.past.programs.push(PastProgram {
            problem: problem.to_owned(),
            name: format!("{year}/{name}"),
            team: team.map(|team| format!("{year}/{team}")),
            language: language.to_owned(),
            sources,
        });
    }
}

fn shares_a_name(own: &ProblemNames, earlier: &ProblemRecord) -> bool {
    let names: Vec<String> = earlier.names.iter().chain([&earlier.name]).map(|name| text::simplified(name)).collect();
    own.aliases.iter().chain([&own.name]).any(|name| names.contains(&text::simplified(name)))
}

fn sources_of(program: &Program) -> Result<Vec<SourceRecord>> {
    let mut files = program.files.clone();
    files.sort_by_key(|file| file.name != program.entry);
    files.truncate(SourceRecord::MOST_FILES);
    quoted_files::read(&files, SourceRecord::MOST_BYTES)
}
