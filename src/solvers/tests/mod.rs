//! Tests through the [`Solver`] interface alone, so that the oracles share no code with the solvers.

mod beer_can_game;
mod beer_can_game_oracles;
mod every_solver;
mod jenga;
mod jenga_comparison;
mod jenga_oracle;

use super::Solver;

const SEED: u64 = 337;

#[track_caller]
fn answer(solver: &dyn Solver, input: &str) -> String {
    let solution = solver.solve(input.as_bytes()).unwrap_or_else(|error| panic!("{error} in {input:?}"));
    let text = String::from_utf8(solution.answer).unwrap();
    text.strip_suffix('\n').expect("an answer ends its line").to_owned()
}

#[track_caller]
fn assert_refused(solver: &dyn Solver, input: &str, start: &str) {
    let message = solver.solve(input.as_bytes()).expect_err(start).to_string();
    assert!(message.starts_with(start), "{message:?} does not start with {start:?}");
}
