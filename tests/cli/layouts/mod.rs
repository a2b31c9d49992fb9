//! Tests as people keep them.
