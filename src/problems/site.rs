//! What all formats share: the layers of settings, and the parts of a problem that follow from them.

use super::{contest::Listing, document};
use crate::config::{self, CompareSetting, Config, JuryProgramSetting, Settings};
use crate::judge;
use crate::model::units::{GIB, MIB, Size};
use crate::model::*;
use crate::problems::draft::Draft;
use crate::programs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Below this, even an empty C program can be over the limit.
const LEAST_MEMORY: u64 = 8 * MIB;

/// A problem's folder, and all that loading it may consult.
pub struct Site<'a> {
    pub folder: &'a Path,
    pub name: String,
    pub config: &'a Config,
    pub flags: &'a Settings,
    /// The session's private folder, for files that loading has to write.
    pub work: &'a Path,
    /// The places of the submissions, which hold no cases even if they lie in the problem's folder.
    pub uploads: &'a [PathBuf],
    /// What the problem's contest says about it. That ranks just below the package's own files.
    pub listing: Option<Listing>,
}

impl Site<'_> {
    /// `package` holds what a package's own files say. They rank just below problem.toml.
    pub fn settings(&self, package: &Settings) -> Result<Settings> {
        self.layered(self.config.defaults.clone(), package)
    }

    /// What is said about this very problem: the settings without `[defaults]`.
    pub fn stated(&self, package: &Settings) -> Result<Settings> {
        self.layered(Settings::default(), package)
    }

    fn layered(&self, base: Settings, package: &Settings) -> Result<Settings> {
        let own = own_settings(self.folder)?;
        let time_limit = self.listing.as_ref().and_then(|listing| listing.time_limit);
        let listed = Settings { time_limit, ..Settings::default() };
        let layers =
            [&listed, package, &own].into_iter().chain(self.config.settings_of(&self.name)).chain([self.flags]);
        Ok(layers.fold(base, Settings::under))
    }

    /// A problem with no jury yet, and none of what only packages have.
    pub fn problem(&self, settings: &Settings, cases: Vec<Case>, root: Group) -> Result<Draft> {
        let (folder, name, config) = (self.folder, self.name.clone(), self.config);
        let mut aliases = settings.names.clone().unwrap_or_default().0;
        for listed in self.listing.iter().flat_map(Listing::names) {
            if !listed.eq_ignore_ascii_case(&name) && !aliases.contains(listed) {
                aliases.push(listed.clone());
            }
        }
        let names: Vec<&str> = aliases.iter().chain([&name]).map(String::as_str).collect();
        let limits = limits(settings);
        if limits.memory < LEAST_MEMORY {
            return Err(Fault::at(folder, format!("no program can keep to a memory limit of {}", Size(limits.memory)))
                .help(format!("set `memory_limit` to {} or more; a bare number is MiB", Size(LEAST_MEMORY))));
        }
        Ok(Draft {
            folder: folder.to_owned(),
            max_score: judge::score::most(&root, &cases).rounded(),
            cases,
            unpaired: Vec::new(),
            root,
            rubric: settings.rubric.clone().map(|rubric| rubric.0).unwrap_or_default(),
            reveals_secrets: settings.reveal_secret_cases.unwrap_or(false),
            limits,
            compile_limits: compile_limits(settings),
            tool_limits: Limits::new(
                (limits.cpu * 10).max(Duration::from_secs(10)),
                limits.memory.max(2 * GIB),
                limits.output.max(64 * MIB),
            ),
            io: settings.io.clone().map_or(Io::Stdio, |io| io.0),
            processes: settings.processes.unwrap_or(false),
            limits_stderr: false,
            timeouts: Timeouts {
                most: settings.max_timeouts.unwrap_or(3),
                skip_scored_cases: settings.skip_scored_cases.unwrap_or(false),
            },
            clean_text: settings.clean_text.unwrap_or(true),
            checker: checker(settings),
            interactor: None,
            passes: 1,
            grader: None,
            validators: Vec::new(),
            self_tests: Vec::new(),
            admission: Admission::default(),
            time_rule: TimeRule::PLAIN,
            strictness: Severity::Error,
            unsupported: None,
            generator: None,
            generated_cases: Vec::new(),
            reference: match &settings.reference {
                None => None,
                Some(JuryProgramSetting::Builtin(name)) => Some(JuryProgram::Builtin(name)),
                Some(JuryProgramSetting::Path(path)) => {
                    let program = programs::at(path, &names, &config.languages);
                    Some(JuryProgram::Program(
                        program.map_err(|fault| fault.within(format!("the reference of {name}")))?,
                    ))
                }
            },
            jury: Vec::new(),
            verify_findings: Vec::new(),
            findings: Vec::new(),
            name,
            aliases,
        })
    }
}

fn own_settings(folder: &Path) -> Result<Settings> {
    let path = folder.join("problem.toml");
    if !document::is_present(&path) {
        return Ok(Settings::default());
    }
    document::require_regular(&path)?;
    let mut settings: Settings = config::read(&path)?;
    settings.anchor(&path)?;
    Ok(settings)
}

fn limits(settings: &Settings) -> Limits {
    let limits = Limits::new(
        settings.time_limit.map_or(Duration::from_secs(2), |time| time.0),
        settings.memory_limit.map_or(512 * MIB, |size| size.0),
        settings.output_limit.map_or(64 * MIB, |size| size.0),
    );
    Limits { wall: settings.wall_limit.map_or(limits.wall, |time| time.0), ..limits }
}

fn compile_limits(settings: &Settings) -> Limits {
    let limits = Limits::new(
        settings.compile_time_limit.map_or(Duration::from_secs(30), |time| time.0),
        settings.compile_memory_limit.map_or(2 * GIB, |size| size.0),
        256 * MIB,
    );
    // Compilers do not sleep, so on a busy machine it is worth waiting until CPU time or memory decides.
    Limits { wall: limits.wall + Duration::from_secs(60), ..limits }
}

fn checker(settings: &Settings) -> Checker {
    let spacing = match settings.compare {
        Some(CompareSetting::Builtin(name)) => return Checker::Builtin(name),
        Some(CompareSetting::Spacing(spacing)) => spacing,
        None => Spacing::Tokens,
    };
    let tolerance = |margin: f64| Tolerance { absolute: Some(margin), relative: Some(margin), covers_integers: false };
    let rule = Comparison {
        spacing,
        ignore_case: settings.ignore_case.unwrap_or(false),
        tolerance: settings.float_tolerance.map(|margin| tolerance(margin.0)),
    };
    Checker::Compare { rule, decimal_comma: settings.decimal_comma.unwrap_or(false) }
}
