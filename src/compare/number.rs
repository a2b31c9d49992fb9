//! The syntax of numbers, and whether one is close enough to another.

use super::decimal::Decimal;
use crate::model::Tolerance;

/// The most characters in a number.
///
/// A longer token is compared as text. This bounds both memory and the cost of exact arithmetic.
pub const LONGEST_NUMBER: usize = 4096;

/// How many decimals of an output count, as the ICPC format asks.
const DECIMALS_THAT_COUNT: usize = 30;

/// Reads an optional sign, digits with at most one point, and an optional exponent; no hex, `inf` or `nan`.
///
/// A number beyond the range of a double rounds to infinity or zero.
pub fn parse_number(token: &[u8]) -> Option<f64> {
    // Without its words for infinity and NaN, the standard library's grammar is exactly this one.
    if !token.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E')) {
        return None;
    }
    str::from_utf8(token).ok()?.parse().ok()
}

/// The value of an answer's token, if the tolerance applies to it.
pub fn tolerant_value(tolerance: &Tolerance, answer: &[u8]) -> Option<f64> {
    let covered = tolerance.covers_integers || answer.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
    if covered && answer.len() <= LONGEST_NUMBER { parse_number(answer) } else { None }
}

/// Whether the output is a number within the tolerance. Doubles decide, unless it is too near the limit for them.
pub fn is_close(tolerance: &Tolerance, answer: &[u8], output: &[u8]) -> bool {
    if output.len() > LONGEST_NUMBER {
        return false;
    }
    let (Some(expected), Some(found)) = (tolerant_value(tolerance, answer), parse_number(output)) else { return false };
    let Estimate { error, allowed, uncertainty } = Estimate::new(tolerance, expected, found);
    // Overflow makes the uncertainty infinite or NaN, and so this test false.
    if (error - allowed).abs() > uncertainty {
        return error < allowed;
    }
    is_exactly_close(tolerance, answer, output)
        || without_excess_decimals(output).is_some_and(|shorter| is_exactly_close(tolerance, answer, shorter))
}

/// The number cut after the decimals that count, if it has so many.
///
/// Other judges round away such noise, so it is not held against an output. Below 1 it could be the whole value.
fn without_excess_decimals(number: &[u8]) -> Option<&[u8]> {
    let point = number.iter().position(|&byte| byte == b'.')?;
    let has_exponent = number.iter().any(|byte| matches!(byte, b'e' | b'E'));
    let is_below_one = !number[..point].iter().any(|byte| matches!(byte, b'1'..=b'9'));
    if has_exponent || is_below_one {
        return None;
    }
    number.get(..=point + DECIMALS_THAT_COUNT)
}

/// A comparison of two numbers in double precision.
pub struct Estimate {
    pub error: f64,
    pub allowed: f64,
    /// No less than what rounding and underflow can have done to the other two.
    pub uncertainty: f64,
}

impl Estimate {
    pub fn new(tolerance: &Tolerance, expected: f64, found: f64) -> Self {
        let relative = tolerance.relative.unwrap_or(0.0);
        let allowed = tolerance.absolute.unwrap_or(0.0).max(relative * expected.abs());
        let rounding = 4.0 * f64::EPSILON * (expected.abs() + found.abs() + allowed);
        let underflow = f64::MIN_POSITIVE * (1.0 + relative);
        Self { error: (found - expected).abs(), allowed, uncertainty: rounding + underflow }
    }
}

fn is_exactly_close(tolerance: &Tolerance, answer: &[u8], output: &[u8]) -> bool {
    if [tolerance.absolute, tolerance.relative].contains(&Some(f64::INFINITY)) {
        return true;
    }
    let (Some(expected), Some(found)) = (Decimal::parse(answer), Decimal::parse(output)) else { return false };
    let absolute = Decimal::shortest(tolerance.absolute.unwrap_or(0.0));
    let relative = tolerance.relative.and_then(Decimal::shortest).map(|share| share.times_magnitude_of(&expected));
    absolute.iter().chain(&relative).any(|bound| found.is_within(bound, &expected))
}
