//! Hints, feedback, and whole classes from download to gradebook.

mod class;
mod feedback;
mod guide;
mod hints;
mod invented;
