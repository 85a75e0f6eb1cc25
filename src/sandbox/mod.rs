//! Runs a student's program under limits.
//!
//! A [`Workspace`] holds the student's files in memory. A run borrows a [`Cell`]: a temporary folder, and a
//! warden that starts programs in it. Cells are used again, since confining one costs more than a short run.

mod folder;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
mod tools;

use crate::base::message::Message;
use crate::base::text::one_line;
use folder::{Files, Folder};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use system::Warden;
pub use system::serve;
use tools::{Tool, Tools};

/// Both words of the command that leads to [`serve`].
pub const WARDEN: &str = "warden";

/// Among readable paths, it stands for that of each run's first process.
const OWN_PROCESS: &str = "/proc/self";
const MIB: u64 = 1 << 20;
/// The most that a run may print, and the largest file that is read back.
const MOST_OUTPUT: u64 = 32 * MIB;
/// The most that a run may add to its folder.
const MOST_DISK: u64 = 256 * MIB;
/// How much of each end of the error stream is kept.
const ERROR_END: usize = 4 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// Processor time, of all processes together.
    pub seconds: f64,
    /// Resident memory in MiB, of all processes together.
    pub memory: u64,
}

impl Limits {
    /// For how many seconds a program may do nothing but wait.
    fn patience(self) -> f64 {
        2.0 * self.seconds + 1.0
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub command: Vec<String>,
    pub stdin: String,
    /// Names and texts, which are written before the run.
    pub files: Vec<(String, String)>,
    /// Files that are read back after the run. One that the student handed in is removed first.
    pub outputs: Vec<String>,
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    #[default]
    Finished,
    /// With what, such as `exit code 1` or `a segmentation fault`.
    Crashed(String),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// Its start and its end only.
    pub stderr: Vec<u8>,
    pub outputs: Vec<Option<Vec<u8>>>,
    /// Processor time.
    pub seconds: f64,
    /// The clock ended it, and not its processor time.
    pub waited: bool,
}

/// A fault of ours or of the machine, and never the student's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fault {
    /// Why programs cannot be confined here.
    CannotConfine(String),
    /// The command's first word.
    NotInstalled(String),
    /// A job's file that would lie outside the copy.
    BadName(String),
    /// What is wrong with the temporary folder.
    NoSpace(String),
    /// Any other error of the system.
    CannotRun(String),
}

impl Fault {
    pub fn explain(&self) -> Message {
        let (text, advice) = match self {
            Fault::CannotConfine(why) => (
                format!("Students' programs cannot be confined here, so none was run: {why}."),
                "grade on Linux 5.13 or later, with Landlock",
            ),
            Fault::NotInstalled(word) => (
                format!("`{}` is not installed, or is not on the PATH.", one_line(word)),
                "install it, or change the rubric's command",
            ),
            Fault::BadName(name) => (
                format!("`{}` does not name a file in the program's folder.", one_line(name)),
                "give it a plain name in the rubric, such as `board.txt`",
            ),
            Fault::NoSpace(why) => (
                format!("Programs cannot run in `{}`: {why}.", std::env::temp_dir().display()),
                "make room there, or set TMPDIR to another folder",
            ),
            Fault::CannotRun(why) => (format!("This machine could not run a program: {why}."), ""),
        };
        Message::new(text).advise(advice)
    }

    fn no_space(error: io::Error) -> Fault {
        Fault::NoSpace(error.to_string())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault::CannotRun(error.to_string())
    }
}

/// What a warden is asked to run.
#[derive(Serialize, Deserialize)]
struct Order {
    program: PathBuf,
    arguments: Vec<String>,
    environment: Vec<(String, String)>,
    stdin: String,
    limits: Limits,
    /// The most that the folder may weigh.
    disk: u64,
}

