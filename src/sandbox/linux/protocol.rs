//! What juror and a supervisor say to each other: JSON packets, with descriptors attached.

use crate::model::{Facts, Limits, Tier};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

/// The only argument of a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "--sandbox-supervisor";

const LARGEST_PACKET: usize = 200 << 10;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub tier: Tier,
    pub view: View,
    pub program: Option<OsString>,
    /// A folder of FIFOs. A read-only mount keeps nobody from writing to those, but Landlock does.
    pub fifos: Option<OsString>,
    /// An empty folder for this session alone.
    pub home: OsString,
    pub processes: bool,
    pub role: Role,
}

/// What a session runs.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// One program after another, each with a [`Start`].
    Programs,
    /// One server. Its [`Start`] has one more descriptor than it says, the control socket, and [`Serve`]s follow.
    Server,
    ForkingServer,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// Canonical paths, outer ones first, each readable or hidden.
    pub layers: Vec<(OsString, bool)>,
    /// Other names of readable paths, as (name, target).
    pub links: Vec<(OsString, OsString)>,
}

/// Starts a run. It comes with the three standard streams, and is followed by one [`Place`] for each file, and a `null`
/// with each further descriptor. A `null` in its place ends the run that is going on, if there is one.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub command: Vec<String>,
    pub name: Option<String>,
    pub env: Vec<(String, String)>,
    pub limits: Limits,
    /// Bytes that the working folder may hold, placed files included.
    pub disk: u64,
    pub files: usize,
    pub collect: Vec<String>,
    pub descriptors: usize,
    pub survives_broken_pipe: bool,
}

/// A request for the server. It is followed by one [`Place`] for each file.
#[derive(Serialize, Deserialize)]
pub struct Serve {
    pub arguments: Vec<String>,
    pub limits: Limits,
    pub files: usize,
    pub collect: Vec<String>,
}

/// Puts a file into the working folder. It comes with the content.
#[derive(Serialize, Deserialize)]
pub struct Place {
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    /// The name of a collected file. It comes with the file, open for reading.
    Collected(String),
    Finished(Facts),
    /// The supervisor could not do its job, and exits.
    Failed(String),
}

pub struct Channel {
    socket: OwnedFd,
    packet: Vec<u8>,
}

impl Channel {
    pub fn new(socket: OwnedFd) -> Self {
        Self { socket, packet: vec![0; LARGEST_PACKET] }
    }

    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let packet = serde_json::to_vec(message)?;
        if packet.len() > LARGEST_PACKET {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        rustix::io::retry_on_intr(|| {
            net::sendmsg(&self.socket, &[IoSlice::new(&packet)], &mut control, net::SendFlags::NOSIGNAL)
        })?;
        Ok(())
    }

    /// Fails with `UnexpectedEof` once the other side is gone.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = rustix::io::retry_on_intr(|| {
            let packet = &mut [IoSliceMut::new(&mut self.packet)];
            net::recvmsg(&self.socket, packet, &mut control, net::RecvFlags::CMSG_CLOEXEC)
        })?;
        if received.bytes == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if received.flags.contains(net::ReturnFlags::CTRUNC) {
            return Err(rustix::io::Errno::MFILE.into());
        }
        let mut descriptors = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(attached) = message {
                descriptors.extend(attached);
            }
        }
        Ok((serde_json::from_slice(&self.packet[..received.bytes])?, descriptors))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
