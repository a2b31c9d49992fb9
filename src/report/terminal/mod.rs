//! Results as terminal text. Colour only ever repeats what the words say.

mod class;
mod jury;
mod styled;
mod tables;

pub use super::analysis::unjudged;
pub use super::wording::indented;
pub use class::grades;
pub use jury::jury;
pub use styled::{diff, finding};
pub use tables::table;
