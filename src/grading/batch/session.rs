//! One student's program, which is built when a run is first found not to be kept.

use super::kept::{Kept, key_of};
use super::runs::{Halt, Installed, Job, Run, Runner};
use super::source::{Root, Sources};
use crate::grading::marksheet::Ending;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// How far a run may go over its time, so that a narrow miss can be told from a wide one.
const OVERRUN: f64 = 1.25;

pub struct Session<'a> {
    pub root: Root,
    pub build: Option<Job>,
    pub sources: Sources,
    runner: &'a dyn Runner,
    kept: Mutex<Kept<'a>>,
    installed: OnceLock<Result<Box<dyn Installed>, Halt>>,
}

impl<'a> Session<'a> {
    pub fn new(root: Root, sources: Sources, build: Option<Job>, runner: &'a dyn Runner) -> Session<'a> {
        let kept = Mutex::new(Kept::new(&sources.files, build.as_ref(), runner));
        Session { root, build, sources, runner, kept, installed: OnceLock::new() }
    }

    fn kept(&self) -> MutexGuard<'_, Kept<'a>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tools(&self, job: &Job) -> String {
        self.runner.tools(&Vec::from_iter(self.build.iter().chain([job]).flat_map(|job| &job.command)))
    }

    /// Returns the kept run, unless the machine may give another by now.
    fn recall(&self, key: &str, job: &Job) -> Option<Run> {
        let run = self.kept().recall(key)?;
        let may_differ = run.lack().is_some() || run.tools != self.tools(job);
        (!may_differ || !self.runner.can_run()).then_some(run)
    }

    fn keep(&self, key: &str, job: &Job, run: Run) -> Run {
        let run = Run { tools: self.tools(job), ..run };
        self.kept().keep(key, job, run)
    }

    fn install(&self) -> Result<Box<dyn Installed>, Halt> {
        let Some(build) = &self.build else { return self.runner.install(&self.sources.files, None) };
        let key = key_of(build);
        if let Some(failed) = self.recall(&key, build) {
            return Err(Halt::DidNotBuild(failed));
        }
        self.runner.install(&self.sources.files, Some(build)).map_err(|halt| match halt {
            Halt::DidNotBuild(failed) => Halt::DidNotBuild(self.keep(&key, build, failed)),
            Halt::NotRun => halt,
        })
    }

    /// Returns the kept run of `job`, or runs it. One that is narrowly over its time is tried once more.
    pub fn run(&self, job: &Job) -> Result<Run, Halt> {
        let key = key_of(job);
        if let Some(run) = self.recall(&key, job) {
            return Ok(run);
        }
        let program = self.installed.get_or_init(|| self.install()).as_deref().map_err(Halt::clone)?;
        let longer = Job { seconds: job.seconds * OVERRUN, ..job.clone() };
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
        Ok(self.keep(&key, job, run))
    }
}
