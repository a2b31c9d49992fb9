//! Hints, feedback, and whole classes from download to gradebook.

mod feedback;
mod hints;
