//! A term's totals, as a sheet and for the terminal.
