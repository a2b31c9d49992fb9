//! Programs that are alike.
