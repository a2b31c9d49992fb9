//! Why the answer was not found in an output that nearly has it.

use super::Hint;
use super::output::{self, CONTAINS, DECIMAL_COMMA, IGNORE_CASE, TOLERANCES, WIDEST_TOLERANCE};
use crate::compare::matching::{Cause, accepts};
use crate::model::{HintKind, MatchMethod, Matching, Tolerance};

/// The hint about an output that `rule` rejected for this cause.
pub fn for_unmatched_output(rule: &Matching, cause: &Cause, answer: &[u8], output: &[u8]) -> Option<Hint> {
    if output.trim_ascii().is_empty() {
        return Some(output::for_no_output());
    }
    if let Cause::ExtraWords { has_answer, .. } = cause {
        return has_answer
            .then(|| Hint::new(HintKind::ExtraText, "the right answer is there, with too much text around it"));
    }
    let passes = |changed: Matching| accepts(&changed, answer, output);
    if passes(Matching { ignore_case: true, ..rule.clone() }) {
        Some(output::for_letter_case().forgiven_by([IGNORE_CASE]))
    } else if passes(Matching { decimal_comma: true, ..rule.clone() }) {
        Some(output::for_decimal_comma().forgiven_by([DECIMAL_COMMA]))
    } else if rule.method == MatchMethod::Regex {
        None
    } else if passes(within(rule, WIDEST_TOLERANCE, false)) {
        let margins = TOLERANCES.into_iter().filter(|&margin| passes(within(rule, margin, false)));
        Some(output::for_rounding().forgiven_by(margins.map(output::tolerance)))
    } else if passes(within(rule, 0.0, true)) {
        Some(output::for_whole_numbers(answer, output))
    } else if rule.method == MatchMethod::Numbers && passes(Matching { method: MatchMethod::Contains, ..rule.clone() })
    {
        Some(Hint::new(HintKind::ExtraText, "the right answer is there, with other numbers").forgiven_by([CONTAINS]))
    } else {
        None
    }
}

fn within(rule: &Matching, margin: f64, covers_integers: bool) -> Matching {
    let tolerance = Tolerance { absolute: Some(margin), relative: Some(margin), covers_integers };
    Matching { tolerance: Some(tolerance), ..rule.clone() }
}
