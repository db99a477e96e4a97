//! What passes between upsolve and a supervisor: a length, then JSON, with descriptors attached.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The three standard streams, and a worker's two pipes.
pub const MOST_DESCRIPTORS: usize = 5;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Launch(Launch),
    /// End the child. It is no error if it has just ended by itself.
    Stop,
}

/// A process to start.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub command: Vec<OsString>,
    pub folder: OsString,
    /// Changes to upsolve's own environment. An empty value removes the variable.
    pub environment: Vec<(String, OsString)>,
    /// `None` for a compiler.
    pub confinement: Option<Confinement>,
}

/// The limits that the system enforces. A confined process may write only in the scratch folder.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Confinement {
    pub stack_bytes: u64,
    pub file_bytes: u64,
    /// A backstop for when nobody watches, as after Ctrl-Z.
    pub cpu_seconds: Option<u64>,
}

/// How a process ended.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Report {
    /// As `wait` gives it.
    pub status: i32,
    pub cpu: Duration,
    pub memory_bytes: u64,
}

impl Report {
    pub fn status(&self) -> ExitStatus {
        std::os::unix::process::ExitStatusExt::from_raw(self.status)
    }
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut frame = vec![0; 8];
    serde_json::to_writer(&mut frame, message)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_ne_bytes());

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    let sent = retry_on_intr(|| {
        sendmsg(
            socket,
            &[IoSlice::new(&frame)],
            &mut attached,
            SendFlags::empty(),
        )
    })?;
    socket.write_all(&frame[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 8];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut length)],
            &mut attached,
            RecvFlags::empty(),
        )
    })?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut descriptors = Vec::new();
    for message in attached.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    let mut json = vec![0; u64::from_ne_bytes(length) as usize];
    socket.read_exact(&mut json)?;
    Ok((serde_json::from_slice(&json)?, descriptors))
}
