//! Systems other than Linux. Nothing is confined, memory has no limit, and time is that of the clock.

use super::{End, Fault, MOST_OUTPUT, Order, Run};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

pub struct Warden(PathBuf);

impl Warden {
    pub(super) fn start(folder: &Path, readable: Option<&[PathBuf]>) -> Result<Warden, Fault> {
        match readable {
            Some(_) => Err(Fault::CannotConfine("this system is not Linux".into())),
            None => Ok(Warden(folder.to_owned())),
        }
    }

    pub(super) fn run(&mut self, order: &Order) -> Result<Run, Fault> {
        let program = self.0.join(&order.program);
        let mut child = match order.command(&program).current_dir(&self.0).spawn() {
            Ok(child) => child,
            Err(error) => return order.not_started(&error, program.exists()),
        };
        let (start, stdin, text) = (Instant::now(), child.stdin.take(), order.stdin.clone());
        thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(text.as_bytes())));
        let streams = [collect(child.stdout.take()), collect(child.stderr.take())];
        let mut end = loop {
            match child.try_wait()?.map(|status| status.code()) {
                Some(Some(0)) => break End::Finished,
                Some(Some(code)) => break End::Crashed(format!("exit code {code}")),
                Some(None) => break End::Crashed("a signal".into()),
                None if start.elapsed().as_secs_f64() > order.limits.patience() => break End::OutOfTime,
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        let seconds = start.elapsed().as_secs_f64();
        child.kill().and_then(|()| child.wait())?;
        // A process that the program left behind may hold the pipes open.
        let [stdout, stderr] = streams.map(|stream| {
            let parts = std::iter::from_fn(|| stream.recv_timeout(Duration::from_secs(1)).ok());
            Vec::from_iter(parts.flatten())
        });
        if (stdout.len() + stderr.len()) as u64 > MOST_OUTPUT {
            end = End::TooMuchOutput;
        }
        Ok(Run { end, stdout, stderr, seconds, ..Run::default() })
    }
}

fn collect(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    thread::spawn(move || -> io::Result<()> {
        let (mut pipe, mut part) =
            (pipe.ok_or(io::ErrorKind::BrokenPipe)?.take(MOST_OUTPUT + 1), [0; 1 << 16]);
        while let size @ 1.. = pipe.read(&mut part)? {
            sender.send(part[..size].to_vec()).map_err(io::Error::other)?;
        }
        Ok(())
    });
    receiver
}

/// Only Linux has a warden's process.
pub fn serve() -> ExitCode {
    ExitCode::FAILURE
}
