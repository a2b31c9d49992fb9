//! Ends juror on a signal that arrives while problems are being loaded.

use super::output;
use crate::model::Result;
use crate::os::{CancelToken, EXIT_STATUS_ON_SIGNAL};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, path::Path, process, thread};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const REMOVAL_ATTEMPTS: usize = 5;

/// Runs `load`, and exits as soon as a signal asks for a stop.
///
/// Loading spends its time in parsers and system calls that never look for a signal. The programs that it starts end with
/// juror, and it writes only to `work` and the cache, so removing `work` is all the cleaning up there is.
pub fn interruptibly<T>(work: &Path, cancel: &CancelToken, load: impl FnOnce() -> Result<T>) -> Result<T> {
    let loaded = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel::<()>();
        scope.spawn(move || exit_on_signal(&receiver, work, cancel));
        let loaded = load();
        drop(sender);
        loaded
    });
    cancel.check()?;
    loaded
}

/// Returns when the other end of `loading` is dropped.
fn exit_on_signal(loading: &Receiver<()>, work: &Path, cancel: &CancelToken) {
    while !cancel.is_cancelled() {
        if loading.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
    // An archive may still be unpacking into the folder.
    for _ in 0..REMOVAL_ATTEMPTS {
        if fs::remove_dir_all(work).is_ok() {
            break;
        }
    }
    output::remark_on_interruption();
    process::exit(EXIT_STATUS_ON_SIGNAL.into());
}
