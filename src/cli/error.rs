//! Why a command could not run. Each message says what to do next.

use super::remedy::{NEXT_ERROR, errors};
use crate::base::message::{Explain, Message};
use crate::base::shell;
use crate::base::text::{join, list, nearest, one_line, quote, suggest};
use crate::intake::decode::TextError;
use crate::output::bundle::binary::BinaryError;
use crate::puzzle::{SwapError, Tile};
use std::io;
use std::path::{Path, PathBuf};

const READ_HELP: &str = "help: check the path; save a rubric as plain text, and marks or a roster as CSV";
const BINARY_HELP: &str = "help: give the static x86-64 Linux build of this version with --binary FILE";

/// Returns a path as messages show it.
pub fn shown(path: &Path) -> String {
    one_line(&path.display().to_string()).into_owned()
}

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    // Files and streams.
    #[error("cannot read {}: {}\n{READ_HELP}", shown(.0), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot read {}: it is a folder, or far too large\n{READ_HELP}", shown(.0))]
    NotAnInputFile(PathBuf),
    #[error(
        "cannot write {}: {}\nhelp: see that the folder can be written to and that no program holds the file open, or write elsewhere",
        shown(.0), .1
    )]
    Write(PathBuf, io::Error),
    #[error(
        "cannot write {}: {}\nhelp: close the file if Excel or another program holds it open, and run again; no output was changed",
        shown(.0), .1
    )]
    Replace(PathBuf, io::Error),
    #[error("{} was saved during the run, so no output was changed\nhelp: run again, to apply what was typed", shown(.0))]
    ReviewSavedMeanwhile(PathBuf),
    #[error("cannot write the output: {0}")]
    Stdout(io::Error),
    #[error("cannot read standard input: {0}")]
    Stdin(io::Error),
    #[error("standard input {0}\nhelp: give a board on each line")]
    StdinNotText(TextError),
    #[error("{}", join(.0.iter().map(|(line, error)| format!("standard input, line {line}: {error}")), NEXT_ERROR))]
    StdinLines(Vec<(usize, CliError)>),

    // The choice of rubric.
    #[error("rubrics/ holds several rubrics: {}\nhelp: choose one with --rubric NAME", list(.0, 20))]
    SeveralRubrics(Vec<String>),
    #[error(
        "there is no rubric file or rubric named `{}`\nhelp: give a file's path or a name; {}",
        one_line(name),
        suggest(name.trim_end_matches(".toml"), known.iter().map(String::as_str))
    )]
    NoSuchRubric { name: String, known: Vec<String> },
    #[error(
        "{path} is a rubric, but only rubric.toml in the current folder is used without being named\nhelp: choose it with --rubric {argument}, or the built-in lesson with --rubric tile-swap",
        path = shown(.0),
        argument = shell::argument(&shown(.0))
    )]
    RubricNotChosen(PathBuf),
    #[error(
        "the rubric {path} lies among the submissions, so a student may have written it\nhelp: if it is yours, say so with --rubric {argument}",
        path = shown(.0),
        argument = shell::argument(&shown(.0))
    )]
    RubricAmongSubmissions(PathBuf),
    #[error(
        "rubric.toml is here already, and was left as it is\nhelp: move it away first, or run `grade init` in another folder"
    )]
    RubricExists,

    // Students' work.
    #[error(
        "{path} is a file, not a folder or a zip of submissions\nhelp: save a spreadsheet of responses as .xlsx or .csv; to check one student's work, run `grade check {argument}`",
        path = shown(.0),
        argument = shell::argument(&shown(.0))
    )]
    NotAClass(PathBuf),
    #[error("cannot open the submissions folder {}: {}\nhelp: {}", shown(.0), .1, class_help(.0))]
    OpenClass(PathBuf, io::Error),
    #[error("cannot open {}: {}\nhelp: give a route file, an answer sheet or a folder", shown(.0), .1)]
    OpenWork(PathBuf, io::Error),
    #[error("{} has no folder {}", shown(.0), .1)]
    NoHostedFolder(PathBuf, &'static str),
    #[error("--shard divides the running of programs, and this rubric runs none\nhelp: leave the flag out")]
    NothingToShard,
    #[error("the submission has no student")]
    NoHostedStudent,

    // Files that must not be replaced.
    #[error("the output folder {} would be mixed up with students' work\nhelp: choose a new or an empty folder with --out", shown(.0))]
    OutputAmongWork(PathBuf),
    #[error("{} would be replaced by an output of the same name\nhelp: rename it, or choose another folder with --out", shown(.0))]
    InputAmongOutputs(PathBuf),
    #[error("{} holds someone's work, so nothing was written\nhelp: choose another folder with --out", shown(.0))]
    HoldsWork(PathBuf),
    #[error("{} is a handout, so students would get the answers; nothing was written\nhelp: choose a folder outside it with --out", shown(.0))]
    AmongHandouts(PathBuf),
    #[error("{} is a key, which must stay apart from what students get; nothing was written\nhelp: choose another folder with --out", shown(.0))]
    AmongKeys(PathBuf),
    #[error("{} is there already, and is no bundle\nhelp: name a new one, as in --out autograder.zip", shown(.0))]
    NotABundle(PathBuf),
    #[error("{} is another question's, so nothing was written\nhelp: choose a new folder with --out", shown(.0))]
    OtherQuestion(PathBuf),

    // Boards.
    #[error("--swap {0},{1}: {2}\nhelp: name two of the start's tiles")]
    Swap(Tile, Tile, SwapError),
    #[error(
        "the layers of {} cannot be counted within the budget\nhelp: ask for fewer, as in --layers 15, or raise --max-nodes and --max-memory",
        quote(.0)
    )]
    TooManyLayers(String),

    #[error("there is no search named {}\nhelp: {}", quote(name), suggest(name, known.iter().map(String::as_str)))]
    NoSuchSearch { name: String, known: Vec<String> },
    #[error("the rubric has no puzzle that the search {} can run on\nhelp: add a puzzle that suits its heuristic", quote(.0))]
    NothingToSearch(String),
    #[error("so many steps do not fit in the budget\nhelp: ask for fewer with --steps, or raise --max-nodes")]
    TooManySteps,

    // Bundles.
    #[error("{} is not a script: its first line does not name its interpreter\nhelp: begin it with a line such as #!/usr/bin/env python3", shown(.0))]
    NotAScript(PathBuf),
    #[error(
        "a script cannot know which start a seed gives to the student on a hidden puzzle\nhelp: take `seed` out of the hidden puzzles"
    )]
    ScriptOnSeededPuzzle,
    #[error(
        "PrairieLearn does not tell a grader whose work it has, so it cannot use a seed\nhelp: take `seed` out of the rubric"
    )]
    SeedOnPrairieLearn,
    #[error("cannot read {name}: {cause}\n{BINARY_HELP}")]
    ReadBinary { name: String, cause: io::Error },
    #[error("{name} would not run on the platform: it {cause}\n{BINARY_HELP}")]
    Binary { name: String, cause: BinaryError },

    /// An error of the library.
    #[error("{}", errors(.0))]
    Library(Vec<Message>),
}

impl<T: Explain> From<T> for CliError {
    fn from(error: T) -> CliError {
        CliError::Library(error.explain())
    }
}

/// Returns the help for a submissions folder that cannot be opened. Its name may be a mistyped subcommand.
fn class_help(path: &Path) -> String {
    match nearest(&shown(path), ["check", "solve", "init", "handout", "bundle"]) {
        Some(command) => format!("did you mean `grade {command}`?"),
        None => "give the folder that holds a folder or a file for each student".into(),
    }
}
