//! Results as terminal text. Colour only ever repeats what the words say.

mod class;
mod jury;
mod standings;
mod styled;
mod tables;
mod width;

pub use super::analysis::unjudged;
pub use super::wording::indented;
pub use class::grades;
pub use jury::jury;
pub use standings::standings;
pub use styled::{diff, finding};
pub use tables::{table, within_terminal};
pub use width::wrapped;
