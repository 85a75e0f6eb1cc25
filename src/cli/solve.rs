//! `grade solve`.

use super::args::SolveArgs;
use super::input::{RubricChoice, print_warnings, read_stdin};
use super::progress::Progress;
use super::solution::{LayerStatistics, SolveReport};
use super::{CliError, CommandResult, Exit, print_stderr, print_stdout, search, write_stdout};
use crate::api::Rubric;
use crate::grading::rubric::NamedPuzzle;
use crate::intake::decode::plain_text;
use crate::puzzle::Puzzle;
use crate::reading::Mover;
use crate::search::{Budget, Found, Solver, TooLarge};
use std::collections::BTreeMap;
use std::sync::mpsc;

pub fn run(args: &SolveArgs) -> CommandResult {
    let solver = Solver::new(args.budget.limits().or(Budget::SOLVING));
    let progress = Progress::start(&solver);
    let rubric = args.start.is_none().then(|| load_rubric(args, &solver, &progress)).transpose()?;
    let named = rubric.iter().flat_map(|rubric| &rubric.puzzles);
    let boards =
        named.flat_map(|named| (1..).zip(named.boards()).map(move |(number, board)| (named, number, board)));
    let name = |named: &NamedPuzzle, number: usize| match named.starts {
        Some(_) => format!("{}, board {number}", named.name),
        None => named.name.clone(),
    };
    let (names, movers): (Vec<_>, Vec<_>) =
        boards.clone().map(|(named, number, _)| (name(named, number), named.context.mover)).unzip();
    let puzzles = match args.start.as_deref() {
        Some("-") => read_puzzles(args)?,
        Some(start) => vec![args.goal.puzzle(start, None)?],
        None => boards.map(|(named, _, board)| named.context.puzzle.starting_at(board.clone())).collect(),
    };
    if let Some(name) = &args.search {
        drop(progress);
        let runs = match &rubric {
            Some(rubric) => search::of_rubric(rubric, name)?,
            None => search::of_boards(puzzles, name, &solver)?,
        };
        return search::print(&runs, args);
    }
    progress.expect(puzzles.len(), "puzzles");
    // Layers are counted first, so that a count beyond the budget fails before anything is printed.
    let layers = |puzzle: &Puzzle| {
        let count = |depth| solver.layers(puzzle, depth).map(|layers| (layers, depth));
        args.layers
            .map(count)
            .transpose()
            .map_err(|TooLarge| CliError::TooManyLayers(puzzle.start.to_string()))
    };
    let mut layers = puzzles.iter().map(layers).collect::<Result<Vec<_>, _>>()?;
    let mut show = |at: usize, found: Found| {
        let puzzle = &puzzles[at];
        let statistics = layers[at]
            .take()
            .map(|(layers, depth)| LayerStatistics::new(&solver, puzzle, &found, layers, depth));
        let solution = SolveReport {
            name: names.get(at),
            puzzle,
            mover: movers.get(at).copied().unwrap_or(Mover::Blank),
            found,
            statistics,
        };
        progress.advance(1);
        progress.suspend(|| match args.json {
            true => write_stdout(|out| writeln!(out, "{}", solution.json()?)),
            false => print_stdout(&format!("{}{}", if at > 0 { "\n" } else { "" }, solution.text())),
        })
    };
    // Puzzles are solved in any order, and each is printed as soon as those before it are.
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let solve = || solver.solve_all(&puzzles, move |at, found| drop(sender.send((at, found))));
        // Starting a thread takes longer than a small puzzle does.
        if puzzles.len() == 1 {
            solve()
        } else {
            drop(scope.spawn(solve))
        }
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (at, found) in receiver {
            waiting.insert(at, found);
            while let Some(found) = waiting.remove(&next) {
                show(next, found)?;
                next += 1;
            }
        }
        Ok(Exit::Done)
    })
}

/// Loads the rubric, with the puzzles of `--student`, and prints the line that names it.
fn load_rubric(args: &SolveArgs, solver: &Solver, progress: &Progress) -> Result<Rubric, CliError> {
    let choice = RubricChoice::new(&args.rubric)?;
    let mut rubric = choice.load(solver, args.budget.limits())?;
    if let Some(id) = &args.student {
        rubric = rubric.for_student(id)?;
    }
    let heading = choice.announce(&rubric);
    progress.suspend(|| {
        print_warnings(&rubric);
        if args.json {
            print_stderr(&heading);
            return Ok(());
        }
        print_stdout(&format!("{heading}\n\n"))
    })?;
    Ok(rubric)
}

/// Reads a puzzle from each line of standard input. One bad line fails them all, so that the output's
/// lines always match the input's.
fn read_puzzles(args: &SolveArgs) -> Result<Vec<Puzzle>, CliError> {
    let text = plain_text(&read_stdin()?).map_err(CliError::StdinNotText)?;
    let (mut puzzles, mut mistakes) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let (start, goal) =
            line.trim().split_once('\t').map_or((line, None), |(start, goal)| (start, Some(goal)));
        match args.goal.puzzle(start, goal) {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => mistakes.push((number, error)),
        }
    }
    mistakes.truncate(20);
    if mistakes.is_empty() { Ok(puzzles) } else { Err(CliError::StdinLines(mistakes)) }
}
