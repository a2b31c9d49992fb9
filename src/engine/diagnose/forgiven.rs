//! Works out what a program would score under the settings that forgive its near misses.

use crate::engine::outcome::CaseOutcome;
use crate::judge::score::{self, CaseSource};
use crate::model::{CaseId, Credit, Fault, Points, Problem, Result, Verdict};
use crate::record::Forgiven;

/// For each kind of hint, the mildest of the settings that raise `score` the most.
pub fn settings(problem: &Problem, outcomes: &[CaseOutcome], score: Points) -> Vec<Forgiven> {
    let mut tried = Vec::new();
    let mut best: Vec<Forgiven> = Vec::new();
    for hint in outcomes.iter().flat_map(|outcome| &outcome.hints) {
        let Some(setting) = hint.forgiven_by.first().filter(|setting| !tried.contains(setting)) else { continue };
        tried.push(setting);
        let mut source = UnderSetting { outcomes, setting, has_assumed_passes: false };
        let rescored = score::score(&problem.scoring, &problem.tests.cases, &mut source);
        let to_beat = best.iter().find(|other| other.kind == hint.kind).map_or(score, |other| other.test_score);
        if rescored.fault.is_none() && rescored.points > to_beat {
            best.retain(|other| other.kind != hint.kind);
            let (test_score, is_upper_bound) = (rescored.points, source.has_assumed_passes);
            best.push(Forgiven { kind: hint.kind, setting: setting.clone(), test_score, is_upper_bound });
        }
    }
    best
}

/// The outcomes as they would be under one setting. Nothing is run, so a skipped case is taken to pass.
struct UnderSetting<'a> {
    outcomes: &'a [CaseOutcome],
    setting: &'a String,
    has_assumed_passes: bool,
}

impl CaseSource for UnderSetting<'_> {
    fn case(&mut self, case: CaseId) -> (Verdict, Option<Credit>) {
        let outcome = &self.outcomes[case];
        let is_skipped = outcome.verdict == Verdict::Skipped;
        self.has_assumed_passes |= is_skipped;
        if is_skipped || outcome.hints.iter().any(|hint| hint.forgiven_by.contains(self.setting)) {
            return (Verdict::Accepted, None);
        }
        (outcome.verdict, outcome.credit)
    }

    fn grader(&mut self, _: &[String], _: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        Err(Fault::new("the problem's grader is not asked about scores that nobody has"))
    }
}
