//! Rubrics, rosters, deadlines and gradebooks.
