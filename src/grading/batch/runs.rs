//! Runs of a student's program, and how they are kept.
//!
//! A program's runs are the lines of one file, `runs/HASH.jsonl`, named by a hash of its files and its build. Each
//! line begins with a hash of its command, input and limits. Lines are only added, so an interrupted run loses at
//! most its last, and the folders of several machines are joined by copying.

use super::source::{Root, Sources};
use crate::base::fingerprint::{Fingerprint, sha256_hex_of};
use crate::grading::marksheet::Ending;
use crate::intake::decode::ReadSeek;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, SeekFrom};
use std::sync::{Mutex, OnceLock, PoisonError};

/// The folder of kept runs, within the results.
pub const RUNS_FOLDER: &str = "runs";
/// How far a run may go over its time, so that a narrow miss can be told from a wide one.
const OVERRUN: f64 = 1.25;
/// What compilers, interpreters and the system say when something is not installed, not allowed or used up.
const LACKS: &[&str] = &[
    "no module named",
    "importerror",
    "cannot find module",
    "could not find or load",
    "noclassdeffounderror",
    "unsupportedclassversion",
    "does not exist",
    "no such file",
    ": not found",
    "command not found",
    "exec format error",
    "cannot find -l",
    "can't locate",
    "cannot load such file",
    "no makefile found",
    "no rule to make",
    "permission denied",
    "not permitted",
    "no space left",
    "killed",
];

/// One command to run in a copy of the student's files.
#[derive(Clone, Serialize)]
pub struct Job {
    pub command: Vec<String>,
    pub stdin: String,
    pub files: Vec<(String, String)>,
    /// The files to read afterwards. `PRINTED` stands for standard output.
    pub outputs: Vec<String>,
    pub seconds: f64,
    pub memory: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    /// More about the ending, such as `exit code 1`.
    pub cause: String,
    /// Processor time.
    pub seconds: f64,
    /// The end of standard error.
    pub errors: String,
    /// The name and the text of each of the job's outputs that was written.
    pub outputs: Vec<(String, String)>,
}

impl Run {
    /// Returns the line that suggests that the machine, and not the program, is at fault.
    pub fn lack(&self) -> Option<&str> {
        let tells_of_lack = |line: &&str| LACKS.iter().any(|lack| line.to_lowercase().contains(lack));
        self.errors
            .lines()
            .rev()
            .find(tells_of_lack)
            .filter(|_| matches!(self.ending, Ending::DidNotBuild | Ending::Crashed))
    }
}

#[derive(Serialize)]
struct Line<'a> {
    key: &'a str,
    command: &'a [String],
    stdin: &'a str,
    files: &'a [(String, String)],
    #[serde(flatten)]
    run: &'a Run,
}

/// Why a program cannot be run on any board.
#[derive(Clone)]
pub enum Halt {
    /// Not here, or not on this machine. It is never the student's fault.
    NotRun,
    DidNotBuild(Run),
}

/// What runs programs and keeps their runs. By default it does neither.
pub trait Runner: Send + Sync {
    /// Opens the file `name` of the folder of kept runs.
    fn kept(&self, _name: &str) -> Option<Box<dyn ReadSeek>> {
        None
    }

    /// Adds a line to that file.
    fn keep(&self, _name: &str, _line: &[u8]) {}

    /// Copies the files and builds them.
    fn install(
        &self,
        _files: &[(String, Vec<u8>)],
        _build: Option<&Job>,
    ) -> Result<Box<dyn Installed>, Halt> {
        Err(Halt::NotRun)
    }

    /// Whether the student with this index is one of those to run.
    fn includes(&self, _student: usize) -> bool {
        true
    }

    /// Notes that so many more boards are dealt with.
    fn advance(&self, _boards: usize) {}
}

impl std::fmt::Debug for dyn Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Runner")
    }
}

pub struct NoRunner;

impl Runner for NoRunner {}

/// A program that is built.
pub trait Installed: Send + Sync {
    /// Returns `None` if the machine failed.
    fn run(&self, job: &Job) -> Option<Run>;
}

/// One student's program, which is built when a run is first found not to be kept.
pub struct Session<'a> {
    pub root: Root,
    pub build: Option<Job>,
    pub sources: Sources,
    pub fingerprint: Fingerprint,
    runner: &'a dyn Runner,
    name: String,
    /// The kept file, and where each key's line begins in it.
    kept: Option<Mutex<BufReader<Box<dyn ReadSeek>>>>,
    offsets: HashMap<String, u64>,
    installed: OnceLock<Result<Box<dyn Installed>, Halt>>,
    /// The runs on boards outside a set, which several questions may ask for.
    extra: Mutex<HashMap<String, Run>>,
}

