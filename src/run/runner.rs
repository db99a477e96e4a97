//! Running a program again and again under limits.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::outcome::{End, Outcome, Seen};
use super::process::{
    Budget, Confinement, Keeper, Launch, Report, Stopped, Streams, Watched, interrupted, system,
};
use super::program::Program;

/// The most bytes that a run may write to standard output, or to any one file.
pub const OUTPUT_LIMIT: u64 = 64 << 20;

/// Makes runs repeatable, and keeps the user's own settings from changing a verdict.
const ENVIRONMENT: [(&str, &str); 6] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONUNBUFFERED", ""),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("ASAN_OPTIONS", "detect_leaks=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, and the size of the stack.
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory_mib: 1024,
        }
    }
}

impl Limits {
    pub(super) fn memory_bytes(self) -> u64 {
        self.memory_mib.saturating_mul(1 << 20)
    }
}

/// How each run begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In a fresh process.
    Cold,
    /// In a worker that has already started up, wherever that gives the same result.
    Warm,
}

/// Where standard input comes from. The program sees a regular file either way.
#[derive(Clone, Copy, Debug)]
pub enum Stdin<'a> {
    /// These bytes.
    Bytes(&'a [u8]),
    /// This file.
    File(&'a Path),
}

impl Default for Stdin<'_> {
    fn default() -> Self {
        Self::Bytes(&[])
    }
}

/// One run to make.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Its standard input.
    pub input: Stdin<'a>,
    /// Its arguments. A path among them must be absolute, or name one of `files`.
    pub args: &'a [OsString],
    /// Names and contents to write first into its working folder, which is otherwise empty. A name
    /// that ends in `/` makes a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// A file to read back from that folder afterwards.
    pub collect: Option<&'a str>,
    /// Replaces the time limit for this run.
    pub time: Option<Duration>,
}

impl<'a> Request<'a> {
    /// A run with this standard input and nothing else.
    pub fn with_input(input: &'a [u8]) -> Self {
        Self {
            input: Stdin::Bytes(input),
            ..Self::default()
        }
    }
}

/// A run that could not be made, through no fault of the program.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// Ctrl-C was pressed.
    #[error("interrupted")]
    Interrupted,
    /// The system refused something.
    #[error("cannot run the program: {0}")]
    System(io::Error),
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

/// Runs one program, one run at a time. Its processes start with the first run and end with it.
pub struct Runner {
    program: Program,
    limits: Limits,
    station: Option<Station>,
}

/// What runs reuse. The keeper comes first, so that its child is gone before the folder.
struct Station {
    keeper: Option<Keeper>,
    streams: Streams,
    scratch: TempDir,
}

impl Runner {
    /// Starts nothing yet.
    pub fn new(program: &Program, limits: Limits, _start: Start) -> Self {
        Self {
            program: program.clone(),
            limits,
            station: None,
        }
    }

    /// Runs the program once. Nothing that it started outlives the call.
    pub fn run(&mut self, request: &Request) -> Result<Outcome, RunError> {
        if interrupted() {
            return Err(RunError::Interrupted);
        }
        let mut station = match self.station.take() {
            Some(station) => station,
            None => Station {
                keeper: None,
                streams: Streams::new()?,
                scratch: tempfile::Builder::new()
                    .prefix(system::SCRATCH_PREFIX)
                    .tempdir()?,
            },
        };
        // After an error the station is in an unknown state, and is dropped.
        let outcome = self.run_cold(&mut station, request)?;
        self.station = Some(station);
        Ok(outcome)
    }

    fn run_cold(&self, station: &mut Station, request: &Request) -> Result<Outcome, RunError> {
        let budget = self.budget(request);
        station.lay_out(request)?;
        let file = match request.input {
            Stdin::Bytes(bytes) => station.streams.set_input(bytes).map(|()| None)?,
            Stdin::File(path) => Some(File::open(path).map_err(about(path))?),
        };
        let mut command = self
            .program
            .0
            .command(self.program.0.values.clone(), self.limits);
        command.extend_from_slice(request.args);
        let program = command[0].clone();
        let backstop = budget.cpu.as_secs().saturating_add(2);
        let launch = self.launch(command, station.scratch.path(), Some(backstop));
        let keeper = match &mut station.keeper {
            Some(keeper) => keeper,
            none => none.insert(Keeper::start(Some(station.scratch.path()))?),
        };
        let ran = keeper.run(launch, file.as_ref(), &mut station.streams, budget);
        let (report, watched) = ran.map_err(about(program.as_ref()))?;
        self.conclude(station, request, report, watched)
    }

