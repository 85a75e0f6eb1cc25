//! Runs students' programs in the sandbox, and keeps their runs in the results folder.

use super::CliError;
use super::progress::Progress;
use super::results_folder::claim_folder;
use crate::base::fingerprint::Fingerprint;
use crate::base::message::{Input, Message};
use crate::base::text::count;
use crate::grading::marksheet::Ending;
use crate::grading::rubric::PRINTED;
use crate::grading::{Halt, Installed, Job, RUNS_FOLDER, Run, Runner};
use crate::intake::decode::ReadSeek;
use crate::sandbox::{self, End, Fault, Limits, Sandbox, Workspace};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The Kth of N parts of a class, counted from 1.
pub type Shard = (usize, usize);

#[derive(Default)]
pub struct SandboxRunner {
    /// The files and folders that no program may read, wherever they are.
    pub secrets: Vec<PathBuf>,
    pub is_unconfined: bool,
    /// The results folder, if runs are kept.
    pub out: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub progress: Option<Arc<Progress>>,
    /// It is made at the first run that is not kept, so that kept runs can be marked on any system.
    pub sandbox: OnceLock<Result<Sandbox, Fault>>,
    /// The hash of each file that a command names by its whole path.
    pub tools: Mutex<HashMap<String, String>>,
    pub log: Arc<Log>,
}

/// What has happened so far.
#[derive(Default)]
pub struct Log {
    runs: AtomicUsize,
    /// The first fault of the machine. Nothing is run after it.
    fault: OnceLock<Vec<Message>>,
}

impl Log {
    fn unless_faulty<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Option<T> {
        let explain = |fault: Fault| match fault {
            Fault::CannotConfine(_) => {
                fault.explain().set(Input::Unconfined, "or, in a throwaway machine, run them as they are")
            }
            _ => fault.explain(),
        };
        self.fault.get().is_none().then(work)?.map_err(|fault| self.fault.set(vec![explain(fault)])).ok()
    }
}

impl SandboxRunner {
    fn sandbox(&self) -> &Result<Sandbox, Fault> {
        let start =
            || if self.is_unconfined { Ok(Sandbox::unconfined()) } else { Sandbox::confined(&self.secrets) };
        self.sandbox.get_or_init(start)
    }

    /// Fails if the machine did, since then some marks are not known.
    pub fn check(&self) -> Result<(), CliError> {
        self.log.fault.get().map_or(Ok(()), |fault| Err(CliError::Library(fault.clone())))
    }

    /// Returns a line that says how much was run.
    pub fn describe(&self) -> String {
        let how = if self.is_unconfined { "NOT CONFINED" } else { "confined" };
        match self.log.runs.load(Relaxed) {
            0 => "Programs: nothing new to run".into(),
            runs => format!("Programs: {}, {how}", count(runs, "new run")),
        }
    }
}

impl Runner for SandboxRunner {
    fn kept(&self, name: &str) -> Option<Box<dyn ReadSeek>> {
        Some(Box::new(File::open(self.out.as_ref()?.join(RUNS_FOLDER).join(name)).ok()?))
    }

    fn keep(&self, name: &str, line: &[u8]) {
        let Some(out) = &self.out else { return };
        let path = out.join(RUNS_FOLDER).join(name);
        let open = || File::options().append(true).create(true).open(&path);
        let in_new_folder = |_| {
            claim_folder(out).and_then(|()| fs::create_dir_all(out.join(RUNS_FOLDER))).and_then(|()| open())
        };
        if let Err(error) = open().or_else(in_new_folder).and_then(|mut file| file.write_all(line)) {
            let _ = self.log.fault.set(vec![CliError::Write(path, error).to_string().into()]);
        }
    }

    fn can_run(&self) -> bool {
        self.sandbox().is_ok()
    }

    fn tools(&self, words: &[&String]) -> String {
        let paths =
            words.iter().flat_map(|word| word.split([' ', ':', '='])).filter(|path| path.starts_with('/'));
        let mut known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = |path: &String| {
            let bytes = Path::new(path).is_file().then(|| fs::read(path).ok()).flatten();
            bytes.map_or(String::new(), |bytes| Fingerprint::of(&[&bytes]).to_string())
        };
        paths.map(|path| known.entry(path.into()).or_insert_with_key(hash).clone()).collect()
    }

    fn install(&self, files: &[(String, Vec<u8>)], build: Option<&Job>) -> Result<Box<dyn Installed>, Halt> {
        let sandbox = self.log.unless_faulty(|| self.sandbox().clone()).ok_or(Halt::NotRun)?;
        let mut workspace = sandbox.copy(files);
        if let Some(job) = build {
            let built = self.log.unless_faulty(|| workspace.build(&for_sandbox(job))).ok_or(Halt::NotRun)?;
            self.log.runs.fetch_add(1, Relaxed);
            if built.end != End::Finished {
                // Some compilers print their errors.
                let errors = if built.stderr.is_empty() {
                    &built.stdout[built.stdout.len().saturating_sub(4096)..]
                } else {
                    &built.stderr
                };
                let errors = String::from_utf8_lossy(errors).into();
                let run = from_sandbox(job, built);
                let cause = if run.cause.is_empty() { run.ending.name().into() } else { run.cause };
                return Err(Halt::DidNotBuild(Run { ending: Ending::DidNotBuild, cause, errors, ..run }));
            }
        }
        Ok(Box::new(Built(workspace, self.log.clone())))
    }

    fn includes(&self, student: usize) -> bool {
        self.shard.is_none_or(|(part, parts)| student % parts + 1 == part)
    }

    fn advance(&self, boards: usize) {
        self.progress.iter().for_each(|progress| progress.advance(boards));
    }
}

struct Built(Workspace, Arc<Log>);

impl Installed for Built {
    fn run(&self, job: &Job) -> Option<Run> {
        let run = self.1.unless_faulty(|| self.0.run(&for_sandbox(job)))?;
        self.1.runs.fetch_add(1, Relaxed);
        Some(from_sandbox(job, run))
    }
}

fn written_files(job: &Job) -> impl Iterator<Item = &String> {
    job.outputs.iter().filter(|name| *name != PRINTED)
}

fn for_sandbox(job: &Job) -> sandbox::Job {
    let Job { command, stdin, files, seconds, memory, .. } = job.clone();
    sandbox::Job {
        command,
        stdin,
        files,
        outputs: written_files(job).cloned().collect(),
        limits: Limits { seconds, memory },
    }
}

fn from_sandbox(job: &Job, run: sandbox::Run) -> Run {
    let (ending, cause) = match run.end {
        End::Finished => (Ending::Finished, String::new()),
        End::Crashed(cause) => (Ending::Crashed, cause),
        End::OutOfTime if run.waited => (Ending::OutOfTime, "a wait that did not end".into()),
        End::OutOfTime => (Ending::OutOfTime, String::new()),
        End::OutOfMemory => (Ending::OutOfMemory, String::new()),
        End::TooMuchOutput => (Ending::TooMuchOutput, String::new()),
    };
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let printed = job.outputs.iter().find(|name| *name == PRINTED).map(|name| (name, Some(run.stdout)));
    let outputs = written_files(job).zip(run.outputs).chain(printed);
    let outputs = outputs.filter_map(|(name, bytes)| Some((name.clone(), text(bytes?)))).collect();
    Run {
        ending,
        cause,
        seconds: (run.seconds * 1e4).round() / 1e4,
        tools: String::new(),
        errors: text(run.stderr),
        outputs,
    }
}
