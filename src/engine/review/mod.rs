//! Looks again at failures that may come from how juror read an upload, or from the jury's files.

mod alternatives;
mod checker;
mod commands;
mod displaced;
mod rules;
mod setups;
mod unit_tests;

pub use alternatives::rule_out_wrong_choices;
pub use checker::review_checker;
pub use commands::rule_out_broken_commands;
pub use displaced::rule_out_displaced_work;
pub use rules::rule_out_broken_rules;
pub use setups::try_other_setups;
pub use unit_tests::review_unit_tests;
