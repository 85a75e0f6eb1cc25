//! Runs of a student's program, and what performs them.

use crate::grading::marksheet::Ending;
use crate::intake::decode::ReadSeek;
use serde::{Deserialize, Serialize};

/// The folder of kept runs, within the results.
pub const RUNS_FOLDER: &str = "runs";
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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    /// More about the ending, such as `exit code 1`.
    pub cause: String,
    /// Processor time.
    pub seconds: f64,
    /// What `Runner::tools` gave.
    pub tools: String,
    /// The start and the end of standard error.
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

    fn can_run(&self) -> bool {
        false
    }

    /// Returns a hash of the machine's files that the words of a command name, such as a course's library.
    fn tools(&self, _words: &[&String]) -> String {
        String::new()
    }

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