fn key_of(job: &Job) -> String {
    sha256_hex_of([serde_json::to_string(job).unwrap_or_default().as_bytes()])
}

impl<'a> Session<'a> {
    pub fn new(root: Root, sources: Sources, build: Option<Job>, runner: &'a dyn Runner) -> Session<'a> {
        let built = build.as_ref().map(key_of).unwrap_or_default();
        let parts = sources.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        let name = sha256_hex_of(parts.chain([built.as_bytes()])) + ".jsonl";
        let (mut kept, mut offsets) = (runner.kept(&name).map(BufReader::new), HashMap::new());
        let (mut offset, mut line) = (0, Vec::new());
        while let Some(length @ 1..) = kept.as_mut().and_then(|file| file.read_until(b'\n', &mut line).ok()) {
            let key = line.strip_prefix(b"{\"key\":\"").and_then(|rest| str::from_utf8(rest.get(..64)?).ok());
            offsets.extend(key.map(|key| (key.to_owned(), offset)));
            offset += length as u64;
            line.clear();
        }
        Session {
            fingerprint: sources.fingerprint(),
            kept: kept.map(Mutex::new),
            installed: OnceLock::new(),
            extra: Mutex::default(),
            root,
            build,
            sources,
            runner,
            name,
            offsets,
        }
    }

    fn recall(&self, key: &str) -> Option<Run> {
        let (offset, mut line) = (*self.offsets.get(key)?, Vec::new());
        let mut file = self.kept.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        std::io::Seek::seek(&mut *file, SeekFrom::Start(offset))
            .and_then(|_| file.read_until(b'\n', &mut line))
            .ok()?;
        drop(file);
        serde_json::from_slice(&line).ok()
    }

    fn keep(&self, key: &str, Job { command, stdin, files, .. }: &Job, run: &Run) {
        // What the machine lacks may be installed before the next run.
        if run.lack().is_none() {
            // The first line break ends a line that an interruption cut short.
            let mut line = Vec::from(if self.offsets.is_empty() { "" } else { "\n" });
            let _ = serde_json::to_writer(&mut line, &Line { key, command, stdin, files, run });
            line.push(b'\n');
            self.runner.keep(&self.name, &line);
        }
    }

    fn installed(&self) -> Result<&dyn Installed, Halt> {
        let install = || {
            if let Some(failed) = self.build.as_ref().and_then(|build| self.recall(&key_of(build))) {
                return Err(Halt::DidNotBuild(failed));
            }
            let installed = self.runner.install(&self.sources.files, self.build.as_ref());
            if let (Err(Halt::DidNotBuild(failed)), Some(build)) = (&installed, &self.build) {
                self.keep(&key_of(build), build, failed);
            }
            installed
        };
        self.installed.get_or_init(install).as_deref().map_err(Halt::clone)
    }

    /// Returns the kept run of `job`, or runs it. One that is narrowly over its time is tried once more.
    pub fn run(&self, job: &Job) -> Result<Run, Halt> {
        let key = key_of(job);
        if let Some(run) = self.recall(&key) {
            return Ok(run);
        }
        let (program, longer) = (self.installed()?, Job { seconds: job.seconds * OVERRUN, ..job.clone() });
        let is_narrow = |run: &Run| run.seconds > job.seconds && run.ending != Ending::OutOfTime;
        let mut run = program.run(&longer).ok_or(Halt::NotRun)?;
        if is_narrow(&run) {
            run = program.run(&longer).ok_or(Halt::NotRun)?;
        }
        if is_narrow(&run) {
            run = Run { ending: Ending::OutOfTime, cause: String::new(), ..run };
        }
        if !matches!(run.ending, Ending::Finished | Ending::Crashed) {
            run.outputs.clear();
        }
        self.keep(&key, job, &run);
        Ok(run)
    }

    /// Like `run`, for a board outside the set.
    pub fn run_extra(&self, job: &Job) -> Option<Run> {
        let (key, mut extra) = (key_of(job), self.extra.lock().unwrap_or_else(PoisonError::into_inner));
        if !extra.contains_key(&key) {
            extra.insert(key.clone(), self.run(job).ok()?);
        }
        extra.get(&key).cloned()
    }
}
