//! Isolation and fair timing.
