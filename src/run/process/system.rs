//! All that differs between systems. Outside Linux, each function falls back on a portable call
//! or does nothing.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{Pid, Resource};

use super::message::Report;

/// Static linking and warm runs rest on Linux's C libraries and on its `/proc`.
pub const IS_LINUX: bool = cfg!(target_os = "linux");

/// The start of every scratch folder's name.
pub const SCRATCH_PREFIX: &str = "upsolve-run-";

pub fn own_executable() -> io::Result<PathBuf> {
    // This name holds even after an upgrade has replaced the file.
    if IS_LINUX {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}

/// The most of a resource that a child can be given. `None` if there is no limit.
pub fn hard_limit(resource: Resource) -> Option<u64> {
    rustix::process::getrlimit(resource).maximum
}

/// The stack that a run is due under a memory limit.
pub fn stack_promised(memory_bytes: u64) -> u64 {
    // Each thread reserves as much again, which fails once that is more than the machine has.
    memory_bytes.clamp(8 << 20, 2 << 30)
}

/// As much of that as a child can be given.
pub fn stack_allowed(memory_bytes: u64) -> u64 {
    stack_promised(memory_bytes).min(hard_limit(Resource::Stack).unwrap_or(u64::MAX))
}

/// What Java or Node is told to use of a stack. Their frames are large. With half, an endless
/// recursion overflows the stack before it meets the memory limit.
pub fn runtime_stack(stack_bytes: u64) -> u64 {
    (stack_bytes / 2).min(256 << 20)
}

/// The room on the disk that holds `path`. `None` if it does not tell.
pub fn free_bytes(path: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(path).ok()?;
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// A regular file without a name, in memory if the system can.
pub fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("upsolve", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// Makes this process the parent of its descendants when their own parents end.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Has this process killed when its parent dies.
pub fn depend_on_parent() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
}

/// Removes what is in `folder`, whatever a program did to its permissions.
pub fn empty_folder(folder: &Path) -> io::Result<()> {
    if folder.metadata()?.permissions().mode() & 0o700 != 0o700 {
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            empty_folder(&entry.path())?;
            fs::remove_dir(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

pub fn remove_scratch(folder: &Path) {
    if folder
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
    {
        let _ = empty_folder(folder).and_then(|()| fs::remove_dir(folder));
    }
}

/// A Landlock rule set, open for the life of the process.
#[derive(Clone, Copy)]
pub struct Fence(#[cfg_attr(not(target_os = "linux"), expect(dead_code))] std::os::fd::RawFd);

#[cfg(target_os = "linux")]
impl Fence {
    /// Allows writes only in `folder` and to `/dev/null`, and signals only to one's own processes.
    pub fn around(folder: &Path) -> Option<Self> {
        use landlock::{ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
        use std::os::fd::{IntoRawFd, OwnedFd};

        let writes = AccessFs::from_write(ABI::V3);
        let allowed = landlock::path_beneath_rules([folder, Path::new("/dev/null")], writes);
        let rules = Ruleset::default()
            .handle_access(writes)
            .ok()?
            .scope(Scope::Signal)
            .ok()?;
        let rules: Option<OwnedFd> = rules.create().ok()?.add_rules(allowed).ok()?.into();
        Some(Self(rules?.into_raw_fd()))
    }

    pub fn enter(self) {
        // SAFETY: neither call takes a pointer.
        unsafe {
            libc::prctl(
                libc::PR_SET_NO_NEW_PRIVS,
                1_usize,
                0_usize,
                0_usize,
                0_usize,
            );
            libc::syscall(libc::SYS_landlock_restrict_self, self.0, 0);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Fence {
    pub fn around(_folder: &Path) -> Option<Self> {
        None
    }

    pub fn enter(self) {}
}

/// A set of cores, laid out as Linux has it.
#[derive(Clone, Copy)]
pub struct Cores([usize; Cores::MOST / WORD]);

const WORD: usize = usize::BITS as usize;

impl Cores {
    pub const MOST: usize = 1024;

    pub fn only(core: usize) -> Self {
        Self(std::array::from_fn(|word| {
            usize::from(word == core / WORD) << (core % WORD)
        }))
    }

    pub fn contains(&self, core: usize) -> bool {
        self.0
            .get(core / WORD)
            .is_some_and(|word| word >> (core % WORD) & 1 == 1)
    }

    /// Those that this thread may run on, and the one that it is on.
    pub fn of_this_thread() -> Option<(Self, usize)> {
        #[cfg(target_os = "linux")]
        // SAFETY: the pointer is to as many bytes as the call is told.
        unsafe {
            let mut cores = Self::only(0);
            if libc::sched_getaffinity(0, size_of::<Self>(), cores.0.as_mut_ptr().cast()) == 0 {
                return Some((cores, libc::sched_getcpu().try_into().ok()?));
            }
        }
        None
    }

    /// Keeps a thread to these cores. Thread 0 is this one.
    pub fn restrict(&self, _thread: u32) {
        #[cfg(target_os = "linux")]
        // SAFETY: the pointer is to as many bytes as the call is told.
        unsafe {
            libc::sched_setaffinity(_thread as i32, size_of::<Self>(), self.0.as_ptr().cast());
        }
    }
}

pub enum Reaped {
    One(Pid, Report),
    StillRunning,
    NoChildren,
}

/// Collects any child that has ended.
pub fn reap(wait: bool) -> Reaped {
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and both pointers outlive the call.
    let (id, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        let options = if wait { 0 } else { libc::WNOHANG };
        (
            libc::wait4(-1, &raw mut status, options, &raw mut usage),
            usage,
        )
    };
    if id < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
        return Reaped::NoChildren;
    }
    let Some(id) = Pid::from_raw(id.max(0)) else {
        return Reaped::StillRunning;
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Reaped::One(
        id,
        Report {
            status,
            cpu,
            memory_bytes: usage.ru_maxrss as u64 * unit,
        },
    )
}

/// The file `name` of each thread of a process.
fn thread_files(process: u32, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    threads.filter_map(move |thread| read_text(&thread.path().join(name)))
}

fn read_text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

/// The fields of a `stat` file after the name, which may hold anything. The state is first.
fn stat_fields(stat: &str) -> Vec<&str> {
    stat.rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .collect()
}

fn children(parent: u32) -> Vec<u32> {
    let lists: Vec<String> = thread_files(parent, "children").collect();
    if !lists.is_empty() || Path::new("/proc/thread-self/children").exists() {
        return lists
            .join(" ")
            .split_whitespace()
            .filter_map(|id| id.parse().ok())
            .collect();
    }
    // Not every kernel keeps those lists.
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let child = |process: fs::DirEntry| {
        let id = process.file_name().to_str()?.parse().ok()?;
        let stat = read_text(&process.path().join("stat"))?;
        (stat_fields(&stat).get(1)?.parse() == Ok(parent)).then_some(id)
    };
    processes.filter_map(child).collect()
}

/// Parents come before their children.
pub fn descendants(root: u32) -> Vec<u32> {
    let mut found = children(root);
    let mut next = 0;
    while let Some(&process) = found.get(next) {
        found.extend(children(process));
        next += 1;
    }
    found
}

/// What the descendants of a process use at one moment.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident in the largest process, beyond what its main stack can account for.
    pub data_bytes: u64,
    /// The extent of the largest main stack.
    pub stack_bytes: u64,
}

pub fn usage(root: u32) -> Usage {
    let mut usage = Usage::default();
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    for process in descendants(root) {
        let read = |name| read_text(format!("/proc/{process}/{name}").as_ref()).unwrap_or_default();
        let (stat, status) = (read("stat"), read("status"));
        // User and system time, of the process and of the children that it has waited for.
        let times = stat_fields(&stat).into_iter().skip(11).take(4);
        usage.cpu += tick * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum();
        let bytes = |label| {
            let line = status.lines().find_map(|line| line.strip_prefix(label));
            let kib = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
            kib.unwrap_or(0) << 10
        };
        let stack = bytes("VmStk:");
        usage.stack_bytes = usage.stack_bytes.max(stack);
        usage.data_bytes = usage.data_bytes.max(bytes("VmRSS:").saturating_sub(stack));
    }
    usage
}

/// Whether a thread of any descendant is running, or waits only for a core or the disk.
pub fn is_busy(root: u32) -> bool {
    let mut threads = descendants(root)
        .into_iter()
        .flat_map(|process| thread_files(process, "stat"));
    threads.any(|stat| matches!(stat_fields(&stat).first(), Some(&("R" | "D"))))
}

/// Starts a command that may outlive this process, and that only gets the time which nothing else
/// wants. It keeps `held` open.
pub fn start_in_background(
    command: &[std::ffi::OsString],
    folder: &Path,
    held: File,
) -> io::Result<()> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .current_dir(folder)
        .stdin(held)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    _ = rustix::process::setpriority_pgrp(Some(rustix::process::Pid::from_child(&child)), 19);
    std::thread::spawn(move || child.wait());
    Ok(())
}
