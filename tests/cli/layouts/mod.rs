//! Tests as people keep them.

mod groups;
mod init;
mod names;
mod text;
