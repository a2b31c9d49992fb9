//! The flags of the ICPC default output validator.

use super::number::parse_number;
use crate::model::{Comparison, Spacing, Tolerance};

const FLAGS: &str = "case_sensitive, space_change_sensitive, float_absolute_tolerance E, float_relative_tolerance E and float_tolerance E";

/// The comparison that the flags ask for. Of a tolerance that is given twice, the last counts.
pub fn parse_flags(flags: &[String]) -> Result<Comparison, String> {
    let mut rule = Comparison { spacing: Spacing::Tokens, ignore_case: true, tolerance: None };
    let mut tolerance = Tolerance { absolute: None, relative: None, covers_integers: true };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.spacing = Spacing::Exact,
            "float_absolute_tolerance" => tolerance.absolute = Some(parse_margin(flag, flags.next())?),
            "float_relative_tolerance" => tolerance.relative = Some(parse_margin(flag, flags.next())?),
            "float_tolerance" => {
                let margin = parse_margin(flag, flags.next())?;
                tolerance.absolute = Some(margin);
                tolerance.relative = Some(margin);
            }
            _ => return Err(format!("unknown flag {flag:?}; the flags are {FLAGS}")),
        }
    }
    if tolerance.absolute.is_some() || tolerance.relative.is_some() {
        rule.tolerance = Some(tolerance);
    }
    Ok(rule)
}

/// Reads the word after a tolerance's flag.
fn parse_margin(flag: &str, word: Option<&String>) -> Result<f64, String> {
    match word.and_then(|word| parse_number(word.as_bytes())) {
        Some(margin) if margin.is_finite() && margin >= 0.0 => Ok(margin),
        _ => Err(format!("{flag} needs a number from 0 up after it")),
    }
}
