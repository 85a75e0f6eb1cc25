//! What a program may not do. Landlock guards the contents of files. All else is left to seccomp, even where a new
//! Landlock could do it, so that every kernel since 5.13 confines in the same way.

use super::super::OWN_PROCESS;
use super::raw::{self, Listener};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    RulesetStatus, path_beneath_rules,
};
use libc::*;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    apply_filter, sock_filter,
};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Calls that only x86-64 has, beside their newer forms.
macro_rules! with_old {
    ($($new:expr),*; $($old:expr),*) => { &[$($new,)* $(#[cfg(target_arch = "x86_64")] $old,)*] };
}

/// The warden lets a signal through only to the program's own processes.
pub const SIGNALS: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
/// Landlock does not guard modes, but a linker must set one. The warden sets those in the copy, and no other.
pub const MODES: &[c_long] = with_old![SYS_fchmod, SYS_fchmodat; SYS_chmod];

/// These do nothing: Landlock does not guard owners and times, and `cp` or `tar` would stop at an error.
/// All of a run's processes stay in one group, which one signal ends however fast they fork.
const PRETENDED: &[c_long] = with_old![SYS_setsid, SYS_fchown, SYS_fchownat, SYS_utimensat; SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network, and local servers.
    SYS_socket, SYS_connect, SYS_bind,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_process_madvise, SYS_kcmp, SYS_migrate_pages,
    SYS_move_pages, SYS_perf_event_open, SYS_ioprio_set,
    // Stores that outlast a run.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_msgget, SYS_msgsnd,
    SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
    // Files outside the copy. Landlock guards truncating only from Linux 6.2.
    SYS_truncate, SYS_inotify_add_watch, SYS_fanotify_init,
    // The kernel itself.
    SYS_unshare, SYS_setns, SYS_bpf, SYS_userfaultfd, SYS_syslog,
];

/// These seem not to exist, so that libraries fall back on others.
#[rustfmt::skip]
const ABSENT: &[c_long] = &[
    // A filter cannot see their arguments.
    SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_pidfd_open, SYS_pidfd_send_signal, SYS_pidfd_getfd,
    // They hold memory that is not measured.
    SYS_memfd_create, SYS_memfd_secret,
];
/// Calls from this number on are newer than these lists, or of the x32 interface. They are absent too.
const FIRST_UNKNOWN: u32 = 451;

/// These fail as on a file system that lacks them, which those who copy files expect.
#[rustfmt::skip]
const UNSUPPORTED: &[c_long] = &[
    // It takes disk space that is not measured.
    SYS_fallocate,
    // Landlock does not guard attributes.
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    SYS_getxattr, SYS_lgetxattr, SYS_listxattr, SYS_llistxattr,
];

/// Confines this thread, and all that it starts, to the working folder.
pub fn this_thread(readable: &[PathBuf]) -> Outcome<Listener> {
    if !Path::new("/proc/thread-self/children").exists() {
        return Err("this kernel does not list a process's children".into());
    }
    let widest = readable.iter().map(|path| if path == OWN_PROCESS { Path::new("/proc") } else { path });
    if file_rules(widest)?.restrict_self()?.ruleset == RulesetStatus::NotEnforced {
        return Err("this kernel lacks Landlock, or has it turned off".into());
    }
    // Root becomes a user like any other. Landlock has set `no_new_privs`, so no program gets these back.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    guard_calls().map_err(|error| format!("the kernel refused a seccomp filter ({error})").into())
}

/// Makes the program narrow the thread's view of `/proc` to its own folder, which does not exist before the fork.
pub fn narrow(command: &mut Command, readable: &[PathBuf]) -> io::Result<()> {
    if readable.iter().any(|path| path == OWN_PROCESS) {
        let others = readable.iter().map(PathBuf::as_path).filter(|path| *path != OWN_PROCESS);
        raw::restrict_before_start(command, file_rules(others).map_err(io::Error::other)?);
    }
    Ok(())
}

fn file_rules<'a>(readable: impl Iterator<Item = &'a Path>) -> Result<RulesetCreated, RulesetError> {
    use AccessFs::{MakeBlock, MakeChar, MakeFifo, MakeSock, MakeSym, ReadFile, Truncate, WriteFile};
    let all = AccessFs::from_all(ABI::V3);
    // With only plain files and folders in the copy, nothing there can lead us out of it or make us wait.
    let own = all & !(MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock);
    Ruleset::default()
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V3)))?
        .add_rules(path_beneath_rules(["/dev/null"], ReadFile | WriteFile | Truncate))?
        .add_rules(path_beneath_rules(["."], own))
}

