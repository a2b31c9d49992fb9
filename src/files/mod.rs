//! Reading and writing files with care.

pub mod archive;
mod atomic;
pub mod buffer;
pub mod encoding;
pub mod snapshot;
mod stamp;
mod test_file;
pub mod test_text;
mod walk;
mod work;

pub use atomic::{replace, write_atomically, write_bytes_atomically};
pub use stamp::{Stamp, changed_during_run};
pub use test_file::TestFile;
pub use walk::{entries, natural_order, reject_dangling_link, walk};
pub use work::WorkFolder;

/// Whether both paths exist and lead to one file or folder.
pub fn same_place(a: &std::path::Path, b: &std::path::Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The last part of a path as text, also where the path is `.` or ends in `..`.
pub fn name_of(path: &std::path::Path) -> String {
    let named = path.file_name().map_or_else(|| path.canonicalize().unwrap_or_default(), std::path::PathBuf::from);
    crate::model::text::path(std::path::Path::new(named.file_name().unwrap_or("problem".as_ref())))
}
