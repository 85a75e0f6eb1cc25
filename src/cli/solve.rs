//! `grade solve`.

use super::args::SolveArgs;
use super::input::RubricChoice;
use super::{Exit, Outcome, print, say, tell};
use crate::decode::plain_text;
use crate::notation::Mover;
use crate::puzzle::Puzzle;
use crate::report::solution::{Census, Solution};
use crate::search::{self, Solver, TooLarge};
use std::io::Read;

pub fn run(args: &SolveArgs) -> Outcome {
    let solver = Solver::default();
    let unnamed = |puzzle| (None, puzzle, Mover::Blank);
    let puzzles: Vec<(Option<String>, Puzzle, Mover)> = match args.start.as_deref() {
        Some("-") => read_puzzles(args)?.into_iter().map(unnamed).collect(),
        Some(start) => vec![unnamed(args.goal.puzzle(start, None)?)],
        None => {
            let choice = RubricChoice::new(&args.rubric)?;
            let rubric = choice.load(&solver)?;
            if args.json {
                tell(&choice.announce(&rubric))
            } else {
                say(&format!("{}\n\n", choice.announce(&rubric)))?
            }
            rubric
                .puzzles
                .into_iter()
                .map(|named| (Some(named.name), named.frame.puzzle, named.frame.mover))
                .collect()
        }
    };
    for (at, (name, puzzle, mover)) in puzzles.into_iter().enumerate() {
        let refuse =
            |TooLarge(why)| format!("`{}` is too large: {why}\nhelp: try a smaller board", puzzle.start);
        let guide = solver.guide(&puzzle).map_err(refuse)?;
        let census = |depth| {
            let first_goals = solver.guide(&puzzle.in_moves())?.shortest().ends;
            Ok(Census {
                layers: search::layers(&puzzle, depth)?,
                depth,
                shortest_routes: guide.shortest().routes,
                first_goals,
            })
        };
        let census = args.layers.map(census).transpose().map_err(refuse)?;
        let solution = Solution { name, route: guide.route(), puzzle, mover, census };
        if args.json {
            print(|out| writeln!(out, "{}", solution.json()?))?;
        } else {
            say(&format!("{}{}", if at > 0 { "\n" } else { "" }, solution.text()))?;
        }
    }
    Ok(Exit::Done)
}

/// All lines are checked first, so that output lines always match input lines.
fn read_puzzles(args: &SolveArgs) -> Result<Vec<Puzzle>, String> {
    let mut bytes = Vec::new();
    std::io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|error| format!("cannot read standard input: {error}"))?;
    let text =
        plain_text(&bytes).map_err(|why| format!("standard input {why}\nhelp: give a board on each line"))?;
    let (mut puzzles, mut mistakes) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let (start, goal) =
            line.trim().split_once('\t').map_or((line, None), |(start, goal)| (start, Some(goal)));
        match args.goal.puzzle(start, goal) {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(message) => mistakes.push(format!("standard input, line {number}: {message}")),
        }
    }
    mistakes.truncate(20);
    if mistakes.is_empty() { Ok(puzzles) } else { Err(mistakes.join("\n\nerror: ")) }
}
