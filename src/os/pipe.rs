//! Pipes between programs that talk to each other.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{CWD, FileType, Mode, OFlags};
use rustix::net::{AddressFamily, SocketFlags, SocketType};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::path::Path;

/// Programs may run as another user, and open a FIFO or /dev/stdin.
const OPEN_TO_ALL: Mode = Mode::from_raw_mode(0o666);

pub fn create() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = create_small()?;
    // Programs that write much before they read count on a large buffer, as other judges give.
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    Ok((reader, writer))
}

/// One with the usual buffer. Hundreds of large ones would use up their user's share.
pub fn create_small() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fchmod(&writer, OPEN_TO_ALL)?;
    Ok((reader, writer))
}

pub fn create_fifo(path: &Path) -> io::Result<()> {
    rustix::fs::mknodat(CWD, path, FileType::Fifo, OPEN_TO_ALL, 0)?;
    Ok(rustix::fs::chmod(path, OPEN_TO_ALL)?)
}

/// Opens both ends of a FIFO, which never waits, and ends the wait of anyone else who is opening it.
pub fn open_both_ends(fifo: &Path) -> io::Result<File> {
    Ok(rustix::fs::open(fifo, OFlags::RDWR | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// Whether nobody can write to the pipe any more.
pub fn is_closed(pipe: &PipeReader) -> bool {
    let mut watched = [PollFd::new(pipe, PollFlags::empty())];
    let polled = rustix::io::retry_on_intr(|| poll(&mut watched, Some(&Timespec::default())));
    polled.is_ok() && watched[0].revents().contains(PollFlags::HUP)
}

/// Two sockets that are joined to each other, and keep their packets apart.
pub fn create_for_packets() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}
