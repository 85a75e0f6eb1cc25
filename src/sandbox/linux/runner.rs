//! The warden's confined thread. It starts a program, takes its output, and sees that all its processes end.

use super::super::{End, Fault, MIB, MOST_OUTPUT, Order, Run};
use super::watch::{TICK, Watch};
use super::{confine, raw};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, ExitStatus};

pub fn run(order: &Order, readable: &[PathBuf], watch: &Watch) -> Result<Run, Fault> {
    let mut child = match spawn(order, readable, watch) {
        Ok(child) => child,
        Err(error) => {
            watch.finish();
            if order.program.is_relative()
                && rustix::fs::statvfs(".")
                    .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
            {
                return Err(Fault::NoSpace("it is mounted `noexec`".into()));
            }
            return order.not_started(&error, order.program.exists());
        }
    };
    watch.started(Pid::from_child(&child));
    let mut pipes = Pipes::new(&mut child, &order.stdin);
    let talked = pipes.talk(Pid::from_child(&child));
    if talked.is_err() || pipes.is_flooded() {
        watch.stop();
    }

    // The run is over once its first process is. Whatever that left behind is ended.
    let (mut status, mut seconds, mut peak, mut block) = (None, 0.0, 0, true);
    while let Ok(ended) = raw::reap(block) {
        block = ended.is_none() || status.is_none() && ended.as_ref().is_some_and(|it| it.id != child.id());
        let Some(ended) = ended else {
            watch.stop();
            continue;
        };
        status = status.or((ended.id == child.id()).then_some(ended.status));
        (seconds, peak) = (seconds + ended.seconds, ended.peak_bytes.max(peak));
    }
    let breach = watch.finish();
    talked.and_then(|()| pipes.exchange())?;

    let (was_stopped, waited) = (breach.is_some(), breach.as_ref().is_some_and(|breach| breach.waited));
    // A limit may also have been passed between two looks.
    let end = match breach {
        _ if pipes.is_flooded() => End::TooMuchOutput,
        Some(breach) => breach.end,
        None if peak / MIB > order.limits.memory => End::OutOfMemory,
        None if seconds > order.limits.seconds => End::OutOfTime,
        None => ending(status.ok_or_else(|| io::Error::other("its exit code was lost"))?),
    };
    if matches!(end, End::Crashed(_))
        && rustix::fs::statvfs(".").is_ok_and(|it| it.f_blocks > 0 && it.f_bavail == 0)
    {
        return Err(Fault::NoSpace("the disk is full".into()));
    }
    let [stdout, mut stderr] = pipes.taken;
    // As a shell would. It may be the machine that ran out of memory.
    if matches!(end, End::Crashed(_))
        && status.is_some_and(|it| it.signal() == Some(libc::SIGKILL))
        && !was_stopped
    {
        stderr.extend(b"\nKilled");
    }
    Ok(Run { end, stdout, stderr, outputs: Vec::new(), seconds, waited })
}

fn spawn(order: &Order, readable: &[PathBuf], watch: &Watch) -> io::Result<Child> {
    let mut tries = 0;
    loop {
        let mut command = order.command(&order.program);
        confine::narrow(&mut command, readable)?;
        watch.begin(order);
        match command.process_group(0).spawn() {
            // A process that the grader is just starting holds, for a moment, the files that it was writing.
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && tries < 500 => tries += 1,
            result => return result,
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

fn ending(status: ExitStatus) -> End {
    End::Crashed(match (status.code(), status.signal().unwrap_or_default()) {
        (Some(0), _) => return End::Finished,
        (Some(code), _) => format!("exit code {code}"),
        (_, libc::SIGXFSZ) => return End::TooMuchOutput,
        (_, libc::SIGSEGV) => "a segmentation fault".into(),
        (_, libc::SIGABRT) => "an abort".into(),
        (_, libc::SIGFPE) => "an arithmetic error".into(),
        (_, libc::SIGBUS) => "a bus error".into(),
        (_, libc::SIGILL) => "an illegal instruction".into(),
        (_, signal) => format!("signal {signal}"),
    })
}

/// A program's three streams. Each is dropped at its end.
struct Pipes<'a> {
    input: Option<File>,
    unsent: &'a [u8],
    outputs: [Option<File>; 2],
    taken: [Vec<u8>; 2],
}

impl<'a> Pipes<'a> {
    fn new(child: &mut Child, text: &'a str) -> Pipes<'a> {
        let open = |pipe: Option<OwnedFd>| {
            pipe.filter(|pipe| rustix::io::ioctl_fionbio(pipe, true).is_ok()).map(File::from)
        };
        Pipes {
            input: open(child.stdin.take().filter(|_| !text.is_empty()).map(Into::into)),
            unsent: text.as_bytes(),
            outputs: [child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)].map(open),
            taken: Default::default(),
        }
    }

    fn is_flooded(&self) -> bool {
        self.taken.iter().map(|bytes| bytes.len() as u64).sum::<u64>() > MOST_OUTPUT
    }

    /// Serves the streams until they end, the program ends, or it has printed too much.
    fn talk(&mut self, program: Pid) -> io::Result<()> {
        let has_ended = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        loop {
            let outputs = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
            let input = self.input.iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT));
            let mut open = Vec::from_iter(outputs.chain(input));
            if open.is_empty() || self.is_flooded() || waitid(WaitId::Pid(program), has_ended)?.is_some() {
                return Ok(());
            }
            rustix::io::retry_on_intr(|| poll(&mut open, Some(&TICK)))?;
            self.exchange()?;
        }
    }

    /// Writes and reads all that can be without waiting.
    fn exchange(&mut self) -> io::Result<()> {
        if let Some(pipe) = &mut self.input {
            match pipe.write(self.unsent) {
                Ok(sent) if sent < self.unsent.len() => self.unsent = &self.unsent[sent..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => self.input = None,
            }
        }
        for (stream, taken) in self.outputs.iter_mut().zip(&mut self.taken) {
            let room = (MOST_OUTPUT + 1).saturating_sub(taken.len() as u64);
            match stream.as_ref().map(|pipe| pipe.take(room).read_to_end(taken)) {
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
                Some(Err(error)) => return Err(error),
                _ => *stream = None,
            }
        }
        Ok(())
    }
}
