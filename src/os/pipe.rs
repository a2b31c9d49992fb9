//! Pipes between programs that talk to each other.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{self, PipeReader, PipeWriter};

pub fn create() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    // Programs that write much before they read count on a large buffer, as other judges give.
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    // Programs may run as another user, and open /dev/stdin.
    rustix::fs::fchmod(&writer, rustix::fs::Mode::from_raw_mode(0o666))?;
    Ok((reader, writer))
}

/// Whether nobody can write to the pipe any more.
pub fn is_closed(pipe: &PipeReader) -> bool {
    let mut watched = [PollFd::new(pipe, PollFlags::empty())];
    let polled = rustix::io::retry_on_intr(|| poll(&mut watched, Some(&Timespec::default())));
    polled.is_ok() && watched[0].revents().contains(PollFlags::HUP)
}
