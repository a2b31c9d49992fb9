//! The results of a run and the grades derived from them, which are saved together as `results.json`.
//!
//! Released fields keep their names and meanings. New ones must be optional, so that older files still open.

mod batch;
mod case;
mod grades;
mod marking;
mod merge;
mod options;
mod partial;
mod run;
mod similarity;
mod standings;
mod submission;
mod subtask;
mod verify;

pub use batch::*;
pub use case::*;
pub use grades::*;
pub use marking::*;
pub use options::*;
pub use run::*;
pub use similarity::*;
pub use standings::*;
pub use submission::*;
pub use subtask::*;
pub use verify::*;
