//! Reading and writing files with care.

pub mod archive;
mod atomic;
pub mod buffer;
pub mod encoding;
mod stored;
mod walk;
mod work;

pub use atomic::{replace, write_atomically, write_bytes_atomically};
pub use stored::Stored;
pub use walk::{entries, natural_order, walk};
pub use work::WorkFolder;
