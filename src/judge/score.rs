//! Walks a problem's groups in test order, asks for the cases that count, and adds up the score.

use crate::model::{Group, Node, Points, Problem, Scoring, Verdict};
use crate::record::GroupRecord;

#[derive(Clone)]
pub struct Score {
    pub points: Points,
    /// The named groups, inner ones first.
    pub groups: Vec<GroupRecord>,
}

/// `result_of` is called once for each case that is not skipped, in test order.
pub fn score(problem: &Problem, result_of: impl FnMut(usize) -> Verdict) -> Score {
    let mut walk = Walk { problem, result_of, timeouts: 0, groups: Vec::new() };
    let points = walk.group(&problem.root, Stake::Open).points.rounded();
    Score { points, groups: walk.groups }
}

struct Walk<'a, F> {
    problem: &'a Problem,
    result_of: F,
    timeouts: usize,
    groups: Vec<GroupRecord>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stake {
    Open,
    /// Nothing here can change the score any more, though the results may still interest the contestant.
    Lost,
    /// The problem's rules say not to run these cases.
    Barred,
}

struct Part {
    passed: bool,
    points: Points,
    most: Points,
}

impl<F: FnMut(usize) -> Verdict> Walk<'_, F> {
    fn group(&mut self, group: &Group, mut stake: Stake) -> Part {
        let has_passed = |name: &String| self.groups.iter().any(|earlier| earlier.name == *name && earlier.passed);
        if !group.requires.iter().all(has_passed) {
            stake = Stake::Barred;
        }
        let mut parts = Vec::new();
        for child in &group.children {
            let part = match child {
                Node::Case(index) => self.case(*index, stake),
                Node::Group(inner) => self.group(inner, stake),
            };
            if !part.passed && stake == Stake::Open && matches!(group.scoring, Scoring::AllOrNothing(_)) {
                stake = Stake::Lost;
            }
            parts.push(part);
        }
        let passed = parts.iter().all(|part| part.passed);
        let (points, most) = match group.scoring {
            Scoring::Sum => (parts.iter().map(|part| part.points).sum(), parts.iter().map(|part| part.most).sum()),
            Scoring::AllOrNothing(points) => (if passed { points } else { Points::ZERO }, points),
        };
        if !group.name.is_empty() {
            let (score, max_score) = (points.rounded(), most.rounded());
            self.groups.push(GroupRecord { name: group.name.clone(), passed, score, max_score });
        }
        Part { passed, points, most }
    }

    fn case(&mut self, index: usize, stake: Stake) -> Part {
        let (rule, most) = (self.problem.timeouts, self.problem.cases[index].worth);
        let gave_up = rule.most > 0 && self.timeouts >= rule.most && (stake == Stake::Lost || rule.skip_scored_cases);
        let verdict = if stake == Stake::Barred || gave_up { Verdict::Skipped } else { (self.result_of)(index) };
        self.timeouts += usize::from(verdict == Verdict::TimeLimit);
        let passed = verdict == Verdict::Accepted;
        Part { passed, points: if passed { most } else { Points::ZERO }, most }
    }
}
