//! Reading and writing files with care.

pub mod archive;
mod atomic;
pub mod buffer;
pub mod encoding;
mod for_command;
pub mod junk;
mod lock;
mod paths;
pub mod snapshot;
mod stamp;
mod test_file;
pub mod test_text;
mod walk;
mod work;

pub use atomic::{
    copy_atomically, copy_together, link_atomically, replace, replace_unchanged, write_atomically,
    write_bytes_atomically,
};
pub use for_command::{named_in_command, needed_by_command, tool_settings};
pub use lock::FolderLock;
pub use paths::{
    folder_of, have_same_text, name_of, outer_folder, regular_file, reject_dangling_link, same_place, seen_from,
    text_digest,
};
pub use stamp::{Stamp, changed_during_run};
pub use test_file::TestFile;
pub use walk::{entries, natural_order, walk, walk_data};
pub use work::WorkFolder;