    fn budget(&self, request: &Request) -> Budget {
        Budget {
            cpu: request.time.unwrap_or(self.limits.time),
            memory_bytes: self.program.0.memory_allowed(self.limits),
            output_bytes: OUTPUT_LIMIT,
            reused: false,
        }
    }

    fn launch(&self, command: Vec<OsString>, scratch: &Path, cpu_seconds: Option<u64>) -> Launch {
        let fixed = ENVIRONMENT.map(|(name, value)| (name.to_owned(), value.into()));
        Launch {
            command,
            folder: scratch.into(),
            environment: [("TMPDIR".to_owned(), scratch.into())]
                .into_iter()
                .chain(fixed)
                .collect(),
            confinement: Some(Confinement {
                stack_bytes: system::stack_allowed(self.limits.memory_bytes()),
                file_bytes: OUTPUT_LIMIT + 1,
                cpu_seconds,
            }),
        }
    }

    /// Gathers what a run left and decides how it ended.
    fn conclude(
        &self,
        station: &mut Station,
        request: &Request,
        report: Report,
        watched: Watched,
    ) -> Result<Outcome, RunError> {
        let (budget, status) = (self.budget(request), report.status());
        let (stdout, stderr) = station.streams.take_outputs()?;
        let scratch = station.scratch.path();
        let stack = system::stack_allowed(self.limits.memory_bytes());
        let segfault = status.signal() == Some(libc::SIGSEGV);
        let mut outcome = Outcome {
            end: status
                .code()
                .map_or(End::Signal(status.signal().unwrap_or(0)), End::Exit),
            stdout,
            stderr: self.program.0.renames.apply(stderr),
            collected: request
                .collect
                .and_then(|name| fs::read(scratch.join(name)).ok()),
            cpu: report.cpu.max(watched.cpu),
            wall: watched.wall,
            memory_bytes: report.memory_bytes.max(watched.data_bytes),
            warm: false,
            seen: Seen {
                // A small stack can fill between two measurements, but then it shows in the peak.
                stack_overflow: watched.stack_bytes > stack / 2
                    || segfault && report.memory_bytes >= stack,
                idle: watched.stopped == Some(Stopped::Idle),
                opens_file: self.program.0.opens_file,
            },
        };
        outcome.end = match watched.stopped {
            Some(Stopped::Interrupt) => return Err(RunError::Interrupted),
            Some(Stopped::Cpu | Stopped::Idle) => End::TimeLimit,
            Some(Stopped::Memory) => End::MemoryLimit,
            Some(Stopped::Output) => End::OutputLimit,
            None if outcome.stdout.len() as u64 > OUTPUT_LIMIT => End::OutputLimit,
            None if outcome.end == End::Signal(libc::SIGXFSZ) => End::OutputLimit,
            None if outcome.cpu > budget.cpu => End::TimeLimit,
            None if outcome.overflowed_stack() => outcome.end,
            None if outcome.memory_bytes > budget.memory_bytes => End::MemoryLimit,
            None if outcome.ran_out_of_memory() => End::MemoryLimit,
            None => outcome.end,
        };
        Ok(outcome)
    }
}

impl Station {
    /// Leaves the request's files in the scratch folder, and nothing else.
    fn lay_out(&self, request: &Request) -> io::Result<()> {
        let scratch = self.scratch.path();
        system::empty_folder(scratch)?;
        for (name, contents) in request.files {
            if let Some((folder, _)) = name.rsplit_once('/') {
                fs::create_dir_all(scratch.join(folder))?;
            }
            if !name.ends_with('/') {
                fs::write(scratch.join(name), contents)?;
            }
        }
        Ok(())
    }
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
