//! A folder of test files, with or without a problem.toml.

use super::{cases, discover, jury, program};
use crate::config::{self, CompareSetting, Config, ReferenceSetting, ScoringSetting, Settings};
use crate::model::units::{GIB, MIB};
use crate::model::*;
use std::{path::Path, time::Duration};

pub fn load(folder: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let name = discover::name_of(folder);
    let mut settings = config.defaults.clone().under(&own_settings(folder)?);
    for upper in config.settings_of(&name).into_iter().chain([flags]) {
        settings = settings.under(upper);
    }
    let cases::Found { mut cases, unpaired, findings } = cases::find(folder)?;
    let mut remarks = Vec::new();
    if cases.is_empty() {
        return Err(Fault::at(folder, "no test cases were found here")
            .help("a case is a pair of files such as 1.in and 1.ans, anywhere below the problem's folder"));
    }
    let (root, max_score) = score(&mut cases, &settings);
    let aliases = settings.names.clone().unwrap_or_default().0;
    let names: Vec<&str> = aliases.iter().chain([&name]).map(String::as_str).collect();
    let limits = limits(&settings);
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
        checker: checker(&settings),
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

/// Gives each case its worth. Samples are worth something only where there are no other cases.
fn score(cases: &mut [Case], settings: &Settings) -> (Group, Points) {
    let only_samples = cases.iter().all(|case| case.public);
    let mut scored: Vec<_> = cases.iter_mut().filter(|case| only_samples || !case.public).collect();
    let per_case = settings.points_per_case.map_or(Points::ONE, |worth| worth.0);
    let total = settings.points.map_or(per_case * scored.len().into(), |worth| worth.0);
    let each = total.divided_by(scored.len());
    scored.iter_mut().for_each(|case| case.worth = each);
    let scoring = match settings.scoring {
        Some(ScoringSetting::AllOrNothing) => Scoring::AllOrNothing(total),
        Some(ScoringSetting::PerCase) | None => Scoring::Sum,
    };
    (Group::new("", (0..cases.len()).map(Node::Case).collect(), scoring), total)
}
