//! The limits that a package states, and how its time limit is derived where it states none.

use super::{metadata::Factor, package::Package};
use crate::config::{IoSetting, Settings};
use crate::model::units::{GIB, MIB, Size, Time};
use crate::model::{Fault, Io, Limits, Result, TimeRule};
use crate::problems::document;
use std::time::Duration;

const MINUTE: Time = Time(Duration::from_secs(60));

pub fn settings(package: &Package) -> Result<(Settings, TimeRule)> {
    let limits = package.metadata.limits.clone().unwrap_or_default();
    let own = Settings {
        time_limit: time_limit(package, limits.time_limit)?,
        memory_limit: limits.memory,
        output_limit: limits.output,
        compile_time_limit: limits.compilation_time,
        compile_memory_limit: limits.compilation_memory,
        io: Some(IoSetting(Io::Stdio)),
        clean_text: Some(false),
        processes: Some(true),
        ..Settings::default()
    };
    let derive = package.site.stated(&own)?.time_limit.is_none();
    let mut settings = package.site.settings(&own)?;
    // Packages are written for the limits that are usual at contests.
    settings.memory_limit.get_or_insert(Size(2 * GIB));
    settings.output_limit.get_or_insert(Size(8 * MIB));
    settings.compile_time_limit.get_or_insert(MINUTE);

    let or = |factor: Option<Factor>, default| factor.map_or(default, |factor| factor.0);
    let multipliers = limits.time_multipliers.unwrap_or_default();
    let rule = if package.metadata.is_legacy() {
        TimeRule {
            derive,
            above_fast: or(limits.time_multiplier, if derive { 5.0 } else { TimeRule::PLAIN.above_fast }),
            leniency: Some(or(limits.time_safety_margin, 2.0)),
            ..TimeRule::PLAIN
        }
    } else {
        TimeRule {
            derive,
            above_fast: or(multipliers.ac_to_time_limit, 2.0),
            below_slow: Some(or(multipliers.time_limit_to_tle, 1.5)),
            leniency: None,
            resolution: limits.time_resolution.map_or(1.0, |time| time.0.as_secs_f64()),
        }
    };
    Ok((settings, rule))
}

pub fn for_tools(package: &Package, usual: Limits) -> Limits {
    let limits = package.metadata.limits.clone().unwrap_or_default();
    Limits::new(
        limits.validation_time.map_or(usual.cpu.max(MINUTE.0), |time| time.0),
        limits.validation_memory.map_or(usual.memory, |size| size.0),
        limits.validation_output.map_or(usual.output, |size| size.0),
    )
}

/// DOMjudge has two more places for it, and all have to agree.
fn time_limit(package: &Package, mut limit: Option<Time>) -> Result<Option<Time>> {
    for name in [".timelimit", "domjudge-problem.ini"] {
        let path = package.site.folder.join(name);
        if path.symlink_metadata().is_err() {
            continue;
        }
        let text = document::read(&path)?;
        let mut pairs = text.lines().filter_map(|line| line.split_once('='));
        let value = match pairs.find(|(key, _)| key.trim() == "timelimit") {
            Some((_, value)) => value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']),
            None if name == ".timelimit" => text.trim(),
            None => continue,
        };
        let time: Time = value.parse().map_err(|why: String| Fault::at(&path, why))?;
        if let Some(other) = limit.replace(time).filter(|other| *other != time) {
            return Err(Fault::at(
                &path,
                format!("the time limit is {time} here, and {other} elsewhere in the package"),
            )
            .help("make problem.yaml, .timelimit and domjudge-problem.ini agree"));
        }
    }
    Ok(limit)
}

/// DOMjudge's ini file can name programs that exist only on its server.
pub fn server_programs(package: &Package) -> Option<Fault> {
    let path = package.site.folder.join("domjudge-problem.ini");
    let text = document::read(&path).ok()?;
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let (key, _) = pairs.find(|(key, value)| {
        ["special_run", "special_compare"].contains(&key.trim()) && value.contains(char::is_alphanumeric)
    })?;
    let fault = Fault::at(&path, format!("`{}` names a program on a DOMjudge server", key.trim()));
    Some(fault.help("add that program to the package as its output validator"))
}
