//! Walks a problem's groups in test order, asks for the cases that count, and adds up the score.

use crate::model::{Group, Node, Points, Problem, Scoring, Verdict};

/// `result_of` is called once for each case that is not skipped, in test order.
pub fn score(problem: &Problem, result_of: impl FnMut(usize) -> Verdict) -> Points {
    Walk { problem, result_of, timeouts: 0 }.group(&problem.root, false).points.rounded()
}

struct Walk<'a, F> {
    problem: &'a Problem,
    result_of: F,
    timeouts: usize,
}

struct Part {
    passed: bool,
    points: Points,
}

impl<F: FnMut(usize) -> Verdict> Walk<'_, F> {
    /// `is_lost` means that nothing in the group can change the score any more.
    fn group(&mut self, group: &Group, mut is_lost: bool) -> Part {
        let mut parts = Vec::new();
        for child in &group.children {
            let part = match child {
                Node::Case(index) => self.case(*index, is_lost),
                Node::Group(inner) => self.group(inner, is_lost),
            };
            is_lost |= !part.passed && matches!(group.scoring, Scoring::AllOrNothing(_));
            parts.push(part);
        }
        let passed = parts.iter().all(|part| part.passed);
        let points = match group.scoring {
            Scoring::Sum => parts.iter().map(|part| part.points).sum(),
            Scoring::AllOrNothing(points) if passed => points,
            Scoring::AllOrNothing(_) => Points::ZERO,
        };
        Part { passed, points }
    }

    fn case(&mut self, index: usize, is_lost: bool) -> Part {
        let rule = self.problem.timeouts;
        if rule.most > 0 && self.timeouts >= rule.most && (is_lost || rule.skip_scored_cases) {
            return Part { passed: false, points: Points::ZERO };
        }
        let verdict = (self.result_of)(index);
        self.timeouts += usize::from(verdict == Verdict::TimeLimit);
        let passed = verdict == Verdict::Accepted;
        Part { passed, points: if passed { self.problem.cases[index].worth } else { Points::ZERO } }
    }
}
