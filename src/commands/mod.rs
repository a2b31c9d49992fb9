//! What each command does with the engine. Arguments and printing are left to `cli`.

pub mod faultless;
pub mod grade;
pub mod handout;
pub mod limits;
pub mod regen;
pub mod stress;
pub mod verify;
