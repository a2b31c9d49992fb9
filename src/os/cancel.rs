//! Asks a run to stop, as Ctrl-C and its relatives do.

use crate::model::{Context, Fault, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const EXIT_STATUS_ON_SIGNAL: u8 = 130;

/// Says whether one run has been cancelled. Its clones share the answer.
#[derive(Clone)]
pub struct CancelToken {
    is_cancelled: Arc<AtomicBool>,
    /// A byte is written here on cancelling, to wake those who wait in `poll`.
    writer: Arc<UnixStream>,
    reader: Arc<UnixStream>,
}

impl CancelToken {
    pub fn new() -> Result<Self> {
        let (reader, writer) = UnixStream::pair().unable_to("listen for signals")?;
        Ok(Self { is_cancelled: Arc::default(), writer: Arc::new(writer), reader: Arc::new(reader) })
    }

    /// From now on the first signal cancels the run, and a second one ends the process at once.
    pub fn cancel_on_signals(&self) -> Result<()> {
        self.register_handlers().unable_to("listen for signals")
    }

    #[cfg(test)]
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        io::Write::write_all(&mut &*self.writer, &[1]).expect("the socket has room");
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Fails once the run is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Fault::new("interrupted")) } else { Ok(()) }
    }

    fn register_handlers(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            if signal == SIGHUP && is_ignored(signal) {
                continue; // under nohup
            }
            let status = EXIT_STATUS_ON_SIGNAL.into();
            signal_hook::flag::register_conditional_shutdown(signal, status, self.is_cancelled.clone())?;
            signal_hook::flag::register(signal, self.is_cancelled.clone())?;
            signal_hook::low_level::pipe::register(signal, self.writer.try_clone()?)?;
        }
        // Under `ulimit -f`, a write that is too large is to fail rather than end the process.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        Ok(())
    }
}

/// The descriptor is readable once the run is cancelled.
impl AsFd for CancelToken {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

#[expect(unsafe_code, reason = "no safe call reads a signal's action")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
