//! The built-in reference solutions. A new one is a module here and a line in [`SOLVERS`].

mod beer_can_game;
mod input;
mod jenga;
mod solver;
#[cfg(test)]
mod tests;
mod tokens;

pub use solver::Solver;

use crate::model::SolverName;

#[rustfmt::skip]
static SOLVERS: &[&dyn Solver] = &[
    &beer_can_game::BeerCanGame,
    &jenga::Jenga,
];

/// The solver of a name that settings have checked.
pub fn named(name: SolverName) -> &'static dyn Solver {
    find(name).expect("settings name only known solvers")
}

/// The solver of exactly this name, if there is one.
pub fn find(name: &str) -> Option<&'static dyn Solver> {
    all().iter().copied().find(|solver| solver.name() == name)
}

/// Every built-in solver.
pub fn all() -> &'static [&'static dyn Solver] {
    SOLVERS
}
