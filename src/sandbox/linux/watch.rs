//! The warden's free thread. It holds a program to its limits, and judges the calls that seccomp leaves to it.
//!
//! The kernel's own limits would not do. They count each process apart, that on processes does not bind root, and
//! those on memory count what is only reserved, and end in a crash that looks like any other.

use super::super::{End, Limits, MIB, MOST_DISK, Order, folder, lock};
use super::confine::{MODES, SIGNALS};
use super::raw::{Listener, Verdict};
use super::usage::{self, Usage};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, getpgid, kill_process, kill_process_group, prlimit};
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The time between two looks at a program.
pub const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

#[derive(Default)]
pub struct Watch {
    /// It is set once the other thread is ready, and is empty if that is not confined.
    listener: OnceLock<Option<Listener>>,
    running: Mutex<Option<Running>>,
}

struct Running {
    /// The first process, which leads the group of them all.
    group: Option<Pid>,
    limits: Limits,
    disk: u64,
    /// The time on the clock.
    age: Duration,
    looked: Instant,
    looks: u64,
    /// For how long none of its threads wanted a processor.
    idle: Duration,
    is_over: bool,
    breach: Option<Breach>,
}

pub struct Breach {
    pub end: End,
    pub waited: bool,
}

impl Watch {
    pub fn listen(&self, listener: Option<Listener>) {
        let _ = self.listener.set(listener);
    }

    pub fn begin(&self, order: &Order) {
        *lock(&self.running) = Some(Running {
            group: None,
            limits: order.limits,
            disk: order.disk,
            age: Duration::ZERO,
            looked: Instant::now(),
            looks: 0,
            idle: Duration::ZERO,
            is_over: false,
            breach: None,
        });
    }

    pub fn started(&self, program: Pid) {
        lock(&self.running).iter_mut().for_each(|running| running.group = Some(program));
    }

    /// Ends all of the program's processes.
    pub fn stop(&self) {
        let group = lock(&self.running).as_mut().and_then(|running| {
            running.is_over = true;
            running.group
        });
        // The lock is free again, since the other thread must judge this signal.
        let _ = group.map(|group| kill_process_group(group, Signal::KILL));
    }

    /// Returns the limit at which the program was stopped.
    pub fn finish(&self) -> Option<Breach> {
        lock(&self.running).take()?.breach
    }

    /// Keeps watch until the other thread is done.
    pub fn keep(&self, root: &Path, is_done: impl Fn() -> bool) {
        let grader = std::io::stdin();
        let pause = || std::thread::sleep(Duration::from_micros(200));
        while !is_done() {
            let Some(listener) = self.listener.get() else {
                pause();
                continue;
            };
            // With no flags, only the end of the grader's pipe is an event.
            let mut sources = vec![PollFd::new(&grader, PollFlags::empty())];
            sources.extend(listener.iter().map(|listener| PollFd::new(&listener.0, PollFlags::IN)));
            let _ = poll(&mut sources, Some(&TICK));
            let is_alone = !sources[0].revents().is_empty();
            if let Some(running) = &mut *lock(&self.running) {
                if let Some(listener) =
                    listener.as_ref().filter(|_| sources[1].revents().contains(PollFlags::IN))
                {
                    listener.answer(|call| running.judge(call, root));
                }
                running.is_over |= is_alone;
                running.look(root);
            }
            if is_alone {
                pause();
            }
        }
    }
}

impl Running {
    /// Only numbers decide here. A program could change what is in its memory once we had read it.
    fn judge(&mut self, call: &libc::seccomp_notif, root: &Path) -> Verdict {
        let (number, target) = (call.data.nr.into(), call.data.args[0] as i32);
        if MODES.contains(&number) {
            // Weighing the copy also makes each of its files runnable.
            folder::fits(root, self.disk);
            Verdict::Pretend
        } else if SIGNALS.contains(&number) {
            let group = match target {
                0 => Ok(self.group),
                ..0 => Ok(target.checked_neg().and_then(Pid::from_raw)),
                1.. => getpgid(Pid::from_raw(target)).map(Some),
            };
            match group {
                // -1 stands for every process, and no run's group has the number 1.
                Ok(group) if group.is_some() && group == self.group => Verdict::Allow,
                Ok(_) => Verdict::Fail(libc::EPERM),
                Err(error) => Verdict::Fail(error.raw_os_error()),
            }
        } else if self.group.is_none() {
            // A run's first `setpgid` is our own, before the program is loaded.
            self.group = Pid::from_raw(call.pid as i32);
            // This ends an endless loop even if the warden is killed.
            let most = Some((self.limits.seconds as u64).saturating_add(10));
            let _ = prlimit(self.group, Resource::Cpu, Rlimit { current: most, maximum: most });
            Verdict::Allow
        } else {
            Verdict::Pretend
        }
    }

    fn look(&mut self, root: &Path) {
        let since = self.looked.elapsed();
        let Some(group) = self.group.filter(|_| since.as_nanos() >= TICK.tv_nsec as u128) else { return };
        let (processes, too_many) = usage::processes(group);
        if !self.is_over {
            let crowded =
                || Breach { end: End::Crashed("too many processes or threads".into()), waited: false };
            self.breach = if too_many { Some(crowded()) } else { self.check(&processes, since, root) };
            self.is_over = self.breach.is_some();
        }
        if self.is_over {
            let _ = kill_process_group(group, Signal::KILL);
            // Only a program that is not confined can have left its group.
            processes.iter().for_each(|process| _ = kill_process(process.id, Signal::KILL));
        }
        (self.looked, self.looks) = (Instant::now(), self.looks + 1);
    }

    fn check(&mut self, processes: &[usage::Process], since: Duration, root: &Path) -> Option<Breach> {
        let used = Usage::of(processes, self.limits.memory.saturating_mul(MIB));
        // A long gap means that we were suspended too, as in a cluster's queue or a closed laptop.
        let since = since.min(Duration::from_millis(100));
        self.age += since;
        // A wait for a processor is the machine's fault, so only a far later deadline counts it.
        if !used.is_busy {
            self.idle += since;
        }
        let patience = self.limits.patience();
        let waited = self.idle.as_secs_f64() > patience || self.age.as_secs_f64() > 30.0 * patience;
        let (end, waited) = if used.bytes / MIB > self.limits.memory {
            (End::OutOfMemory, false)
        } else if used.seconds > self.limits.seconds {
            (End::OutOfTime, false)
        // A file that is open but has no name is not in the folder, so all writing has a bound too.
        } else if used.written > 4 * MOST_DISK || self.looks % 5 == 4 && !folder::fits(root, self.disk) {
            (End::TooMuchOutput, false)
        } else {
            (waited.then_some(End::OutOfTime)?, true)
        };
        Some(Breach { end, waited })
    }
}
