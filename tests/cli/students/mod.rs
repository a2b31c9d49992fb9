//! What students get and do.

mod check;
mod handout;