/// A call, and the tests that its arguments must all pass: each has a place, a comparison and a value.
type Case = (c_long, Vec<(u8, SeccompCmpOp, c_int)>);

fn guard_calls() -> Outcome<Listener> {
    let has = |place, bits: c_int| (place, MaskedEq(bits as u64), bits);
    let mut refused = vec![
        (SYS_clone, vec![has(0, CLONE_NEWUSER)]),
        // A pair of datagram sockets can also send to an address.
        (SYS_socketpair, vec![has(1, SOCK_DGRAM)]),
        (SYS_socketpair, vec![(0, Ne, AF_UNIX)]),
        (SYS_setpriority, vec![(0, Ne, PRIO_PROCESS as c_int)]),
        (SYS_setpriority, vec![(1, Ne, 0)]),
        // It would hide the process's use of the disk.
        (SYS_prctl, vec![(0, Eq, PR_SET_DUMPABLE)]),
    ];
    let only_on_itself =
        [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr];
    refused.extend(only_on_itself.map(|call| (call, vec![(0, Ne, 0)])));
    // A file's owner is sent signals, and a lease stalls others. 15 is `F_SETOWN_EX`.
    refused.extend([F_SETOWN, 15, F_SETLEASE, F_NOTIFY].map(|request| (SYS_fcntl, vec![(1, Eq, request)])));
    // An older Landlock lets a file be emptied as it is opened, if that is not for writing.
    let opens: &[(c_long, u8)] = with_old![(SYS_openat, 2); (SYS_open, 1)];
    for &(call, flags) in opens {
        let emptied = |mode| (call, vec![(flags, MaskedEq((O_TRUNC | O_ACCMODE) as u64), O_TRUNC | mode)]);
        refused.extend([O_RDONLY, O_ACCMODE].map(emptied));
    }
    // Other requests can change a file that is open only for reading.
    let harmless = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| (1, Ne, request as c_int));

    let errno = |code: c_int| SECCOMP_RET_ERRNO | code as u32;
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut absent = vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        instruction(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 1),
        instruction(BPF_RET | BPF_K, errno(ENOSYS), 0),
    ];
    absent.extend(filter(errno(ENOSYS), ABSENT, vec![])?);
    apply_filter(&absent)?;
    apply_filter(&filter(errno(EPERM), REFUSED, refused)?)?;
    apply_filter(&filter(errno(EOPNOTSUPP), UNSUPPORTED, vec![])?)?;
    apply_filter(&filter(errno(ENOTTY), &[], vec![(SYS_ioctl, harmless.into())])?)?;
    apply_filter(&filter(errno(0), PRETENDED, vec![])?)?;
    let asked = [SIGNALS, MODES, &[SYS_setpgid]].concat();
    Ok(Listener::install(&filter(SECCOMP_RET_USER_NOTIF, &asked, vec![])?)?)
}

/// Returns a filter that takes the action on these calls and cases, and allows the rest.
fn filter(action: u32, calls: &[c_long], cases: Vec<Case>) -> Outcome<BpfProgram> {
    let mut rules = BTreeMap::from_iter(calls.iter().map(|&call| (call as _, Vec::new())));
    for (call, tests) in cases {
        let condition =
            |(place, test, value)| SeccompCondition::new(place, SeccompCmpArgLen::Dword, test, value as u64);
        let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
        rules.entry(call as _).or_default().push(SeccompRule::new(conditions)?);
    }
    // The crate cannot name the action that asks a listener, so another stands in for it.
    let processor = std::env::consts::ARCH.try_into()?;
    let mut program: BpfProgram =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Log, processor)?.try_into()?;
    let stands_in = |step: &&mut sock_filter| u32::from(step.code) == BPF_RET && step.k == SECCOMP_RET_LOG;
    program.iter_mut().filter(stands_in).for_each(|step| step.k = action);
    Ok(program)
}
