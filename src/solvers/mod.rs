//! Built-in reference solvers.
