//! Isolation and fair timing.

mod containment;
mod lab;
mod resources;
mod tiers;
mod timing;
