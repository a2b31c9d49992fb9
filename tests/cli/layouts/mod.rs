//! Tests as people keep them.

mod foreign;
mod groups;
mod init;
mod names;
mod sizes;
mod text;
mod uploads;
