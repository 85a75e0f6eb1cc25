//! The `[puzzles.NAME]` tables.

use super::stanza::Stanza;
use crate::notation::{Frame, Mover, Order, Words};
use crate::puzzle::{BLANK, Cost, Goal, Metric, Puzzle, Tile, check_twins, parse_board, parse_goal};
use crate::search::{Distance, Guide, Solver};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

const KEYS: &[&str] = &["start", "goal", "swap", "directions", "order", "cost", "optimum"];

pub struct NamedPuzzle {
    pub name: String,
    pub frame: Frame,
    /// The optimum by the instructor's word.
    pub stated: Option<Cost>,
}

/// One guide for each puzzle, however many questions ask about it.
pub struct Guides {
    pub solver: Solver,
    made: RefCell<HashMap<Puzzle, Arc<Guide>>>,
}

impl Guides {
    pub fn new(solver: Solver) -> Guides {
        Guides { solver, made: RefCell::default() }
    }

    pub fn of(&self, puzzle: &Puzzle) -> Arc<Guide> {
        self.made
            .borrow_mut()
            .entry(puzzle.clone())
            .or_insert_with(|| Arc::new(self.solver.guide(puzzle)))
            .clone()
    }
}

/// Every puzzle's name, with the puzzle where it has no mistake.
pub fn read<'a>(top: Stanza<'a>, guides: &Guides, words: &Arc<Words>) -> Vec<(&'a str, Option<NamedPuzzle>)> {
    let Some(all) = top.get("puzzles").and_then(|value| top.table(value, "[puzzles.main]")) else {
        return Vec::new();
    };
    let puzzle = |name: &str, value| {
        let stanza = all.table(value, "[puzzles.main], with `start` on the line below")?;
        let frame = read_frame(stanza, words)?;
        Some(NamedPuzzle {
            name: name.to_owned(),
            stated: stated_optimum(stanza, &frame.puzzle, guides),
            frame,
        })
    };
    all.entries().map(|(name, _, value)| (name, puzzle(name, value))).collect()
}

/// It is believed unless a short search shows it to be wrong.
fn stated_optimum(stanza: Stanza, puzzle: &Puzzle, guides: &Guides) -> Option<Cost> {
    let stated = stanza.whole("optimum")? as Cost;
    let blanks: Vec<usize> = puzzle.start.places(BLANK).collect();
    let other_parity = |home| {
        blanks.len() == 1 && (puzzle.start.shape().distance(blanks[0], home) as Cost ^ stated) & 1 == 1
    };
    let truth = match guides.of(puzzle).glance().distance {
        Distance::Exact(optimum) if optimum != stated => format!("the search proves that it is {optimum}"),
        Distance::AtLeast(least) if least > stated => {
            format!("the search proves that it is at least {least}")
        }
        Distance::Unreachable => "the puzzle cannot be solved".into(),
        _ if puzzle.metric == Metric::Moves && puzzle.goal.homes(BLANK).any(other_parity) => {
            format!(
                "every route has an {} number of moves",
                if stated.is_multiple_of(2) { "odd" } else { "even" }
            )
        }
        _ => return Some(stated),
    };
    stanza.fail(
        "optimum",
        format!("the optimum is not {stated}: {truth}"),
        "check the boards, or take this line out",
    )
}

fn read_frame(stanza: Stanza, words: &Arc<Words>) -> Option<Frame> {
    stanza.allow_only(KEYS);
    let mover = stanza.one_of("directions", Mover::NAMES).unwrap_or_default();
    let order = stanza.one_of("order", Order::NAMES).unwrap_or_default();
    let metric = stanza.one_of("cost", Metric::NAMES).unwrap_or_default();
    stanza.require("start", "\"5 _ 1 / 4 3 2\"")?;
    let start = stanza.accept("start", parse_board(stanza.string("start")?, None))?;
    let goal = match (stanza.has("goal"), stanza.has("swap")) {
        (true, true) => {
            return stanza.fail("swap", "the puzzle has both `goal` and `swap`", "keep one of them");
        }
        (true, false) => parse_goal(stanza.string("goal")?, &start),
        (false, true) => {
            const HELP: &str = "name two of the start's tiles, as in `swap = [1, 2]`";
            let [a, b] = stanza.wholes("swap")?[..] else {
                return stanza.fail("swap", "`swap` takes two tiles", HELP);
            };
            let tile = |number: usize| Tile::try_from(number).unwrap_or(Tile::MAX);
            stanza.accept("start", check_twins(&start, None))?;
            Ok(Goal::swap(&start, tile(a), tile(b))
                .map_or_else(|why| stanza.fail("swap", why, HELP), Some)?)
        }
        (false, false) => Ok(Goal::in_order(&start)),
    };
    // A twin in the start is the likelier mistake, and would be blamed on the goal.
    stanza.accept("start", check_twins(&start, goal.as_ref().ok().filter(|_| stanza.has("goal"))))?;
    let goal = stanza.accept("goal", goal)?;
    Some(Frame::new(Puzzle { start, goal, metric }, mover, order, words.clone()))
}
