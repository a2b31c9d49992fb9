//! The limits that a package states, and how its time limit is derived where it states none.

use super::domjudge_ini;
use super::metadata::{Factor, Metadata};
use super::package::Package;
use crate::config::{IoSetting, Settings};
use crate::model::units::{GIB, MIB, Size, Time};
use crate::model::{Fault, Io, Result, TimeRule};
use crate::problems::document;
use crate::problems::spec::LimitsSpec;
use std::path::Path;
use std::time::Duration;

const MINUTE: Duration = Duration::from_secs(60);
const TIME_LIMIT_FILE: &str = ".timelimit";

/// What the package states, and what the format prescribes.
pub fn settings(package: &Package) -> Result<Settings> {
    let limits = package.metadata.limits();
    Ok(Settings {
        time_limit: time_limit(package.source.folder, limits.time_limit)?,
        memory_limit: limits.memory,
        output_limit: limits.output,
        compile_time_limit: limits.compilation_time,
        compile_memory_limit: limits.compilation_memory,
        io: Some(IoSetting(Io::Stdio)),
        clean_text: Some(false),
        processes: Some(true),
        ..Settings::default()
    })
}

/// The limits that any setting overrides: those that are usual at contests, and those of the package's tools.
pub fn defaults(metadata: &Metadata) -> Settings {
    let limits = metadata.limits();
    Settings {
        memory_limit: Some(Size(2 * GIB)),
        output_limit: Some(Size(8 * MIB)),
        compile_time_limit: Some(Time(MINUTE)),
        tool_time_limit: limits.validation_time,
        tool_memory_limit: limits.validation_memory,
        ..Settings::default()
    }
}

/// The rules about limits. Unless the problem `has_time_limit`, one is derived from the jury's solutions.
pub fn spec(metadata: &Metadata, has_time_limit: bool) -> LimitsSpec {
    LimitsSpec {
        counts_stderr: !metadata.is_legacy(),
        time_rule: time_rule(metadata, !has_time_limit),
        least_tool_time: MINUTE,
        tool_output: metadata.limits().validation_output.map(|size| size.0),
    }
}

fn time_rule(metadata: &Metadata, derive: bool) -> TimeRule {
    let limits = metadata.limits();
    if metadata.is_legacy() {
        return TimeRule {
            derive,
            above_fast: factor_or(limits.time_multiplier, if derive { 5.0 } else { TimeRule::PLAIN.above_fast }),
            leniency: Some(factor_or(limits.time_safety_margin, 2.0)),
            ..TimeRule::PLAIN
        };
    }
    let multipliers = limits.time_multipliers.unwrap_or_default();
    TimeRule {
        derive,
        above_fast: factor_or(multipliers.ac_to_time_limit, 2.0),
        below_slow: Some(factor_or(multipliers.time_limit_to_tle, 1.5)),
        leniency: None,
        resolution: limits.time_resolution.map_or(1.0, |time| time.0.as_secs_f64()),
    }
}

fn factor_or(factor: Option<Factor>, default: f64) -> f64 {
    factor.map_or(default, |factor| factor.0)
}

/// The time limit of problem.yaml, `limit`, or that of DOMjudge's two files. All that state one have to agree.
fn time_limit(folder: &Path, mut limit: Option<Time>) -> Result<Option<Time>> {
    for name in [TIME_LIMIT_FILE, domjudge_ini::NAME] {
        let path = folder.join(name);
        if !document::is_present(&path) {
            continue;
        }
        let text = document::read(&path)?;
        let value = match domjudge_ini::time_limit(&text) {
            Some(value) => value,
            None if name == TIME_LIMIT_FILE => text.trim(),
            None => continue,
        };
        let time: Time = value.parse().map_err(|why: String| Fault::at(&path, why))?;
        if let Some(other) = limit
            && other != time
        {
            let what = format!("the time limit is {time} here, and {other} elsewhere in the package");
            return Err(Fault::at(&path, what).help("make problem.yaml, .timelimit and domjudge-problem.ini agree"));
        }
        limit = Some(time);
    }
    Ok(limit)
}
