//! Finds the programs that share more than the class does.
