//! Starting, watching and ending processes.
//!
//! Every process is started by a [`Supervisor`], a small process of our own. A child inherits the peak
//! memory of its parent, so only a small parent can measure it. The supervisor also adopts whatever the
//! child leaves running and ends it, even when upsolve itself is killed.

mod core_pin;
mod message;
mod streams;
mod supervisor;
pub(super) mod system;
mod watch;

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub(super) use core_pin::CorePin;
pub(super) use message::{Confinement, Launch, Report};
pub(super) use streams::Streams;
pub(super) use watch::{Budget, Stopped, Watched, watch};

use message::Order;

/// Our end of a supervisor process, which runs one child at a time.
pub(super) struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    /// Starts a supervisor, which removes `scratch` when it ends.
    pub fn start(scratch: Option<&Path>) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = Command::new(system::own_executable()?)
            .arg0("upsolve-supervisor")
            .env(supervisor::ROLE, scratch.unwrap_or("".as_ref()))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket })
    }

    /// Starts a child with `descriptors` as its 0, 1, 2 and so on.
    pub fn launch(&mut self, launch: Launch, descriptors: &[BorrowedFd]) -> io::Result<()> {
        message::send(&self.socket, &Order::Launch(launch), descriptors)
    }

    /// Has the child ended, unless it has already.
    pub fn stop(&mut self) -> io::Result<()> {
        message::send(&self.socket, &Order::Stop, &[])
    }

    /// Waits until the child, and all that it started, is gone.
    pub fn report(&mut self) -> io::Result<Report> {
        match message::receive::<Result<Report, String>>(&self.socket) {
            Ok((report, _)) => report.map_err(io::Error::other),
            // Without Landlock a child can kill its supervisor, and then dies with it.
            Err(error)
                if error.kind() == io::ErrorKind::UnexpectedEof
                    && self.process.wait()?.signal() == Some(libc::SIGKILL) =>
            {
                Ok(Report {
                    status: libc::SIGKILL,
                    ..Report::default()
                })
            }
            Err(error) => Err(error),
        }
    }

    pub fn was_killed(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }

    /// Runs a child to its end, or until it has to be stopped. `input` replaces that of `streams`.
    pub fn run(
        &mut self,
        launch: Launch,
        input: Option<&File>,
        streams: &mut Streams,
        budget: Budget,
    ) -> io::Result<(Report, Watched)> {
        let [output, errors] = streams.outputs();
        let input = input.unwrap_or(streams.input()).as_fd();
        self.launch(launch, &[input, output, errors])?;
        let watched = watch(self.socket.as_fd(), self.id(), streams, budget)?;
        if watched.stopped.is_some() {
            self.stop()?;
        }
        let report = self.report()?;
        streams.make_errors_block()?;
        Ok((report, watched))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
