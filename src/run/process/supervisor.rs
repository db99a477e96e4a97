//! The inside of a supervisor process.
//!
//! A supervisor is a second copy of whatever executable links this library. It takes over before
//! `main`, so that executable need not know.

use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{fcntl_dupfd_cloexec, retry_on_intr};
use rustix::process::{Pid, Resource, Rlimit, Signal};

use super::message::{self, Confinement, Launch, MOST_DESCRIPTORS, Order, Report};
use super::system::{self, Fence, Reaped};

/// Set in a supervisor's environment, to its scratch folder or to nothing.
pub const ROLE: &str = "UPSOLVE_SUPERVISOR";

#[used]
#[cfg_attr(
    target_vendor = "apple",
    unsafe(link_section = "__DATA,__mod_init_func")
)]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = take_over_if_asked;

extern "C" fn take_over_if_asked() {
    let Some(scratch) = std::env::var_os(ROLE) else {
        return;
    };
    // SAFETY: there is one thread before `main`, and ignoring a signal installs no code.
    unsafe {
        std::env::remove_var(ROLE);
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
    }
    // This ends when upsolve closes the socket, or dies.
    let _ = serve(Path::new(&scratch));
    end_descendants();
    system::remove_scratch(Path::new(&scratch));
    signal_hook::low_level::exit(0);
}

fn serve(scratch: &Path) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (mut child_ended, on_signal) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, on_signal)?;
    system::adopt_orphans();
    let fence = Fence::around(scratch);
    loop {
        let (Order::Launch(launch), descriptors) = message::receive(&socket)? else {
            continue;
        };
        let report = match start(&launch, descriptors, fence) {
            Ok(child) => Ok(attend(child, &socket, &mut child_ended)?),
            Err(error) => Err(error.to_string()),
        };
        message::send(&socket, &report, &[])?;
    }
}

fn start(launch: &Launch, received: Vec<OwnedFd>, fence: Option<Fence>) -> io::Result<Pid> {
    // Moved above the numbers that they get in the child, so that none overwrites another.
    let descriptors = received
        .into_iter()
        .map(|descriptor| fcntl_dupfd_cloexec(descriptor, MOST_DESCRIPTORS as i32))
        .collect::<Result<Vec<_>, _>>()?;
    let confinement = launch.confinement;
    let prepare = move || {
        if let Some(confinement) = confinement {
            confine(confinement, fence);
        }
        system::depend_on_parent();
        if descriptors.len() == MOST_DESCRIPTORS {
            // A worker looks for what its runs leave behind.
            system::adopt_orphans();
        }
        for (number, descriptor) in (0..).zip(&descriptors) {
            // SAFETY: the descriptors that this replaces belong to the supervisor, and are not used
            // between here and `exec`.
            if unsafe { libc::dup2(descriptor.as_raw_fd(), number) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    let mut command = Command::new(&launch.command[0]);
    command
        .args(&launch.command[1..])
        .current_dir(&launch.folder)
        .process_group(0);
    for (name, value) in &launch.environment {
        if value.is_empty() {
            command.env_remove(name)
        } else {
            command.env(name, value)
        };
    }
    // SAFETY: the supervisor has one thread, so its child may do anything before `exec`.
    let child = unsafe { command.pre_exec(prepare) }.spawn()?;
    Ok(Pid::from_child(&child))
}

fn confine(confinement: Confinement, fence: Option<Fence>) {
    let limit = |resource, wanted: u64| {
        let maximum = rustix::process::getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        let _ = rustix::process::setrlimit(resource, Rlimit { current, maximum });
    };
    limit(Resource::Core, 0);
    limit(Resource::As, u64::MAX);
    limit(Resource::Data, u64::MAX);
    limit(Resource::Stack, confinement.stack_bytes);
    limit(Resource::Fsize, confinement.file_bytes);
    if let Some(seconds) = confinement.cpu_seconds {
        limit(Resource::Cpu, seconds);
    }
    if let Some(fence) = fence {
        fence.enter();
    }
}

/// Waits for the child to end, or for an order to end it, and then ends what it left running.
fn attend(child: Pid, socket: &UnixStream, child_ended: &mut UnixStream) -> io::Result<Report> {
    let kill_group = || rustix::process::kill_process_group(child, Signal::KILL);
    let mut orphans_cpu = std::time::Duration::ZERO;
    loop {
        let mut ready = [
            PollFd::new(socket, PollFlags::IN),
            PollFd::new(child_ended, PollFlags::IN),
        ];
        retry_on_intr(|| poll(&mut ready, None))?;
        if !ready[0].revents().is_empty() {
            let _ = kill_group();
            let _ = rustix::process::kill_process(child, Signal::KILL);
            message::receive::<Order>(socket)?;
            continue;
        }
        let _signals = child_ended.read(&mut [0; 64])?;
        while let Reaped::One(id, mut report) = system::reap(false) {
            if id == child {
                let _ = kill_group();
                report.cpu += orphans_cpu + end_descendants();
                return Ok(report);
            }
            orphans_cpu += report.cpu;
        }
    }
}

/// Returns the CPU time that they had used.
fn end_descendants() -> std::time::Duration {
    let mut cpu = std::time::Duration::ZERO;
    let mut reaped = system::reap(false);
    loop {
        reaped = match reaped {
            Reaped::NoChildren => return cpu,
            Reaped::One(_, report) => {
                cpu += report.cpu;
                system::reap(false)
            }
            Reaped::StillRunning => {
                let found = system::descendants(std::process::id());
                for id in found.iter().filter_map(|id| Pid::from_raw(*id as i32)) {
                    let _ = rustix::process::kill_process(id, Signal::KILL);
                }
                system::reap(true)
            }
        };
    }
}
