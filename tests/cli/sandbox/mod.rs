//! Isolation and fair timing.

mod containment;
pub mod lab;
mod resources;
mod tiers;
mod timing;
