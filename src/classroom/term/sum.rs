//! A person's total: their scores weighted, without those whose absence helps them most.

use crate::model::{Bounds, Points, TermAssignment, TermCell, TermTotal, WeightedSum};

/// Differences below this come from rounding thirds and the like.
const DECIMALS_COMPARED: u32 = 15;

/// The total, or its bounds while a cell is open. A higher score never lowers it, so the cells' bounds give its own.
pub fn total(cells: &[TermCell], assignments: &[TermAssignment], drop_count: usize) -> TermTotal {
    let least: Vec<Points> = cells.iter().map(|cell| cell.bounds().least).collect();
    let at_least = best_sum(&least, assignments, drop_count);
    if cells.iter().all(|cell| cell.is_final()) {
        return TermTotal::Final(at_least);
    }
    let most: Vec<Points> = cells.iter().map(|cell| cell.bounds().most).collect();
    TermTotal::Open(Bounds { least: at_least.percent(), most: best_sum(&most, assignments, drop_count).percent() })
}

/// The sum with the highest percentage that dropping `drop_count` scores can leave.
///
/// That need not drop the lowest: 0 of 1 costs less than 50 of 100. This is Dinkelbach's method. It drops the scores
/// that fall furthest short of the percentage so far, until that no longer rises.
fn best_sum(scores: &[Points], assignments: &[TermAssignment], drop_count: usize) -> WeightedSum {
    let earned: Vec<Points> =
        scores.iter().zip(assignments).map(|(&score, one)| (score * one.weight).divided_by(one.max_score)).collect();
    let improved = |so_far: &WeightedSum| {
        let share = so_far.earned.divided_by(so_far.out_of);
        let mut dropped: Vec<usize> = (0..earned.len()).collect();
        dropped.sort_by_key(|&index| (earned[index] - share * assignments[index].weight).rounded_to(DECIMALS_COMPARED));
        dropped.truncate(drop_count);
        dropped.sort_unstable();
        sum_without(dropped, &earned, assignments)
    };
    let mut best = improved(&sum_without(Vec::new(), &earned, assignments));
    loop {
        let next = improved(&best);
        if next.percent().rounded_to(DECIMALS_COMPARED) <= best.percent().rounded_to(DECIMALS_COMPARED) {
            return best;
        }
        best = next;
    }
}

fn sum_without(dropped: Vec<usize>, earned: &[Points], assignments: &[TermAssignment]) -> WeightedSum {
    let kept: Vec<usize> = (0..earned.len()).filter(|index| !dropped.contains(index)).collect();
    WeightedSum {
        earned: kept.iter().map(|&index| earned[index]).sum(),
        out_of: kept.iter().map(|&index| assignments[index].weight).sum(),
        dropped,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOLERANCE: f64 = 1e-9;

    /// Assignments, a score for each, and how many to drop. Some scores are above the maximum.
    fn random_term(random: &mut fastrand::Rng) -> (Vec<TermAssignment>, Vec<Points>, usize) {
        let (mut assignments, mut scores) = (Vec::new(), Vec::new());
        for _ in 0..random.usize(1..=7) {
            let max_score = [1, 3, 7, 10, 100][random.usize(..5)];
            let weight = if random.bool() { max_score } else { random.usize(1..=60) };
            assignments.push(TermAssignment {
                name: String::new(),
                max_score: max_score.into(),
                weight: weight.into(),
            });
            scores.push(Points::from(random.usize(..=2 * max_score + 1)).divided_by(2));
        }
        let drop_count = random.usize(..scores.len());
        (assignments, scores, drop_count)
    }

    fn percent_without(dropped: u32, scores: &[Points], assignments: &[TermAssignment]) -> f64 {
        let (mut earned, mut out_of) = (0.0, 0.0);
        for (index, one) in assignments.iter().enumerate().filter(|(index, _)| dropped & (1 << index) == 0) {
            earned += scores[index].to_f64() / one.max_score.to_f64() * one.weight.to_f64();
            out_of += one.weight.to_f64();
        }
        100.0 * earned / out_of
    }

    #[test]
    fn no_choice_of_as_many_drops_or_fewer_leaves_more() {
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..1000 {
            let (assignments, scores, drop_count) = random_term(&mut random);
            let choices = (0..1u32 << scores.len()).filter(|choice| choice.count_ones() as usize <= drop_count);
            let best = choices.map(|choice| percent_without(choice, &scores, &assignments)).fold(0.0, f64::max);
            let sum = best_sum(&scores, &assignments, drop_count);
            assert_eq!(sum.dropped.len(), drop_count);
            assert!((sum.percent().to_f64() - best).abs() < TOLERANCE, "{scores:?}: {sum:?}, not {best}");
            let shown = sum.dropped.iter().map(|index| 1 << index).sum();
            assert!((percent_without(shown, &scores, &assignments) - best).abs() < TOLERANCE, "{scores:?}: {sum:?}");
        }
    }

    #[test]
    fn an_open_cell_leaves_the_total_open_and_its_bounds_hold_the_outcome() {
        let mut random = fastrand::Rng::with_seed(12);
        for _ in 0..1000 {
            let (assignments, scores, drop_count) = random_term(&mut random);
            let mut cells: Vec<TermCell> = scores.iter().map(|&score| TermCell::Final(score)).collect();
            for _ in 0..2 {
                let open = random.usize(..cells.len());
                cells[open] = TermCell::Unjudged(Bounds::up_to(assignments[open].max_score.max(scores[open])));
            }
            let TermTotal::Open(bounds) = total(&cells, &assignments, drop_count) else { panic!("{cells:?}") };
            let outcome = best_sum(&scores, &assignments, drop_count).percent().rounded();
            assert!(bounds.least.rounded() <= outcome && outcome <= bounds.most.rounded(), "{cells:?}");
        }
    }
}
