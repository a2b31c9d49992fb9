//! How the settings ask for outputs to be compared with answers.

use crate::config::{CompareSetting, Settings};
use crate::model::{Checker, Comparison, Spacing, Tolerance};

/// The checker of a problem that has no checker program.
pub fn checker(settings: &Settings) -> Checker {
    let spacing = match settings.compare {
        Some(CompareSetting::Builtin(name)) => return Checker::Builtin(name),
        Some(CompareSetting::Spacing(spacing)) => spacing,
        None => Spacing::Tokens,
    };
    let tolerance = tolerance(settings);
    let rule = Comparison { spacing, ignore_case: settings.ignore_case.unwrap_or(false), tolerance };
    Checker::Compare { rule, decimal_comma: settings.decimal_comma.unwrap_or(false) }
}

pub fn tolerance(settings: &Settings) -> Option<Tolerance> {
    let margin = settings.float_tolerance?;
    Some(Tolerance { absolute: Some(margin.0), relative: Some(margin.0), covers_integers: false })
}
