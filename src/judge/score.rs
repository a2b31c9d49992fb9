//! Walks a problem's groups in test order, asks for the cases that count, and adds up the score.

use crate::model::{
    Case, Credit, CreditRule, Fault, Group, Node, Points, Problem, Result, Scoring, Verdict, VerdictRule,
};
use crate::record::GroupRecord;

/// Does the running for a walk.
pub trait Oracle {
    /// Called once for each case that is not skipped, in test order.
    fn case(&mut self, index: usize) -> (Verdict, Option<Credit>);
    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)>;
}

#[derive(Clone)]
pub struct Score {
    /// That of the root group, which need not be the first failure's.
    pub verdict: Verdict,
    pub points: Points,
    /// The named groups, inner ones first.
    pub groups: Vec<GroupRecord>,
    /// The cases that a checker gave credit for, with their points and the verdict that follows.
    pub credited: Vec<(usize, Verdict, Points)>,
    /// Why the score cannot be trusted.
    pub fault: Option<Fault>,
}

pub fn score(problem: &Problem, oracle: &mut impl Oracle) -> Score {
    let mut walk = Walk { problem, oracle, timeouts: 0, groups: Vec::new(), credited: Vec::new(), fault: None };
    let root = walk.group(&problem.scoring.root, Stake::Open);
    Score {
        verdict: root.verdict,
        points: root.points.rounded(),
        groups: walk.groups,
        credited: walk.credited,
        fault: walk.fault,
    }
}

/// The score of a group whose cases all get their worth.
pub fn most(group: &Group, cases: &[Case]) -> Points {
    let of_child = |child: &Node| match child {
        Node::Case(index) => cases[*index].worth,
        Node::Group(inner) => most(inner, cases),
    };
    let children = counted(group, &group.children).iter().map(of_child).collect::<Vec<_>>();
    group.rules.most.unwrap_or_else(|| combine(&group.scoring, &children, Verdict::Accepted))
}

struct Walk<'a, O> {
    problem: &'a Problem,
    oracle: &'a mut O,
    timeouts: usize,
    groups: Vec<GroupRecord>,
    credited: Vec<(usize, Verdict, Points)>,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stake {
    Open,
    /// Nothing here can change the score any more, though the results may still interest the contestant.
    Lost,
    /// The problem's rules say not to run these cases.
    Barred,
}

#[derive(Clone, Copy)]
struct Part {
    verdict: Verdict,
    points: Points,
    /// Whether every case in it was accepted.
    passed: bool,
}

const SKIPPED: Part = Part { verdict: Verdict::Skipped, points: Points::ZERO, passed: false };

impl<O: Oracle> Walk<'_, O> {
    fn group(&mut self, group: &Group, mut stake: Stake) -> Part {
        let has_passed = |name: &String| self.groups.iter().any(|earlier| earlier.name == *name && earlier.passed);
        let is_barred = stake == Stake::Barred || !group.requires.iter().all(has_passed);
        let rules = &group.rules;
        let one_failure_decides = matches!(group.scoring, Scoring::AllOrNothing(_))
            && rules.verdict != VerdictRule::AlwaysAccept
            && !(rules.accepts_any || rules.counts_last_only);
        let mut parts = Vec::new();
        for child in &group.children {
            let child_stake = if is_barred { Stake::Barred } else { stake };
            let part = match child {
                Node::Case(index) => self.case(index.0, child_stake),
                Node::Group(inner) => self.group(inner, child_stake),
            };
            if stake != Stake::Barred {
                parts.push(part);
            }
            if part.verdict != Verdict::Accepted && rules.stops_at_failure {
                stake = Stake::Barred;
            } else if part.verdict != Verdict::Accepted && one_failure_decides && stake == Stake::Open {
                stake = Stake::Lost;
            }
        }
        let part = if is_barred { SKIPPED } else { self.sum_up(group, &parts) };
        if !group.name.is_empty() {
            let (score, max_score) = (part.points.rounded(), most(group, &self.problem.tests.cases).rounded());
            self.groups.push(GroupRecord { name: group.name.clone(), passed: part.passed, score, max_score });
        }
        part
    }

    fn sum_up(&mut self, group: &Group, parts: &[Part]) -> Part {
        let passed = parts.iter().all(|part| part.passed);
        let children: Vec<_> = counted(group, parts).iter().map(|part| (part.verdict, part.points)).collect();
        let place = || if group.name.is_empty() { "the problem".to_owned() } else { format!("group {}", group.name) };
        let is_broken = parts.iter().any(|part| part.verdict == Verdict::JudgeError);
        let (verdict, points) = match &group.scoring {
            _ if is_broken => (Verdict::JudgeError, Points::ZERO),
            Scoring::Grader(arguments) if !parts.is_empty() => {
                self.oracle.grader(arguments, &children).unwrap_or_else(|fault| self.fail(fault.within(place())))
            }
            scoring => {
                let verdict = verdict_of(group, children.iter().map(|child| child.0));
                (verdict, combine(scoring, &children.iter().map(|child| child.1).collect::<Vec<_>>(), verdict))
            }
        };
        let shown = points.rounded();
        let is_outside = group.rules.least.is_some_and(|least| shown < least)
            || group.rules.most.is_some_and(|most| shown > most.rounded());
        if is_outside && verdict == Verdict::Accepted && !parts.is_empty() {
            self.fail(Fault::new(format!("the score {shown} of {} lies outside its stated range", place())));
        }
        Part { verdict, points, passed }
    }

    fn case(&mut self, index: usize, stake: Stake) -> Part {
        let (rule, case) = (self.problem.scoring.timeouts, &self.problem.tests.cases[index]);
        let gave_up = rule.most > 0 && self.timeouts >= rule.most && (stake == Stake::Lost || rule.skip_scored_cases);
        if stake == Stake::Barred || gave_up {
            return SKIPPED;
        }
        let (verdict, credit) = self.oracle.case(index);
        self.timeouts += usize::from(verdict == Verdict::TimeLimit);
        let (verdict, points) = award(case, verdict, credit)
            .unwrap_or_else(|why| self.fail(Fault::new(format!("case {}: the checker {why}", case.name))));
        if credit.is_some() {
            self.credited.push((index, verdict, points.rounded()));
        }
        Part { verdict, points, passed: verdict == Verdict::Accepted }
    }

    fn fail(&mut self, fault: Fault) -> (Verdict, Points) {
        self.fault.get_or_insert(fault);
        (Verdict::JudgeError, Points::ZERO)
    }
}

