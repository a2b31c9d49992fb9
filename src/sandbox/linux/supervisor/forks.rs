//! Lets a server fork, and nothing that it starts.
//!
//! A filter cannot tell a parent from its child, so the kernel holds each fork back and asks the supervisor.

use crate::model::{Context, Fault, Result};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

/// Readable while a fork waits.
pub struct ForkGate(OwnedFd);

impl ForkGate {
    /// `listener` belongs to the filter that asks.
    pub fn new(listener: OwnedFd) -> Self {
        Self(listener)
    }

    /// Lets the fork that waits go ahead if `allowed` made it. Any other is an error, and waits until it is killed.
    pub fn let_through(&self, allowed: Option<libc::pid_t>) -> Result<()> {
        // SAFETY: the kernel wants all zeros, which is a valid `seccomp_notif`.
        let mut question: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the request writes one `seccomp_notif`.
        check(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut question) })?;
        if allowed != Some(question.pid as libc::pid_t) {
            return Err(Fault::new("a request tried to start a process"));
        }
        let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let mut answer = libc::seccomp_notif_resp { id: question.id, val: 0, error: 0, flags };
        // SAFETY: the request reads one `seccomp_notif_resp`.
        check(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) })
    }
}

impl AsFd for ForkGate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn check(result: libc::c_int) -> Result<()> {
    if result < 0 { Err(io::Error::last_os_error()).unable_to("answer a fork") } else { Ok(()) }
}
