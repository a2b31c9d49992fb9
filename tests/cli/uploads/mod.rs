//! Submissions as they arrive.
