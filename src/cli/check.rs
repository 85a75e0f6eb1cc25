//! `grade check`.

use super::args::CheckArgs;
use super::input::{RubricChoice, print_warnings, read_stdin};
use super::progress::Progress;
use super::runner::SandboxRunner;
use super::{
    CliError, CommandResult, Exit, fail_under, print_stdout, print_warning, shown, store, write_stdout,
};
use crate::api::{Rubric, check_submission, route_warnings};
use crate::base::text::quote;
use crate::course::{SetupError, is_for_another_puzzle};
use crate::grading::has_foreign_start;
use crate::grading::rubric::Provenance;
use crate::intake::submission::Submission;
use crate::search::{Budget, Solver};
use std::path::Path;
use std::sync::Arc;

/// What feedback calls the text of `grade check -`.
const STDIN_NAME: &str = "standard input";

pub fn run(args: &CheckArgs) -> CommandResult {
    let solver = Solver::new(Budget::GRADING);
    let progress = Arc::new(Progress::start(&solver));
    let choice = args.start.is_none().then(|| RubricChoice::new(&args.rubric)).transpose()?;
    let (rubric, heading) = match &choice {
        Some(choice) => own_rubric(args, choice, &solver)?,
        None => route_rubric(args, args.start.as_deref().unwrap_or_default(), &solver)?,
    };
    let mut submission = match args.work == Path::new("-") {
        true => Submission::in_memory("student", vec![(STDIN_NAME.into(), read_stdin()?)]),
        false => Submission::at(&args.work).map_err(|error| CliError::OpenWork(args.work.clone(), error))?,
    };
    if let Some(rubric_file) = choice.as_ref().and_then(RubricChoice::path) {
        submission.leave_out(rubric_file);
    }
    if let boards @ 1.. = rubric.programs().map(|(_, batch)| batch.cases.len()).sum() {
        progress.expect(boards, "runs");
    }
    let secrets = choice.as_ref().and_then(RubricChoice::path).into_iter().chain([&*args.work]);
    let runner = SandboxRunner {
        secrets: secrets.map(super::folder::resolved).collect(),
        is_unconfined: args.programs.unconfined,
        progress: Some(progress),
        ..SandboxRunner::default()
    };
    let result = check_submission(&rubric, submission, &shown(&args.work), args.question.as_deref(), &runner);
    runner.check()?;
    drop(runner);
    let is_fallback = rubric.provenance == Provenance::Fallback;
    let book = result.as_ref().ok().map(|result| &result.book);
    if is_fallback && book.is_some_and(|book| has_foreign_start(&book.students[0])) {
        return Err(SetupError::other_homework(&rubric).into());
    }
    // A route that leaves the board may also be a mistake in the lesson, so it still gets its feedback.
    if is_fallback && book.is_none_or(|book| is_for_another_puzzle(&rubric, book, &book.students[0])) {
        let opening = if result.is_ok() { "This work seems to be for another puzzle. " } else { "" };
        print_warning(&format!(
            "{opening}No rubric was given, so it was checked against the lesson \"{}\".\nhelp: give your board with --start \"1 2 3 / 4 5 6 / _ 7 8\", or your course's rubric with --rubric FILE",
            rubric.title()
        ));
    }
    let result = result?;

    if let Some(path) = &args.junit {
        if let Some(parent) = path.parent() {
            store::create_folder(parent)?;
        }
        store::replace(path, |file| result.write_junit(file))?;
    }
    if args.json {
        write_stdout(|out| result.write_json(out))?;
    } else {
        print_stdout(&format!("{heading}\n\n{}", result.feedback()))?;
    }
    match args.fail_under {
        Some(percent) => fail_under(&result.book, percent),
        None if result.passed() => Ok(Exit::Done),
        None => Ok(Exit::Below),
    }
}

/// Loads the rubric, with the student's own puzzle if it is seeded, and returns the line that names it.
fn own_rubric(
    args: &CheckArgs,
    choice: &RubricChoice,
    solver: &Solver,
) -> Result<(Rubric, String), CliError> {
    choice.check_none_in(if args.work.is_dir() {
        &args.work
    } else {
        args.work.parent().unwrap_or(&args.work)
    })?;
    let rubric = choice.load(solver, args.budget.limits())?;
    print_warnings(&rubric);
    let heading = choice.announce(&rubric);
    let folder = || {
        Some(super::folder::resolved(&args.work).file_name()?.to_str()?.to_owned())
            .filter(|_| args.work.is_dir())
    };
    Ok(match args.student.clone().or_else(folder).filter(|_| rubric.is_seeded()) {
        Some(id) => {
            (rubric.for_student(&id)?, format!("{heading}, with the puzzle of the roster id {}", quote(&id)))
        }
        None => (rubric, heading),
    })
}

/// Returns a rubric of one route question, built from the flags, and the line that describes it.
fn route_rubric(args: &CheckArgs, start: &str, solver: &Solver) -> Result<(Rubric, String), CliError> {
    let puzzle = args.goal.puzzle(start, None)?;
    let has_goal = args.goal.goal.is_some();
    let conventions = [("directions", &args.directions), ("order", &args.order)];
    let conventions =
        Vec::from_iter(conventions.into_iter().filter_map(|(key, value)| Some((key, value.as_deref()?))));
    let rubric = Rubric::of_route(&puzzle, has_goal, &conventions, solver, args.budget.limits())?;
    for warning in route_warnings(&puzzle, has_goal || args.goal.swap.is_some()) {
        print_warning(&warning.with_remedies(super::remedy::with_flag));
    }
    Ok((rubric, format!("Rubric: none; one route from `{}` to `{}`", puzzle.start, puzzle.goal)))
}
