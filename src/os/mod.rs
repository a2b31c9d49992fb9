//! What juror needs from Linux outside the sandbox, beyond what the standard library offers.

mod cancel;
pub mod capacity;
pub mod identity;
pub mod memory_file;
pub mod pipe;

pub use cancel::{CancelToken, EXIT_STATUS_ON_SIGNAL};
