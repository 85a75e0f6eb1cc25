//! `grade solve --search`.

use super::args::SolveArgs;
use super::search_steps::SearchReport;
use super::{CliError, CommandResult, Exit, print_stdout, write_stdout};
use crate::grading::question::CourseSearch;
use crate::grading::rubric::{NamedSearch, Rubric};
use crate::puzzle::Puzzle;
use crate::reading::ReadContext;
use crate::search::textbook::Algorithm;
use crate::search::{Solver, TooLarge};

/// A search, with the name of its puzzle if that has one.
type NamedRun<'a> = (Option<&'a str>, CourseSearch);

/// Returns the rubric's search on each board that a question runs it on, or else on each puzzle.
pub fn of_rubric<'a>(rubric: &'a Rubric, name: &str) -> Result<Vec<NamedRun<'a>>, CliError> {
    let usual = NamedSearch::usual(name);
    let Some(named) = rubric.searches.iter().find(|search| search.name == name).or(usual.as_ref()) else {
        return Err(no_such_search(name, &rubric.searches));
    };
    let mut runs: Vec<NamedRun> = Vec::new();
    let on_each_board =
        rubric.batches.iter().flat_map(|batch| &batch.cases).flat_map(|case| &case.rubric.questions);
    for question in rubric.questions.iter().chain(on_each_board) {
        if let Some((search, (puzzle, _))) = question.search.as_ref().zip(question.puzzle.as_ref())
            && search.name == name
            && runs.iter().all(|(_, other)| other.context.puzzle != search.context.puzzle)
        {
            runs.push((Some(puzzle), search.clone()));
        }
    }
    if runs.is_empty() {
        for (puzzle, board) in
            rubric.puzzles.iter().flat_map(|it| it.boards().iter().map(move |board| (it, board)))
        {
            let mut context = puzzle.context.clone();
            context.puzzle.start = board.clone();
            runs.extend(named.on(&context, &rubric.solver).map(|search| (Some(&*puzzle.name), search)));
        }
    }
    if runs.is_empty() { Err(CliError::NothingToSearch(name.into())) } else { Ok(runs) }
}

/// Returns the algorithm `name`, with its usual conventions, on each puzzle.
pub fn of_boards(
    puzzles: Vec<Puzzle>,
    name: &str,
    solver: &Solver,
) -> Result<Vec<NamedRun<'static>>, CliError> {
    let named = NamedSearch::usual(name).ok_or_else(|| no_such_search(name, &[]))?;
    let context =
        |puzzle| ReadContext::new(puzzle, Default::default(), Default::default(), Default::default());
    Ok(puzzles.into_iter().filter_map(|puzzle| Some((None, named.on(&context(puzzle), solver)?))).collect())
}

fn no_such_search(name: &str, searches: &[NamedSearch]) -> CliError {
    let mut known = Vec::from_iter(searches.iter().map(|search| search.name.clone()));
    if known.is_empty() {
        known.extend(Algorithm::NAMES.iter().map(|(name, _)| name.to_string()));
    }
    CliError::NoSuchSearch { name: name.into(), known }
}

pub fn print(runs: &[NamedRun], args: &SolveArgs) -> CommandResult {
    for (at, (puzzle, search)) in runs.iter().enumerate() {
        let report = SearchReport::new(search, *puzzle, args.steps.into())
            .map_err(|TooLarge| CliError::TooManySteps)?;
        match args.json {
            true => write_stdout(|out| writeln!(out, "{}", serde_json::to_string(&report)?))?,
            false => print_stdout(&format!("{}{}", if at > 0 { "\n" } else { "" }, report.text()))?,
        }
    }
    Ok(Exit::Done)
}
