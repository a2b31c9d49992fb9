//! Splits a source into pieces that a page colours.
