//! The warden: a second process of this binary, which runs one program at a time in one folder.
//!
//! Landlock and seccomp bind a thread and all that it starts. So one thread of the warden confines itself once
//! (`confine.rs`), and then starts every program at the cost of a plain spawn (`runner.rs`). The other thread stays
//! free, and holds the program to its limits (`watch.rs`). The warden adopts a program's orphans, so none is lost.
//! It has a session of its own, and so outlives a grader that is killed for long enough to clear up.

mod confine;
mod raw;
mod runner;
mod usage;
mod watch;

use super::{Fault, MOST_DISK, Order, Run, WARDEN, folder};
use rustix::process::{self, DumpableBehavior, Resource, Rlimit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitCode, Stdio};
use watch::Watch;

/// The grader's end of a warden.
pub struct Warden {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Warden {
    pub(super) fn start(folder: &Path, readable: Option<&[PathBuf]>) -> Result<Warden, Fault> {
        // This name still works once the binary is replaced, and `pkill grade` does not match it.
        let mut command = Command::new("/proc/self/exe");
        command.arg0(WARDEN).arg(WARDEN).env_clear();
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or_else(gone)?);
        let mut warden = Warden { child, replies };
        let names = readable.map(|paths| Vec::from_iter(paths.iter().filter_map(|path| path.to_str())));
        send(warden.orders()?, &(folder, names), [])?;
        receive::<Result<(), Fault>>(&mut warden.replies)?.map(|()| warden)
    }

    pub(super) fn run(&mut self, order: &Order) -> Result<Run, Fault> {
        send(self.orders()?, order, [])?;
        let (mut run, sizes): (Run, [usize; 2]) = receive::<Result<_, Fault>>(&mut self.replies)??;
        for (stream, size) in [&mut run.stdout, &mut run.stderr].into_iter().zip(sizes) {
            stream.resize(size, 0);
            self.replies.read_exact(stream)?;
        }
        Ok(run)
    }

    fn orders(&mut self) -> io::Result<&mut ChildStdin> {
        self.child.stdin.as_mut().ok_or_else(gone)
    }
}

impl Drop for Warden {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

fn gone() -> io::Error {
    io::Error::other("the process that watches it was ended")
}

/// A message is a line of JSON. A run's two streams follow as they are.
fn send<const N: usize>(to: &mut impl Write, message: &impl Serialize, then: [&[u8]; N]) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(message)?;
    bytes.push(b'\n');
    then.iter().for_each(|part| bytes.extend_from_slice(part));
    to.write_all(&bytes)
}

fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if from.read_line(&mut line)? == 0 { Err(gone()) } else { Ok(serde_json::from_str(&line)?) }
}

/// Is the warden, until its input ends.
pub fn serve() -> ExitCode {
    raw::close_inherited_files();
    let Ok((root, readable)) = receive::<(PathBuf, Option<Vec<PathBuf>>)>(&mut io::stdin().lock()) else {
        return ExitCode::FAILURE;
    };
    let watch = Watch::default();
    std::thread::scope(|scope| {
        let runner = scope.spawn(|| take_orders(&root, readable.as_deref(), &watch));
        watch.keep(&root, || runner.is_finished());
    });
    folder::remove(&root);
    ExitCode::SUCCESS
}

fn take_orders(root: &Path, readable: Option<&[PathBuf]>, watch: &Watch) -> io::Result<()> {
    let mut replies = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let ready = settle(root).map_err(Fault::from).and_then(|()| {
        let listener = readable.map(confine::this_thread).transpose();
        listener.map(|listener| watch.listen(listener)).map_err(|why| Fault::CannotConfine(why.to_string()))
    });
    send(&mut replies, &ready, [])?;
    while ready.is_ok() {
        match runner::run(&receive(&mut io::stdin().lock())?, readable.unwrap_or_default(), watch) {
            Ok(mut run) => {
                let (out, err) = (std::mem::take(&mut run.stdout), std::mem::take(&mut run.stderr));
                send(&mut replies, &Ok::<_, Fault>((run, [out.len(), err.len()])), [&out, &err])?;
            }
            Err(fault) => return send(&mut replies, &Err::<(), _>(fault), []),
        }
    }
    Ok(())
}

/// Sets what belongs to the whole process. Programs inherit the folder and the limits.
fn settle(root: &Path) -> io::Result<()> {
    process::setsid()?;
    std::env::set_current_dir(root)?;
    process::set_child_subreaper(Some(process::getpid()))?;
    // If the machine itself runs out of memory, it should end a program and not the grader.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    // Or a program could open the warden's pipes through `/proc`.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    for (resource, most) in [(Resource::Core, 0), (Resource::Fsize, MOST_DISK), (Resource::Nofile, 256)] {
        let most = Some(process::getrlimit(resource).maximum.map_or(most, |held| held.min(most)));
        process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}
