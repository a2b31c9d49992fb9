//! The kinds of work that courses set.

mod attempts;
mod calls;
mod commands;
mod matching;
mod recipes;
mod rules;
pub mod unit_tests;
