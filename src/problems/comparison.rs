//! How the settings ask for outputs to be compared with answers.

use crate::config::{CompareSetting, Settings};
use crate::model::{
    Checker, Comparison, DEFAULT_MAX_EXTRA_WORDS, Finding, MatchMethod, Matching, Spacing, Task, Tolerance,
};

/// The checker of a problem that has no checker program.
pub fn checker(settings: &Settings) -> Checker {
    let method = match settings.compare {
        Some(CompareSetting::Builtin(name)) => return Checker::Builtin(name),
        Some(CompareSetting::Method(method)) => method,
        None => MatchMethod::Whole(Spacing::Tokens),
    };
    let tolerance = tolerance(settings);
    let (ignore_case, decimal_comma) = (settings.ignore_case.unwrap_or(false), settings.decimal_comma.unwrap_or(false));
    let extract = extract(settings);
    if let (MatchMethod::Whole(spacing), None) = (method, &extract) {
        return Checker::Compare { rule: Comparison { spacing, ignore_case, tolerance }, decimal_comma };
    }
    let max_extra_words = settings.max_extra_words.unwrap_or(DEFAULT_MAX_EXTRA_WORDS);
    Checker::Match(Matching { method, extract, ignore_case, tolerance, decimal_comma, max_extra_words })
}

/// A warning if a setting that would forgive something is left unused.
pub fn unused_setting(settings: &Settings, task: &Task) -> Option<Finding> {
    if extract(settings).is_some() && task.matching().is_none() {
        let warning = Finding::warning("`extract` has no effect, since outputs are judged in another way here");
        return Some(warning.help("remove it, or set `extract = ''` for this problem"));
    }
    if settings.float_tolerance.is_some() && task.has_patterns_for_answers() {
        let warning = Finding::warning("`float_tolerance` has no effect with `compare = \"regex\"`");
        return Some(warning.help("let the pattern allow for rounding, as `3\\.14\\d*` does, or use `extract`"));
    }
    None
}

fn extract(settings: &Settings) -> Option<String> {
    settings.extract.clone()?.0
}

pub fn tolerance(settings: &Settings) -> Option<Tolerance> {
    let margin = settings.float_tolerance?;
    Some(Tolerance { absolute: Some(margin.0), relative: Some(margin.0), covers_integers: false })
}
