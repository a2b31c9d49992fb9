//! Unpacks zip and tar archives that may be hostile, and writes juror's own zips.
//!
//! Entries are saved under numbers and links are only recorded, so no name in an archive decides where bytes go.

mod listing;
mod names;
mod own_zip;
mod package;
mod quota;
mod unpack;

pub use listing::zip_entry_names;
pub use names::{CodePage, stem};
pub use own_zip::{OwnZip, ZipContent};
pub use package::unpack_package;
pub use quota::Quota;
pub use unpack::{Content, Entry, Unpacker};