/// Partial credit comes as WA, and is AC after all if it reaches the case's worth.
fn award(case: &Case, verdict: Verdict, credit: Option<Credit>) -> Result<(Verdict, Points), String> {
    let is_accepted = verdict == Verdict::Accepted;
    let points = match (case.extras.credit, credit) {
        (CreditRule::Required, None) if is_accepted => return Err("accepted the output but gave no score".to_owned()),
        (CreditRule::Ignored, _) | (_, None) if is_accepted => case.worth,
        (CreditRule::Ignored, _) | (_, None) => case.extras.worth_if_failed.unwrap_or(Points::ZERO),
        (CreditRule::Forbidden, Some(_)) => return Err("gave a score where the problem takes none".to_owned()),
        (CreditRule::Required, Some(Credit::Share(_))) => return Err("gave a share of no maximum".to_owned()),
        (CreditRule::Required, Some(Credit::Points(points))) => points,
        (CreditRule::Bounded, Some(Credit::Share(share))) => share * case.worth,
        // Samples are worth nothing, whatever the checker would give.
        (CreditRule::Bounded, Some(Credit::Points(_))) if case.worth == Points::ZERO => {
            return Ok((
                if credit == Some(Credit::Points(Points::ZERO)) { verdict } else { Verdict::Accepted },
                Points::ZERO,
            ));
        }
        (CreditRule::Bounded, Some(Credit::Points(points))) => match points.rounded().cmp(&case.worth.rounded()) {
            _ if points < Points::ZERO => return Err(format!("gave the negative score {points}")),
            std::cmp::Ordering::Less => points,
            std::cmp::Ordering::Equal => return Ok((Verdict::Accepted, case.worth)),
            std::cmp::Ordering::Greater => {
                return Err(format!("gave {points} points, and the case is worth {}", case.worth));
            }
        },
    };
    Ok((verdict, points))
}

fn counted<'a, T>(group: &Group, children: &'a [T]) -> &'a [T] {
    if group.rules.counts_last_only { &children[children.len().saturating_sub(1)..] } else { children }
}

fn verdict_of(group: &Group, children: impl Iterator<Item = Verdict> + Clone) -> Verdict {
    use Verdict::*;
    let is_present = |wanted: &Verdict| children.clone().any(|verdict| verdict == *wanted);
    let failure = match group.rules.verdict {
        _ if group.rules.accepts_any && is_present(&Accepted) => return Accepted,
        VerdictRule::AlwaysAccept => return Accepted,
        VerdictRule::FirstError => children.clone().find(|verdict| verdict.is_failure()),
        VerdictRule::WorstError => {
            [RunTimeError, MemoryLimit, TimeLimit, OutputLimit, WrongAnswer].into_iter().find(is_present)
        }
    };
    failure.unwrap_or(if is_present(&Skipped) { Skipped } else { Accepted })
}

fn combine(scoring: &Scoring, children: &[Points], verdict: Verdict) -> Points {
    let each = children.iter().copied();
    match scoring {
        Scoring::Sum | Scoring::Grader(_) => each.sum(),
        Scoring::Min => each.min().unwrap_or(Points::ZERO),
        Scoring::Max => each.max().unwrap_or(Points::ZERO),
        Scoring::Average => each.sum::<Points>().divided_by(children.len()),
        Scoring::AllOrNothing(points) if verdict == Verdict::Accepted => *points,
        Scoring::AllOrNothing(_) => Points::ZERO,
    }
}
