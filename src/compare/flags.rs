//! The flags of the ICPC default output validator.

use super::number::parse_number;
use crate::model::{Comparison, Spacing, Tolerance};

const FLAGS: &str = "case_sensitive, space_change_sensitive, float_absolute_tolerance E, float_relative_tolerance E and float_tolerance E";

/// Of a tolerance that is given twice, the last counts.
pub fn parse_flags(flags: &[String]) -> Result<Comparison, String> {
    let mut rule = Comparison { spacing: Spacing::Tokens, ignore_case: true, tolerance: None };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let (absolute, relative) = match flag.as_str() {
            "case_sensitive" => {
                rule.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                rule.spacing = Spacing::Exact;
                continue;
            }
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            "float_tolerance" => (true, true),
            _ => return Err(format!("unknown flag {flag:?}; the flags are {FLAGS}")),
        };
        let margin = flags.next().and_then(|value| parse_number(value.as_bytes()));
        let margin = margin.filter(|margin| margin.is_finite() && *margin >= 0.0);
        let margin = margin.ok_or_else(|| format!("{flag} needs a number from 0 up after it"))?;
        let tolerance =
            rule.tolerance.get_or_insert(Tolerance { absolute: None, relative: None, covers_integers: true });
        tolerance.absolute = absolute.then_some(margin).or(tolerance.absolute);
        tolerance.relative = relative.then_some(margin).or(tolerance.relative);
    }
    Ok(rule)
}
