//! Results as terminal text. Colour only ever repeats what the words say.

mod cases;
mod class;
mod counterexample;
mod jury;
mod standings;
mod styled;
mod tables;
mod width;

pub use super::analysis::unjudged;
pub use super::wording::indented;
pub use cases::cases;
pub use class::grades;
pub use counterexample::counterexample;
pub use jury::jury;
pub use standings::standings;
pub use styled::{diff, finding};
pub use tables::{table, within_terminal};
pub use width::{HANGING_INDENT, sentences, sentences_within, wrapped};
