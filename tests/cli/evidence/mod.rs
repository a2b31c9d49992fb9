//! A zero needs evidence against the contestant, and what is in doubt is never cached.

mod changes;
mod checkers;
mod machine;
mod toolchains;
mod tools;
