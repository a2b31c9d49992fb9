//! Ctrl-C and its relatives, turned into an orderly stop.

use crate::model::{Context, Fault, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub const EXIT_STATUS: u8 = 130;

struct Alarm {
    raised: Arc<AtomicBool>,
    bell: UnixStream,
}

static ALARM: OnceLock<Alarm> = OnceLock::new();

/// From now on the first signal asks for a stop, and a second one ends the process at once.
pub fn listen() -> Result<()> {
    let register = || {
        let raised = Arc::new(AtomicBool::new(false));
        let (bell, rope) = UnixStream::pair()?;
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            if signal == SIGHUP && is_ignored(signal) {
                continue; // under nohup
            }
            signal_hook::flag::register_conditional_shutdown(signal, EXIT_STATUS.into(), raised.clone())?;
            signal_hook::flag::register(signal, raised.clone())?;
            signal_hook::low_level::pipe::register(signal, rope.try_clone()?)?;
        }
        // Under `ulimit -f`, a write that is too large is to fail rather than end the process.
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        std::io::Result::Ok(Alarm { raised, bell })
    };
    let _ = ALARM.set(register().unable_to("listen for signals")?);
    Ok(())
}

pub fn requested() -> bool {
    ALARM.get().is_some_and(|alarm| alarm.raised.load(Ordering::Relaxed))
}

pub fn check() -> Result<()> {
    if requested() { Err(Fault::new("interrupted")) } else { Ok(()) }
}

/// Readable from the first signal on.
pub(super) fn bell() -> Option<BorrowedFd<'static>> {
    ALARM.get().map(|alarm| alarm.bell.as_fd())
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and a null new action only reads the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