impl Order {
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.args(&self.arguments).env_clear().envs(self.environment.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Says whose fault it is that the program did not start. A relative path names the student's own file.
    fn not_started(&self, error: &io::Error, exists: bool) -> Result<Run, Fault> {
        use io::ErrorKind::{ArgumentListTooLong, ExecutableFileBusy, NotFound, OutOfMemory, WouldBlock};
        let name = self.program.display();
        let why = match error.kind() {
            kind if self.program.is_absolute()
                || [ArgumentListTooLong, ExecutableFileBusy, OutOfMemory, WouldBlock].contains(&kind) =>
            {
                return Err(Fault::CannotRun(format!("`{name}` did not start: {error}")));
            }
            _ if !exists => format!("no file `{name}` to run"),
            NotFound => format!("a missing interpreter for `{name}`"),
            _ => format!("a file `{name}` that this machine cannot run"),
        };
        Ok(Run { end: End::Crashed(why), stderr: format!("{name}: {error}").into(), ..Run::default() })
    }
}

/// The warden is dropped first, so that nothing runs when the folder is removed.
struct Cell {
    warden: Warden,
    folder: Folder,
    /// What its programs may read, if they are confined.
    readable: Option<Arc<[PathBuf]>>,
}

#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    tools: Tools,
    /// By a command's first word.
    found: Mutex<HashMap<String, Arc<Tool>>>,
    idle: Mutex<Vec<Cell>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sandbox {
    /// The secrets are hidden even where they lie in a system folder. They need not exist yet.
    pub fn confined(secrets: &[PathBuf]) -> Result<Sandbox, Fault> {
        let sandbox = Sandbox::new(Tools::confined(secrets));
        let cell = sandbox.cell(sandbox.0.tools.readable())?;
        lock(&sandbox.0.idle).push(cell);
        Ok(sandbox)
    }

    /// Programs keep their limits and their own copy, but may do all that the user may.
    pub fn unconfined() -> Sandbox {
        Sandbox::new(Tools::unconfined())
    }

    fn new(tools: Tools) -> Sandbox {
        Sandbox(Arc::new(Shared { tools, found: Mutex::default(), idle: Mutex::default() }))
    }

    /// Takes a student's files, by their relative paths.
    pub fn copy(&self, files: &[(String, Vec<u8>)]) -> Workspace {
        Workspace { sandbox: self.clone(), files: Arc::new(Files::handed_in(files)) }
    }

    fn tool(&self, word: &str) -> Result<Arc<Tool>, Fault> {
        let mut found = lock(&self.0.found);
        if !found.contains_key(word) {
            found.insert(word.to_owned(), Arc::new(self.0.tools.find(word)?));
        }
        Ok(found[word].clone())
    }

    fn cell(&self, readable: Option<Arc<[PathBuf]>>) -> Result<Cell, Fault> {
        let mut idle = lock(&self.0.idle);
        if let Some(at) = idle.iter().rposition(|cell| cell.readable == readable) {
            return Ok(idle.remove(at));
        }
        drop(idle);
        let folder = Folder::new().map_err(Fault::no_space)?;
        Ok(Cell { warden: Warden::start(folder.path(), readable.as_deref())?, folder, readable })
    }
}

pub struct Workspace {
    sandbox: Sandbox,
    files: Arc<Files>,
}

impl Workspace {
    /// Runs a job, and keeps what it writes if it finishes.
    pub fn build(&mut self, job: &Job) -> Result<Run, Fault> {
        let (run, built) = self.perform(job, true)?;
        self.files = built;
        Ok(run)
    }

    /// Runs a job on the files as they were built. It leaves nothing for another run.
    pub fn run(&self, job: &Job) -> Result<Run, Fault> {
        Ok(self.perform(job, false)?.0)
    }

    fn perform(&self, job: &Job, keep: bool) -> Result<(Run, Arc<Files>), Fault> {
        let tool = self.sandbox.tool(job.command.first().map_or("", String::as_str))?;
        let mut cell = self.sandbox.cell(tool.readable.clone())?;
        cell.folder.prepare(&self.files, job)?;
        let order = Order {
            program: tool.program.clone(),
            arguments: job.command[1..].to_vec(),
            environment: tool.environment(cell.folder.path(), job.limits),
            stdin: job.stdin.clone(),
            limits: job.limits,
            disk: self.files.weight + MOST_DISK,
        };
        let mut run = cell.warden.run(&order)?;
        tidy_errors(&mut run, &cell.folder.path().to_string_lossy());

        // Every process has ended by now, so nothing changes the folder while we look at it.
        let fits = folder::fits(cell.folder.path(), order.disk);
        let outputs = fits.then(|| job.outputs.iter().map(|name| cell.folder.read(name)).collect()).flatten();
        if outputs.is_none() {
            run.end = End::TooMuchOutput;
        }
        run.outputs = outputs.unwrap_or_else(|| vec![None; job.outputs.len()]);
        let files = match run.end {
            End::Finished if keep => Arc::new(Files::read(cell.folder.path()).map_err(Fault::no_space)?),
            _ => self.files.clone(),
        };
        if fits {
            lock(&self.sandbox.0.idle).push(cell);
        }
        Ok((run, files))
    }
}

/// Takes our own traces out of the error stream, and sees whether it tells of a lack of memory.
fn tidy_errors(run: &mut Run, folder: &str) {
    // A runtime stops at its own heap's limit, or is refused one huge block, before that memory is resident.
    const NO_MEMORY: [&str; 3] = ["MemoryError", "std::bad_alloc", "JavaScript heap out of memory"];
    let text = String::from_utf8_lossy(&run.stderr);
    if matches!(run.end, End::Crashed(_)) && NO_MEMORY.iter().any(|words| text.contains(words)) {
        run.end = End::OutOfMemory;
    }
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
    let inside = format!("{folder}{}", std::path::MAIN_SEPARATOR);
    let text = String::from_iter(lines).replace(&inside, "").replace(folder, ".");
    let end = text.ceil_char_boundary(text.len().saturating_sub(ERROR_END));
    let start = &text[..text.floor_char_boundary(ERROR_END.min(end))];
    run.stderr = [start, if start.len() < end { "\n" } else { "" }, &text[end..]].concat().into();
}
