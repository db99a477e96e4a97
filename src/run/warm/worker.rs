//! Our end of a worker's two pipes.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use crate::run::cache::Entry;
use crate::run::process::system::{self, Cores, Usage};
use crate::run::process::{Budget, CorePin, Launch, Report, Streams, Supervisor, Watched, watch};

/// A pipe delivers this much in one piece, so a worker needs one read.
const MOST_REQUEST_BYTES: usize = 4096;

/// The flags of a reply: the run must be made again cold; the worker must be replaced; it forks.
const REDO: i64 = 1;
const RESTART: i64 = 2;
const FORKS: i64 = 4;

const START_UP: Budget = Budget {
    cpu: Duration::from_secs(10),
    memory_bytes: 1 << 30,
    output_bytes: 1 << 20,
    reused: false,
    cancel: None,
};

pub struct Worker {
    requests: PipeWriter,
    replies: PipeReader,
    /// With a reader left, a request to a dead worker raises no SIGPIPE.
    _unread: PipeReader,
    supervisor: u32,
    /// Its main thread, and the core that this is held to.
    thread: Option<u32>,
    core: Option<usize>,
    _files: Option<Entry>,
    pub arguments: usize,
    /// What starting cost. A cold run pays no more.
    pub start_up: Usage,
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub report: Report,
    pub redo: bool,
    pub restart: bool,
    pub forks: bool,
}

/// `None` if the arguments do not fit in a request.
pub fn encode(arguments: &[OsString]) -> Option<Vec<u8>> {
    let mut request = vec![0; 2];
    for argument in arguments {
        request.extend(
            argument
                .to_str()
                .filter(|text| !text.contains('\0'))?
                .bytes()
                .chain([0]),
        );
    }
    let length = u16::try_from(request.len() - 2).ok()?;
    request[..2].copy_from_slice(&length.to_le_bytes());
    (request.len() <= MOST_REQUEST_BYTES).then_some(request)
}

impl Worker {
    pub(in crate::run) fn start(
        supervisor: &mut Supervisor,
        launch: Launch,
        files: Option<Entry>,
        arguments: usize,
        streams: &mut Streams,
    ) -> io::Result<Self> {
        let ((unread, requests), (replies, their_replies)) = (io::pipe()?, io::pipe()?);
        streams.set_input(&[])?;
        let [output, errors] = streams.outputs();
        let input = streams.input().as_fd();
        supervisor.launch(
            launch,
            &[input, output, errors, unread.as_fd(), their_replies.as_fd()],
        )?;
        Ok(Self {
            requests,
            replies,
            _unread: unread,
            supervisor: supervisor.id(),
            thread: None,
            core: None,
            _files: files,
            arguments,
            start_up: Usage::default(),
        })
    }

    pub fn becomes_ready(&mut self, streams: &mut Streams) -> io::Result<Option<Reply>> {
        let (reply, _) = self.reply(streams, START_UP)?;
        self.thread = system::descendants(self.supervisor).first().copied();
        self.start_up = system::usage(self.supervisor);
        // The system rounds it down to a tick.
        self.start_up.cpu += Duration::from_millis(10);
        Ok(reply)
    }

    /// Has the worker make one run. There is no reply if it died or has to be stopped.
    pub fn ask(
        &mut self,
        request: &[u8],
        streams: &mut Streams,
        budget: Budget,
    ) -> io::Result<(Option<Reply>, Watched)> {
        let pin = CorePin::take();
        if let (Some(core), Some(thread)) = (pin.as_ref().map(CorePin::core), self.thread)
            && self.core.replace(core) != Some(core)
        {
            Cores::only(core).restrict(thread);
        }
        self.requests.write_all(request)?;
        self.reply(streams, budget)
    }

    fn reply(
        &mut self,
        streams: &mut Streams,
        budget: Budget,
    ) -> io::Result<(Option<Reply>, Watched)> {
        let watched = watch(self.replies.as_fd(), self.supervisor, streams, budget)?;
        let mut fields = [[0; 8]; 4];
        if watched.stopped.is_some()
            || self.replies.read(fields.as_flattened_mut()).ok() != Some(32)
        {
            return Ok((None, watched));
        }
        let [status, microseconds, kib, flags] = fields.map(i64::from_ne_bytes);
        let report = Report {
            status: status as i32,
            cpu: Duration::from_micros(microseconds as u64),
            memory_bytes: (kib as u64) << 10,
        };
        Ok((
            Some(Reply {
                report,
                redo: flags & REDO != 0,
                restart: flags & RESTART != 0,
                forks: flags & FORKS != 0,
            }),
            watched,
        ))
    }
}
