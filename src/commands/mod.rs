//! What each command does with the engine. Arguments and printing are left to `cli`.

pub mod grade;
pub mod handout;
pub mod limits;
pub mod regen;
pub mod sound;
pub mod stress;
pub mod verify;
