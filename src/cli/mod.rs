//! Arguments, the terminal and exit codes.

mod args;
mod bundle;
mod check;
mod class;
mod error;
mod folder;
mod handout;
mod hosted;
mod init;
mod input;
mod manual;
mod page;
mod progress;
mod remedy;
mod results_folder;
mod runner;
mod search;
mod search_steps;
mod solution;
mod solve;
mod staging;
mod store;
mod terminal;

use crate::base::points::Points;
use crate::base::text::{list, one_line};
use crate::grading::marksheet::Marksheet;
use args::{Cli, Command};
use clap::Parser;
use error::{CliError, shown};
use std::ffi::OsString;
use std::process::ExitCode;
use terminal::{print_stderr, print_stdout, print_warning, write_stdout};

#[derive(Clone, Copy)]
enum Exit {
    /// The work was done. Low marks are not a failure.
    Done = 0,
    /// Someone is under `--fail-under`, or a check failed.
    Below = 1,
    /// The arguments, an input or the output folder stopped the run.
    CouldNotRun = 2,
}

type CommandResult = Result<Exit, CliError>;

/// Runs the `grade` command. The first argument is the program's name.
pub fn run<T: Into<OsString> + Clone>(args: impl IntoIterator<Item = T>) -> ExitCode {
    let args = Vec::from_iter(args.into_iter().map(Into::<OsString>::into));
    // The sandbox starts this binary again under a name of its own.
    if args == [crate::sandbox::WARDEN; 2] {
        return crate::sandbox::serve();
    }
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { Exit::CouldNotRun } else { Exit::Done } as u8);
        }
    };
    let outcome = match cli.command {
        None => class::run(&cli.class),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Init(args)) => init::run(&args),
        Some(Command::Handout(args)) => handout::run(&args),
        Some(Command::Bundle(args)) => bundle::run(&args),
        Some(Command::Hosted { host, root, programs }) => hosted::run(host, &root, programs.unconfined),
        Some(Command::Page { engine, samples, out }) => page::run(&engine, &samples, &out),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::page(),
        Some(Command::Schema) => manual::schema(),
    };
    let exit = outcome.unwrap_or_else(|message| {
        print_stderr(&format!("error: {message}"));
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

/// Applies `--fail-under`: names the students under `percent`, and returns the exit code.
fn fail_under(book: &Marksheet, percent: Points) -> CommandResult {
    let under: Vec<_> = book.under(percent).iter().map(|student| one_line(&student.id)).collect();
    if under.is_empty() {
        return Ok(Exit::Done);
    }
    print_stderr(&format!("Under {percent}%, even with all pending points: {}.", list(&under, 20)));
    Ok(Exit::Below)
}
