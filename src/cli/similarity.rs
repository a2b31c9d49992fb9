//! Compares the programs of a class for `grade` and `merge`.
