//! Compares outputs with answers.
