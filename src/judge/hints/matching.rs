//! Why the answer was not found in an output that nearly has it.

use super::Hint;
use super::output::{TOLERANCES, differs_only_in};
use crate::compare::matching::{Cause, accepts};
use crate::model::{MatchMethod, Matching, Tolerance};

/// The hint about an output that `rule` rejected for this cause.
pub fn for_unmatched_output(rule: &Matching, cause: &Cause, answer: &[u8], output: &[u8]) -> Option<Hint> {
    if output.trim_ascii().is_empty() {
        return Some(Hint::new("the program printed nothing"));
    }
    if let Cause::ExtraWords { has_answer, .. } = cause {
        let hint =
            "the right answer is there, with too much text around it; a higher `max_extra_words` would forgive that";
        return has_answer.then(|| Hint::new(hint));
    }
    let passes = |changed: Matching| accepts(&changed, answer, output);
    if passes(Matching { ignore_case: true, ..rule.clone() }) {
        differs_only_in("letter case", "`ignore_case = true` would forgive that")
    } else if passes(Matching { decimal_comma: true, ..rule.clone() }) {
        differs_only_in("having a decimal comma for the point", "`decimal_comma = true` would forgive that")
    } else if rule.method == MatchMethod::Regex {
        None
    } else if let Some(margin) = TOLERANCES.into_iter().find(|&margin| passes(within(rule, margin, false))) {
        differs_only_in("the rounding of numbers", &format!("`float_tolerance = {margin:e}` would forgive that"))
    } else if passes(within(rule, 0.0, true)) {
        differs_only_in("how whole numbers are written, as in 3.0 for 3", "print them as integers")
    } else if rule.method == MatchMethod::Numbers && passes(Matching { method: MatchMethod::Contains, ..rule.clone() })
    {
        Some(Hint::new("the right answer is there, with other numbers; `compare = \"contains\"` would forgive that"))
    } else {
        None
    }
}

fn within(rule: &Matching, margin: f64, covers_integers: bool) -> Matching {
    let tolerance = Tolerance { absolute: Some(margin), relative: Some(margin), covers_integers };
    Matching { tolerance: Some(tolerance), ..rule.clone() }
}
