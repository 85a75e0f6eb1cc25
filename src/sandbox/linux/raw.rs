//! The system calls that no crate of ours wraps. This is the library's only unsafe code.
#![allow(unsafe_code)]

use landlock::{AccessFs, PathBeneath, RulesetCreated, RulesetCreatedAttr};
use libc::{seccomp_notif, seccomp_notif_resp};
use rustix::fs::{Mode, OFlags};
use seccompiler::sock_filter;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

/// Keeps from programs the files that whoever started the grader left open.
pub fn close_inherited_files() {
    let open = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    for file in
        open.filter_map(|entry| entry.file_name().to_str()?.parse::<RawFd>().ok()).filter(|&it| it > 2)
    {
        // SAFETY: this only sets a flag.
        unsafe { libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// Between its fork and its start, the program takes on these rules, and one for its own folder of `/proc`.
pub fn restrict_before_start(command: &mut Command, rules: RulesetCreated) {
    let mut rules = Some(rules);
    let restrict = move || {
        let own = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let rule = PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir);
        let status = rules.take().and_then(|rules| rules.add_rule(rule).ok()?.restrict_self().ok());
        status.map(drop).ok_or(io::ErrorKind::PermissionDenied.into())
    };
    // SAFETY: it only makes system calls. It takes no lock and no memory, which another thread might have held.
    unsafe { command.pre_exec(restrict) };
}

/// A process that has ended, with the children that it waited for.
pub struct Ended {
    pub id: u32,
    pub status: ExitStatus,
    pub seconds: f64,
    pub peak_bytes: u64,
}

/// Waits for any child. Returns `None` if all still run and it may not block, and an error if there is none.
pub fn reap(block: bool) -> io::Result<Option<Ended>> {
    let (mut status, flags) = (0, libc::__WALL | if block { 0 } else { libc::WNOHANG });
    // SAFETY: `rusage` holds only integers, and both pointers outlive the call.
    let (id, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, flags, &mut used), used)
    };
    let id = u32::try_from(id).map_err(|_| io::Error::last_os_error())?;
    let seconds =
        [used.ru_utime, used.ru_stime].iter().map(|it| it.tv_sec as f64 + it.tv_usec as f64 / 1e6).sum();
    let (status, peak_bytes) = (ExitStatus::from_raw(status), used.ru_maxrss as u64 * 1024);
    Ok((id != 0).then_some(Ended { id, status, seconds, peak_bytes }))
}

/// Receives the system calls that a seccomp filter leaves to us.
pub struct Listener(pub OwnedFd);

pub enum Verdict {
    Allow,
    /// It succeeds, and does nothing.
    Pretend,
    Fail(i32),
}

impl Listener {
    /// Puts the filter on this thread.
    pub fn install(filter: &[sock_filter]) -> io::Result<Listener> {
        let program =
            libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
        let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
        // SAFETY: both crates lay out an instruction as the kernel does, which only copies them.
        match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &program) } {
            ..0 => Err(io::Error::last_os_error()),
            // SAFETY: the file is new, so nothing else owns it.
            file => Ok(Listener(unsafe { OwnedFd::from_raw_fd(file as RawFd) })),
        }
    }

    /// Answers one call, unless its caller has died.
    pub fn answer(&self, judge: impl FnOnce(&seccomp_notif) -> Verdict) {
        // SAFETY: the structure holds only integers, and is the one that this request fills.
        let (failed, call) = unsafe {
            let mut call: seccomp_notif = std::mem::zeroed();
            (libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) != 0, call)
        };
        if failed {
            return;
        }
        let (error, flags) = match judge(&call) {
            Verdict::Allow => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Verdict::Pretend => (0, 0),
            Verdict::Fail(code) => (-code, 0),
        };
        let reply = seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // SAFETY: the structure is the one that this request reads.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &reply) };
    }
}
