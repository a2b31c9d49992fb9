//! A folder of test files, with or without a problem.toml.

mod doubts;
mod scoring;

use super::{cases, discover, jury, program};
use crate::config::{self, CompareSetting, Config, ReferenceSetting, Settings};
use crate::model::units::{GIB, MIB, Size};
use crate::model::*;
use std::{path::Path, time::Duration};

/// Below this, even an empty C program can be over the limit.
const LEAST_MEMORY: u64 = 8 * MIB;

pub fn load(folder: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let name = discover::name_of(folder);
    let mut settings = config.defaults.clone().under(&own_settings(folder)?);
    for upper in config.settings_of(&name).into_iter().chain([flags]) {
        settings = settings.under(upper);
    }
    let cases::Found { mut cases, unpaired, rivals, mut findings, mut remarks } =
        cases::find(folder, settings.case_files.as_ref())?;
    if cases.is_empty() {
        return Err(Fault::at(folder, "no test cases were found here")
            .help("a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder; for other names, set `case_files`"));
    }
    let (root, max_score) =
        scoring::arrange(&mut cases, &settings).map_err(|fault| fault.within(text::path(folder)))?;
    if settings.group.is_none() {
        findings.extend(discover::merged_problems(folder, &cases, config));
    }
    findings.extend(doubts::misspelt_tables(&name, folder, config));
    let checker = checker(&settings);
    remarks.extend(rivals.iter().filter_map(|(answer, rival)| doubts::contradiction(answer, rival, &checker)));
    let aliases = settings.names.clone().unwrap_or_default().0;
    let names: Vec<&str> = aliases.iter().chain([&name]).map(String::as_str).collect();
    let limits = limits(&settings);
    if limits.memory < LEAST_MEMORY {
        return Err(Fault::at(folder, format!("no program can keep to a memory limit of {}", Size(limits.memory)))
            .help(format!("set `memory_limit` to {} or more; a bare number is MiB", Size(LEAST_MEMORY))));
    }
    Ok(Problem {
        folder: folder.to_owned(),
        cases,
        unpaired,
        root,
        max_score,
        rubric: settings.rubric.clone().map(|rubric| rubric.0).unwrap_or_default(),
        reveals_secrets: settings.reveal_secret_cases.unwrap_or(false),
        limits,
        compile_limits: compile_limits(&settings),
        tool_limits: Limits::new(
            (limits.cpu * 10).max(Duration::from_secs(10)),
            limits.memory.max(2 * GIB),
            limits.output.max(64 * MIB),
        ),
        io: settings.io.clone().map_or(Io::Stdio, |io| io.0),
        processes: settings.processes.unwrap_or(false),
        timeouts: Timeouts {
            most: settings.max_timeouts.unwrap_or(3),
            skip_scored_cases: settings.skip_scored_cases.unwrap_or(false),
        },
        clean_text: settings.clean_text.unwrap_or(true),
        checker,
        reference: match &settings.reference {
            None => None,
            Some(ReferenceSetting::Builtin(name)) => Some(Reference::Builtin(name)),
            Some(ReferenceSetting::Path(path)) => {
                let program = program::at(path, &names, &config.languages);
                Some(Reference::Program(program.map_err(|fault| fault.within(format!("the reference of {name}")))?))
            }
        },
        jury: jury::find(folder, &names, &config.languages, &mut remarks)?,
        remarks,
        findings,
        name,
        aliases,
    })
}

fn own_settings(folder: &Path) -> Result<Settings> {
    let path = folder.join("problem.toml");
    if path.symlink_metadata().is_err() {
        return Ok(Settings::default());
    }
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
    Checker::Compare(Comparison {
        spacing,
        ignore_case: settings.ignore_case.unwrap_or(false),
        tolerance: settings.float_tolerance.map(|margin| tolerance(margin.0)),
    })
}
